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
	Title       heading
	FigureTitle string
	Rows        []answer.Row
	Cursor      int
	Ticked      []string // an ordered choice of several
	Cautions    bool     // a key's cautions apply to the target
	Status      string   // takes the place of the note
	Note        string
	Why         string // under the rows, if there is room
	Scroll      *draw.Scroll
}

// listWidth suits the longest name, within a share of the window.
func listWidth(p *model.Profile, width int) int {
	longest := 0
	for i := range p.Columns {
		longest = max(longest, len(p.Columns[i].Name))
	}
	least := min(draw.Clamp(longest+31, 40, 45), width*9/16)
	const roomyFrom, figures = 120, 17
	wanted := longest + 36
	if width >= roomyFrom {
		wanted += figures
	}
	return draw.Clamp(wanted, least, max(least, width*9/20))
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
	columns := l.columns(l.Rows[from:to], width)
	box := draw.Box{Title: l.Title.text, Caption: l.caption(len(l.Rows) - to)}
	if height > 3 {
		box.Lines = []string{draw.Faint(columns.line("", "column", func(c listColumn) string { return c.title }))}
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
	marks := pointer + mark(r.Verdict)
	if l.cautioned(r) {
		marks = pointer + draw.Ink.Warn.Paint(report.Mark(r.Verdict)+"*")
	}
	return columns.line(marks, name+draw.Faint(tag(r.Column)), func(c listColumn) string { return c.text(r) })
}

// cautioned reports whether a key fits, but has something against it that a tick would hide.
func (l keyList) cautioned(r answer.Row) bool {
	return l.Cautions && r.Risky && r.Verdict.Outcome == answer.Fits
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

// listColumn is one of those that follow the name.
type listColumn struct {
	title string
	text  func(answer.Row) string
	width int // with the gap before it
}

func listColumnOf(title string, text func(answer.Row) string, rows []answer.Row) listColumn {
	width := draw.Width(title)
	for _, r := range rows {
		width = max(width, draw.Width(text(r)))
	}
	return listColumn{title: title, text: text, width: width + 1}
}

// listColumns is what fits across a list.
type listColumns struct {
	marks, name int // their widths
	after       []listColumn
}

// columns is the fullest choice that leaves room for the names, and has what the list is sorted by.
func (l keyList) columns(rows []answer.Row, width int) listColumns {
	const leastName, shortName, roomyName = 8, 12, 17
	marks := 3
	if slices.ContainsFunc(l.Rows, l.cautioned) {
		marks++
	}
	longest := 0
	for _, r := range rows {
		longest = max(longest, draw.Width(say.Safe(r.Name)+tag(r.Column)))
	}
	fit := func(after ...listColumn) listColumns {
		c := listColumns{marks: marks, name: width - draw.Padding - marks, after: after}
		for _, column := range after {
			c.name -= column.width
		}
		return c
	}

	values := listColumnOf("values", func(r answer.Row) string { return listValues(r.Key) }, rows)
	main := listColumnOf(l.FigureTitle, paintedFigure, rows)
	second := []listColumn{values, main}
	var figures []listColumn
	for _, f := range l.Title.figures {
		column := listColumnOf(f.title, f.text, rows)
		figures = append(figures, column)
		if f.title == l.Title.sortedBy {
			second = []listColumn{main, column}
		}
	}
	if len(figures) > 0 {
		figures[0].width++ // or "114 12 months" reads as one number
	}
	wider := main
	wider.width++
	all := fit(slices.Concat([]listColumn{values, wider}, figures)...)
	usable := slices.DeleteFunc(slices.Clone(rows), func(r answer.Row) bool { return r.Fitness != model.Usable })
	tight := fit(slices.Concat([]listColumn{listColumnOf(l.FigureTitle, paintedFigure, usable)}, figures)...) // the others' words run on, where they have no figures
	switch {
	case all.name >= min(longest, roomyName):
		return all
	case len(figures) > 0 && l.Title.sortedBy != values.title && tight.name >= min(longest, shortName):
		return tight
	case fit(second...).name >= leastName:
		return fit(second...)
	}
	return fit(main)
}

func (c listColumns) line(marks, name string, textOf func(listColumn) string) string {
	line := draw.Fit(marks, c.marks) + draw.Fit(name, c.name)
	for _, column := range c.after {
		line += draw.AlignRight(" "+textOf(column), column.width)
	}
	return strings.TrimRight(line, " ")
}

func paintedFigure(r answer.Row) string {
	if r.Verdict.Outcome == answer.Fits {
		return listFigure(r)
	}
	return penOf(r.Verdict).Paint(listFigure(r))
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
