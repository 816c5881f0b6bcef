package tui

import (
	"context"
	"errors"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model/say"
	"skewscope/model/sqltext"
	"skewscope/tui/draw"
)

// selectEditor is where the tile's SELECT is pasted or changed. It stays until the SELECT opens, so an error loses nothing.
type selectEditor struct {
	shell   *shell
	area    *draw.Area
	opener  selectOpener
	job     *job // nil unless it is being opened
	problem string
	edited  bool
}

// selectOpener gives the work of opening a SELECT, and what to do once that succeeds.
type selectOpener func(query string) (open func(context.Context) error, next func())

func newSelectEditor(shell *shell, text string, opener selectOpener) *selectEditor {
	return &selectEditor{shell: shell, area: draw.NewArea(text), opener: opener}
}

// TakesLetters tells the shell that q and ? are typed here.
func (*selectEditor) TakesLetters() {}

func (s *selectEditor) Bindings() []binding {
	if s.job != nil {
		return []binding{bindKey("esc", "stop", s.job.Stop).Hint("stop")}
	}
	return []binding{
		bindKey("enter", "judge these rows", s.submit).Hint("judge it"),
		bind("ctrl+j alt+enter", "ctrl+j", "start a new line", s.area.BreakLine).Hint("new line"),
		bindKey("ctrl+l", "clear it all", s.area.Clear).Hint("clear"),
		bindKey("esc", "go back", s.shell.pop).Hint("back"),
	}
}

func (s *selectEditor) Typed(msg tea.KeyMsg) bool {
	if s.job != nil || claimed(s.Bindings(), msg) {
		return false
	}
	if msg.Paste && !s.edited && sqltext.IsSelect(string(msg.Runes)) { // it takes the place of what was there
		s.area.Clear()
	}
	s.edited = true
	s.area.Press(msg)
	return true
}

func (s *selectEditor) submit() {
	open, next := s.opener(strings.TrimSpace(s.area.Text()))
	s.problem = ""
	s.job = s.shell.startJob("Opening", open, func(err error) {
		s.job = nil
		switch {
		case errors.Is(err, context.Canceled) || s.shell.top() != screen(s):
		case err != nil:
			s.problem = say.Capital(strings.NewReplacer("--query: ", "", "--query takes", "this takes").Replace(err.Error()))
		default:
			s.shell.dismiss()
			next()
		}
	})
}

func (s *selectEditor) View(width, height int) []string {
	var problem []string
	if s.problem != "" {
		problem = draw.Bullet(draw.Ink.Bad.Paint("✗"), s.problem, width-1, draw.Ink.Bad)
		problem = problem[:min(len(problem), height/2)]
	}
	height -= 1 + len(problem)
	box := draw.Box{Lines: s.area.View(width-draw.Padding, height-2)}
	if s.job != nil {
		box.Caption = draw.Ink.Accent.Paint(s.job.Progress(""))
	}
	return slices.Concat([]string{draw.Banner("The tile's SELECT")}, box.Draw(width, height), problem)
}
