package draw

import (
	"math"
	"strings"
)

// Pen is the escape sequence that starts a style. The empty pen is plain.
type Pen string

// Paint styles text.
func (p Pen) Paint(s string) string {
	if p == "" || s == "" {
		return s
	}
	return string(p) + s + "\x1b[0m"
}

// Pens are the styles of a chart's parts. The zero value draws plain text.
type Pens struct{ Data, Marked, Over, Limit, Other Pen }

// gap is a cell with no bar.
const gap = -1

// Cells fits n points to a width. Where points share a cell, pick chooses its
// value from that half-open range, so the caller decides that no spike is lost.
// Where cells outnumber points, bars widen, with a gap between them.
func Cells(n int64, width int, pick func(from, to int64) float64) []float64 {
	cells := make([]float64, max(0, width))
	for x := range cells {
		from, next := Point(x, n, width), Point(x+1, n, width)
		if n == 0 || int64(width) >= 2*n && next != from {
			cells[x] = gap
		} else {
			cells[x] = pick(from, max(next, from+1))
		}
	}
	return cells
}

// Point is the first of n points that falls in cell x. It is exact for any n.
func Point(x int, n int64, width int) int64 {
	w := int64(max(1, width))
	return n/w*int64(x) + n%w*int64(x)/w
}

// Plot is a drawn chart, top line first.
type Plot struct {
	Lines    []string
	Top      float64 // the value at the upper edge
	LimitRow int     // the line that the limit is on, or -1
}

type cell struct {
	r   rune
	pen Pen
}

type grid [][]cell

func newGrid(width, height int) grid {
	g := make(grid, max(0, height))
	for y := range g {
		g[y] = make([]cell, width)
	}
	return g
}

// rule draws a limit through the empty cells of a row, so that it hides no data.
// The label goes at the right end, if that is clear.
func (g grid) rule(y int, label string, pen Pen) {
	row, text := g[y], []rune(label)
	clearFrom := 0
	for x := range row {
		if row[x].r == 0 {
			row[x] = cell{'┄', pen}
		} else {
			clearFrom = x + 1
		}
	}
	if start := len(row) - len(text); start > clearFrom {
		for i, r := range text {
			row[start+i] = cell{r, pen}
		}
	}
}

func (g grid) lines() []string {
	lines := make([]string, len(g))
	for y, row := range g {
		var line, run strings.Builder
		for x, c := range row {
			run.WriteRune(max(c.r, ' '))
			if x+1 == len(row) || row[x+1].pen != c.pen {
				line.WriteString(c.pen.Paint(run.String()))
				run.Reset()
			}
		}
		lines[y] = line.String()
	}
	return lines
}

// Gauge draws a value against a limit, both to one scale: the greater fills the width.
// The bar passes the limit's mark only if the value reaches the limit.
func Gauge(value, limit float64, width int, pens Pens) string {
	g := newGrid(max(0, width), 1)
	mark := width - 1
	filled := int(math.Ceil(value / limit * float64(mark)))
	pen := pens.Marked
	if value >= limit {
		mark = min(width-2, int(limit/value*float64(width)))
		filled = width
		pen = pens.Over
	}
	for x := range g[0] {
		switch {
		case x == mark:
			g[0][x] = cell{'┃', pens.Limit}
		case x < filled:
			g[0][x] = cell{'█', pen}
		default:
			g[0][x] = cell{'·', ""}
		}
	}
	return g.lines()[0]
}
