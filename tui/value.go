package tui

import (
	"context"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/tui/draw"
)

// valuePage is the rows of one value, beside the rest of the table.
type valuePage struct {
	explorer *explorer
	rows     model.Match
	cursor   int // 0 for the rows themselves, and then each trait
	scroll   draw.Scroll
}

// openValue explains some rows, unless that is remembered.
func (e *explorer) openValue(rows model.Match) {
	open := func() {
		e.session.refresh()
		e.shell.push(&valuePage{explorer: e, rows: rows})
	}
	if _, lacking := e.session.shown.ToExplain(rows); !lacking {
		open()
		return
	}
	request := e.session.request
	explain := func(ctx context.Context) error {
		_, err := e.work.source.Explain(ctx, request, rows)
		return err
	}
	e.shell.confirm(e.work.source.CostOfExplaining(request, rows), func() { e.shell.await("Looking at "+model.Named(rows), explain, open) })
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
	return slices.Concat(
		v.explorer.rowBindings(chosen),
		letterMoves.Bind("trait", v.scroll.Page, move),
		[]binding{
			bindKey("enter", "who these rows are"+v.explorer.work.costs(), func() { v.explorer.openValue(chosen) }).Hint("open").When(chosen != v.rows),
			v.explorer.saveBinding(),
			bindKey("esc", "go back", v.explorer.shell.pop).Hint("back"),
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
