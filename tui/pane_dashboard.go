package tui

import (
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
	Charts    chartChoice
	Typing    bool
	SideWidth int
	Side      func(width, height int) []string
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
	return append(draw.Beside(d.Side(d.SideWidth, top), d.charts(width-d.SideWidth, top)), control...)
}

// chartChoice is which charts are on show.
type chartChoice int

// The choices, in the order that they are gone through.
const (
	Overview chartChoice = iota // as many as the window has room for
	loadsChart
	wholeCurve
	chartChoices
)

// Next goes round the choices.
func (c chartChoice) Next() chartChoice { return (c + 1) % chartChoices }

func (d dashboard) charts(width, height int) []string {
	v := report.ChartsOf(d.Answer, d.Key, d.Style).Beside(d.Pinned)
	roomForThree := width >= 72 && height >= 16
	switch {
	case !d.Answer.About.Batches:
		return d.column(v.Distribution(), v.Cumulative(), width, height)
	case d.Charts == loadsChart, d.Charts == Overview && !roomForThree && d.Pinned != nil:
		return d.chart(v.AgainstLoads(), width, height)
	case d.Charts == wholeCurve:
		return d.column(v.Distribution(), v.Cumulative(), width, height)
	case !roomForThree:
		return d.column(v.Distribution(), v.Crossing(), width, height)
	}
	lower := []report.Series{v.Distribution(), v.Crossing()}
	if width >= 120 {
		lower = append(lower, v.Cumulative())
	}
	upperHeight := height - height/2
	return append(d.chart(v.AgainstLoads(), width, upperHeight), d.row(lower, width, height-upperHeight)...)
}

func (d dashboard) row(charts []report.Series, width, height int) []string {
	lines := make([]string, height)
	for i, series := range charts {
		share := width / (len(charts) - i)
		lines = draw.Beside(lines, d.chart(series, share, height))
		width -= share
	}
	return lines
}

func (d dashboard) column(upper, lower report.Series, width, height int) []string {
	if height < 10 {
		return d.chart(upper, width, height)
	}
	return append(d.chart(upper, width, height/2), d.chart(lower, width, height-height/2)...)
}

func (d dashboard) chart(series report.Series, width, height int) []string {
	box := draw.Box{Title: series.Title, Lines: series.Plot(width-draw.Padding, max(0, height-2), draw.Ink)}
	if len(box.Lines) > 0 {
		box.Caption = draw.Faint(say.Safe(series.Caption))
	}
	return box.Draw(width, height)
}
