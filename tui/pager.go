package tui

import (
	"fmt"
	"slices"

	"skewscope/model/say"
	"skewscope/tui/report"
)

// scroll is a position in lines that may not all fit.
type scroll struct{ offset, page int }

func (s *scroll) bindings() []binding {
	return moves("scroll", s.page, true, func(by int) { s.offset = max(0, s.offset+by) })
}

// window settles the offset for a list of some length, and returns a caption if part is hidden.
func (s *scroll) window(total, height int) (from, to int, caption string) {
	s.page = max(0, height)
	s.offset = clamp(s.offset, 0, total-s.page)
	from, to = s.offset, min(total, s.offset+s.page)
	if total > s.page {
		caption = ink.faint.Paint(fmt.Sprintf("↑↓ %s–%s of %s", say.Count(int64(from+1)), say.Count(int64(to)), say.Count(int64(total))))
	}
	return from, to, caption
}

func (s *scroll) pane(title string, lines []string, height int) pane {
	from, to, caption := s.window(len(lines), height-2)
	return pane{title: title, caption: caption, lines: lines[from:to]}
}

// pager is a page of text.
type pager struct {
	scroll
	app   *app
	title string
	text  func(width int) []string
	extra []binding
}

func newPager(a *app, title string, text func(width int) []string) *pager {
	return &pager{app: a, title: title, text: text}
}

func (p *pager) bindings() []binding {
	return slices.Concat(p.scroll.bindings(), p.extra, []binding{bind("esc enter", "esc", "go back", p.app.pop).hint("back")})
}

func (p *pager) view(width, height int) []string {
	return p.pane(ink.strong.Paint(say.Safe(p.title)), p.text(width-padding), height).draw(width, height)
}

const helpTitle = "Help"

func isHelp(s screen) bool {
	p, ok := s.(*pager)
	return ok && p.title == helpTitle
}

func newHelp(a *app, bindings []binding) *pager {
	var rows [][]string
	for _, b := range bindings {
		if help := b.Help(); b.Enabled() && help.Key != "" {
			rows = append(rows, []string{help.Key, help.Desc})
		}
	}
	keys := report.Table("ll", append(rows, []string{"q ctrl+c", "quit, and print the setting"}))
	p := newPager(a, helpTitle, func(width int) []string {
		return slices.Concat(keys, []string{""}, wrap("A verdict rests on the worst case: the heaviest values dealt into one batch. "+
			"Rows are exact. Bytes are an estimate: the stored size, shared evenly among rows. "+
			"None of this has been tried in Domo itself.", width, ink.faint))
	})
	p.extra = []binding{also("?", a.pop)}
	return p
}
