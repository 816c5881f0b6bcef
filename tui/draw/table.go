package draw

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"skewscope/model/say"
)

// Table lines up rows of text for a terminal; align has an l or an r for each column.
func Table(align string, rows [][]string) []string {
	const widest = 48 // one long name should not push every other line out
	widths := make([]int, len(align))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = min(widest, max(widths[i], ansi.StringWidth(say.Safe(cell))))
		}
	}
	lines := make([]string, len(rows))
	for y, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cell = say.Safe(cell)
			pad := strings.Repeat(" ", max(0, widths[i]-ansi.StringWidth(cell)))
			if align[i] == 'r' {
				cells[i] = pad + cell
			} else {
				cells[i] = cell + pad
			}
		}
		lines[y] = strings.TrimRight(strings.Join(cells, "  "), " ")
	}
	return lines
}
