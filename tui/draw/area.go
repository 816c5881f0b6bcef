package draw

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textarea"
	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model/say"
)

// Area is several lines of typed text.
type Area struct {
	input         textarea.Model
	width, height int
}

// NewArea starts with the cursor after some text.
func NewArea(text string) *Area {
	input := textarea.New()
	input.Prompt = ""
	input.ShowLineNumbers = false
	input.MaxHeight = 0
	input.MaxWidth = 0
	input.FocusedStyle = textarea.Style{}
	input.KeyMap.Paste.SetEnabled(false)        // it reads this machine's clipboard, which over SSH is not the user's
	input.KeyMap.WordBackward.SetEnabled(false) // it never returns if only spaces come before the cursor
	input.Cursor.SetMode(cursor.CursorStatic)
	input.Focus()
	input.SetValue(plainLines(text))
	return &Area{input: input}
}

// plainLines takes a lone carriage return for a line's end, since that is how terminals paste one.
func plainLines(text string) string {
	return say.SafeLines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
}

// Text is what has been typed.
func (a *Area) Text() string { return a.input.Value() }

// Clear removes all the text.
func (a *Area) Clear() { a.input.Reset() }

// BreakLine starts a new line at the cursor.
func (a *Area) BreakLine() { a.Press(tea.KeyMsg{Type: tea.KeyEnter}) }

// Press edits the text.
func (a *Area) Press(msg tea.KeyMsg) {
	if msg.Type == tea.KeyRunes {
		msg.Runes = []rune(plainLines(string(msg.Runes)))
	}
	a.input, _ = a.input.Update(msg) // its commands only blink
}

// View draws the lines that are around the cursor.
func (a *Area) View(width, height int) []string {
	if width != a.width || height != a.height {
		a.width, a.height = width, height
		a.input.SetWidth(max(1, width))
		a.input.SetHeight(max(1, height))
	}
	a.input.View()                   // it can scroll only through what it has drawn
	a.input, _ = a.input.Update(nil) // which brings the cursor into view
	return strings.Split(a.input.View(), "\n")
}
