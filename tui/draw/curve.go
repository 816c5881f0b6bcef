package draw

import (
	"math"
	"slices"
	"strings"

	"github.com/guptarohit/asciigraph"
)

// Curve is a line chart with one value to a cell.
type Curve struct {
	Cells      []float64
	Top        float64 // higher values are left out; the greatest when 0
	Limit      float64 // drawn as a line where it is in range; 0 for none
	LimitLabel string  // one cell to a character
	Mark       int     // the cell that gets a dot, or -1
	MarkValue  float64
	Pins       []Pin     // further marks, which give way to the dot
	Other      []float64 // a second curve, dotted, in the cells that the first leaves free; may be nil
	Pens       Pens
}

// OtherGlyph draws a second curve, so that it needs no colour.
const OtherGlyph = '×'

// Pin is a glyph on a curve.
type Pin struct {
	Cell  int
	Value float64
	Glyph rune
}

// Draw plots the curve. Values are scaled to rows here and asciigraph's own axis
// is cut off, since its size and rounding would vary with the data.
func (c Curve) Draw(height int) Plot {
	plot, g := Plot{Top: c.Top, LimitRow: -1}, newGrid(len(c.Cells), height)
	for _, v := range c.Cells {
		if c.Top == 0 {
			plot.Top = max(plot.Top, v)
		}
	}
	if height < 2 || len(c.Cells) == 0 || plot.Top <= 0 {
		plot.Lines = g.lines()
		return plot
	}
	span := float64(height - 1)
	nearest := func(v float64) float64 { return math.Round(max(0, min(1, v/plot.Top)) * span) }
	level := func(v float64) float64 {
		if v < c.Limit && c.Limit <= plot.Top { // what is under the limit stays off its line, where there is a row for it
			return max(0, min(nearest(v), nearest(c.Limit)-1))
		}
		return nearest(v)
	}
	levels := []float64{level(c.Cells[0])} // the first point lands on the axis
	for _, v := range c.Cells {
		levels = append(levels, level(v))
	}
	drawn := asciigraph.Plot(levels, asciigraph.Height(height-1), asciigraph.LowerBound(0), asciigraph.UpperBound(span))
	for y, line := range strings.Split(drawn, "\n") {
		afterAxis := []rune(line[strings.IndexAny(line, "┤┼"):])[1:]
		for x, r := range afterAxis[:min(len(afterAxis), len(c.Cells))] {
			if clipped := c.Cells[x] > plot.Top; r != ' ' && !clipped {
				g[y][x] = cell{r, c.Pens.Data}
			}
		}
	}
	for x, v := range c.Other {
		if at := &g[int(span-level(v))][x]; at.r == 0 && v <= plot.Top {
			*at = cell{OtherGlyph, c.Pens.Other}
		}
	}
	for _, pin := range append(slices.Clip(c.Pins), Pin{c.Mark, c.MarkValue, '●'}) {
		pen := c.Pens.Marked
		if c.Limit > 0 && pin.Value >= c.Limit {
			pen = c.Pens.Over
		}
		if pin.Cell >= 0 && pin.Cell < len(c.Cells) {
			g[int(span-level(pin.Value))][pin.Cell] = cell{pin.Glyph, pen}
		}
	}
	if c.Limit > 0 && c.Limit <= plot.Top {
		plot.LimitRow = int(span - level(c.Limit))
		g.rule(plot.LimitRow, c.LimitLabel, c.Pens.Limit)
	}
	plot.Lines = g.lines()
	return plot
}

// AxisWidth is the cells that Axis adds to each line.
const AxisWidth = 9

// Axis puts a scale to the left of a plot, labelled at the top, at the limit and at zero.
func (p Plot) Axis(top, limit string, axis, limitPen Pen) []string {
	lines := make([]string, len(p.Lines))
	for y, line := range p.Lines {
		label, pen := "", axis
		switch y {
		case p.LimitRow:
			label, pen = limit, limitPen
		case 0:
			label = top
		case len(lines) - 1:
			label = "0"
		}
		label = label[:min(len(label), AxisWidth-2)]
		lines[y] = pen.Paint(strings.Repeat(" ", AxisWidth-2-len(label))+label) + " ┤" + line
	}
	return lines
}
