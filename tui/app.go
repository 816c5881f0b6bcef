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
)

// screen is one page of the program. The app adds the footer, help and quitting.
type screen interface {
	bindings() []binding
	view(width, height int) []string
}

// typist is a screen that takes the keys that no binding claims.
type typist interface{ typed(tea.KeyMsg) bool }

// app is the Bubble Tea model: a stack of screens, a prompt, and the running jobs.
type app struct {
	ctx      context.Context
	host     Host
	opts     Options
	terminal io.Writer

	width, height int
	stack         []screen
	prompt        *prompt
	notice        string // replaces the footer until the next key
	last          *session
	fatal         error

	jobs    []*job
	running sync.WaitGroup
	ticking bool
	queued  []tea.Cmd
}

func newApp(ctx context.Context, host Host, opts Options, terminal io.Writer) *app {
	return &app{ctx: ctx, host: host, opts: opts, terminal: terminal}
}

func (a *app) Init() tea.Cmd {
	switch {
	case a.opts.Tour:
		a.push(newLab(a))
	case a.opts.Source != "":
		a.open(a.opts.Source)
	default:
		a.push(newStart(a))
	}
	return a.flush()
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if a.last != nil {
		a.last.poll()
	}
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
	case tea.KeyMsg:
		if msg.Type != tea.KeyRunes || msg.Paste {
			a.press(msg)
			break
		}
		for _, r := range msg.Runes { // a held key arrives as one message
			a.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: msg.Alt})
		}
	case finished:
		a.finish(msg)
	case tick:
		a.ticking = false
	}
	return a, a.flush()
}

func (a *app) flush() tea.Cmd {
	a.keepTicking()
	cmd := tea.Batch(a.queued...)
	a.queued = nil
	return cmd
}

func (a *app) press(msg tea.KeyMsg) {
	a.notice = ""
	switch {
	case msg.Type == tea.KeyCtrlC:
		a.quit()
	case msg.Type == tea.KeyCtrlZ:
		a.queued = append(a.queued, tea.Suspend)
	case a.prompt != nil:
		a.prompt.press(a, msg)
	default:
		if t, ok := a.top().(typist); !ok || !t.typed(msg) {
			dispatch(a.bindings(), msg)
		}
	}
}

func (a *app) bindings() []binding {
	own := a.top().bindings()
	_, isMenu := a.top().(*menu)
	return append(slices.Clip(own),
		bind("esc", "esc", "go back", a.pop).when(len(a.stack) > 1),
		bind("?", "?", "show this help", func() { a.push(newHelp(a, own)) }).hint("help").when(!isMenu && !isHelp(a.top())),
		bind("q", "q", "quit, and print the setting", a.quit).hint("quit").when(!isMenu),
		bind("ctrl+c", "ctrl+c", "quit", a.quit).hint("quit").when(isMenu),
	)
}

func (a *app) top() screen   { return a.stack[len(a.stack)-1] }
func (a *app) push(s screen) { a.stack = append(a.stack, s) }
func (a *app) quit()         { a.queued = append(a.queued, tea.Quit) }

// pop goes back, or quits from the first screen.
func (a *app) pop() {
	if len(a.stack) == 1 {
		a.quit()
		return
	}
	a.stack = a.stack[:len(a.stack)-1]
}

func (a *app) replace(s screen) { a.stack[len(a.stack)-1] = s }

func (a *app) tell(text string) { a.notice = " " + ink.accent.Paint(say.Safe(text)) }

// fail shows an error in the footer, or on a page of its own if it would be cut there.
func (a *app) fail(err error) {
	if text := err.Error(); strings.Contains(text, "\n") || ansi.StringWidth(text)+3 > a.width {
		a.push(newPager(a, "That didn't work", func(width int) []string { return wrap(sentence(text), width, "") }))
	} else {
		a.notice = " " + ink.bad.Paint("✗ "+say.Safe(sentence(text)))
	}
}

// copy uses OSC 52, which works over SSH but which a terminal may ignore.
func (a *app) copy(text, what string) {
	if _, err := io.WriteString(a.terminal, ansi.SetSystemClipboard(text)); err != nil {
		a.fail(err)
		return
	}
	a.tell("Copied " + what + ".")
}

func (a *app) View() string {
	if a.width <= 0 || a.height <= 0 {
		return ""
	}
	lines := block(a.top().view(a.width, a.height-1), a.width, a.height-1)
	last := a.notice
	if a.prompt != nil {
		last = a.prompt.view(a.width)
	} else if last == "" {
		last = footer(a.bindings(), a.width)
	}
	return strings.Join(append(lines, fit(last, a.width)), "\n")
}
