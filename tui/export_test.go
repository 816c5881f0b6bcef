package tui

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

// Frame opens the screen, presses some keys, and returns what it shows and what was copied.
func Frame(t *testing.T, start Start, keys string) (frame, copied string) {
	d := begin(t, start, nil).send(tea.WindowSizeMsg{Width: 160, Height: 50}).press(keys)
	frame = d.screen()
	return frame, d.press("y").clipboard()
}
