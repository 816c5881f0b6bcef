package draw

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"skewscope/model/say"
)

// Width is the cells that a styled line takes.
func Width(line string) int { return ansi.StringWidth(line) }

// Truncate cuts a line that is over a width, and marks the cut.
func Truncate(line string, width int) string { return ansi.Truncate(line, max(0, width), "…") }

// Fit cuts or pads a line to exactly a width.
func Fit(line string, width int) string {
	have := Width(line)
	if have > width {
		line = Truncate(line, width)
		have = Width(line)
	}
	return line + strings.Repeat(" ", max(0, width-have))
}

// AlignRight pads text on its left.
func AlignRight(text string, width int) string {
	return strings.Repeat(" ", max(0, width-Width(text))) + text
}

// Block cuts or pads lines to exactly a size.
func Block(lines []string, width, height int) []string {
	out := make([]string, max(0, height))
	copy(out, lines)
	for i := range out {
		out[i] = Fit(out[i], width)
	}
	return out
}

// Beside joins two blocks of one height.
func Beside(left, right []string) []string {
	for i := range min(len(left), len(right)) {
		left[i] += right[i]
	}
	return left
}

// Wrap makes untrusted text safe, and breaks it into lines. A line break in it is shown, not followed.
func Wrap(text string, width int, pen Pen) []string { return WrapLines(say.Safe(text), width, pen) }

// WrapLines is Wrap for text whose line breaks are meant, such as SQL. It breaks at spaces, so that a date stays whole.
func WrapLines(text string, width int, pen Pen) []string {
	const unbreakable = "\u2011" // ansi.Wrap would break after any other hyphen
	wrapped := ansi.Wrap(strings.ReplaceAll(say.SafeLines(text), "-", unbreakable), max(1, width), "")
	lines := strings.Split(strings.ReplaceAll(wrapped, unbreakable, "-"), "\n")
	for i := range lines {
		lines[i] = pen.Paint(lines[i])
	}
	return lines
}

// Bullet wraps text behind a one-cell mark.
func Bullet(mark, text string, width int, style Pen) []string {
	lines := Wrap(text, width-2, style)
	for i := range lines {
		lines[i] = mark + " " + lines[i]
		mark = " "
	}
	return lines
}

// Banner is a screen's top line.
func Banner(title string) string {
	return " " + Chosen("skewscope") + "  " + Strong(say.Safe(title))
}

// Bar is a share of a width, and never empty where there is room.
func Bar(share float64, width int) string {
	if width <= 0 {
		return ""
	}
	return strings.Repeat("■", Clamp(int(share*float64(width)), 1, width))
}

// Clamp keeps v within bounds. The lower one wins if they cross.
func Clamp[T int | int64](v, low, high T) T { return max(low, min(v, high)) }
