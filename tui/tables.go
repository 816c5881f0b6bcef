package tui

import (
	"slices"

	"skewscope/model/answer"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// tableBoard lists many tables, or many flows, and fills in how each stands.
type tableBoard struct {
	entrance
	purpose purpose
	title   string
	facts   string // that hold for every row
	file    string // the watch file
	notes   []string
	scans   *queue

	rows     []*tableRow
	unsorted bool
	filter   string
	cursor   *tableRow // nil to stay at the top as the order changes
	scroll   draw.Scroll

	visited  *tableRow // that Enter was last pressed on, until the board is on top again
	explorer *explorer // of that row, once it is open
}

// purpose is what differs between a board of tables to survey and one of flows to check.
type purpose interface {
	Compare(a, b *tableRow) int
	Bindings() []binding
	Columns() []tableColumn
	// Prospect says what to do next, and what that will cost. It may be empty.
	Prospect() string
	// Caption sums up the rows.
	Caption() string
	Explore(*tableRow)
	// Return takes up what was done in a row's explorer.
	Return(*tableRow, *explorer)
	// Parting is what stays in the shell.
	Parting() string
	Stop()
}

// tableRow is a table or a flow, and what to explore it with.
type tableRow struct {
	report.Standing
	spec    answer.Spec
	request answer.Request

	activity activity
	sized    bool
	ticked   bool
	watched  []answer.Request // the settings of a table's flows
	chosen   bool             // its setting is the user's, which a scan that ends later must not replace
}

// show puts the board on screen.
func (b *tableBoard) show(p purpose) {
	b.purpose = p
	b.shell.push(b)
}

// set gives a row another standing, and so perhaps another place.
func (b *tableBoard) set(row *tableRow, standing report.Standing) {
	row.Standing = standing
	b.unsorted = true
}

// shown is the rows that pass the filter, in order.
func (b *tableBoard) shown() []*tableRow {
	if b.unsorted {
		slices.SortStableFunc(b.rows, b.purpose.Compare)
		b.unsorted = false
	}
	if b.filter == "" {
		return b.rows
	}
	return slices.DeleteFunc(slices.Clone(b.rows), func(row *tableRow) bool { return !matches(row.Name, b.filter) })
}

func (b *tableBoard) place(rows []*tableRow) int { return max(0, slices.Index(rows, b.cursor)) }

// current is the row under the cursor, or nil.
func (b *tableBoard) current() *tableRow {
	rows := b.shown()
	if len(rows) == 0 {
		return nil
	}
	return rows[b.place(rows)]
}

func (b *tableBoard) move(by int) {
	if rows := b.shown(); len(rows) > 0 {
		b.cursor = rows[draw.Clamp(b.place(rows)+by, 0, len(rows)-1)]
	}
}

func (b *tableBoard) Bindings() []binding {
	filtered := b.filter != ""
	busy := b.scans.busy()
	anyRow := b.current() != nil
	return slices.Concat(
		[]binding{
			bindKey("esc", "clear the filter", func() { b.filter = "" }).Hint("all").When(filtered),
			bindKey("esc", "stop, and keep what is done", b.scans.stop).Hint("stop").When(busy && !filtered),
			bindKey("enter", "explore it (scans)", b.explore).Hint("explore").When(anyRow),
		},
		b.purpose.Bindings(),
		letterMoves.Bind("", b.scroll.Page, b.move),
		[]binding{
			bindKey("/", "filter", b.askFilter).HintIf(len(b.rows) > b.scroll.Page, "filter"),
			bindKey("w", "its reason and warnings, in full", b.showReason).When(anyRow),
			bindKey("esc", "go back", b.leave).Hint("back").When(!busy && !filtered && b.shell.depth() > 1),
		},
	)
}

func (b *tableBoard) askFilter() {
	b.shell.ask(prompt{
		Label: "Filter", Example: "part of a name",
		Changed: func(text string) { b.filter = text },
		Submit:  func(string) error { return nil },
	})
}

func (b *tableBoard) showReason() {
	row := b.current()
	b.shell.push(newPager(b.shell, row.Name, func(width int) []string { return reasonLines(row, width, b.notes...) }))
}

func (b *tableBoard) explore() {
	b.cursor = b.current()
	b.visited = b.cursor
	b.purpose.Explore(b.visited)
}

func (b *tableBoard) leave() {
	b.purpose.Stop()
	b.shell.pop()
}

// Refresh notes the explorer that Enter has led to, and takes up its setting once that is left.
func (b *tableBoard) Refresh() {
	if b.shell.top() != screen(b) {
		b.noteExplorer()
		return
	}
	b.shell.onExit(b.purpose.Parting)
	if b.explorer != nil {
		b.purpose.Return(b.visited, b.explorer)
	}
	b.visited = nil
	b.explorer = nil
}

// noteExplorer takes the first above the board. Any further one is about other rows.
func (b *tableBoard) noteExplorer() {
	for _, open := range b.shell.stack[slices.Index(b.shell.stack, screen(b)):] {
		if e, isExplorer := open.(*explorer); isExplorer {
			b.explorer = e
			return
		}
	}
}
