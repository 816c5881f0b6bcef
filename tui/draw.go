package tui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"skewscope/model/say"
	"skewscope/tui/chart"
)

// palette keeps to the terminal's own foreground and basic colours, so that light themes work.
type palette struct{ strong, faint, accent, good, bad, warn, data chart.Ink }

var ink = newPalette(lipgloss.DefaultRenderer())

// newPalette asks lipgloss once for each style's escape sequence; a frame paints hundreds of runs.
func newPalette(r *lipgloss.Renderer) palette {
	of := func(s lipgloss.Style) chart.Ink {
		start, _, _ := strings.Cut(s.Render("x"), "x")
		return chart.Ink(start)
	}
	colour := func(n string) chart.Ink { return of(r.NewStyle().Foreground(lipgloss.Color(n))) }
	return palette{
		strong: of(r.NewStyle().Bold(true)), faint: of(r.NewStyle().Faint(true)),
		bad: colour("1"), good: colour("2"), warn: colour("3"), data: colour("4"), accent: colour("6"),
	}
}

func (p palette) charts() chart.Inks {
	return chart.Inks{Data: p.data, Marked: p.good, Over: p.bad, Limit: p.warn}
}

// forMark colours a verdict's glyph.
func (p palette) forMark(mark string) chart.Ink {
	switch mark {
	case "✓":
		return p.good
	case "✗":
		return p.bad
	case "?", "!":
		return p.warn
	}
	return p.faint
}

// fit cuts or pads a line to exactly a width.
func fit(line string, width int) string {
	have := ansi.StringWidth(line)
	if have > width {
		line = ansi.Truncate(line, max(0, width), "…")
		have = ansi.StringWidth(line)
	}
	return line + strings.Repeat(" ", max(0, width-have))
}

func alignRight(text string, width int) string {
	return strings.Repeat(" ", max(0, width-ansi.StringWidth(text))) + text
}

// block cuts or pads lines to exactly a size.
func block(lines []string, width, height int) []string {
	out := make([]string, max(0, height))
	copy(out, lines)
	for i := range out {
		out[i] = fit(out[i], width)
	}
	return out
}

// beside joins two blocks of one height.
func beside(left, right []string) []string {
	for i := range min(len(left), len(right)) {
		left[i] += right[i]
	}
	return left
}

// wrap makes untrusted text safe, and breaks it into lines.
func wrap(text string, width int, style chart.Ink) []string {
	lines := strings.Split(ansi.Wrap(say.SafeLines(text), max(1, width), ""), "\n")
	for i := range lines {
		lines[i] = style.Paint(lines[i])
	}
	return lines
}

// bullet wraps text behind a one-cell mark.
func bullet(mark, text string, width int, style chart.Ink) []string {
	lines := wrap(text, width-2, style)
	for i := range lines {
		lines[i], mark = mark+" "+lines[i], " "
	}
	return lines
}

// sentence capitalises an error, unless it starts with a name or a path.
func sentence(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if first, size := utf8.DecodeRuneInString(text); !strings.ContainsAny(word, "./_-") {
		return string(unicode.ToUpper(first)) + text[size:]
	}
	return text
}

func banner(title string) string {
	return " " + ink.accent.Paint(ink.strong.Paint("skewscope")) + "  " + ink.strong.Paint(say.Safe(title))
}

// pane is a box with words in its upper and lower edges.
type pane struct {
	title, caption string
	lines          []string
}

// padding is what a pane's edges and margins take from its width.
const padding = 4

func (p pane) draw(width, height int) []string {
	if width < padding+2 || height < 3 {
		return block(p.lines, width, height)
	}
	border := lipgloss.RoundedBorder()
	label := func(text string) (string, int) {
		if text == "" {
			return "", width - 2
		}
		text = " " + fit(text, min(width-padding-1, ansi.StringWidth(text))) + " "
		return text, width - 2 - ansi.StringWidth(text)
	}
	title, rest := label(p.title)
	out := append(make([]string, 0, height), ink.faint.Paint(border.TopLeft)+title+ink.faint.Paint(strings.Repeat(border.Top, rest)+border.TopRight))
	left, right := ink.faint.Paint(border.Left)+" ", " "+ink.faint.Paint(border.Right)
	for _, line := range block(p.lines, width-padding, height-2) {
		out = append(out, left+line+right)
	}
	caption, rest := label(p.caption)
	return append(out, ink.faint.Paint(border.BottomLeft+strings.Repeat(border.Bottom, rest))+caption+ink.faint.Paint(border.BottomRight))
}
