package report

import (
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

// Series is one chart's figures. The terminal and the page both draw from it.
type Series struct {
	Title   string
	Caption string // a few words, for the edge of a box
	Legend  string // a sentence, for a page
	Across  string // what x counts

	Shape       Shape
	First, Last int64                        // the range of x
	Peak        func(from, to int64) float64 // the greatest y in a part of that range; nil if there is nothing to draw
	Top         float64                      // higher points are left out; 0 to show them all
	Cap         float64                      // 0 for none, and y then counts rows
	InBytes     bool                         // y is a size, even with no cap
	Log         bool
	Scale       bool // a terminal labels the ends of x

	Other func(from, to int64) float64 // the Peak of a second curve, on the terminal alone; may be nil

	Batch int64           // the bars up to here are the worst batch
	Dot   *Point          // this setting
	Pin   *Point          // the recommended one
	Edge  *Edge           // where the curve meets the cap
	Days  *forecast.Table // the dates of a timeline
}

// Shape is how a series is drawn.
type Shape int

// The shapes.
const (
	Curve     Shape = iota
	Bars            // scaled to the tallest
	BarsToCap       // scaled to the cap
	Area            // a running total: filled, since eighths of a cell make it smooth
	Timeline        // x is a day, and those after 0 are an estimate
)

// Point is a place in a chart.
type Point struct {
	X int64
	Y float64
}

// Edge is a labelled x.
type Edge struct {
	X     int64
	Label string
}

// Style is the user's choices about the charts.
type Style struct {
	KeyOrder bool // the distribution goes in key order, where that was collected
	Log      bool
	Zoom     bool // show only the values around the first batch
}

// Next goes round the styles, one choice at a time.
func (s Style) Next() Style {
	all := []Style{{}, {Zoom: true}, {Log: true}, {KeyOrder: true}}
	return all[(slices.Index(all, s)+1)%len(all)]
}

// Charts makes the series of one key at one setting. Each is wide and high enough to show that setting.
type Charts struct {
	key      *answer.Key
	pinned   *answer.Key // another key to compare; may be nil
	batching model.Batching
	cap      float64 // 0 if there is no size, or the target has no batches
	style    Style
	answer   *answer.Answer
}

// ChartsOf draws a key at an answer's loads.
func ChartsOf(a *answer.Answer, key *answer.Key, style Style) Charts {
	c := Charts{answer: a, key: key, style: style}
	if a.About.Batches {
		c.batching = key.At(a.Dial)
	}
	if a.About.Batches && key.Sized {
		c.cap = float64(key.Settings.Cap)
	}
	return c
}

// Beside adds another key's curve to the chart against loads. It takes nil for none.
func (c Charts) Beside(pinned *answer.Key) Charts {
	if pinned != nil && pinned.Sized && pinned.Distinct > 0 {
		c.pinned = pinned
	}
	return c
}

// covering doubles a span until it reaches some figure, so that nearby settings share one scale.
func covering[T int64 | float64](span, figure T) T {
	for span < figure {
		span *= 2
	}
	return span
}

// monotonic is the Peak of a function that only rises, or only falls.
func monotonic(at func(x int64) float64) func(from, to int64) float64 {
	return func(from, to int64) float64 { return max(at(from), at(to)) }
}

// listed is the Peak of a list, counted from 1.
func listed[T int64 | float64](amounts []T, size func(T) float64) func(from, to int64) float64 {
	return func(from, to int64) float64 { return size(slices.Max(amounts[from-1 : to])) }
}

// byRows ends a legend, where the figures are only a bound.
func (c Charts) byRows() string {
	if c.cap == 0 || !c.key.Unweighed {
		return ""
	}
	return "By rows alone: this key is not weighed."
}

// spell writes a y.
func (s Series) spell(y float64) string {
	if s.Cap == 0 && !s.InBytes {
		return say.Short(y)
	}
	return say.BytesBeside(y, s.Cap)
}
