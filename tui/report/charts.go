package report

import (
	"fmt"
	"math"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/chart"
)

// View is a key at one setting, and how to draw it.
type View struct {
	*model.Candidate
	Split    model.Split
	KeyOrder bool // the distribution goes in key order, where that was collected
	Log      bool
	Zoom     bool // show only the values around the first batch
	Inks     chart.Inks
}

// Chart is a plot with its axis, and the words around it. It has no lines if there is nothing to draw.
type Chart struct {
	Title, Caption string
	Lines          []string
}

// span is how many of the heaviest values the charts cover.
func (v View) span() int64 {
	if v.Zoom {
		return min(v.Distinct, max(10, 2*min(v.Distinct, max(v.Split.ValuesPerBatch, v.MaxValues))))
	}
	return v.Distinct
}

func (v View) spanCaption() string {
	if n := v.span(); n < v.Distinct {
		return fmt.Sprintf("heaviest %s of %s", say.Count(n), say.Count(v.Distinct))
	}
	return say.N(v.Distinct, "value")
}

func (v View) limit() float64 {
	if !v.Sized {
		return 0
	}
	return float64(v.Scale.Limit) + 1 // the first row count that doesn't fit
}

// weigh labels rows as bytes, or as rows if there is no size.
func (v View) weigh(rows float64) string {
	if !v.Sized {
		return say.Short(rows)
	}
	return say.Bytes(rows * v.Scale.Bytes(1))
}

func (v View) capLabel() string { return say.Bytes(float64(v.Settings.Cap)) }

// Distribution draws the rows of each value. The worst batch's values are marked.
func (v View) Distribution(width, height int, axis chart.Ink) Chart {
	width -= chart.AxisWidth
	c := Chart{Title: "Rows per value, heaviest first", Caption: v.spanCaption()}
	bars := chart.Bars{Limit: v.limit(), Log: v.Log, Inks: v.Inks}
	if v.KeyOrder && len(v.Ordered) > 0 {
		c.Title, bars.Cells = "Rows per value, in key order", chart.Peaks(v.Ordered, width)
		if c.Caption = say.N(v.Distinct, "value"); v.Least != nil && v.Greatest != nil {
			c.Caption = model.Cut(v.Least.Label, 16) + " … " + model.Cut(v.Greatest.Label, 16)
		}
	} else {
		top := v.Histogram.Running()
		bars.Cells = chart.Cells(v.span(), width, func(from, _ int64) float64 { return float64(top(from+1) - top(from)) })
		bars.Marked = func(x int) bool { return chart.Point(x, v.span(), width) < v.Split.ValuesPerBatch }
		if v.KeyOrder {
			c.Caption = "key order not collected"
		}
	}
	if v.Log {
		c.Title += ", log"
	}
	plot := bars.Draw(height)
	c.Lines = plot.Axis(say.Short(plot.Top), v.capLabel(), axis, v.Inks.Limit)
	return c
}

// Cumulative draws the running total, heaviest first, with the cap and the worst batch on it.
func (v View) Cumulative(width, height int, axis chart.Ink) Chart {
	width -= chart.AxisWidth
	c := Chart{Title: "Cumulative size", Caption: v.spanCaption()}
	top, span, m := v.Histogram.Running(), v.span(), v.Split.ValuesPerBatch
	curve := chart.Curve{Cells: make([]float64, max(0, width)), Limit: v.limit(), Mark: -1, MarkValue: float64(v.Split.WorstRows), Inks: v.Inks}
	for x := range curve.Cells {
		values := max(chart.Point(x+1, span, width), chart.Point(x, span, width)+1)
		if curve.Cells[x] = float64(top(values)); curve.Mark < 0 && m > 0 && values >= m {
			curve.Mark = x
		}
	}
	if v.Sized {
		curve.LimitLabel = " cap: " + say.N(v.MaxValues, "value") + " " + verb(v.MaxValues, "fit")
	} else {
		c.Title = "Cumulative rows"
	}
	if m > 0 {
		c.Caption = "● worst batch · " + c.Caption
	}
	plot := curve.Draw(height)
	c.Lines = plot.Axis(v.weigh(plot.Top), v.capLabel(), axis, v.Inks.Limit)
	return c
}

// Batches draws each batch against the cap, if values are dealt in key order.
func (v View) Batches(width, height int, axis chart.Ink) Chart {
	c := Chart{Title: "Each batch, in key order", Caption: "key order not collected"}
	if batches := v.Candidate.KeyOrder(v.Split); batches != nil && v.Sized {
		plot := chart.Bars{Cells: chart.Peaks(batches, width-chart.AxisWidth), Limit: v.limit(), Pinned: true, Inks: v.Inks}.Draw(height)
		c.Lines = plot.Axis("", v.capLabel(), axis, v.Inks.Limit)
		c.Caption = fmt.Sprintf("%s, up to %s", say.N(len(batches), "batch"), v.weigh(float64(slices.Max(batches))))
	}
	return c
}

// AgainstLoads draws the worst batch at each setting around the current one.
func (v View) AgainstLoads(width, height int, axis chart.Ink) Chart {
	width -= chart.AxisWidth
	c := Chart{Title: "Biggest batch against loads"}
	if !v.Sized || v.Split.Loads == 0 {
		return c
	}
	last := max(4, 2*min(v.Distinct, max(v.Recommended, v.Edge())), v.Split.Loads+v.Split.Loads/8)
	curve := chart.Curve{
		Cells: make([]float64, max(0, width)), Limit: v.limit(), Mark: -1, MarkValue: float64(v.Split.WorstRows), Inks: v.Inks,
		Top: 3 * max(v.limit(), float64(v.Histogram.Top(1))),
	}
	top := v.Histogram.Running()
	at := func(loads int64) float64 { return float64(top(v.Settings.Reading.ValuesPerBatch(v.Distinct, loads))) }
	for x := range curve.Cells {
		from := 1 + chart.Point(x, last, width)
		to := max(from, chart.Point(x+1, last, width))
		if curve.Cells[x] = math.Max(at(from), at(to)); curve.Mark < 0 && to >= v.Split.Loads {
			curve.Mark = x
		}
	}
	c.Caption = fmt.Sprintf("● at %s · 1 to %s loads", say.Count(v.Split.Loads), say.Count(last))
	if v.Edge() > 0 {
		curve.LimitLabel = " just fits at " + say.Count(v.Edge())
	}
	plot := curve.Draw(height)
	c.Lines = plot.Axis(v.weigh(plot.Top), v.capLabel(), axis, v.Inks.Limit)
	return c
}
