package tui

import (
	"slices"

	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// dashboard is a side pane, the charts of one key, and the control under them.
type dashboard struct {
	Answer    *answer.Answer
	Key       *answer.Key
	Pinned    *answer.Key // may be nil
	Style     report.Style
	Charts    []chart // one to three
	Typing    bool
	SideWidth int
	Side      func(width, height int) []string
}

// chart is one of those of a key.
type chart int

// The charts, in the order that they are gone through.
const (
	settingChart chart = iota // the biggest batch against the loads, or another tool's parts
	distributionChart
	cumulativeChart
)

// chartsOf lists those that have something to say. There is always one.
func chartsOf(a *answer.Answer, key *answer.Key) []chart {
	all := []chart{settingChart, distributionChart, cumulativeChart}
	hasBatches := a.About.Batches && a.Plan.Profile.Size.Known()
	if a.Bars == nil && !hasBatches {
		all = all[1:]
	}
	if isFlat(a, key) {
		return all[:1]
	}
	return all
}

func isUnique(key *answer.Key) bool { return key.Distinct > 1 && key.Distinct == key.Rows-key.NullRows }

// isFlat reports whether a key's values would all be drawn alike. Domo's charts are of size, in which single rows can differ.
func isFlat(a *answer.Answer, key *answer.Key) bool {
	weighed := a.About.Batches && key.Sized && key.Weights != nil
	return isUnique(key) && !weighed
}

// Draw lays out the panes, dropping the least needed first as the window shrinks.
func (d dashboard) Draw(width, height int) []string {
	control := controlBox(d.Answer, d.Typing, width, height)
	top := height - len(control)
	switch {
	case top < 3:
		return control
	case width < 64 || top < 6:
		return append(d.Side(width, top), control...)
	}
	return append(d.panes(width, top), control...)
}

func (d dashboard) panes(width, height int) []string {
	left, right := d.SideWidth, width-d.SideWidth
	switch len(d.Charts) {
	case 1:
		return draw.Beside(d.Side(left, height), d.box(0, right, height))
	case 2:
		return draw.Beside(d.Side(left, height), slices.Concat(d.box(0, right, height/2), d.box(1, right, height-height/2)))
	}
	lower := height * 2 / 5 // a line needs more rows than bars do
	upper := height - lower
	return slices.Concat(
		draw.Beside(d.Side(left, upper), d.box(0, right, upper)),
		draw.Beside(d.box(1, left, lower), d.box(2, right, lower)),
	)
}

func (d dashboard) box(place, width, height int) []string {
	which := d.Charts[place]
	series := d.series(which)
	ink := inkOf(d.Answer.Verdict)
	box := draw.Box{Title: series.Title}
	if place == 0 {
		box.Lines = d.uniqueLines(width - draw.Padding)
	}
	if series.Peak == nil || which != settingChart && isFlat(d.Answer, d.Key) {
		return box.Draw(width, height)
	}
	box.Caption = draw.Faint(say.Safe(series.Caption))
	if which == distributionChart && series.Batch > 0 {
		series.Scale = true // in place of the caption, whose count would read as the batch's
		box.Caption = ink.Good.Paint("■") + draw.Faint(" worst batch")
	}
	box.Lines = append(box.Lines, series.Plot(width-draw.Padding, max(0, height-2-len(box.Lines)), ink)...)
	return box.Draw(width, height)
}

func (d dashboard) series(which chart) report.Series {
	charts := report.ChartsOf(d.Answer, d.Key, d.Style)
	switch {
	case which == distributionChart:
		return charts.Distribution()
	case which == cumulativeChart:
		return charts.Cumulative()
	case d.Answer.About.Batches:
		return charts.Beside(d.Pinned).AgainstLoads()
	}
	return charts.Parts()
}

func (d dashboard) uniqueLines(width int) []string {
	switch {
	case isFlat(d.Answer, d.Key):
		return draw.Wrap("Every value has one row.", width, "")
	case isUnique(d.Key):
		return draw.Wrap("Every value has one row, but the rows differ in width.", width, "")
	}
	return nil
}
