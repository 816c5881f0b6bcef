package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/model/target"
	"skewscope/tui/chart"
	"skewscope/tui/report"
)

var keyVoice = report.Voice{Remedy: "Press f", Size: "Press S", Retry: "Press R to try again"}

// control is the lowest pane's content, for Domo or any target.
type control struct {
	title    string
	gauge    *target.Gauge
	verdict  string // after the gauge
	barLabel string
	bars     func(width int) []float64 // nil if there are none
	barLimit float64
	barNote  string
	text     []string
	aside    string // follows the text if there is room
}

const (
	labelWidth  = 14
	figureWidth = 26
)

// drawControl takes what it needs of a height, which never depends on the key, so that nothing jumps.
func (d *dashboard) drawControl(width, height int) []string {
	inner, textLines, barLines := width-padding, 3, 0
	if height >= 19 {
		barLines = clamp((height-10)/4, 3, 9)
	}
	if height >= 30 {
		textLines++
	}
	var c control
	if d.targeted == nil {
		c = d.domoControl(inner)
	} else {
		c, textLines = d.targetControl(inner), textLines+clamp(height/10-1, 0, 3)
	}
	height = min(height, 1+barLines+textLines+2)

	label, figure := labelWidth, figureWidth
	if inner < 56 {
		label, figure = 0, min(figure, inner)
	}
	plotWidth := inner - label - figure
	var lines []string
	if g := c.gauge; g != nil {
		lines = append(lines, fit(g.Label, label)+chart.Gauge(g.Value, g.Limit, plotWidth, ink.charts())+alignRight(g.Text+"  "+c.verdict, figure))
	}
	if c.bars != nil && barLines > 0 {
		plot := chart.Bars{Cells: c.bars(plotWidth), Limit: c.barLimit, Pinned: true, Inks: ink.charts()}.Draw(barLines)
		for y, line := range plot.Lines {
			left, right := "", ""
			switch y {
			case barLines - 1:
				left, right = c.barLabel, c.barNote
			case plot.LimitRow:
				left = ink.warn.Paint(alignRight(say.Bytes(float64(d.settings.Cap)), labelWidth-2))
			}
			lines = append(lines, fit(left, label)+line+"  "+right)
		}
	}
	if c.aside != "" && len(lines)+len(c.text) < height-2 {
		c.text = append(c.text, c.aside)
	}
	if room := height - 2 - len(lines); len(c.text) < room && len(lines) > 0 && d.targeted == nil {
		lines = append(lines, "")
	} else if len(c.text) > room && room > 0 {
		c.text[room-1] = ansi.Truncate(c.text[room-1], inner-2, "") + " …"
	}
	return pane{title: c.title, caption: d.warningCaption(width), lines: append(lines, c.text...)}.draw(width, height)
}

func (d *dashboard) warningCaption(width int) string {
	warnings := d.warnings()
	if len(warnings) == 0 {
		return ""
	}
	text, more := "! "+say.Safe(warnings[0].Message), ""
	if len(warnings) > 1 {
		more = fmt.Sprintf(" w: %d more", len(warnings)-1)
	} else if ansi.StringWidth(text) > width-padding-1 {
		more = " w: more"
	}
	return ink.warn.Paint(ansi.Truncate(text, max(0, width-padding-1-len(more)), "…")) + ink.faint.Paint(more)
}

func (d *dashboard) dial(name, value string) string {
	if d.digits > 0 {
		value += "_"
	}
	return ink.strong.Paint(name) + "  " + ink.faint.Paint("◂ ") + ink.accent.Paint(ink.strong.Paint(value)) + ink.faint.Paint(" ▸")
}

func (d *dashboard) domoControl(width int) control {
	k, loads := d.current(), d.setting()
	split := k.At(loads)
	c := control{title: d.dial("# of Loads", say.Count(loads))}
	c.text = wrap(sentence(report.Sentence(d.plan, k, loads, keyVoice)), width, ink.strong)
	if k.Distinct == 0 {
		return c
	}
	c.title += "  " + report.Batches(split)
	if !k.Sized {
		return c
	}

	// The chart counts rows, where the limit is exact.
	limit := float64(k.Scale.Limit) + 1
	c.gauge = &target.Gauge{Label: "Biggest batch", Value: float64(split.WorstRows), Limit: limit, Text: say.Bytes(k.Scale.Bytes(split.WorstRows)) + " at worst"}
	switch {
	case split.Fits:
		c.verdict = ink.good.Paint("✓ FITS")
	case k.NullRows > 0:
		c.verdict = ink.bad.Paint("✗ NULL")
	default:
		c.verdict = ink.bad.Paint("✗ OVER")
	}
	c.barLimit = limit
	if batches := k.KeyOrder(split); batches != nil {
		c.barLabel, c.barNote = "In key order", "up to "+say.Bytes(k.Scale.Bytes(slices.Max(batches)))
		c.bars = func(width int) []float64 { return chart.Peaks(batches, width) }
	} else {
		top, m := k.Histogram.Running(), split.ValuesPerBatch
		c.barLabel, c.barNote = "At worst", ink.faint.Paint("key order not collected")
		c.bars = func(width int) []float64 {
			return chart.Cells(split.Batches, width, func(first, _ int64) float64 { return float64(top((first+1)*m) - top(first*m)) })
		}
	}

	if d.earlier != nil {
		c.text = append(c.text, d.driftLine(k, loads))
	}
	if k.Verdict != model.OK {
		return c
	}
	if line, risky := k.OtherReading(loads); risky && split.Fits && k.Rows > k.Scale.RoomyLimit {
		c.text = append(c.text, wrap(line, width, ink.warn)...)
		if report.HashWouldHelp(d.plan, k) {
			c.aside = ink.faint.Paint("Press f for a hashed key, which is right either way.")
		}
	} else {
		c.text = append(c.text, wrap(line, width, ink.faint)...)
	}
	return c
}

// driftLine compares one key, which is cheap enough to do on every frame.
func (d *dashboard) driftLine(k *model.Candidate, loads int64) string {
	then := d.earlier.Keep(func(c *model.Column) bool { return strings.EqualFold(c.Name, k.Name) })
	drift := &model.Drift{Then: model.Judge(then, d.settings), Now: d.plan}
	line := report.DriftTitle(drift) + ": " + report.DriftLines(drift, k, loads)[0]
	if c := drift.Column(k.Name); c.NewNulls() > 0 {
		line += " " + say.Count(c.NewNulls()) + " new NULL."
	} else if c.Comparable() && c.Then.MinLoads > 0 {
		line += " The minimum was " + say.Count(c.Then.MinLoads) + "."
	}
	return ink.accent.Paint(say.Safe(line))
}
