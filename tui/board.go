package tui

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// The tasks that the help groups keys by.
const (
	chooseKey  = "Choose a key"
	setLoads   = "Set the loads"
	lookCloser = "Look closer"
	takeAway   = "Take the answer"
)

// board is the controls that the explorer, the details and the lab share.
type board struct {
	shell   *shell
	session *session
	dial    *dial
	ownSize bool // the size is the user's to give, and not a slider's
}

func newBoard(shell *shell, s *session) board {
	return board{shell: shell, session: s, dial: &dial{session: s}}
}

func (b board) dashboard(sideWidth int, side func(width, height int) []string) dashboard {
	s := b.session
	return dashboard{
		Answer: s.shown, Key: s.current(), Pinned: s.pinnedKey(), Style: s.style, Charts: s.charts,
		Typing: b.dial.typing(), SideWidth: sideWidth, Side: side,
	}
}

// chartBindings are for a table with several keys to compare.
func (b board) chartBindings() []binding {
	s := b.session
	pin := bindKey("p", "pin its curve, to compare", b.pin)
	if s.pinned == s.current().Name {
		pin = bindKey("p", "unpin its curve", func() { s.pinned = "" })
	}
	return append(b.styleBindings(), pin.When(s.shown.About.Batches).For(lookCloser))
}

func (b board) pin() {
	s := b.session
	key := s.current()
	if !key.Sized || key.Distinct == 0 {
		b.shell.tell(say.Safe(key.Name) + " has no curve to pin.")
		return
	}
	s.pinned = key.Name
	if s.charts == wholeCurve {
		s.charts = Overview
	}
	b.shell.tell("Pinned " + say.Safe(key.Name) + ". Move to another key to compare; p here unpins.")
}

func (b board) styleBindings() []binding {
	s := b.session
	return group(lookCloser,
		bindKey("c", "next chart", func() { s.charts = s.charts.Next() }).Hint("chart").When(s.shown.About.Batches),
		bind("o", "o l z", "key order, log scale, zoom", func() { s.style.KeyOrder = !s.style.KeyOrder }),
		bindAlso("l", func() { s.style.Log = !s.style.Log }),
		bindAlso("z", func() { s.style.Zoom = !s.style.Zoom }),
	)
}

// edgeBinding is for Domo alone.
func (b board) edgeBinding() binding {
	edge := report.EdgeName(b.session.plan().Settings.Reading)
	return bindKey("m", "the "+edge+" that fits", func() { b.dial.set(b.session.current().Edge()) }).For(setLoads)
}

func (b board) warningsBinding() binding {
	text := func(width int) []string {
		return slices.Concat(warningLines(b.session.shown, width), draw.Wrap(b.session.plan().Profile.Source.Note, width, draw.Ink.Faint))
	}
	return bindKey("w", "the warnings", func() { b.shell.push(newPager(b.shell, "Warnings", text)) }).For(lookCloser)
}

func (b board) copyBinding() binding {
	return bindKey("y", "copy it, to paste into the tool", b.copySetting).Hint("copy").For(takeAway)
}

// copySetting hands over only what passes. Where the loads on show don't, it falls back on the recommended ones.
func (b board) copySetting() {
	shown := b.session.shown
	a := shown
	if !a.Verdict.Passes() {
		recommended := shown.Request
		recommended.Loads = 0
		a = shown.Ask(recommended)
	}
	if !a.Verdict.Passes() {
		b.shell.fail(errors.New("not copied. " + headline(a)))
		return
	}
	what := []string{cmp.Or(report.Subject(a), "the snippet")}
	if a.Verdict.Outcome == answer.Wary {
		what = append(what, "("+strings.ToLower(report.Words(a.Verdict))+")")
	}
	if a != shown {
		what = append(what, "in place of "+shown.LoadsText)
	}
	b.shell.copy(a.Snippet, strings.Join(what, " "))
}
