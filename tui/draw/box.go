package draw

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// Box is a frame with words in its upper and lower edges.
type Box struct {
	Title, Caption string
	Lines          []string
}

// Padding is what a box's edges and margins take from its width.
const Padding = 4

// Draw fills exactly a size. Where a frame would leave no room, it is left off.
func (b Box) Draw(width, height int) []string {
	if width < Padding+2 || height < 3 {
		return Block(b.Lines, width, height)
	}
	border := lipgloss.RoundedBorder()
	out := make([]string, 0, height)

	title, rest := edgeLabel(b.Title, width)
	out = append(out, Faint(border.TopLeft)+title+Faint(strings.Repeat(border.Top, rest)+border.TopRight))
	left := Faint(border.Left) + " "
	right := " " + Faint(border.Right)
	for _, line := range Block(b.Lines, width-Padding, height-2) {
		out = append(out, left+line+right)
	}
	caption, rest := edgeLabel(b.Caption, width)
	return append(out, Faint(border.BottomLeft+strings.Repeat(border.Bottom, rest))+caption+Faint(border.BottomRight))
}

// edgeLabel fits words into an edge, and says how much of the edge is left.
func edgeLabel(text string, width int) (label string, rest int) {
	if text != "" {
		label = " " + Fit(text, min(width-Padding-1, Width(text))) + " "
	}
	return label, width - 2 - Width(label)
}
