package tui

import (
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// suggestionList is a list of computed keys, one of them chosen.
type suggestionList struct {
	Study     *answer.Study
	Chosen    *answer.Row   // nil if the split is
	Split     *answer.Split // may be nil
	Measuring bool
	Hint      string
}

// Lines lists the keys, and what to compare them with.
func (r suggestionList) Lines() []string {
	var rows [][]string
	chosen := -1
	for i, s := range r.Study.Suggestions {
		pointer := " "
		if r.Chosen != nil && s.Key == r.Chosen.Key {
			chosen = i
			pointer = "▸"
		}
		result := report.SuggestionResult(s)
		if s.Fitness == model.Pending && r.Measuring {
			result = "measuring"
		}
		rows = append(rows, []string{pointer + report.Mark(s.Verdict), s.Name, result})
	}
	if r.Split != nil {
		pointer := " "
		if r.Chosen == nil {
			chosen = len(rows)
			pointer = "▸"
		}
		rows = append(rows, []string{pointer + report.Mark(report.SplitVerdict(r.Split)), "two tiles, by " + r.Split.Key, report.SplitResult(r.Split)})
	}
	lines := draw.Table("lll", rows)
	if chosen >= 0 {
		lines[chosen] = draw.Chosen(lines[chosen])
	}
	if len(lines) == 0 && !r.Measuring {
		lines = []string{"There is nothing to build a key from, or a single row is over the cap."}
	}
	plain := "No plain column works."
	if best := r.Study.Best(); best != nil {
		plain = fmt.Sprintf("The best plain column, %s, takes %s.", best.Name, say.N(best.Loads(), "load"))
	}
	lines = append(lines, "", draw.Faint(say.Safe(fmt.Sprintf("%s Even data needs %s.", plain, say.Count(r.Study.Plan.Floor())))))
	if r.Hint != "" {
		lines = append(lines, draw.Faint(say.Safe(r.Hint)))
	}
	return lines
}

// Recipe is the chosen key's SELECT, its two fields and its costs.
func (r suggestionList) Recipe(width int) []string {
	s := r.Chosen
	about := report.Suggestion(s.Key) + "."
	if s.Suggestion.Kind == model.Hash { // the others start with a column's name
		about = say.Capital(about)
	}
	lines := slices.Concat(draw.Wrap(about, width, ""), []string{""}, draw.WrapLines(s.Suggestion.TileSelect, width, draw.Ink.Accent), []string{""})
	if s.Verdict.Passes() {
		fields := fmt.Sprintf("Query partition key: %s    # of Loads: %d", s.Name, s.Loads())
		lines = append(lines, draw.Wrap(fields, width, draw.Ink.Strong)...)
	}
	if r.Measuring {
		return lines
	}
	for _, cost := range report.SuggestionCosts(r.Study, s.Key) {
		lines = append(lines, draw.Bullet(draw.Faint("·"), cost, width, "")...)
	}
	return lines
}

// splitLines is a split's proof, and then each tile's setting and SELECT.
func splitLines(s *answer.Split, width int) []string {
	lines := draw.Wrap(say.Sentences(report.SplitLines(s)...), width, "")
	if !s.Proven() {
		return lines
	}
	for i, part := range s.Parts {
		lines = slices.Concat(lines, []string{""},
			draw.Wrap(report.PartTitle(i, part), width, draw.Ink.Strong),
			draw.WrapLines(part.TileSelect(part.Key), width, draw.Ink.Accent),
			draw.Wrap(say.Sentences(report.PartLines(s, i)...), width, draw.Ink.Faint))
	}
	return lines
}
