package tui

import (
	"slices"

	"skewscope/model/say"
	"skewscope/tui/draw"
)

// pager is a page of text.
type pager struct {
	shell  *shell
	title  string
	text   func(width int) []string
	extra  []binding
	scroll draw.Scroll
}

// newPager shows text that is laid out afresh for each frame.
func newPager(shell *shell, title string, text func(width int) []string, extra ...binding) screen {
	return &pager{shell: shell, title: title, text: text, extra: extra}
}

func (p *pager) Bindings() []binding {
	back := bind("esc enter", "esc", "go back", p.shell.pop).Hint("back")
	return slices.Concat(letterMoves.Bind("scroll", p.scroll.Page, p.scroll.By), p.extra, []binding{back})
}

func (p *pager) View(width, height int) []string {
	return p.scroll.Box(draw.Strong(say.Safe(p.title)), p.text(width-draw.Padding), height).Draw(width, height)
}
