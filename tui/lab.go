package tui

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/lab"
	"skewscope/tui/report"
)

// slider is one of the lab's controls.
type slider struct {
	name  string
	stops []float64
	get   func(lab.Table) float64
	set   func(*lab.Table, float64)
	spell func(float64) string
}

var sliders = []slider{
	{
		"Skew", []float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.77, 0.9, 1, 1.2, 1.5},
		func(t lab.Table) float64 { return t.Skew }, func(t *lab.Table, v float64) { t.Skew = v }, say.Number,
	},
	{
		"Values", []float64{10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000},
		func(t lab.Table) float64 { return float64(t.Values) }, func(t *lab.Table, v float64) { t.Values = int64(v) },
		func(v float64) string { return say.Count(int64(v)) },
	},
	{
		"NULL rows", []float64{0, 0.001, 0.01, 0.02, 0.05, 0.08, 0.15, 0.3, 0.5},
		func(t lab.Table) float64 { return t.NullShare }, func(t *lab.Table, v float64) { t.NullShare = v }, say.Percent,
	},
	{
		"Giant value", []float64{0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.25, 0.5},
		func(t lab.Table) float64 { return t.GiantShare }, func(t *lab.Table, v float64) { t.GiantShare = v }, say.Percent,
	},
	{
		"Table size", []float64{2, 10, 25, 50, 75, 100, 150, 250, 500, 1000},
		func(t lab.Table) float64 { return float64(t.Bytes / model.GB) }, func(t *lab.Table, v float64) { t.Bytes = int64(v) * model.GB },
		func(v float64) string { return say.Count(int64(v)) + " GB" },
	},
	{
		"Hashed key", []float64{0, 1},
		func(t lab.Table) float64 { return map[bool]float64{true: 1}[t.Remedy] }, func(t *lab.Table, v float64) { t.Remedy = v > 0 },
		func(v float64) string { return []string{"off", "on"}[int(v)] },
	},
}

// labScreen is the tour, whose last stop is the lab with no script. It feeds the real model and panes.
type labScreen struct {
	*dashboard
	tour   []lab.Step
	at     int
	table  lab.Table
	slider int // len(sliders) for the loads
}

func newLab(a *app) *labScreen {
	free := lab.Step{Title: "The skew lab", Table: lab.Tour()[2].Table, Lines: [2]string{
		"Choose a control with ↑↓, and move it with ←→.",
		"Raise the skew, and watch the minimum loads climb until no number will do.",
	}}
	l := &labScreen{dashboard: &dashboard{app: a, session: &session{}}, tour: append(lab.Tour(), free)}
	l.rebuild = func() {
		if l.profile, l.key = l.table.Profile(l.settings), lab.Key; l.table.Remedy {
			l.key = lab.Hashed
		}
	}
	l.goTo(0)
	return l
}

func (l *labScreen) goTo(step int) {
	l.at = clamp(step, 0, len(l.tour)-1)
	l.table, l.loads, l.settings, l.slider = l.tour[l.at].Table, l.tour[l.at].Loads, model.DefaultSettings(), len(sliders)
	if l.at == len(l.tour)-1 {
		l.slider = 0
	}
	l.rejudge()
}

func (s slider) place(t lab.Table) int {
	place, _ := slices.BinarySearch(s.stops, s.get(t))
	return place
}

func (l *labScreen) slide(by int) {
	s := sliders[l.slider]
	s.set(&l.table, s.stops[clamp(s.place(l.table)+by, 0, len(s.stops)-1)])
	l.rejudge()
}

func (l *labScreen) bindings() []binding {
	onSlider, last := l.slider < len(sliders), len(l.tour)-1
	choose := func(by int) { l.slider = (l.slider + by) % (len(sliders) + 1) }
	loads := l.settingBindings()
	loads[0] = loads[0].hint("")
	return slices.Concat([]binding{
		bind("n space enter tab", "n space", "next step", func() { l.goTo(l.at + 1) }).hint("next").when(l.at < last),
		bind("p shift+tab backspace", "p", "previous step", func() { l.goTo(l.at - 1) }).hint("back").when(l.at > 0),
		bind("L", "L", "skip to the lab", func() { l.goTo(last) }).hint("lab").when(l.at < last),
		bind("up k", "↑↓ j k", "choose a control", func() { choose(len(sliders)) }).hint("control"),
		also("down j", func() { choose(1) }),
		bind("left", "←→", "move the chosen control", func() {
			if onSlider {
				l.slide(-1)
			} else {
				l.step(-1)
			}
		}).hint("move it"),
		also("right", func() { l.slide(1) }).when(onSlider),
		bind("f", "f", "switch the hashed key on or off", func() {
			l.table.Remedy, l.loads = !l.table.Remedy, 0
			l.rejudge()
		}),
	}, loads, l.chartBindings(), l.assumptionBindings())
}

func (l *labScreen) view(width, height int) []string {
	step, title := l.tour[l.at], l.tour[l.at].Title
	if l.at < len(l.tour)-1 {
		title = fmt.Sprintf("%d/%d  %s", l.at+1, len(l.tour)-1, title)
	}
	facts := report.Facts(l.plan)
	lines := []string{banner(title) + "   " + ink.faint.Paint(strings.Join(append([]string{"synthetic data"}, facts[2:]...), " · "))}
	if height >= 16 {
		lines = append(lines, " "+step.Lines[0], " "+step.Lines[1])
	}
	return append(lines, l.draw(width, height-len(lines), clamp(width/3, min(38, width/2), 50), l.drawSliders)...)
}

func (l *labScreen) drawSliders(width, height int) []string {
	const nameWidth, valueWidth = 12, 9
	track := max(2, width-padding-2-nameWidth-valueWidth)
	var lines []string
	add := func(name, middle, value string) {
		pointer := "  "
		if len(lines) == l.slider {
			pointer, name = ink.accent.Paint("▸ "), ink.accent.Paint(ink.strong.Paint(name))
		}
		lines = append(lines, pointer+fit(name, nameWidth)+fit(middle, track)+alignRight(value, valueWidth))
	}
	for _, s := range sliders {
		knob := int(math.Round(float64(s.place(l.table)*(track-1)) / float64(len(s.stops)-1)))
		add(s.name, ink.data.Paint(strings.Repeat("━", knob)+"●")+ink.faint.Paint(strings.Repeat("─", track-1-knob)), s.spell(s.get(l.table)))
	}
	add("# of Loads", "", say.Count(l.setting()))

	c, result := l.current(), "impossible"
	if c.Verdict == model.OK {
		result = say.Count(c.MinLoads)
	}
	mark := report.Mark(c.Verdict)
	lines = append(lines, "", ink.forMark(mark).Paint(mark+" "+fit("Minimum loads", nameWidth+track-2)+alignRight(ink.strong.Paint(result), valueWidth+2)))
	if height-2 < len(lines) {
		lines = slices.Delete(lines, len(lines)-2, len(lines)-1)
	}
	from := scrolled(0, l.slider, max(1, height-2), len(lines))
	return pane{title: c.Name, caption: skewCaption(c), lines: lines[from:]}.draw(width, height)
}
