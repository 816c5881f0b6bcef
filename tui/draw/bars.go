package draw

import "math"

// Bars is a bar chart with one value to a cell.
type Bars struct {
	Cells  []float64
	Limit  float64 // drawn as a line where it is in range; 0 for none
	Pinned bool    // scale to the limit, unless that would cut off the tallest bar
	Log    bool
	Marked func(x int) bool // bars to draw in the marked pen; may be nil
	Shaded func(x int) bool // bars to draw in a shade, as estimates; may be nil
	Pens   Pens
}

var eighths = []rune("▁▂▃▄▅▆▇█")

// Draw gives every value above zero at least a sliver.
func (b Bars) Draw(height int) Plot {
	plot := Plot{LimitRow: -1}
	for _, v := range b.Cells {
		plot.Top = max(plot.Top, v)
	}
	scale := func(v float64) float64 { return v }
	if b.Log {
		scale = math.Log1p
	}
	rowsHigh := float64(height)
	perRow := scale(plot.Top) / rowsHigh
	switch below := scale(b.Limit) / perRow; {
	case b.Limit <= 0 || height < 2:
	case b.Pinned && below >= 1:
		// The limit goes on the edge between two rows, so a bar enters the line's row only by reaching it.
		below = min(rowsHigh-1, math.Floor(below))
		perRow = scale(b.Limit) / below
		plot.LimitRow = height - 1 - int(below)
	case plot.Top >= b.Limit:
		plot.LimitRow = max(0, height-1-int(below))
	}

	g := newGrid(len(b.Cells), height)
	for x, v := range b.Cells {
		if v <= 0 {
			continue
		}
		pen, level := b.Pens.Data, max(1, int(math.Ceil(min(scale(v)/perRow, rowsHigh)*8-1e-9)))
		if b.Limit > 0 && v >= b.Limit {
			if pen = b.Pens.Over; plot.LimitRow >= 0 {
				level = max(level, (height-1-plot.LimitRow)*8+1)
			}
		}
		if b.Marked != nil && b.Marked(x) {
			pen = b.Pens.Marked
		}
		for y := height - 1; y >= 0 && level > 0; y, level = y-1, level-8 {
			g[y][x] = cell{b.glyph(x, level), pen}
		}
	}
	if plot.LimitRow >= 0 {
		g.rule(plot.LimitRow, "", b.Pens.Limit)
	}
	plot.Lines = g.lines()
	return plot
}

// glyph is the part of a bar that fills some eighths of a cell. No eighths are shaded, so such a bar has a solid tip.
func (b Bars) glyph(x, level int) rune {
	switch {
	case level < 8:
		return eighths[level-1]
	case b.Shaded != nil && b.Shaded(x):
		return '▒'
	}
	return '█'
}
