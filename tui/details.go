package tui

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// details shows one key in depth, a tab at a time. The loads can still be moved.
type details struct {
	explorer *explorer
	panel    panel
	work     *work // its own, so that a trend need not wait for the rest of the scan
	scroll   draw.Scroll
	tab      int
	cursor   int // in the list of values
	batch    int // the same in that of batches
}

func newDetails(e *explorer) *details {
	d := &details{explorer: e, panel: e.panel, work: &work{shell: e.shell, source: e.work.source}}
	d.Refresh()
	return d
}

type tab struct {
	name string
	box  func(d *details, width, height int) draw.Box
}

const (
	valuesTab = iota
	batchesTab
)

var tabs = []tab{
	{"Values", (*details).values},
	{"Batches", (*details).batches},
	{"Loads", (*details).loads},
	{"Time", (*details).time},
	{"The guide's steps", (*details).steps},
}

func (d *details) Typed(msg tea.KeyMsg) bool { return d.panel.dial.typed(msg) }

func (d *details) Bindings() []binding {
	moves := letterMoves.Bind("scroll", d.scroll.Page, d.scroll.By)
	if d.tab == valuesTab && len(d.listed()) > 0 {
		moves = d.valueBindings()
	}
	if d.tab == batchesTab && d.panel.session.current().Distinct > 0 {
		moves = d.batchBindings()
	}
	return slices.Concat(
		moves,
		[]binding{
			bind("tab enter", "tab", "next tab", func() { d.turn(1) }).Hint("next"),
			bindAlso("shift+tab", func() { d.turn(len(tabs) - 1) }),
			bindKey("f", "find a computed key"+d.work.costs(), d.suggest),
			bindKey("esc", "go back", d.leave).Hint("back"),
		},
		d.panel.dial.bindings(),
		[]binding{d.panel.edgeBinding(), d.panel.warningsBinding(), d.panel.copyBinding(), d.explorer.saveBinding()},
		d.panel.assumptionBindings(),
	)
}

func (d *details) suggest() {
	d.leave()
	d.explorer.openSuggestions()
}

func (d *details) leave() {
	if d.work.busy() {
		d.work.stop()
	}
	d.panel.shell.pop()
}

func (d *details) turn(by int) {
	d.tab = (d.tab + by) % len(tabs)
	d.scroll.Offset = 0
}

func (d *details) View(width, height int) []string {
	s := d.panel.session
	key := s.current()
	var control []string
	if height >= 20 {
		control = controlBox(s.shown, d.panel.dial.typing(), width, min(height/4, 18))
	}
	height -= 1 + len(control)
	inner := width - draw.Padding

	box := draw.Box{Lines: draw.Wrap(headline(s.shown), inner, "")}
	if key.Distinct > 0 || d.tab == valuesTab && len(d.listed()) > 0 {
		box = tabs[d.tab].box(d, inner, height)
	}
	box.Title = d.tabNames()
	title := crumbs(s.shown, width, key.Name) + "   " + draw.Faint(say.Safe(key.Type+tag(key.Column)+" "+key.Expr))
	return slices.Concat([]string{title}, box.Draw(width, height), control)
}

func (d *details) tabNames() string {
	names := make([]string, len(tabs))
	for i, t := range tabs {
		names[i] = draw.Faint(t.name)
	}
	names[d.tab] = draw.Chosen("[" + tabs[d.tab].name + "]")
	return strings.Join(names, "  ")
}

func (d *details) loads(width, height int) draw.Box {
	a := d.panel.session.shown
	var other []string
	if a.Key.Fitness == model.Usable {
		reading := say.Sentences(report.OtherReading(a.Key, a.Loads), probeHint(a))
		other = slices.Concat(draw.Wrap(readsLine(a), width, ""), draw.Wrap(reading, width, ""))
	}
	series := report.ChartsOf(a, a.Key, report.Style{}).AgainstLoads()
	plot := series.Plot(width, max(0, height-3-len(other)), draw.Ink)
	return draw.Box{Caption: draw.Faint(series.Caption), Lines: slices.Concat([]string{series.Title}, plot, other)}
}

func (d *details) time(width, height int) draw.Box {
	return timeBox(d.panel.session.shown, width, height)
}

func (d *details) steps(width, height int) draw.Box {
	a := d.panel.session.shown
	return d.scroll.Box("", stepLines(a.Key, a.Plan.Profile.Size, width), height)
}

func probeHint(a *answer.Answer) string {
	if a.Misread == nil {
		return ""
	}
	return "skewscope probe can tell which Domo means."
}

func readsLine(a *answer.Answer) string {
	if !a.Reads().Known() {
		return "There is no figure for what the loads read: that takes the ranges of many files, which text, a join or a strong filter doesn't give."
	}
	return cmp.Or(report.Reads(a), "One batch reads the table once.")
}
