package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/fixtures"
	"skewscope/fixtures/lab"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// labScreen is the tour, whose last stop is the lab with no script. It feeds the real model and panes.
type labScreen struct {
	panel   panel
	tour    []lab.Step
	at      int
	table   lab.Table
	control int // len(lab.Controls) for the loads

	explained *answer.Explained // what the step shows in place of the table, if anything

	built struct { // the last table made, since making one is too slow for every key press
		table    lab.Table
		settings model.Settings
		profile  *model.Profile
	}
}

func newLab(shell *shell) *labScreen {
	free := lab.Step{Title: "The skew lab", Table: lab.Tour()[2].Table, Lines: [2]string{
		"Choose a control with ↑↓, and move it with ←→.",
		"Raise the skew, and watch the minimum loads climb until no number will do.",
	}}
	l := &labScreen{tour: append(lab.Tour(), free), table: free.Table}
	l.panel = newPanel(shell, newSession(answer.Request{}, l.evidence))
	l.goTo(0)
	return l
}

func (l *labScreen) evidence(r answer.Request) answer.Evidence {
	settings := r.Settings()
	if l.built.table != l.table || l.built.settings != settings {
		l.built.table = l.table
		l.built.settings = settings
		l.built.profile = l.table.Profile(settings)
	}
	return answer.Evidence{Profile: l.built.profile}
}

func (l *labScreen) inLab() bool { return l.at == len(l.tour)-1 }

func (l *labScreen) goTo(step int) {
	l.at = step
	l.table = l.tour[step].Table
	l.control = len(lab.Controls)
	if l.inLab() {
		l.control = 0
	}
	s := l.panel.session
	s.request = answer.Request{Clock: forecast.NoClock} // its tables have no dates
	s.style = report.Style{}
	s.chart = settingChart
	if l.tour[step].OfValues {
		s.chart = distributionChart
	}
	s.request.Loads = l.tour[step].Loads
	s.choose(l.table.Key())
	l.explained = explainedBy(l.tour[step])
}

func explainedBy(step lab.Step) *answer.Explained {
	if step.Demo == "" {
		return nil
	}
	p, err := fixtures.LoadDemo(step.Demo)
	if err != nil {
		return nil
	}
	return answer.NewStudy(answer.Request{}, answer.Evidence{Profile: p}).Explained(step.Explain)
}

// slide moves the chosen control.
func (l *labScreen) slide(by int) {
	if l.control == len(lab.Controls) {
		l.panel.dial.step(int64(by))
		return
	}
	lab.Controls[l.control].Slide(&l.table, by)
	l.panel.session.choose(l.table.Key())
}

func (l *labScreen) switchHash() {
	l.table.Hashed = !l.table.Hashed
	l.panel.session.request.Loads = 0
	l.panel.session.choose(l.table.Key())
}

func (l *labScreen) Typed(msg tea.KeyMsg) bool { return l.panel.dial.typed(msg) }

func (l *labScreen) Bindings() []binding {
	controls := len(lab.Controls) + 1
	choose := func(by int) { l.control = (l.control + by + controls) % controls }
	loads := l.panel.dial.bindings()
	loads[0] = loads[0].Hint("") // the arrows move any control here
	steps := []binding{
		bind("n space enter tab", "n space", "next step", func() { l.goTo(l.at + 1) }).Hint("next").When(!l.inLab()),
		bind("p shift+tab backspace", "p", "previous step", func() { l.goTo(l.at - 1) }).Hint("back").When(l.at > 0),
		bindKey("L", "skip to the lab", func() { l.goTo(len(l.tour) - 1) }).Hint("lab").When(!l.inLab()),
	}
	if l.explained != nil {
		return steps
	}
	return slices.Concat(steps, []binding{
		bind("up k", "↑↓ j k", "choose a control", func() { choose(-1) }).Hint("control"),
		bindAlso("down j", func() { choose(1) }),
		bind("left", "←→", "move the chosen control", func() { l.slide(-1) }).Hint("move it"),
		bindAlso("right", func() { l.slide(1) }),
		bindKey("f", "switch the hashed key on or off", l.switchHash),
		bindKey("b", "switch what # of Loads counts", l.panel.switchReading),
	}, loads, []binding{l.panel.edgeBinding(), l.panel.warningsBinding()}, l.panel.chartBindings(), l.panel.assumptionBindings())
}

func (l *labScreen) View(width, height int) []string {
	step := l.tour[l.at]
	title := step.Title
	if !l.inLab() {
		title = fmt.Sprintf("%d/%d  %s", l.at+1, len(l.tour)-1, title)
	}
	facts := report.FactsOf(l.panel.session.plan())
	about := strings.Join(say.Filled("synthetic data", facts.Cap, facts.Reading), " · ")
	if l.explained != nil {
		about = say.Safe(l.explained.Plan.Profile.Source.Note)
	}
	lines := []string{draw.Banner(title) + "   " + draw.Faint(about)}
	if height >= 16 {
		lines = append(lines, " "+step.Lines[0], " "+step.Lines[1])
	}
	if l.explained != nil {
		return append(lines, explanation{Explained: l.explained, Cursor: noCursor, Scroll: new(draw.Scroll)}.Draw(width, height-len(lines))...)
	}
	sideWidth := draw.Clamp(width/3, min(38, width/2), 50)
	return append(lines, l.panel.dashboard(sideWidth, l.drawSliders).Draw(width, height-len(lines))...)
}

func (l *labScreen) drawSliders(width, height int) []string {
	var sliders []slider
	for _, c := range lab.Controls {
		sliders = append(sliders, slider{Name: c.Name, Value: c.Text(l.table), Track: true, Share: c.Share(l.table)})
	}
	sliders = append(sliders, slider{Name: "# of Loads", Value: say.Count(l.panel.dial.value())})
	return slidersBox(sliders, l.control, l.panel.session.shown, width, height)
}
