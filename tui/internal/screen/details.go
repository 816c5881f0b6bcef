package screen

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/draw"
	"skewscope/tui/internal/keys"
	"skewscope/tui/internal/pane"
)

// details shows one key in depth, a tab at a time. The loads can still be moved.
type details struct {
	board  board
	work   *work
	scroll draw.Scroll
	tab    int
}

type tab struct {
	name string
	box  func(d *details, width, height int) draw.Box
}

var tabs = []tab{
	{"Values", (*details).values},
	{"Batches", (*details).batches},
	{"Loads", (*details).loads},
	{"Time", (*details).time},
	{"The guide's steps", (*details).steps},
}

func (d *details) Typed(msg tea.KeyMsg) bool { return d.board.dial.typed(msg) }

func (d *details) Bindings() []keys.Binding {
	return slices.Concat(
		[]keys.Binding{
			keys.Bind("tab enter", "tab", "next tab", func() { d.turn(1) }).Hint("next"),
			keys.Also("shift+tab", func() { d.turn(len(tabs) - 1) }),
		},
		[]keys.Binding{keys.One("M", "name the heaviest values (scans)", d.nameHeaviest).Hint("name them").When(d.lacksNames())},
		keys.Letters.Bind("scroll", d.scroll.Page, d.scroll.By),
		d.board.dial.bindings(),
		[]keys.Binding{d.board.edgeBinding(), d.board.warningsBinding(), d.board.copyBinding(), keys.One("esc", "go back", d.board.shell.Pop).Hint("back")},
		d.board.assumptionBindings(),
	)
}

// lacksNames reports whether the key is so huge that only the values that stand out were named.
func (d *details) lacksNames() bool {
	key := d.board.session.current()
	return d.work.live() && !d.work.busy() && int64(len(key.Heaviest)) < min(key.Distinct, model.MaxHeaviest)
}

func (d *details) nameHeaviest() {
	q := model.Question{Kind: model.AskHeaviest, Columns: []string{d.board.session.current().Name}}
	d.work.start("Naming", func(ctx context.Context) error { return d.work.source.Answer(ctx, q) }, func() {})
}

func (d *details) turn(by int) {
	d.tab = (d.tab + by) % len(tabs)
	d.scroll.Offset = 0
}

func (d *details) View(width, height int) []string {
	s := d.board.session
	key := s.current()
	var control []string
	if height >= 20 {
		control = pane.Control(s.shown, d.board.dial.typing(), width, min(height/4, 18))
	}
	height -= 1 + len(control)
	inner := width - draw.Padding

	box := draw.Box{Lines: draw.Wrap(pane.TileSentence(s.shown, s.tile()), inner, "")}
	if key.Distinct > 0 {
		box = tabs[d.tab].box(d, inner, height)
	}
	box.Title = d.tabNames()
	title := draw.Banner(key.Name) + "   " + draw.Faint(say.Safe(key.Type+pane.Tag(key.Column)+" "+key.Expr))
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

func (d *details) values(width, height int) draw.Box {
	t := d.board.session.tile()
	lines := slices.Concat(pane.SkewLines(t, width), []string{""}, pane.HeaviestLines(t.Key, width, model.MaxHeaviest))
	return d.scroll.Box("", lines, height)
}

func (d *details) batches(width, height int) draw.Box {
	t := d.board.session.tile()
	return pane.Batches(t.Key, t.Key.At(t.Dial()), &d.scroll, width, height)
}

func (d *details) loads(width, height int) draw.Box {
	s := d.board.session
	t := s.tile()
	var other []string
	if t.Key.Fitness == model.Usable {
		line, _ := t.Key.OtherReading(t.Loads)
		other = draw.Wrap(line, width, draw.Ink.Faint)
	}
	drawn := pane.View(s.shown, t.Key, s.style).AgainstLoads(width, max(0, height-3-len(other)))
	return draw.Box{Caption: draw.Faint(drawn.Caption), Lines: slices.Concat([]string{drawn.Title}, drawn.Lines, other)}
}

func (d *details) time(width, height int) draw.Box {
	s := d.board.session
	return pane.OverTime(s.tile(), pane.View(s.shown, s.current(), s.style), width, height)
}

func (d *details) steps(width, height int) draw.Box {
	t := d.board.session.tile()
	return d.scroll.Box("", pane.Steps(t.Key, t.Plan.Profile.Size, width), height)
}
