package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/report"
)

// details shows one key in depth, a tab at a time. The loads can still be moved.
type details struct {
	*dashboard
	scroll
	tab int
}

var tabs = []string{"Values", "Batches", "Loads", "The guide's steps"}

func (d *details) bindings() []binding {
	turn := func(by int) { d.tab, d.offset = (d.tab+by)%len(tabs), 0 }
	return slices.Concat(
		[]binding{
			bind("tab enter", "tab", "next tab", func() { turn(1) }).hint("next"),
			also("shift+tab", func() { turn(len(tabs) - 1) }),
		},
		d.scroll.bindings(), d.settingBindings(),
		[]binding{bind("y", "y", "copy the tile's settings", d.copySetting).hint("copy"), bind("esc", "esc", "go back", d.app.pop).hint("back")},
		d.assumptionBindings(),
	)
}

func (d *details) view(width, height int) []string {
	c := d.current()
	names := slices.Clone(tabs)
	for i, name := range names {
		if names[i] = ink.faint.Paint(name); i == d.tab {
			names[i] = ink.accent.Paint(ink.strong.Paint("[" + name + "]"))
		}
	}
	var control []string
	if height >= 20 {
		control = d.drawControl(width, min(height/4, 18))
	}
	height -= 1 + len(control)
	inner := width - padding

	var p pane
	switch {
	case c.Distinct == 0:
		p.lines = wrap(sentence(report.Sentence(d.plan, c, d.setting(), keyVoice)), inner, "")
	case d.tab == 0:
		p = d.pane("", slices.Concat(d.skewLines(inner), []string{""}, heaviestLines(c, inner, model.MaxHeaviest)), height)
	case d.tab == 1:
		p = d.batchesPane(inner, height)
	case d.tab == 2:
		drawn := d.session.view().AgainstLoads(inner, max(0, height-3), ink.faint)
		p = pane{caption: ink.faint.Paint(drawn.Caption), lines: append([]string{drawn.Title}, drawn.Lines...)}
	default:
		p = d.pane("", steps(c, d.plan.Profile.Size, inner), height)
	}
	p.title = strings.Join(names, "  ")
	title := banner(c.Name) + "   " + ink.faint.Paint(say.Safe(c.Type+tag(c.Column)+" "+c.Expr))
	return slices.Concat([]string{title}, p.draw(width, height), control)
}

// skewLines says how uneven a key is, in plain words.
func (d *details) skewLines(width int) []string {
	c := d.current()
	text := say.N(c.Distinct, "value")
	if c.Least != nil && c.Greatest != nil && c.Distinct > 1 {
		text += fmt.Sprintf(", from %s to %s", report.Shorten(c.Least.Label), report.Shorten(c.Greatest.Label))
	}
	text += "."
	if c.NullRows > 0 {
		text += fmt.Sprintf(" NULL in %s.", say.N(c.NullRows, "row"))
	}
	for _, percent := range []int64{1, 10} {
		if share, values := c.TopShare(percent); c.Distinct*percent >= 100 {
			text += fmt.Sprintf(" The heaviest %d%% (%s) hold %s of the rows.", percent, say.Count(values), say.Percent(share))
		}
	}
	if c.Distinct < 100 {
		text += fmt.Sprintf(" The heaviest value holds %s.", say.Percent(float64(c.Histogram.Top(1))/float64(c.Rows-c.NullRows)))
	}
	if c == d.plan.Best() {
		text += "\nThe best key. " + d.plan.Why()
	}
	return wrap(text, width, "")
}

// batchesPane formats only the lines in view, since there can be 100,000.
func (d *details) batchesPane(width, height int) pane {
	c := d.current()
	split := c.At(d.setting())
	batches := c.KeyOrder(split)
	if batches == nil {
		return pane{lines: wrap("Key order was not collected for so many values. The verdict doesn't need it: it rests on the worst case.", width, "")}
	}
	from, to, caption := d.window(len(batches), height-3)
	table := [][]string{{"#", "from", "to", "rows", "size", ""}}
	for i := from; i < to; i++ {
		first := int64(i) * split.ValuesPerBatch
		name := func(place int64) string { return ansi.Truncate(say.Safe(c.OrderedName(place)), max(4, width/4), "…") }
		line := []string{say.Count(int64(i + 1)), name(first), name(min(first+split.ValuesPerBatch, c.Distinct) - 1), say.Count(batches[i]), "", ""}
		if c.Sized {
			line[4] = say.Bytes(c.Scale.Bytes(batches[i]))
		}
		if c.Sized && batches[i] > c.Scale.Limit {
			line[5] = "over"
		}
		table = append(table, line)
	}
	lines, used, most := report.Table("rllrrl", table), 0, slices.Max(batches)
	for _, line := range lines {
		used = max(used, ansi.StringWidth(line)+2)
	}
	for i, rows := range batches[from:to] {
		style := ink.data
		if table[i+1][5] != "" {
			style = ink.bad
		}
		lines[i+1] = fit(lines[i+1], used) + style.Paint(bar(rows, most, width-used))
	}
	lines[0] = ink.faint.Paint(lines[0])
	return pane{caption: ink.faint.Paint("if values go in key order ") + caption, lines: lines}
}
