package tui

import (
	"errors"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// listed is the lines of the Values tab: the key's NULLs, and its heaviest values.
func (d *details) listed() []heavy {
	key := d.panel.session.current()
	if !key.Measured() {
		return nil
	}
	all := heaviestOf(key)
	if key.NullRows == 0 {
		return all
	}
	return append([]heavy{nullsOf(key)}, all...)
}

func (d *details) valueBindings() []binding {
	listed := d.listed()
	chosen := listed[min(d.cursor, len(listed)-1)]
	move := func(by int) { d.cursor = draw.Clamp(d.cursor+by, 0, len(listed)-1) }
	open := bindKey("enter", "who these rows are"+d.work.costs(), func() { d.explorer.openValue(chosen.match) }).Hint("who are they?")
	acts := append(d.explorer.rowBindings(chosen.match), d.explorer.sampleBinding(chosen.match))
	for i := range acts { // the footer is full, and the value's own page has them
		acts[i] = acts[i].Hint("")
	}
	acts = append(acts, open)
	if !chosen.named {
		for i := range acts {
			acts[i].do = func() { d.panel.shell.fail(d.whyUnnamed()) }
		}
	}
	_, lacking := d.lacking()
	measure := bindKey("M", "measure names and trends (scans)", d.measure).Hint("measure").When(lacking && !d.work.busy())
	return slices.Concat(letterMoves.Bind("value", d.scroll.Page, move), acts, []binding{measure})
}

func (d *details) whyUnnamed() error {
	if d.work.live() {
		return errors.New("only the values that stand out are named so far; press M to name the rest")
	}
	return errors.New("this replay doesn't name that value; open the data itself")
}

// lacking is the next measurement that the list could use: the names of a huge key's values, and then their trends.
func (d *details) lacking() (ask.Question, bool) {
	key := d.panel.session.current()
	if int64(len(key.Heaviest)) < min(key.Distinct, model.MaxHeaviest) {
		return ask.Names{Key: key.Name}, d.work.live()
	}
	q, lacking := d.panel.session.shown.ToTrend(key)
	return q, lacking && d.work.live()
}

func (d *details) measure() {
	if q, lacking := d.lacking(); lacking {
		d.work.take("Measuring", q, d.panel.session.shown)
	}
}

// Refresh finds the values' trends unasked, where that costs nothing.
func (d *details) Refresh() {
	a := d.panel.session.shown
	q, lacking := d.lacking()
	if lacking && a.Evidence.Free && !d.work.busy() && !d.work.source.Failed(q) {
		d.measure()
	}
}

func (d *details) values(width, height int) draw.Box {
	a := d.panel.session.shown
	key := d.panel.session.current()
	list := valueList{Key: key, Values: d.listed(), History: a.History(key), Cursor: d.cursor}
	above := append(skewLines(a, width), "")
	if height-2-len(above) < min(len(list.Values), 4) {
		above = nil
	}
	from, to := d.scroll.Follow(d.cursor, len(list.Values), height-2-len(above))
	return draw.Box{Caption: d.valuesCaption(a, list), Lines: append(above, list.Lines(width)[from:to]...)}
}

func (d *details) valuesCaption(a *answer.Answer, list valueList) string {
	switch {
	case d.work.busy():
		return draw.Ink.Accent.Paint(d.work.job.Progress(""))
	case list.History == nil:
		return ""
	}
	return draw.Faint(report.Trends(a.Future))
}
