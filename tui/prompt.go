package tui

import (
	"cmp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model/say"
	"skewscope/tui/draw"
)

// asking is a question that is being answered.
type asking struct {
	prompt
	field   *draw.Field
	problem string
}

func (s *shell) ask(p prompt) {
	s.prompt = &asking{prompt: p, field: draw.NewField(p.Example)}
	s.prompt.field.Set(p.Text)
}

func (s *shell) pressInPrompt(msg tea.KeyMsg) {
	p := s.prompt
	p.problem = ""
	switch msg.Type {
	case tea.KeyEsc:
		p.field.Set("")
		s.prompt = nil
	case tea.KeyEnter:
		s.submit(p)
	default:
		p.field.Press(msg)
	}
	if p.Changed != nil {
		p.Changed(p.field.Text())
	}
}

// submit closes the prompt, unless its text is refused.
func (s *shell) submit(p *asking) {
	s.prompt = nil
	text := cmp.Or(strings.TrimSpace(p.field.Text()), p.Default)
	if text == "" {
		return
	}
	if err := p.Submit(text); err != nil {
		p.problem = say.Capital(err.Error())
		s.prompt = p
	}
}

func (p *asking) view(width int) string {
	if p.problem != "" {
		return " " + draw.Ink.Bad.Paint("✗ "+say.Safe(p.problem))
	}
	label := " " + draw.Ink.Accent.Paint(p.Label+":") + " "
	return label + p.field.View(width-draw.Width(label))
}

// prompt asks for one line, in place of the footer.
type prompt struct {
	Label, Example string
	Text           string                  // what is there to start with
	Default        string                  // what enter alone submits, if anything
	Changed        func(text string)       // may be nil; gets "" on cancel
	Submit         func(text string) error // an error keeps the prompt open
}
