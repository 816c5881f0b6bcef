package plot

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/chart"
)

// Batches draws each batch against the cap, if values are dealt in key order.
func (v View) Batches(width, height int) Chart {
	c := Chart{Title: "Each batch, in key order", Caption: "key order not collected"}
	batches := v.Key.KeyOrderBytes(v.Split)
	if batches == nil {
		return c
	}
	bars := chart.Bars{Cells: chart.Peaks(batches, width-chart.AxisWidth), Limit: v.limit(), Pinned: true, Inks: v.Inks}
	c.Lines = v.withAxis(bars.Draw(height), "")
	c.Caption = fmt.Sprintf("%s, up to %s", say.N(len(batches), "batch"), v.label(slices.Max(batches)))
	return c
}

// AgainstLoads draws the worst batch at each setting, and marks the cap, the current loads and the recommended ones.
func (v View) AgainstLoads(width, height int) Chart {
	width = max(0, width-chart.AxisWidth)
	c := Chart{Title: "Biggest batch against loads"}
	k := v.Key
	if !k.Sized || v.Split.Loads == 0 {
		return c
	}
	last := LastLoads(k, v.Split.Loads)
	top := v.running()
	worst := func(loads int64) float64 {
		if k.Settings.Growth > 1 { // where new values count too
			return k.At(loads).WorstBytes
		}
		return top(k.Settings.Reading.ValuesPerBatch(k.Distinct, loads))
	}
	cellOf := func(loads int64) int {
		return sort.Search(width, func(x int) bool { return chart.Point(x+1, last, width) >= loads })
	}
	curve := chart.Curve{
		Cells: make([]float64, width), Top: 2 * max(v.limit(), top(1)), Limit: v.limit(),
		Mark: cellOf(v.Split.Loads), MarkValue: v.Split.WorstBytes, Inks: v.Inks,
	}
	for x := range curve.Cells {
		from := 1 + chart.Point(x, last, width)
		to := max(from, chart.Point(x+1, last, width))
		curve.Cells[x] = max(worst(from), worst(to))
	}
	c.Caption = "● " + say.Count(v.Split.Loads) + " now"
	if k.Fitness == model.Usable {
		curve.LimitLabel = " just fits at " + say.Count(k.Edge())
		curve.Pins = []chart.Pin{{Cell: cellOf(k.Recommended), Value: worst(k.Recommended), Glyph: '◆'}}
		c.Caption += " · ◆ " + say.Count(k.Recommended) + " recommended"
	}
	if v.Split.Loads == k.Recommended && k.Fitness == model.Usable {
		c.Caption = "● " + say.Count(k.Recommended) + ", as recommended"
	}
	const scaleFrom = 4 // lines below which a scale is not worth one
	if height < scaleFrom {
		drawn := curve.Draw(height)
		c.Lines = v.withAxis(drawn, v.label(drawn.Top))
		return c
	}
	drawn := curve.Draw(height - 1)
	c.Lines = append(v.withAxis(drawn, v.label(drawn.Top)), v.scale("1", say.N(last, "load"), width))
	return c
}

// LastLoads is where a chart against the loads ends: well past the recommended and the current ones.
func LastLoads(k *model.Candidate, loads int64) int64 {
	return max(4, 2*max(k.Recommended, k.Edge()), loads+loads/8)
}

// scale labels the two ends of a chart.
func (v View) scale(first, last string, width int) string {
	gap := width - len(first) - len(last)
	if gap < 1 {
		return ""
	}
	return v.Axis.Paint(strings.Repeat(" ", chart.AxisWidth) + first + strings.Repeat(" ", gap) + last)
}
