package tui

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"skewscope/model/say"
)

// field is one line of typed text.
type field struct{ textinput.Model }

func newField(placeholder string) field {
	f := field{textinput.New()}
	f.Prompt, f.Placeholder, f.CharLimit = "", placeholder, 4096
	f.PlaceholderStyle = f.TextStyle.Faint(true)
	f.Cursor.SetMode(cursor.CursorStatic)
	f.Focus()
	return f
}

func (f *field) press(msg tea.KeyMsg) {
	f.Model, _ = f.Update(msg) // its commands only blink, or read the system clipboard
	if safe := say.Safe(f.Value()); safe != f.Value() {
		f.SetValue(safe)
	}
}

func (f *field) view(width int) string {
	if f.Width != max(1, width-1) {
		f.Width = max(1, width-1)
		f.SetCursor(f.Position()) // scrolls to suit the new width
	}
	return f.View()
}

// prompt asks for one line, in place of the footer.
type prompt struct {
	label   string
	field   field
	changed func(string) // may be nil; gets "" on cancel
	submit  func(string) error
	problem string
}

func (a *app) ask(label, example string, submit func(string) error) *prompt {
	a.prompt = &prompt{label: label, field: newField(example), submit: submit}
	return a.prompt
}

func (p *prompt) press(a *app, msg tea.KeyMsg) {
	p.problem = ""
	switch msg.Type {
	case tea.KeyEsc:
		p.field.Reset()
		a.prompt = nil
	case tea.KeyEnter:
		a.prompt = nil
		if text := strings.TrimSpace(p.field.Value()); text == "" {
			break
		} else if err := p.submit(text); err != nil {
			a.prompt, p.problem = p, sentence(err.Error())
		}
	default:
		p.field.press(msg)
	}
	if p.changed != nil {
		p.changed(p.field.Value())
	}
}

func (p *prompt) view(width int) string {
	if p.problem != "" {
		return " " + ink.bad.Paint("✗ "+say.Safe(p.problem))
	}
	label := " " + ink.accent.Paint(p.label+":") + " "
	return label + p.field.view(width-ansi.StringWidth(label))
}
