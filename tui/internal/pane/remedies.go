package pane

import (
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/draw"
	"skewscope/tui/internal/wording"
)

// Remedies is a list of computed keys, one of them chosen.
type Remedies struct {
	Plan      *model.Plan
	All       []*model.Suggestion
	Chosen    *model.Suggestion
	Measuring bool
	Hint      string
}

// Lines lists the keys, and what to compare them with.
func (r Remedies) Lines() []string {
	var rows [][]string
	for _, s := range r.All {
		pointer := " "
		if s == r.Chosen {
			pointer = "▸"
		}
		result := wording.RemedyResult(s)
		if s.Fitness == model.Pending && r.Measuring {
			result = "measuring"
		}
		rows = append(rows, []string{pointer + wording.VerdictMark(s.Fitness), s.Name, result})
	}
	lines := draw.Table("lll", rows)
	if i := slices.Index(r.All, r.Chosen); i >= 0 {
		lines[i] = draw.Chosen(lines[i])
	}
	if len(lines) == 0 && !r.Measuring {
		lines = []string{"There is nothing to build a key from, or a single row is over the cap."}
	}
	plain := "No plain column works."
	if best := r.Plan.Best(); best != nil {
		plain = fmt.Sprintf("The best plain column, %s, takes %s.", best.Name, say.N(best.Recommended, "load"))
	}
	lines = append(lines, "", draw.Faint(say.Safe(fmt.Sprintf("%s Even data needs %s.", plain, say.Count(r.Plan.Floor())))))
	if r.Hint != "" {
		lines = append(lines, draw.Faint(say.Safe(r.Hint)))
	}
	return lines
}

// Recipe is the chosen key's SELECT, its two fields and its costs.
func (r Remedies) Recipe(width int) []string {
	s := r.Chosen
	about := wording.Remedy(s) + "."
	if s.Remedy.Kind == model.RemedyHash { // the others start with a column's name
		about = draw.Capital(about)
	}
	lines := slices.Concat(draw.Wrap(about, width, ""), []string{""}, draw.Wrap(s.Remedy.TileSelect, width, draw.Ink.Accent), []string{""})
	if s.Fitness == model.Usable {
		fields := fmt.Sprintf("Query partition key: %s    # of Loads: %d", s.Name, s.Recommended)
		lines = append(lines, draw.Wrap(fields, width, draw.Ink.Strong)...)
	}
	if r.Measuring {
		return lines
	}
	for _, cost := range wording.RemedyCosts(r.Plan, s) {
		lines = append(lines, draw.Bullet(draw.Faint("·"), cost, width, "")...)
	}
	return lines
}
