package tui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/chart"
	"skewscope/tui/report"
)

// dashboard is the charts and the loads control, which the explorer, the details and the lab share.
type dashboard struct {
	*session
	app     *app
	digits  int64  // the setting being typed, or 0
	rebuild func() // makes the lab's table anew when the settings change; may be nil
}

func (d *dashboard) rejudge() {
	if d.rebuild != nil {
		d.rebuild()
	}
	d.judge()
}

func (d *dashboard) hasSetting() bool { return d.targeted == nil || d.targeted.About.Setting != "" }

// typed lets digits set the loads as they are typed. Any other key ends the number.
func (d *dashboard) typed(msg tea.KeyMsg) bool {
	was := d.digits
	d.digits = 0
	switch name := msg.String(); {
	case !d.hasSetting():
		return false
	case len(name) == 1 && name >= "0" && name <= "9":
		d.digits = min(maxSetting, was*10+int64(name[0]-'0'))
	case was > 0 && msg.Type == tea.KeyBackspace:
		d.digits = was / 10
	default:
		return was > 0 && msg.Type == tea.KeyEnter
	}
	d.set(d.digits)
	return true
}

func (d *dashboard) settingBindings() []binding {
	if !d.hasSetting() {
		return nil
	}
	noun, edge := "loads", "minimum"
	if d.targeted != nil {
		noun = strings.ToLower(d.targeted.About.Setting)
	} else if d.settings.Reading == model.ReadValues {
		edge = "maximum"
	}
	return []binding{
		bind("left - _", "←→ - +", "change the "+noun+" by one; or type a number", func() { d.step(-1) }).hint(noun),
		also("right + =", func() { d.step(1) }),
		bind("shift+left [", "shift+←→ [ ]", "change the "+noun+" by a big step", func() { d.step(-d.bigStep()) }),
		also("shift+right ]", func() { d.step(d.bigStep()) }),
		bind("m", "m", "jump to the "+edge+" that fits", func() { d.set(d.current().Edge()) }).when(d.targeted == nil),
		bind("r", "r", "jump to the recommended, for each column", func() { d.set(0) }).hintIf(d.loads > 0, "recommended"),
	}
}

func (d *dashboard) chartBindings() []binding {
	return []binding{
		bind("o", "o", "draw values heaviest first, or in key order", func() { d.keyOrder = !d.keyOrder }),
		bind("l", "l", "draw rows on a linear or a log scale", func() { d.log = !d.log }),
		bind("z", "z", "zoom in on the heaviest values", func() { d.zoom = !d.zoom }),
	}
}

// header gives up the table's name, then its rows, before the size and the cap.
func (d *dashboard) header(width int) string {
	facts := report.Facts(d.plan)
	if d.profile.Rows == 0 && d.profile.Waiting() > 0 {
		facts = facts[1:]
	}
	if d.targeted != nil && d.targeted.Advice.BarLimit == 0 {
		facts = slices.DeleteFunc(facts, func(f string) bool { return strings.HasPrefix(f, "cap ") })
	}
	const around, shortName = 15, 12
	text, name := strings.Join(facts, " · "), say.Safe(d.profile.Source.Name)
	if width-around-ansi.StringWidth(text) < min(shortName, ansi.StringWidth(name)) {
		text = strings.Join(facts[1:], " · ")
	}
	if over := ansi.StringWidth(name) - max(shortName, width-around-ansi.StringWidth(text)); over > 0 {
		name = ansi.TruncateLeft(name, over+1, "…")
	}
	line := banner(name) + "   " + text
	if note := d.profile.Source.Note; ansi.StringWidth(line+note)+3 < width {
		line += "   " + ink.faint.Paint(say.Safe(note))
	}
	return line
}

// draw lays out the panes, dropping the least needed first as the window shrinks.
func (d *dashboard) draw(width, height, sideWidth int, side func(width, height int) []string) []string {
	control := d.drawControl(width, height)
	top := height - len(control)
	if top < 3 {
		return control
	}
	if width < 64 || top < 6 {
		return append(side(width, top), control...)
	}
	return append(beside(side(sideWidth, top), d.drawCharts(width-sideWidth, top)), control...)
}

type drawChart func(width, height int, axis chart.Ink) report.Chart

func (d *dashboard) drawCharts(width, height int) []string {
	v := d.view()
	column := func(width int, upper, lower drawChart) []string {
		if height < 10 {
			return d.chartPane(upper, width, height)
		}
		return append(d.chartPane(upper, width, height/2), d.chartPane(lower, width, height-height/2)...)
	}
	if width < 110 || d.targeted != nil {
		return column(width, v.Distribution, v.Cumulative)
	}
	other := v
	if other.KeyOrder = !v.KeyOrder; len(v.Ordered) == 0 {
		other.KeyOrder, other.Zoom = false, !v.Zoom
	}
	return beside(column(width/2, v.Distribution, v.Cumulative), column(width-width/2, other.Distribution, v.AgainstLoads))
}

func (d *dashboard) chartPane(draw drawChart, width, height int) []string {
	c := draw(width-padding, max(0, height-2), ink.faint)
	p := pane{title: c.Title, caption: ink.faint.Paint(say.Safe(c.Caption)), lines: c.Lines}
	if d.current().Distinct == 0 {
		p.lines, p.caption = nil, ""
	}
	return p.draw(width, height)
}
