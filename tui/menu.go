package tui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"skewscope/model/say"
)

type item struct {
	name, about string
	choose      func()
	ticked      *bool // nil unless several can be chosen
}

// menu is a list that narrows as the user types.
type menu struct {
	app    *app
	title  string
	intro  string
	field  field
	items  []item
	offer  func(typed string) item // a further item made from what was typed; may be nil
	extra  []binding
	status func() string // may be nil

	cursor, offset, page int
}

func newMenu(a *app, title, intro string, items []item) *menu {
	return &menu{app: a, title: title, intro: intro, items: items, field: newField("type to filter")}
}

func (m *menu) shown() []item {
	typed := strings.TrimSpace(m.field.Value())
	shown := slices.DeleteFunc(slices.Clone(m.items), func(it item) bool { return !matches(it.name, typed) })
	if m.offer != nil && typed != "" {
		shown = append(shown, m.offer(typed))
	}
	return shown
}

func matches(name, filter string) bool {
	return strings.Contains(strings.ToLower(name), strings.ToLower(filter))
}

func (m *menu) selected() (item, bool) {
	if shown := m.shown(); m.cursor < len(shown) {
		return shown[m.cursor], true
	}
	return item{}, false
}

func (m *menu) bindings() []binding {
	return slices.Concat(
		moves("move", m.page, false, func(by int) { m.cursor = clamp(m.cursor+by, 0, len(m.shown())-1) }),
		m.extra,
		[]binding{
			bind("enter", "enter", "choose", func() {
				if it, ok := m.selected(); ok {
					it.choose()
				}
			}).hint("choose").when(len(m.extra) == 0),
			bind("esc", "esc", "clear", func() { m.field.Reset() }).hint("clear").when(m.field.Value() != ""),
			bind("esc", "esc", "go back", m.app.pop).hint("back").when(m.field.Value() == "" && len(m.app.stack) > 1),
			also("esc", m.app.quit),
		})
}

func (m *menu) typed(msg tea.KeyMsg) bool {
	if claimed(m.bindings(), msg) {
		return false
	}
	m.field.press(msg)
	m.cursor = 0
	return true
}

func (m *menu) view(width, height int) []string {
	inner := width - padding
	lines := append(wrap(m.intro, inner, ""), "", ink.accent.Paint("› ")+m.field.view(inner-2), "")
	if height < len(lines)+6 {
		lines = lines[len(lines)-2 : len(lines)-1]
	}
	shown, nameWidth := m.shown(), 0
	for _, it := range shown {
		nameWidth = max(nameWidth, min(inner*2/3, ansi.StringWidth(say.Safe(it.name))))
	}
	m.page = max(1, height-3-len(lines))
	m.offset = scrolled(m.offset, m.cursor, m.page, len(shown))
	for i := m.offset; i < min(len(shown), m.offset+m.page); i++ {
		it, pointer := shown[i], "  "
		name := fit(say.Safe(it.name), nameWidth)
		if i == m.cursor {
			pointer, name = ink.accent.Paint("▸ "), ink.strong.Paint(name)
		}
		if it.ticked != nil {
			pointer += map[bool]string{true: ink.good.Paint("[✓] "), false: "[ ] "}[*it.ticked]
		}
		lines = append(lines, pointer+name+"  "+ink.faint.Paint(say.Safe(it.about)))
	}
	if len(shown) == 0 {
		lines = append(lines, ink.faint.Paint("  Nothing here."))
	}
	p := pane{lines: lines}
	if m.status != nil {
		p.caption = m.status()
	} else if len(shown) > m.page {
		p.caption = ink.faint.Paint(say.Count(int64(m.cursor+1)) + " of " + say.Count(int64(len(shown))))
	}
	return append([]string{banner(m.title)}, p.draw(width, height-1)...)
}
