package tui

import (
	"context"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

const sampledRows = 10

// samplePage is a few rows, in a table that scrolls sideways. Only it holds them.
type samplePage struct {
	explorer *explorer
	trail    []string   // to its rows
	cells    [][]string // the header first
	first    int        // column in view
	scroll   draw.Scroll
}

// sampleBinding shows some rows: only those that have some traits, if any are given.
func (e *explorer) sampleBinding(rows model.Match, traits ...model.Match) binding {
	return bindKey("v", "view ten of these rows"+e.work.costs(), func() { e.openSample(rows, traits) }).Hint("rows")
}

func (e *explorer) openSample(rows model.Match, traits []model.Match) {
	trail := []string{model.Named(rows)}
	for _, trait := range traits {
		trail = append(trail, model.Named(trait))
	}
	request := e.session.request
	var sample *model.Sample
	fetch := func(ctx context.Context) (err error) {
		sample, err = e.work.source.Sample(ctx, request, sampledRows, rows, traits...)
		return err
	}
	show := func() {
		e.shell.push(&samplePage{explorer: e, trail: append(trail, "rows"), cells: report.SampleCells(sample)})
	}
	e.shell.confirm(e.work.source.CostOfSampling(request, rows), func() { e.shell.await("Fetching rows of "+model.Named(rows), fetch, show) })
}

func (p *samplePage) Bindings() []binding {
	move := func(by int) { p.first = draw.Clamp(p.first+by, 0, len(p.cells[0])-1) }
	return slices.Concat(
		[]binding{
			bind("left h", "←→ h l", "scroll sideways", func() { move(-1) }).Hint("columns"),
			bindAlso("right l", func() { move(1) }),
		},
		letterMoves.Bind("", p.scroll.Page, p.scroll.By),
		[]binding{bindKey("esc", "go back", p.explorer.shell.pop).Hint("back")},
	)
}

func (p *samplePage) View(width, height int) []string {
	lines, shown := p.columns(width - draw.Padding)
	from, to, rows := p.scroll.Window(len(lines)-1, height-4)
	columns := draw.Faint(fmt.Sprintf("←→ columns %d–%d of %d", p.first+1, p.first+shown, len(p.cells[0])))
	box := draw.Box{
		Title:   report.SampleTitle(len(lines) - 1),
		Caption: say.Sentences(rows, columns),
		Lines:   append([]string{draw.Strong(lines[0])}, lines[1+from:1+to]...),
	}
	return append([]string{crumbs(p.explorer.session.shown, width, p.trail...)}, box.Draw(width, height-1)...)
}

// columns lays out as many as fit whole, from the first in view, and at least that one.
func (p *samplePage) columns(width int) (lines []string, shown int) {
	lines = make([]string, len(p.cells))
	for column := p.first; column < len(p.cells[0]); column++ {
		widest := 0
		for _, row := range p.cells {
			widest = max(widest, draw.Width(say.Safe(row[column])))
		}
		if shown > 0 && widest > width {
			break
		}
		for i, row := range p.cells {
			lines[i] += draw.Fit(say.Safe(row[column]), widest)
			if widest+len(columnGap) <= width {
				lines[i] += columnGap
			}
		}
		width -= widest + len(columnGap)
		shown++
	}
	return lines, shown
}
