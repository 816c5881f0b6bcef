package draw

import (
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model/say"
)

// Field is one line of typed text.
type Field struct{ input textinput.Model }

// NewField shows its placeholder until something is typed.
func NewField(placeholder string) *Field {
	input := textinput.New()
	input.Prompt = ""
	input.Placeholder = placeholder
	input.PlaceholderStyle = input.TextStyle.Faint(true)
	input.CharLimit = 4096
	input.Cursor.SetMode(cursor.CursorStatic)
	input.Focus()
	return &Field{input}
}

// Text is what has been typed.
func (f *Field) Text() string { return f.input.Value() }

// Set replaces the text, and moves the cursor to its end.
func (f *Field) Set(text string) {
	f.input.SetValue(say.Safe(text))
	f.input.CursorEnd()
}

// Press edits the text.
func (f *Field) Press(msg tea.KeyMsg) {
	onLast := f.input.Position() == utf8.RuneCountInString(f.Text())-1
	if onLast && key.Matches(msg, f.input.KeyMap.DeleteWordForward) { // textinput panics at that
		msg = tea.KeyMsg{Type: tea.KeyDelete}
	}
	f.input, _ = f.input.Update(msg) // its commands only blink, or read the system clipboard
	if say.Safe(f.Text()) != f.Text() {
		f.Set(f.Text())
	}
}

// View draws the part of the text that is around the cursor.
func (f *Field) View(width int) string {
	width = max(1, width-1)
	if f.input.Width != width {
		f.input.Width = width
		f.input.SetCursor(f.input.Position()) // scrolls to suit the new width
	}
	return f.input.View()
}
