package tui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"skewscope/tui/draw"
)

// binding is some keys, and what they do.
type binding struct {
	key.Binding
	hint string // its word in the footer, if it has a place there
	off  bool
	task string // what the help lists it under
	do   func()
}

// bind takes key names separated by spaces. A binding with no label is left out of the help, and one with no keys is only a line of it.
func bind(keys, label, help string, do func()) binding {
	names := strings.Fields(keys)
	if i := slices.Index(names, "space"); i >= 0 {
		names[i] = " "
	}
	return binding{Binding: key.NewBinding(key.WithKeys(names...), key.WithHelp(label, help)), do: do}
}

// bindKey binds a key that is its own label.
func bindKey(name, help string, do func()) binding { return bind(name, name, help, do) }

// bindAlso binds the other half of a pair that is described once.
func bindAlso(keys string, do func()) binding { return bind(keys, "", "", do) }

// Hint gives a binding a place in the footer.
func (b binding) Hint(word string) binding {
	b.hint = word
	return b
}

// HintIf gives a binding a place in the footer only while it is the likely next step.
func (b binding) HintIf(likely bool, word string) binding {
	if likely {
		b.hint = word
	}
	return b
}

// For lists a binding in the help under a task.
func (b binding) For(task string) binding {
	b.task = task
	return b
}

// group is For on several bindings.
func group(task string, bindings ...binding) []binding {
	for i := range bindings {
		bindings[i].task = task
	}
	return bindings
}

// Task is what the help lists a binding under, if anything.
func (b binding) Task() string { return b.task }

// Listed reports whether a binding has a line in the help.
func (b binding) Listed() bool { return !b.off && b.Help().Key != "" }

// When switches a binding off unless it applies.
func (b binding) When(enabled bool) binding {
	b.SetEnabled(enabled)
	b.off = !enabled
	return b
}

// dispatch runs the first binding that a key matches.
func dispatch(bindings []binding, msg tea.KeyMsg) {
	if i := match(bindings, msg); i >= 0 {
		bindings[i].do()
	}
}

// claimed reports whether any binding takes a key.
func claimed(bindings []binding, msg tea.KeyMsg) bool { return match(bindings, msg) >= 0 }

func match(bindings []binding, msg tea.KeyMsg) int {
	return slices.IndexFunc(bindings, func(b binding) bool { return key.Matches(msg, b.Binding) })
}

// footer lists the hinted keys. Where they don't fit, the last two, help and quit, are the last to go.
func footer(bindings []binding, width int) string {
	var hints []string
	for _, b := range bindings {
		if b.Enabled() && b.hint != "" {
			label, _, _ := strings.Cut(b.Help().Key, " ")
			hints = append(hints, draw.Strong(label)+" "+draw.Faint(b.hint))
		}
	}
	for len(hints) > 2 && draw.Width(strings.Join(hints, "  ")) >= width {
		hints = slices.Delete(hints, len(hints)-3, len(hints)-2)
	}
	return " " + strings.Join(hints, "  ")
}

// motion names the keys that move through a list or a page.
type motion struct{ up, down, first, last, stepLabel, endLabel string }

// The motions. arrowMoves is for where letters are typed.
var (
	arrowMoves  = motion{"up", "down", "home", "end", "↑↓", "home end"}
	letterMoves = motion{"up k", "down j", "home g", "end G", "↑↓ j k", "g G"}
)

// bind binds moves by a line, by a page and to either end.
func (m motion) Bind(hint string, page int, move func(by int)) []binding {
	const far = 1 << 30
	return []binding{
		bind(m.up, m.stepLabel, "move", func() { move(-1) }).Hint(hint),
		bindAlso(m.down, func() { move(1) }),
		bind(m.first, m.endLabel, "first, last", func() { move(-far) }),
		bindAlso(m.last, func() { move(far) }),
		bindAlso("pgup", func() { move(-max(1, page)) }),
		bindAlso("pgdown", func() { move(max(1, page)) }),
	}
}
