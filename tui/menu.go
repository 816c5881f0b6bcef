package tui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model/say"
	"skewscope/tui/draw"
)

type item struct {
	name, about string
	choose      func()
	ticked      *bool // nil unless several can be chosen
}

// menu is a list that narrows as the user types.
type menu struct {
	shell  *shell
	title  string
	intro  func() string
	field  *draw.Field
	items  []item
	offer  func(typed string) []item // further items made from what was typed; may be nil
	paste  func(text string) bool    // takes pasted text that is not for the field; may be nil
	extra  []binding                 // come before the menu's own
	status func() string             // may be nil

	cursor int
	scroll draw.Scroll
}

func newMenu(shell *shell, title, intro string, items []item) *menu {
	return &menu{shell: shell, title: title, intro: func() string { return intro }, items: items, field: draw.NewField("type to filter")}
}

func (m *menu) shown() []item {
	typed := strings.TrimSpace(m.field.Text())
	shown := slices.DeleteFunc(slices.Clone(m.items), func(it item) bool { return !matches(it.name, typed) })
	if m.offer != nil && typed != "" {
		shown = append(shown, m.offer(typed)...)
	}
	return shown
}

// lists reports whether one of the menu's own items has that very name.
func (m *menu) lists(name string) bool {
	return slices.ContainsFunc(m.items, func(it item) bool { return it.name == name })
}

func (m *menu) selected() (item, bool) {
	shown := m.shown()
	if m.cursor >= len(shown) {
		return item{}, false
	}
	return shown[m.cursor], true
}

func (m *menu) move(by int) { m.cursor = draw.Clamp(m.cursor+by, 0, len(m.shown())-1) }

func (m *menu) choose() {
	if it, ok := m.selected(); ok {
		it.choose()
	}
}

func (m *menu) Bindings() []binding {
	typed := m.field.Text() != ""
	ownEnter := claimed(m.extra, tea.KeyMsg{Type: tea.KeyEnter})
	return slices.Concat(arrowMoves.Bind("move", m.scroll.Page, m.move), m.extra, []binding{
		bindKey("enter", "choose", m.choose).Hint("choose").When(!ownEnter),
		bindKey("esc", "clear", func() { m.field.Set("") }).Hint("clear").When(typed),
		bindKey("esc", "go back", m.shell.pop).HintIf(!typed && m.shell.depth() > 1, "back"),
	})
}

// TakesLetters tells the shell that q and ? are typed here.
func (*menu) TakesLetters() {}

func (m *menu) Typed(msg tea.KeyMsg) bool {
	if claimed(m.Bindings(), msg) {
		return false
	}
	if msg.Paste && m.paste != nil && m.paste(string(msg.Runes)) {
		return true
	}
	m.field.Press(msg)
	m.cursor = 0
	return true
}

func (m *menu) View(width, height int) []string {
	inner := width - draw.Padding
	field := draw.Ink.Accent.Paint("› ") + m.field.View(inner-2)
	lines := append(draw.Wrap(m.intro(), inner, ""), "", field, "")
	if height < len(lines)+6 {
		lines = []string{field}
	}
	shown := m.shown()
	nameWidth := 0
	for _, it := range shown {
		nameWidth = max(nameWidth, min(inner*2/3, draw.Width(say.Safe(it.name))))
	}
	from, to := m.scroll.Follow(m.cursor, len(shown), height-3-len(lines))
	for i := from; i < to; i++ {
		lines = append(lines, shown[i].line(i == m.cursor, nameWidth))
	}
	if len(shown) == 0 {
		lines = append(lines, draw.Faint("  Nothing here."))
	}
	box := draw.Box{Lines: lines}
	if m.status != nil {
		box.Caption = m.status()
	} else if len(shown) > m.scroll.Page {
		box.Caption = draw.Faint(say.Count(int64(m.cursor+1)) + " of " + say.Count(int64(len(shown))))
	}
	return append([]string{draw.Banner(m.title)}, box.Draw(width, height-1)...)
}

func (it item) line(chosen bool, nameWidth int) string {
	pointer := "  "
	name := draw.Fit(say.Safe(it.name), nameWidth)
	if chosen {
		pointer = draw.Ink.Accent.Paint("▸ ")
		name = draw.Strong(name)
	}
	switch {
	case it.ticked == nil:
	case *it.ticked:
		pointer += draw.Ink.Good.Paint("[✓] ")
	default:
		pointer += "[ ] "
	}
	return pointer + name + "  " + draw.Faint(say.Safe(it.about))
}
