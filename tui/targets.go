package tui

import (
	"slices"

	"skewscope/model/answer"
	"skewscope/model/target"
	"skewscope/tui/draw"
)

// place is where the user was under one target, to come back to.
type place struct {
	cursor string
	keys   []string
	loads  int64
}

// targetMenu says what each tool is for. It opens on the one after the current.
type targetMenu struct {
	shell   *shell
	choose  func(answer.Target)
	current string
	cursor  int
	scroll  draw.Scroll
}

func (e *explorer) openTargets() {
	m := &targetMenu{shell: e.shell, choose: e.switchTarget, current: e.session.shown.About.Name}
	m.cursor = slices.IndexFunc(target.All(), func(t answer.Target) bool { return target.Name(t) == m.current })
	m.next()
	e.shell.push(m)
}

func (e *explorer) switchTarget(next answer.Target) {
	s := e.session
	e.places[s.shown.About.Name] = place{cursor: s.cursor, keys: s.request.Keys, loads: s.request.Loads}
	back, visited := e.places[target.Name(next)]
	if !visited && next.About(s.request).Ordered {
		back.keys = e.ticked
	}
	s.cursor = back.cursor
	s.edit(func(r *answer.Request) {
		r.Target = next
		r.Keys = back.keys
		r.Loads = back.loads
	})
}

func (m *targetMenu) next() { m.cursor = (m.cursor + 1) % len(target.All()) }

func (m *targetMenu) Bindings() []binding {
	all := target.All()
	return append(letterMoves.Bind("move", 1, func(by int) { m.cursor = draw.Clamp(m.cursor+by, 0, len(all)-1) }),
		bindAlso("t", m.next),
		bindKey("enter", "advise this tool", func() {
			m.choose(all[m.cursor])
			m.shell.pop()
		}).Hint("choose"),
		bindKey("esc", "go back", m.shell.pop).Hint("back"),
	)
}

func (m *targetMenu) View(width, height int) []string {
	var rows [][]string
	for _, t := range target.All() {
		about := t.About(answer.Request{})
		if about.Name == m.current {
			about.Tool += " ✓"
		}
		rows = append(rows, []string{about.Tool, about.Purpose})
	}
	return append([]string{draw.Banner("")}, choicesBox("Which tool loads the table?", rows, m.cursor, &m.scroll, width, height-1)...)
}
