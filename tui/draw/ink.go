// Package draw cuts, pads, wraps and boxes lines of styled text, and turns numbers into charts of an exact size.
// It knows nothing of tables or keys.
package draw

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// Palette keeps to the terminal's own foreground and basic colours, so that light themes work.
type Palette struct{ Strong, Faint, Accent, Good, Bad, Warn, Data Pen }

// Ink is the palette of this process's terminal.
var Ink = NewPalette(lipgloss.DefaultRenderer())

// NewPalette asks lipgloss once for each style's escape sequence; a frame paints hundreds of runs.
func NewPalette(r *lipgloss.Renderer) Palette {
	of := func(s lipgloss.Style) Pen {
		start, _, _ := strings.Cut(s.Render("x"), "x")
		return Pen(start)
	}
	colour := func(n string) Pen { return of(r.NewStyle().Foreground(lipgloss.Color(n))) }
	return Palette{
		Strong: of(r.NewStyle().Bold(true)),
		Faint:  of(r.NewStyle().Faint(true)),
		Bad:    colour("1"),
		Good:   colour("2"),
		Warn:   colour("3"),
		Data:   colour("4"),
		Accent: colour("6"),
	}
}

// Charts picks the inks of a chart's parts.
func (p Palette) Charts() Pens {
	return Pens{Data: p.Data, Marked: p.Good, Over: p.Bad, Limit: p.Warn, Other: p.Faint}
}

// Chosen paints what the cursor is on.
func Chosen(text string) string { return Ink.Accent.Paint(Ink.Strong.Paint(text)) }

// Faint paints what matters least.
func Faint(text string) string { return Ink.Faint.Paint(text) }

// Strong paints what matters most.
func Strong(text string) string { return Ink.Strong.Paint(text) }
