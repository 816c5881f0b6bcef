package tui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// binding ties keys to an action. The footer and the help are made from these, so they can't drift.
type binding struct {
	key.Binding
	short string // its word in the footer, if it has a place there
	do    func()
}

// bind takes key names separated by spaces. A binding with no label is left out of the help.
func bind(keys, label, help string, do func()) binding {
	names := strings.Fields(keys)
	if i := slices.Index(names, "space"); i >= 0 {
		names[i] = " "
	}
	return binding{Binding: key.NewBinding(key.WithKeys(names...), key.WithHelp(label, help)), do: do}
}

// also binds the other half of a pair that is described once.
func also(keys string, do func()) binding { return bind(keys, "", "", do) }

func (b binding) hint(word string) binding {
	b.short = word
	return b
}

// hintIf gives a binding a place in the footer only while it is the likely next step.
func (b binding) hintIf(likely bool, word string) binding {
	if likely {
		b.short = word
	}
	return b
}

func (b binding) when(enabled bool) binding {
	b.SetEnabled(enabled)
	return b
}

func dispatch(bindings []binding, msg tea.KeyMsg) {
	if i := slices.IndexFunc(bindings, func(b binding) bool { return key.Matches(msg, b.Binding) }); i >= 0 {
		bindings[i].do()
	}
}

// footer lists the hinted keys. Where they don't fit, help and quit are the last to go.
func footer(bindings []binding, width int) string {
	var hints []string
	for _, b := range bindings {
		if b.Enabled() && b.short != "" {
			label, _, _ := strings.Cut(b.Help().Key, " ")
			hints = append(hints, ink.strong.Paint(label)+" "+ink.faint.Paint(b.short))
		}
	}
	for len(hints) > 2 && ansi.StringWidth(strings.Join(hints, "  ")) >= width {
		hints = slices.Delete(hints, len(hints)-3, len(hints)-2)
	}
	return " " + strings.Join(hints, "  ")
}

// moves binds the keys that move through a list or a page. Letters are left out where they are typed.
func moves(hint string, page int, letters bool, move func(by int)) []binding {
	const far = 1 << 30
	up, down, first, last, arrows, ends := "up", "down", "home", "end", "↑↓", "home end"
	if letters {
		up, down, first, last, arrows, ends = "up k", "down j", "home g", "end G", "↑↓ j k", "g G pgup pgdn"
	}
	return []binding{
		bind(up, arrows, "move", func() { move(-1) }).hint(hint),
		also(down, func() { move(1) }),
		bind(first, ends, "go to the first or last; move by a page", func() { move(-far) }),
		also(last, func() { move(far) }),
		also("pgup", func() { move(-max(1, page)) }),
		also("pgdown", func() { move(max(1, page)) }),
	}
}

func clamp[T int | int64](v, low, high T) T { return max(low, min(v, high)) }

// scrolled moves a window of some lines as little as it takes to show the cursor.
func scrolled(offset, cursor, lines, total int) int {
	return clamp(clamp(offset, cursor-lines+1, cursor), 0, total-lines)
}

func claimed(bindings []binding, msg tea.KeyMsg) bool {
	return slices.ContainsFunc(bindings, func(b binding) bool { return key.Matches(msg, b.Binding) })
}
