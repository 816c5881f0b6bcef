package report

import (
	"sort"
	"strings"

	"skewscope/model/say"
	"skewscope/tui/draw"
)

// Plot draws a series for a terminal, at a size that includes its axis. It has no lines if there is nothing to draw.
func (s Series) Plot(width, height int, ink draw.Palette) []string {
	if s.Peak == nil {
		return nil
	}
	const scaleFrom = 5 // lines below which a scale is not worth one
	width = max(0, width-draw.AxisWidth)
	withScale := s.Scale && height >= scaleFrom
	if withScale {
		height--
	}
	if s.Shape == Area && s.Cap*float64(height) < s.Peak(s.Last, s.Last) { // the cap's line would pass for zero
		s.InBytes = s.Cap > 0
		s.Cap = 0
	}
	var plot draw.Plot
	if s.Shape == Curve {
		plot = s.curve(width, ink).Draw(height)
	} else {
		plot = s.bars(width, ink).Draw(height)
	}
	top := s.spell(plot.Top)
	if s.Shape == BarsToCap || s.Shape == Timeline { // whose upper edge is not their tallest bar
		top = ""
	}
	lines := plot.Axis(top, say.Bytes(s.Cap), ink.Faint, ink.Warn)
	if withScale {
		lines = append(lines, ink.Faint.Paint(s.scale(width)))
	}
	return lines
}

func (s Series) points() int64 { return s.Last - s.First + 1 }

// cell is the range of x that one column of a plot covers.
func (s Series) cell(column, width int) (from, to int64) {
	from = s.First + draw.Point(column, s.points(), width)
	return from, max(from, s.First+draw.Point(column+1, s.points(), width)-1)
}

func (s Series) curve(width int, ink draw.Palette) draw.Curve {
	columnOf := func(x int64) int {
		return sort.Search(width, func(column int) bool {
			_, to := s.cell(column, width)
			return to >= x
		})
	}
	curve := draw.Curve{Cells: make([]float64, width), Top: s.Top, Limit: s.Cap, Mark: -1, Pens: ink.Charts()}
	for column := range curve.Cells {
		curve.Cells[column] = s.Peak(s.cell(column, width))
	}
	if s.Other != nil {
		for column := range curve.Cells {
			curve.Other = append(curve.Other, s.Other(s.cell(column, width)))
		}
	}
	if s.Dot != nil {
		curve.Mark = columnOf(s.Dot.X)
		curve.MarkValue = s.Dot.Y
		if curve.Mark > 0 && curve.Mark < width { // the line goes through the dot; a neighbour shows what else was in its column
			curve.Cells[curve.Mark] = s.Dot.Y
		}
	}
	if s.Pin != nil {
		curve.Pins = []draw.Pin{{Cell: columnOf(s.Pin.X), Value: s.Pin.Y, Glyph: '◆'}}
	}
	if s.Edge != nil {
		curve.LimitLabel = " " + s.Edge.Label
	}
	return curve
}

func (s Series) bars(width int, ink draw.Palette) draw.Bars {
	bars := draw.Bars{Limit: s.Cap, Pinned: s.Shape == BarsToCap || s.Shape == Timeline, Log: s.Log, Pens: ink.Charts()}
	bars.Cells = draw.Cells(s.points(), width, func(from, to int64) float64 { return s.Peak(s.First+from, s.First+to-1) })
	switch s.Shape {
	case Timeline:
		bars.Shaded = func(column int) bool {
			_, to := s.cell(column, width)
			return to > 0
		}
	case Area:
		bars.Pens.Over = bars.Pens.Data       // a total is bound to pass the cap
		bars.Marked = func(column int) bool { // a column is as tall as its last value
			_, to := s.cell(column, width)
			return to <= s.Batch
		}
	default:
		bars.Marked = func(column int) bool {
			from, _ := s.cell(column, width)
			return from <= s.Batch
		}
	}
	return bars
}

// scale labels the two ends of x.
func (s Series) scale(width int) string {
	first := say.Count(s.First)
	last := say.Count(s.Last) + " " + s.Across
	gap := width - len(first) - len(last)
	if gap < 1 {
		return ""
	}
	return strings.Repeat(" ", draw.AxisWidth) + first + strings.Repeat(" ", gap) + last
}
