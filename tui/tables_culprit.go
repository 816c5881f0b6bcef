package tui

import (
	"context"
	"slices"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
	"skewscope/tui/draw"
	"skewscope/tui/report"
	"skewscope/warehouse/source"
)

// hasCulprit reports whether some of a flow's rows stand out, and can be shown. The row may be nil.
func (row *tableRow) hasCulprit() bool {
	if row == nil || row.Culprit == nil {
		return false
	}
	c := row.Culprit
	return c.Blame != answer.OnGrowth && (c.Explained != nil || row.Result.Answer.Evidence.Live)
}

// openCulprit shows those rows as a value's are shown, with no scan of the other columns.
func (c checking) openCulprit(row *tableRow) {
	culprit := row.Culprit
	checked := row.Result.Answer
	var src *source.Source
	open := func(ctx context.Context) (err error) {
		src, err = c.shell.host.Open(ctx, row.spec)
		if err != nil {
			return err
		}
		src.TakeOver(checked.Evidence)
		if key := src.Evidence().Profile.Key(checked.Key.Name); key == nil || !key.Measured() { // the rows may have changed
			err = src.Close()
			src = source.Replay(checked.Evidence.Profile, row.spec)
		}
		return err
	}
	c.shell.await("Opening "+row.spec.Source, open, func() {
		e := newExplorer(c.shell, src, checked.Request)
		page := &valuePage{explorer: e, rows: culprit.Of, leave: e.leave, extra: func() []binding { return c.flowBindings(row) }}
		if culprit.Suspect != nil {
			page.cursor = 1 + slices.Index(culprit.Explained.Traits, *culprit.Suspect)
		}
		unweighed := checked.Request
		unweighed.NoWeigh = true // as the check looked at them
		page.open(unweighed)
	})
}

// flowBindings act on a flow that needs a change, from the board or from its culprit. The row may be nil.
func (c checking) flowBindings(row *tableRow) []binding {
	needsChange := row != nil && row.Result != nil
	return []binding{
		bindKey("n", "copy a note to send", func() { c.showNote(*row.Result) }).Hint("note").When(needsChange),
		bindKey("m", "change to that setting, and copy it", func() { c.mend(row) }).Hint("mend").When(needsChange && row.Mends),
	}
}

func (c checking) showNote(result flows.Result) {
	text := report.Note(result)
	copyIt := func() { c.shell.copy(text, "the note") }
	lines := func(width int) []string { return draw.WrapLines(text, width, "") }
	c.shell.push(newPager(c.shell, "A note on "+result.Name, lines, bindKey("y", "copy it again", copyIt).Hint("copy")))
	copyIt()
}
