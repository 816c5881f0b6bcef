package tui

import (
	"slices"
	"strings"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// tableColumn is one column of a board.
type tableColumn struct {
	title  string
	cell   func(*tableRow) string
	figure bool // it is aligned right
	least  int  // the width that it may be cut to; 0 if it is never cut
	extra  bool // it takes only the room that the others leave, and is left out if that is under its least
	width  int  // once it is laid out
}

var (
	keyColumn   = tableColumn{title: "key", cell: func(row *tableRow) string { return row.Key }, least: 8}
	loadsColumn = tableColumn{title: "loads", cell: (*tableRow).LoadsText, figure: true}
	holdsColumn = tableColumn{title: "holds", cell: func(row *tableRow) string { return strings.TrimPrefix(row.Holds, "until ") }}
	whyColumn   = tableColumn{title: "why", cell: (*tableRow).why, least: 24, extra: true}
)

func nameColumn(title string) tableColumn {
	return tableColumn{title: title, cell: func(row *tableRow) string { return row.Name }, least: 8}
}

func (*surveying) Columns() []tableColumn {
	state := func(row *tableRow) string {
		status := row.state()
		if row.Status == flows.OK && row.activity == "" { // its mark and its setting say so
			status = ""
		}
		return strings.Join(say.Filled(status, row.Assumed, row.watchedText()), ", ")
	}
	size := tableColumn{title: "size", cell: (*tableRow).SizeText, figure: true}
	return []tableColumn{nameColumn("table"), size, keyColumn, loadsColumn, holdsColumn, {cell: state, least: 12}, whyColumn}
}

func (checking) Columns() []tableColumn {
	changeTo := tableColumn{title: "change to", cell: (*tableRow).changeTo, least: 11}
	return []tableColumn{nameColumn("flow"), {cell: (*tableRow).state}, keyColumn, loadsColumn, holdsColumn, changeTo, whyColumn}
}

// changeTo leads with the loads, since a number that is cut short would mislead.
func (row *tableRow) changeTo() string {
	if row.Result == nil || row.Result.Instead == nil {
		return row.ChangeTo
	}
	instead := row.Result.Instead
	return say.N(instead.Loads, "load") + " by " + instead.Key.Name
}

// state is what is being done about a row, or else its status, if it has one.
func (row *tableRow) state() string {
	if row.activity != "" || row.Pending() {
		return string(row.activity)
	}
	return report.StatusText(row.Status)
}

// why is empty until there is an answer.
func (row *tableRow) why() string {
	if row.activity != "" || row.Pending() {
		return ""
	}
	return row.Reason
}

// watchedText keeps a setting on show from passing for the one that is deployed.
func (row *tableRow) watchedText() string {
	isShown := func(r answer.Request) bool { return strings.EqualFold(r.Key(), row.Key) && r.Loads == row.Loads }
	switch {
	case len(row.watched) == 0:
		return ""
	case row.Key == "" || slices.ContainsFunc(row.watched, isShown):
		return "watched"
	}
	return "flow differs"
}

// layOutRows gives a header, and a line for each row. It leaves out the columns that are empty.
func layOutRows(columns []tableColumn, rows []*tableRow, width int) []string {
	for i := range columns {
		c := &columns[i]
		for _, row := range rows {
			if text := c.cell(row); text != "" {
				c.width = max(c.width, len(c.title), draw.Width(say.Safe(text)))
			}
		}
	}
	columns = slices.DeleteFunc(columns, func(c tableColumn) bool { return c.width == 0 })
	columns = fitExtra(columns, width)
	squeeze(columns, width)
	lines := []string{joinCells(columns, func(c tableColumn) string { return c.title })}
	for _, row := range rows {
		lines = append(lines, joinCells(columns, func(c tableColumn) string { return c.cell(row) }))
	}
	return lines
}

const columnGap = "  "

// fitExtra cuts a last column that is an extra to the room that is left, or leaves it out.
func fitExtra(columns []tableColumn, width int) []tableColumn {
	last := len(columns) - 1
	if last < 0 || !columns[last].extra {
		return columns
	}
	room := width - widthWithGaps(columns[:last])
	if room < columns[last].least {
		return columns[:last]
	}
	columns[last].width = min(columns[last].width, room)
	return columns
}

// widthWithGaps counts a gap after each column.
func widthWithGaps(columns []tableColumn) (width int) {
	for _, c := range columns {
		width += c.width + len(columnGap)
	}
	return width
}

// squeeze cuts the column that has most to spare, until they all fit or none has any.
func squeeze(columns []tableColumn, width int) {
	spare := func(c tableColumn) int {
		if c.least == 0 {
			return 0
		}
		return c.width - c.least
	}
	over := widthWithGaps(columns) - len(columnGap) - width
	for range over {
		roomiest := 0
		for i, c := range columns {
			if spare(c) > spare(columns[roomiest]) {
				roomiest = i
			}
		}
		if len(columns) == 0 || spare(columns[roomiest]) <= 0 {
			return
		}
		columns[roomiest].width--
	}
}

func joinCells(columns []tableColumn, text func(tableColumn) string) string {
	cells := make([]string, len(columns))
	for i, c := range columns {
		cell := say.Safe(text(c))
		if c.figure {
			cell = draw.AlignRight(cell, c.width)
		}
		cells[i] = draw.Fit(cell, c.width)
	}
	return strings.Join(cells, columnGap)
}
