package tui

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"skewscope/model"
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

// panel is the controls that the explorer, the details and the lab share.
type panel struct {
	shell   *shell
	session *session
	dial    *dial
	ownSize bool // the size is the user's to give, and not a slider's
}

func newPanel(shell *shell, s *session) panel {
	return panel{shell: shell, session: s, dial: &dial{session: s}}
}

func (p panel) dashboard(sideWidth int, side func(width, height int) []string) dashboard {
	s := p.session
	return dashboard{
		Answer: s.shown, Key: s.current(), Pinned: s.pinnedKey(), Style: s.style, Charts: s.charts,
		Typing: p.dial.typing(), SideWidth: sideWidth, Side: side,
	}
}

// chartBindings are for a table with several keys to compare.
func (p panel) chartBindings() []binding {
	s := p.session
	pin := bindKey("p", "pin its curve, to compare", p.pin)
	if s.pinned == s.current().Name {
		pin = bindKey("p", "unpin its curve", func() { s.pinned = "" })
	}
	return append(p.styleBindings(), pin.When(s.shown.About.Batches).For(lookCloser))
}

func (p panel) pin() {
	s := p.session
	key := s.current()
	if !key.Sized || key.Distinct == 0 {
		p.shell.tell(say.Safe(key.Name) + " has no curve to pin.")
		return
	}
	s.pinned = key.Name
	if s.charts == wholeCurve {
		s.charts = Overview
	}
	p.shell.tell("Pinned " + say.Safe(key.Name) + ". Move to another key to compare; p here unpins.")
}

func (p panel) styleBindings() []binding {
	s := p.session
	return group(lookCloser,
		bindKey("c", "next chart", func() { s.charts = s.charts.Next() }).Hint("chart").When(s.shown.About.Batches),
		bind("o", "o l z", "key order, log scale, zoom", func() { s.style.KeyOrder = !s.style.KeyOrder }),
		bindAlso("l", func() { s.style.Log = !s.style.Log }),
		bindAlso("z", func() { s.style.Zoom = !s.style.Zoom }),
	)
}

// edgeBinding is for Domo alone.
func (p panel) edgeBinding() binding {
	edge := report.EdgeName(p.session.plan().Settings.Reading)
	return bindKey("m", "the "+edge+" that fits", func() { p.dial.set(p.session.current().Edge()) }).For(setLoads)
}

func (p panel) warningsBinding() binding {
	text := func(width int) []string {
		return slices.Concat(warningLines(p.session.shown, width), draw.Wrap(p.session.plan().Profile.Source.Note, width, draw.Ink.Faint))
	}
	return bindKey("w", "the warnings", func() { p.shell.push(newPager(p.shell, "Warnings", text)) }).For(lookCloser)
}

func (p panel) copyBinding() binding {
	return bindKey("y", "copy it, to paste into the tool", p.copySetting).Hint("copy").For(takeAway)
}

// copySetting hands over only what passes. Where the loads on show don't, it falls back on the recommended ones.
func (p panel) copySetting() {
	shown := p.session.shown
	a := shown
	if !a.Verdict.Passes() {
		recommended := shown.Request
		recommended.Loads = 0
		a = shown.Ask(recommended)
	}
	if !a.Verdict.Passes() {
		p.shell.fail(errors.New("not copied. " + headline(a)))
		return
	}
	what := []string{cmp.Or(report.Subject(a), "the snippet")}
	if a.Verdict.Outcome == answer.Wary {
		what = append(what, "("+strings.ToLower(report.Words(a.Verdict))+")")
	}
	if a != shown {
		what = append(what, "in place of "+shown.LoadsText)
	}
	p.shell.copy(withMisreading(a.Snippet, a.Misread), strings.Join(what, " "))
}

// withMisreading adds to what is copied that the other reading would go wrong, if it would. As a comment, it can follow a SELECT.
func withMisreading(snippet string, other *model.Batching) string {
	if other == nil {
		return snippet
	}
	return snippet + "\n-- " + report.Misreading(other) + "\n"
}
