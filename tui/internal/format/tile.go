package format

import (
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/chart"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/plot"
	"skewscope/tui/internal/wording"
)

// tileBody is the answer for Domo's tile.
type tileBody struct {
	answer *answer.Answer
	tile   *answer.Tile
}

func (b tileBody) verdict(d *document) {
	t := b.tile
	if t.Fits && !t.Short {
		d.code("", wording.Setting(t.Plan, t.Key, t.Loads))
	}
	d.lines(verdictLines(t)...)
}

func verdictLines(t *answer.Tile) []string {
	c := t.Key
	lines := []string{headline(t)}
	if c == nil {
		return lines
	}
	lines = append(lines, wording.Holds(t), wording.Goal(t), wording.Wide(c, t.Wide))
	if c.Fitness == model.Usable {
		lines = append(lines, biggest(t), wording.Guarantee(t), wording.Doubt(t))
	}
	if c == t.Plan.Best() {
		return append(lines, "Why "+c.Name+": "+t.Plan.Why())
	}
	if s := t.Plan.Suggestion(c.Name); s != nil {
		return append(lines, wording.UnsaidCosts(t.Plan, s, lines)...)
	}
	return lines
}

func biggest(t *answer.Tile) string {
	line := fmt.Sprintf("That is %s; the biggest is %s at worst", wording.Batches(t.Split), say.Bytes(t.Split.WorstBytes))
	decoded := answer.DecodedBytes(t.Plan.Profile, t.Key, t.Split)
	switch {
	case t.Key.Unweighed:
		return line + ", by rows alone."
	case decoded > 0:
		return line + ", or about " + say.Bytes(decoded) + " once decoded."
	}
	return line + "."
}

func headline(t *answer.Tile) string {
	sentence := wording.Flags.Sentence(t)
	switch {
	case t.Fits && t.Short:
		return fmt.Sprintf("✗ %s at %s fits today, but not for long enough.", t.Key.Name, say.N(t.Loads, "load"))
	case t.Key == nil || t.Fits:
		return sentence
	case t.Standing == answer.Unweighed:
		return fmt.Sprintf("? %s at %s: %s", t.Key.Name, say.N(t.Loads, "load"), sentence)
	case t.Key.Fitness == model.Usable:
		return fmt.Sprintf("✗ %s at %s doesn't fit. %s", t.Key.Name, say.N(t.Loads, "load"), sentence)
	}
	return fmt.Sprintf("%s %s: %s", wording.VerdictMark(t.Key.Fitness), t.Key.Name, sentence)
}

func (b tileBody) figures(d *document) {
	a := b.answer
	if a.Drift != nil {
		if rows := wording.DriftTable(a.Drift); len(rows) > 1 {
			d.table(wording.DriftAlign, rows)
		}
	}
	if a.Request.Suggest {
		writeRemedies(d, a.Plan)
	}
	if d.markdown {
		writeCharts(d, b.tile)
	}
	writeUsable(d, a.Plan, a.Request.Loads)
	writeRejected(d, a.Plan)
	if d.markdown {
		d.lines(wording.Limits)
	}
}

func writeRemedies(d *document, plan *model.Plan) {
	d.heading(2, "Computed keys")
	useful := answer.Useful(plan)
	if len(useful) == 0 {
		d.lines("No computed key was found that would help.")
	}
	for i := range plan.Suggestions {
		s := &plan.Suggestions[i]
		if !slices.Contains(useful, s) && !answer.Needless(plan, s) {
			d.lines(remedyLine("✗", s))
		}
	}
	var said []string
	for _, s := range useful {
		costs := wording.UnsaidCosts(plan, s, said)
		said = append(said, costs...)
		d.lines(remedyLine(wording.VerdictMark(s.Fitness), s))
		d.list(costs)
		d.code("sql", s.Remedy.TileSelect)
	}
}

func remedyLine(mark string, s *model.Suggestion) string {
	return fmt.Sprintf("%s %s, %s: %s.", mark, s.Name, wording.Remedy(s), wording.RemedyResult(s))
}

func writeCharts(d *document, t *answer.Tile) {
	const width, height = 72, 8
	c := t.Key
	if c == nil && len(t.Plan.Candidates) > 0 {
		c = &t.Plan.Candidates[0]
	}
	if c == nil || c.Distinct == 0 {
		return
	}
	d.heading(2, "Charts for "+c.Name)
	view := plot.View{Key: c, Split: c.At(t.Loads)}
	for _, draw := range []plot.Drawer{view.AgainstLoads, view.Distribution, view.Crossing, view.Cumulative, view.Batches} {
		drawn := draw(width, height)
		if len(drawn.Lines) > 0 {
			caption := strings.Repeat(" ", chart.AxisWidth) + drawn.Caption
			d.code("", drawn.Title+"\n"+strings.Join(drawn.Lines, "\n")+"\n"+caption)
		}
	}
}

func (b tileBody) fillJSON(out *jsonAnswer) {
	a := b.answer
	if best := a.Plan.Best(); best != nil {
		out.BestKey = &best.Name
	}
	if a.Key != nil {
		out.Answer.Loads = nonZero(a.Setting)
	}
	if o := b.tile.Outlook; o != nil && b.tile.Fits {
		out.Answer.HoldsUntil = Date(o.Until())
		out.Answer.Clock = nonZero(o.Clock)
		out.Answer.Room = new(a.Key.Room(b.tile.Split))
	}
	for _, r := range a.Rows {
		out.Columns = append(out.Columns, jsonColumnOf(a.Plan.Profile, r.Candidate, a.Request.Loads))
	}
	for _, s := range answer.Useful(a.Plan) {
		out.Suggestions = append(out.Suggestions, jsonSuggestionOf(a.Plan, s))
	}
}
