package tui

import "skewscope/tui/draw"

// choicesBox is a box of rows, one under the cursor. The last cell of each explains it, faintly.
func choicesBox(title string, rows [][]string, cursor int, scroll *draw.Scroll, width, height int) []string {
	last := len(rows[0]) - 1
	widths := make([]int, last)
	for _, row := range rows {
		for i := range widths {
			widths[i] = max(widths[i], draw.Width(row[i]))
		}
	}
	box := draw.Box{Title: title}
	from, to := scroll.Follow(cursor, len(rows), height-2)
	if height-2 > len(rows) {
		box.Lines = []string{""}
	}
	for y := from; y < to; y++ {
		line := ""
		for i, cellWidth := range widths {
			line += draw.Fit(rows[y][i], cellWidth+2)
		}
		if y == cursor {
			line = draw.Chosen("▸ " + line)
		} else {
			line = "  " + line
		}
		box.Lines = append(box.Lines, line+draw.Faint(rows[y][last]))
	}
	return box.Draw(width, height)
}
