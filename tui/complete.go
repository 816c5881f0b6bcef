package tui

import (
	"strings"
	"unicode/utf8"

	"skewscope/model/sqltext"
)

// completer completes the path that is typed into a menu, and offers the ways that it could go on.
type completer struct {
	menu  *menu
	paths func(start string) []string
	open  func(name string)

	takeSelect func(text string) bool

	typed   string // what was there when the choices were listed
	choices []string
}

// complete adds as much as all the matching paths share.
func (c *completer) complete() {
	paths := c.paths(unquoted(c.menu.field.Text()))
	if len(paths) == 0 {
		return
	}
	c.menu.field.Set(sharedStart(paths))
	c.menu.cursor = 0
	c.typed = c.menu.field.Text()
	c.choices = nil
	if len(paths) > 1 {
		c.choices = paths
	}
}

// offer is what was typed, and after a tab, the paths that it could be the start of.
func (c *completer) offer(typed string) (items []item) {
	opening := func(name, about string) item {
		return item{name: name, about: about, choose: func() { c.open(unquoted(name)) }}
	}
	if sqltext.IsSelect(typed) {
		return []item{{name: typed, about: "judge this SELECT", choose: func() { c.takeSelect(typed) }}}
	}
	if typed == c.typed {
		for _, path := range c.choices {
			if !c.menu.lists(path) {
				items = append(items, opening(path, ""))
			}
		}
	}
	if c.menu.lists(typed) {
		return items
	}
	return append(items, opening(typed, "open this"))
}

// unquoted is for a dropped file, which arrives in quotes.
func unquoted(name string) string { return strings.Trim(strings.TrimSpace(name), `'"`) }

func sharedStart(paths []string) string {
	shared := paths[0]
	for _, path := range paths[1:] {
		for !strings.HasPrefix(path, shared) {
			_, size := utf8.DecodeLastRuneInString(shared)
			shared = shared[:len(shared)-size]
		}
	}
	return shared
}
