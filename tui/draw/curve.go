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
	Other      []float64 // a second curve, in the cells that the first leaves free; may be nil
	Pens       Pens
}

// OtherGlyph is a stretch of a second curve. Its line is doubled, so that it needs no colour.
const OtherGlyph = '═'

var doubled = map[rune]rune{'─': OtherGlyph, '│': '║', '╭': '╔', '╮': '╗', '╰': '╚', '╯': '╝'}

// Pin is a glyph on a curve.
type Pin struct {
	Cell  int
	Value float64
	Glyph rune
}

// Draw plots the curve.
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
	rowOf := func(v float64) int { return int(span - level(v)) }
	if c.Limit > 0 && c.Limit <= plot.Top {
		plot.LimitRow = rowOf(c.Limit)
	}
	trace(c.Other, plot.Top, level, height, func(x, y int, r rune) { g[y][x] = cell{doubled[r], c.Pens.Other} })
	trace(c.Cells, plot.Top, level, height, func(x, y int, r rune) {
		g[y][x] = cell{r, c.Pens.Data}
		if y <= plot.LimitRow {
			g[y][x].pen = c.Pens.Over
		}
	})
	if entry := slices.IndexFunc(c.Cells, func(v float64) bool { return v <= plot.Top }); entry > 0 {
		g[0][entry-1] = cell{'↑', c.Pens.Over} // or the gap before it would read as nothing
	}
	put := func(pin Pin, pen Pen) {
		if c.Limit > 0 && pin.Value >= c.Limit {
			pen = c.Pens.Over
		}
		if pin.Cell >= 0 && pin.Cell < len(c.Cells) {
			g[rowOf(pin.Value)][pin.Cell] = cell{pin.Glyph, pen}
		}
	}
	for _, pin := range c.Pins {
		put(pin, c.Pens.Data)
	}
	put(Pin{c.Mark, c.MarkValue, '●'}, c.Pens.Marked)
	if plot.LimitRow >= 0 {
		g.rule(plot.LimitRow, c.LimitLabel, c.Pens.Limit)
	}
	plot.Lines = g.lines()
	return plot
}

// trace gives each glyph of a line through the values up to top. They are scaled to rows
// before asciigraph sees them and its axis is cut off, since its size and rounding would vary with the data.
func trace(values []float64, top float64, level func(float64) float64, height int, put func(x, y int, r rune)) {
	if len(values) == 0 {
		return
	}
	levels := []float64{level(values[0])} // the first point lands on the axis
	for _, v := range values {
		levels = append(levels, level(v))
	}
	drawn := asciigraph.Plot(levels, asciigraph.Height(height-1), asciigraph.LowerBound(0), asciigraph.UpperBound(float64(height-1)))
	for y, line := range strings.Split(drawn, "\n") {
		afterAxis := []rune(line[strings.IndexAny(line, "┤┼"):])[1:]
		for x, r := range afterAxis[:min(len(afterAxis), len(values))] {
			if r != ' ' && values[x] <= top {
				put(x, y, r)
			}
		}
	}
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
