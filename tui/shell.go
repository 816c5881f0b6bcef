package tui

import (
	"context"
	"io"
	"slices"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"skewscope/model/say"
	"skewscope/tui/draw"
)

// shell is the Bubble Tea model.
type shell struct {
	ctx      context.Context
	host     Host
	start    Start
	terminal io.Writer

	width, height int
	stack         []screen
	prompt        *asking
	notice        string // replaces the footer until the next key
	parting       func() string
	fatal         error
	frame         string // the last one drawn
	keepsFrame    bool   // the next tick will show what the last message did

	jobs    []*job
	running sync.WaitGroup
	ticking bool
	queued  []tea.Cmd
}

func (s *shell) Init() tea.Cmd {
	entrance{shell: s, start: s.start}.begin()
	return s.flush()
}

func (s *shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	s.keepsFrame = false
	s.refresh()
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.width = msg.Width
		s.height = msg.Height
	case tea.KeyMsg:
		for _, key := range presses(msg) {
			s.press(key)
		}
	case finished:
		s.finish(msg)
		s.refresh() // one job's end may call for another
	case tick:
		s.ticking = false
	}
	return s, s.flush()
}

func (s *shell) refresh() {
	for _, open := range s.stack {
		if w, ok := open.(watcher); ok {
			w.Refresh()
		}
	}
}

// presses splits a held key, which arrives as one message.
func presses(msg tea.KeyMsg) (each []tea.KeyMsg) {
	if msg.Type != tea.KeyRunes || msg.Paste {
		return []tea.KeyMsg{msg}
	}
	for _, r := range msg.Runes {
		each = append(each, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: msg.Alt})
	}
	return each
}

func (s *shell) flush() tea.Cmd {
	s.keepTicking()
	cmd := tea.Batch(s.queued...)
	s.queued = nil
	return cmd
}

func (s *shell) press(msg tea.KeyMsg) {
	s.notice = ""
	typing, types := s.top().(typist)
	switch {
	case msg.Type == tea.KeyCtrlC:
		s.quit()
	case msg.Type == tea.KeyCtrlZ:
		s.queued = append(s.queued, tea.Suspend)
	case s.prompt != nil:
		s.pressInPrompt(msg)
	case types && typing.Typed(msg):
	default:
		dispatch(s.bindings(), msg)
	}
}

// bindings adds to the top screen's keys those that work everywhere.
func (s *shell) bindings() []binding {
	own := s.top().Bindings()
	_, takesLetters := s.top().(letterTaker)
	isHelp := claimed(own, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("?")})
	return append(slices.Clip(own),
		bindKey("esc", "go back", s.pop).When(s.depth() > 1),
		bindKey("?", "show this help", func() { s.push(newHelp(s, own)) }).Hint("help").When(!takesLetters && !isHelp),
		bindKey("q", "quit, and print the setting", s.quit).Hint("quit").When(!takesLetters),
		bindKey("ctrl+c", "quit", s.quit).Hint("quit").When(takesLetters),
	)
}

func (s *shell) View() string {
	if s.width <= 0 || s.height <= 0 {
		return ""
	}
	if s.keepsFrame {
		return s.frame
	}
	lines := draw.Block(s.top().View(s.width, s.height-1), s.width, s.height-1)
	s.frame = strings.Join(append(lines, draw.Fit(s.lastLine(), s.width)), "\n")
	return s.frame
}

func (s *shell) lastLine() string {
	switch {
	case s.prompt != nil:
		return s.prompt.view(s.width)
	case s.notice != "":
		return s.notice
	}
	return footer(s.bindings(), s.width)
}

func (s *shell) top() screen                  { return s.stack[len(s.stack)-1] }
func (s *shell) depth() int                   { return len(s.stack) }
func (s *shell) push(next screen)             { s.stack = append(s.stack, next) }
func (s *shell) dismiss()                     { s.stack = s.stack[:len(s.stack)-1] }
func (s *shell) onExit(parting func() string) { s.parting = parting }
func (s *shell) quit()                        { s.queued = append(s.queued, tea.Quit) }

func (s *shell) pop() {
	if s.depth() == 1 {
		s.quit()
		return
	}
	s.dismiss()
}

func (s *shell) tell(text string) { s.notice = " " + draw.Ink.Accent.Paint(say.Safe(text)) }

// fail shows an error in the footer, or on a page of its own if it would be cut there.
func (s *shell) fail(err error) {
	text := say.Capital(err.Error())
	fitsFooter := !strings.Contains(text, "\n") && draw.Width(text)+3 <= s.width
	if fitsFooter {
		s.notice = " " + draw.Ink.Bad.Paint("✗ "+say.Safe(text))
		return
	}
	s.push(newPager(s, "That didn't work", func(width int) []string { return draw.WrapLines(text, width, "") }))
}

// copy uses OSC 52, which works over SSH but which a terminal may ignore.
func (s *shell) copy(text, what string) {
	if _, err := io.WriteString(s.terminal, ansi.SetSystemClipboard(text)); err != nil {
		s.fail(err)
		return
	}
	s.tell("Copied " + what + ".")
}
