package tui

import (
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// keyList is the candidate keys.
type keyList struct {
	Title, FigureTitle string
	Rows               []answer.Row
	Cursor             int
	Ticked             []string // an ordered choice of several
	Status             string   // takes the place of the note
	Note               string
	Why                string // under the rows, if there is room
	Scroll             *draw.Scroll
}

// listWidth suits the longest name, within a share of the window.
func listWidth(p *model.Profile, width int) int {
	longest := 0
	for i := range p.Columns {
		longest = max(longest, len(p.Columns[i].Name))
	}
	least := min(40, width/2)
	return draw.Clamp(longest+36, least, max(least, width*2/5))
}

// Draw fills a size, with the cursor in view.
func (l keyList) Draw(width, height int) []string {
	const leastRows = 5
	var why []string
	if l.Why != "" {
		why = draw.Wrap(l.Why, width-draw.Padding, draw.Ink.Faint)
	}
	if height-3-len(why) < min(leastRows, len(l.Rows)) {
		why = nil
	}
	from, to := l.Scroll.Follow(l.Cursor, len(l.Rows), height-3-len(why))
	columns := listColumnsFor(l.Rows[from:to], l.FigureTitle, width)
	box := draw.Box{Title: l.Title, Caption: l.caption(len(l.Rows) - to)}
	if height > 3 {
		box.Lines = []string{draw.Faint("   " + columns.line("column", "values", l.FigureTitle))}
	}
	for i := from; i < to; i++ {
		box.Lines = append(box.Lines, l.line(i, columns))
	}
	if len(l.Rows) == 0 {
		box.Lines = append(box.Lines, draw.Faint("   No column matches."))
	}
	if len(why) > 0 {
		box.Lines = append(draw.Block(box.Lines, width-draw.Padding, height-2-len(why)), why...)
	}
	return box.Draw(width, height)
}

func (l keyList) line(i int, columns listColumns) string {
	r := l.Rows[i]
	pointer := " "
	name := say.Safe(r.Name)
	if place := slices.Index(l.Ticked, r.Name); place >= 0 {
		name = draw.Ink.Accent.Paint(fmt.Sprint(place+1, " ")) + name
	}
	if i == l.Cursor {
		pointer = draw.Ink.Accent.Paint("▸")
		name = draw.Chosen(name)
	}
	figure := listFigure(r)
	if r.Verdict.Outcome != answer.Fits {
		figure = penOf(r.Verdict).Paint(figure)
	}
	return pointer + mark(r.Verdict) + " " + columns.line(name+draw.Faint(tag(r.Column)), listValues(r.Key), figure)
}

func (l keyList) caption(below int) string {
	if l.Status != "" {
		return draw.Ink.Accent.Paint(l.Status)
	}
	more := ""
	if below > 0 {
		more = "↓ " + say.Count(int64(below)) + " more"
	}
	return draw.Faint(strings.Join(say.Filled(more, say.Safe(l.Note)), " · "))
}

// listColumns is the widths of a list's three columns.
type listColumns struct{ name, values, figure int }

func listColumnsFor(rows []answer.Row, figureTitle string, width int) listColumns {
	const marks, gaps, roomyName = 3, 2, 26
	c := listColumns{values: len("values"), figure: draw.Width(figureTitle)}
	for _, r := range rows {
		c.values = max(c.values, len(listValues(r.Key)))
		c.figure = max(c.figure, draw.Width(listFigure(r)))
	}
	if width-c.values-c.figure > roomyName {
		c.figure++
	}
	c.name = width - draw.Padding - marks - c.values - c.figure - gaps
	return c
}

func (c listColumns) line(name, values, figure string) string {
	figure = draw.AlignRight(figure, c.figure+1)
	if c.name < 8 { // the figure matters more than the count of values
		return draw.Fit(name, c.name+c.values+1) + figure
	}
	return draw.Fit(name, c.name) + draw.AlignRight(values, c.values+1) + figure
}

// longCount is where a count starts to crowd out the name.
const longCount = 1_000_000

func listValues(c *answer.Key) string {
	if c.Distinct >= longCount {
		return say.Short(float64(c.Distinct))
	}
	return report.Distinct(c)
}

func listFigure(r answer.Row) string {
	if r.OfNulls && r.NullRows >= longCount {
		return say.Short(float64(r.NullRows)) + " NULL"
	}
	return r.Figure
}

// tag follows the name of a column that is computed, or lets loads skip files.
func tag(c *model.Column) string {
	switch {
	case c.Expr != "":
		return " ƒ"
	case c.Role != "":
		return " " + say.Safe(string(c.Role))
	}
	return ""
}
