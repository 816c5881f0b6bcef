package tui

import tea "github.com/charmbracelet/bubbletea"

// screen is one page. The shell adds the footer, help and quitting.
type screen interface {
	Bindings() []binding
	View(width, height int) []string
}

// typist is a screen that sees each key before the bindings do, and says whether it took it.
type typist interface{ Typed(tea.KeyMsg) bool }

// letterTaker is a screen on which every letter is typed, so that none can mean help or quit.
type letterTaker interface{ TakesLetters() }

// watcher is a screen that looks at its source before each message, even while another covers it.
type watcher interface{ Refresh() }
