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
		Answer: s.shown, Key: s.current(), Pinned: s.pinnedKey(), Style: s.style, Charts: p.shownCharts(),
		Typing: p.dial.typing(), SideWidth: sideWidth, Side: side,
	}
}

// shownCharts is all of a key's in a large window, and one at a time in any other.
func (p panel) shownCharts() []chart {
	const leastWidth, leastHeight = 100, 30
	s := p.session
	all := chartsOf(s.shown, s.current())
	switch {
	case p.shell.width >= leastWidth && p.shell.height >= leastHeight:
		return all
	case slices.Contains(all, s.chart):
		return []chart{s.chart}
	}
	return all[:1]
}

func (p panel) chartBindings() []binding {
	s := p.session
	all := chartsOf(s.shown, s.current())
	shown := p.shownCharts()
	next := all[(slices.Index(all, shown[0])+1)%len(all)]
	ofValues := shown[len(shown)-1] != settingChart
	return group(lookCloser,
		bindKey("c", "next chart", func() { s.chart = next }).Hint("chart").When(len(shown) < len(all)),
		bindKey("z", "zoom, log scale, key order", p.nextStyle).HintIf(ofValues, "zoom").When(len(all) > 1),
	)
}

// nextStyle also turns to a chart that the style changes.
func (p panel) nextStyle() {
	s := p.session
	s.style = s.style.Next()
	if s.chart == settingChart || s.style.Log || s.style.KeyOrder {
		s.chart = distributionChart
	}
}

// pinBinding is for a table with several keys to compare.
func (p panel) pinBinding() binding {
	s := p.session
	key := s.current()
	inView := p.shownCharts()[0] == settingChart
	pin := bindKey("p", "pin its curve, to compare", p.pin).HintIf(inView && key.Fitness == model.Usable, "pin")
	if s.pinned == key.Name {
		pin = bindKey("p", "unpin its curve", func() { s.pinned = "" }).HintIf(inView, "unpin")
	}
	return pin.When(s.shown.About.Batches && key.Sized && key.Distinct > 0).For(lookCloser)
}

func (p panel) pin() {
	s := p.session
	s.pinned = s.current().Name
	s.chart = settingChart
	p.shell.tell("Pinned " + say.Safe(s.pinned) + ". Move to another key to compare; p here unpins.")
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
func withMisreading(snippet string, other *answer.Misreading) string {
	if other == nil {
		return snippet
	}
	return snippet + "\n-- " + report.Misreading(other) + "\n"
}
