package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/report"
)

func (e *explorer) listWidth(width int) int {
	longest := 0
	for i := range e.profile.Columns {
		longest = max(longest, len(e.profile.Columns[i].Name))
	}
	return clamp(longest+36, min(40, width/2), max(min(40, width/2), width*2/5))
}

// drawSide gives the room that the list doesn't need to the selected key's heaviest values.
func (e *explorer) drawSide(width, height int) []string {
	const frame, worthIt = 3, 9
	needed := max(len(e.profile.Columns)+len(e.profile.Remedies)+frame, height/2)
	if height-needed < worthIt {
		return e.drawList(width, height)
	}
	c := e.current()
	heaviest := pane{title: "Heaviest values", lines: heaviestLines(c, width-padding, height-needed-2)}
	if c.Distinct >= 10 {
		heaviest.caption = skewCaption(c)
	}
	return append(e.drawList(width, needed), heaviest.draw(width, height-needed)...)
}

func skewCaption(c *model.Candidate) string {
	share, _ := c.TopShare(10)
	return ink.faint.Paint("the top 10% hold " + say.Percent(share) + " of rows")
}

func (e *explorer) drawList(width, height int) []string {
	p, figureTitle := pane{title: "Candidate keys"}, "min loads"
	if e.targeted != nil {
		p.title, figureTitle = e.targeted.About.List, e.targeted.About.Figure
	}
	if by := orders[e.order].name; by != "" {
		p.title += ", by " + by
	}
	if e.filter != "" {
		p.title += ink.accent.Paint(" /" + e.filter)
	}
	cursor := e.cursor()
	e.page = max(1, height-3)
	e.offset = scrolled(e.offset, cursor, e.page, len(e.rows))
	shown := e.rows[e.offset:min(len(e.rows), e.offset+e.page)]

	valueWidth, figureWidth := len("values"), len(figureTitle)
	for _, r := range shown {
		valueWidth, figureWidth = max(valueWidth, len(listValues(r.Candidate))), max(figureWidth, len(listFigure(r)))
	}
	if width-valueWidth-figureWidth > 26 {
		figureWidth++
	}
	nameWidth := width - padding - 3 - valueWidth - figureWidth - 2
	line := func(name, values, figure string) string {
		if nameWidth < 8 { // the figure matters more than the count of values
			return fit(name, nameWidth+valueWidth+1) + alignRight(figure, figureWidth+1)
		}
		return fit(name, nameWidth) + alignRight(values, valueWidth+1) + alignRight(figure, figureWidth+1)
	}
	if height > 3 {
		p.lines = []string{ink.faint.Paint("   " + line("column", "values", figureTitle))}
	}
	for i, r := range shown {
		pointer, name, figure := " ", say.Safe(r.Name), listFigure(r)
		if place := slices.Index(e.ticked, r.Name); place >= 0 && e.targeted != nil && e.targeted.About.Ordered {
			name = ink.accent.Paint(fmt.Sprint(place+1, " ")) + name
		}
		if e.offset+i == cursor {
			pointer, name = ink.accent.Paint("▸"), ink.accent.Paint(ink.strong.Paint(name))
		}
		if r.mark != "✓" {
			figure = ink.forMark(r.mark).Paint(figure)
		}
		p.lines = append(p.lines, pointer+ink.forMark(r.mark).Paint(r.mark)+" "+line(name+ink.faint.Paint(say.Safe(tag(r.Column))), listValues(r.Candidate), figure))
	}
	if len(shown) == 0 {
		p.lines = append(p.lines, ink.faint.Paint("   No column matches."))
	}
	p.caption = e.listCaption(len(e.rows) - e.offset - len(shown))
	return p.draw(width, height)
}

func (e *explorer) listCaption(below int) string {
	if status := e.status(); status != "" {
		return ink.accent.Paint(status)
	}
	var parts []string
	if below > 0 {
		parts = append(parts, "↓ "+say.Count(int64(below))+" more")
	}
	if note := e.profile.Source.Note; note != "" {
		parts = append(parts, say.Safe(note))
	} else if taken := e.profile.Taken; !e.source.Live() && !taken.IsZero() {
		parts = append(parts, "captured "+taken.Format("2006-01-02"))
	}
	return ink.faint.Paint(strings.Join(parts, " · "))
}

// listValues shortens a count that would crowd out the name.
func listValues(c *model.Candidate) string {
	if c.Distinct >= 1_000_000 {
		return say.Short(float64(c.Distinct))
	}
	return report.Distinct(c)
}

func listFigure(r row) string {
	if r.NullRows >= 1_000_000 {
		return strings.Replace(r.figure, say.Count(r.NullRows), say.Short(float64(r.NullRows)), 1)
	}
	return r.figure
}

func tag(c *model.Column) string {
	switch {
	case c.Expr != "":
		return " ƒ"
	case c.Role != "":
		return " " + string(c.Role)
	}
	return ""
}

// heaviestLines lists a key's heaviest values with a bar each.
func heaviestLines(c *model.Candidate, width, most int) (lines []string) {
	top := c.Histogram.Running()
	count := min(most, int(min(c.Distinct, model.MaxHeaviest)))
	nameWidth := 0
	for rank := range count {
		nameWidth = max(nameWidth, min(width/2, ansi.StringWidth(say.Safe(c.HeavyName(rank)))))
	}
	countWidth := len(say.Count(top(1))) + 2
	for rank := range count {
		rows := top(int64(rank+1)) - top(int64(rank))
		line, style := fit(say.Safe(c.HeavyName(rank)), nameWidth)+alignRight(say.Count(rows), countWidth), ink.data
		if width >= 64 {
			line += alignRight(say.Percent(float64(rows)/float64(c.Rows)), 7)
		}
		if c.Sized && width >= 64 {
			line += alignRight(say.Bytes(c.Scale.Bytes(rows)), 9)
		}
		if c.Sized && rows > c.Scale.Limit {
			style = ink.bad
		}
		lines = append(lines, line+"  "+style.Paint(bar(rows, top(1), width-ansi.StringWidth(line)-2)))
	}
	return lines
}

// bar is never empty for a value above zero.
func bar(value, most int64, width int) string {
	return strings.Repeat("■", clamp(int(float64(value)/float64(most)*float64(width)), min(1, max(0, width)), max(0, width)))
}
