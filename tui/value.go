package tui

import (
	"context"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/tui/draw"
)

// valuePage is the rows of one value or batch, beside the rest of the table.
type valuePage struct {
	explorer *explorer
	rows     model.Match
	cursor   int // 0 for the rows themselves, and then each trait
	scroll   draw.Scroll
	leave    func()
	extra    func() []binding // of the screen that it came from
}

func (e *explorer) openValue(rows model.Match) {
	page := &valuePage{explorer: e, rows: rows, leave: e.shell.pop, extra: func() []binding { return nil }}
	page.open(e.session.request)
}

// open explains the rows as a request would have it, unless that is remembered.
func (v *valuePage) open(request answer.Request) {
	e := v.explorer
	show := func() {
		e.session.refresh()
		e.shell.push(v)
	}
	if _, lacking := e.session.shown.Again(request, e.work.source.Evidence()).ToExplain(v.rows); !lacking {
		show()
		return
	}
	explain := func(ctx context.Context) error {
		_, err := e.work.source.Explain(ctx, request, v.rows)
		return err
	}
	e.shell.confirm(e.work.source.CostOfExplaining(request, v.rows), func() { e.shell.await("Looking at "+model.Named(v.rows), explain, show) })
}

// explained is nil if the scan has since started again, at another version of the table.
func (v *valuePage) explained() *answer.Explained { return v.explorer.session.shown.Explained(v.rows) }

// choices lists what the cursor can be on.
func (v *valuePage) choices() []model.Match {
	all := []model.Match{v.rows}
	if e := v.explained(); e != nil {
		for _, t := range e.Traits {
			all = append(all, t.Match)
		}
	}
	return all
}

func (v *valuePage) Bindings() []binding {
	choices := v.choices()
	chosen := choices[min(v.cursor, len(choices)-1)]
	move := func(by int) { v.cursor = draw.Clamp(v.cursor+by, 0, len(choices)-1) }
	sample := v.explorer.sampleBinding(v.rows)
	if chosen != v.rows { // a store's lost rows, and not just any of its rows
		sample = v.explorer.sampleBinding(v.rows, chosen)
	}
	return slices.Concat(
		v.extra(),
		[]binding{sample},
		v.explorer.rowBindings(chosen),
		letterMoves.Bind("trait", v.scroll.Page, move),
		[]binding{
			bindKey("enter", "who these rows are"+v.explorer.work.costs(), func() { v.explorer.openValue(chosen) }).Hint("open").When(chosen != v.rows),
			v.explorer.saveBinding(),
			bindKey("esc", "go back", v.leave).Hint("back"),
		},
	)
}

func (v *valuePage) View(width, height int) []string {
	lines := []string{crumbs(v.explorer.session.shown, width, model.Named(v.rows))}
	e := v.explained()
	if e == nil {
		return append(lines, "", "  The table has changed. Go back, and open the value again.")
	}
	return append(lines, explanation{Explained: e, Cursor: v.cursor, Scroll: &v.scroll}.Draw(width, height-1)...)
}
