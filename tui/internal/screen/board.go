package screen

import (
	"errors"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/draw"
	"skewscope/tui/internal/keys"
	"skewscope/tui/internal/pane"
	"skewscope/tui/internal/wording"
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
	shell   Shell
	session *session
	dial    *dial
	ownSize bool // the size is the user's to give, and not a slider's
}

func newBoard(shell Shell, s *session) board {
	return board{shell: shell, session: s, dial: &dial{session: s}}
}

func (b board) dashboard(sideWidth int, side func(width, height int) []string) pane.Dashboard {
	s := b.session
	return pane.Dashboard{Answer: s.shown, Key: s.current(), Style: s.style, Charts: s.charts, Typing: b.dial.typing(), SideWidth: sideWidth, Side: side}
}

func (b board) chartBindings() []keys.Binding {
	s := b.session
	return keys.Group(lookCloser,
		keys.One("c", "next chart", func() { s.charts = s.charts.Next() }).Hint("chart").When(s.shown.About.Remedies),
		keys.Bind("o", "o l z", "key order, log scale, zoom", func() { s.style.KeyOrder = !s.style.KeyOrder }),
		keys.Also("l", func() { s.style.Log = !s.style.Log }),
		keys.Also("z", func() { s.style.Zoom = !s.style.Zoom }),
	)
}

// edgeBinding is for Domo alone.
func (b board) edgeBinding() keys.Binding {
	edge := wording.EdgeName(b.session.request.Settings.Reading)
	return keys.One("m", "the "+edge+" that fits", func() { b.dial.set(b.session.current().Edge()) }).For(setLoads)
}

func (b board) warningsBinding() keys.Binding {
	text := func(width int) []string {
		return slices.Concat(pane.WarningLines(b.session.shown, width), draw.Wrap(b.session.plan().Profile.Source.Note, width, draw.Ink.Faint))
	}
	return keys.One("w", "the warnings", func() { b.shell.Push(NewPager(b.shell, "Warnings", text)) }).For(lookCloser)
}

func (b board) copyBinding() keys.Binding {
	return keys.One("y", "copy the two fields", b.copySetting).Hint("copy").For(takeAway)
}

// copySetting never hands over a setting that fails: it falls back on the recommended one.
func (b board) copySetting() {
	t := b.session.tile()
	if t.Key.Fitness != model.Usable {
		b.shell.Fail(errors.New("not copied: " + wording.Reason(t.Key)))
		return
	}
	if t.Key.Unweighed {
		b.shell.Fail(errors.New("not copied: it is not yet weighed, so it may not fit"))
		return
	}
	loads := t.Loads
	note := ""
	if !t.Fits {
		loads = t.Key.Recommended
		note = fmt.Sprintf(" (%s doesn't fit)", say.Count(t.Loads))
	}
	b.shell.Copy(wording.Setting(t.Plan, t.Key, loads), fmt.Sprintf("the key %s and %s%s", t.Key.Name, say.N(loads, "load"), note))
}
