package tui

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// assumption is one thing that the answer rests on, and that the user can change.
type assumption struct {
	key         string // its shortcut in the form; may be empty
	name, value string
	about       string
	change      func()
}

// assumptions lists those that apply to the table and the target on show.
func (p panel) assumptions() (all []assumption) {
	r := p.session.request
	s := r.Settings()
	if p.ownSize {
		all = append(all, assumption{"S", "Size", sizeText(p.session.plan().Profile.Size), "of the table, or a what-if", p.askSize})
	}
	all = append(all,
		assumption{"C", "Cap", say.Bytes(float64(s.Cap)), "what each batch must stay under", p.askCap},
		assumption{"x", "Growth", "×" + say.Number(s.Growth), "judge it as so many times as big", p.askGrowth},
		assumption{"H", "Headroom", headroomText(r), "what a recommendation must survive", p.askHeadroom},
	)
	if p.session.shown.About.Batches {
		all = append(all,
			assumption{"u", "Hold until", untilText(r.Until), "a date, in place of the headroom", p.askUntil},
			assumption{"b", "Reading", readingText(r), "what # of Loads counts", p.switchReading},
			assumption{"", "Clock", clockText(p.session.shown), "the column that says when a row arrived", p.askClock},
			assumption{"", "Keep", keepText(r.Keep), "the days of a rolling window", p.askKeep},
		)
	}
	weighing := report.Weighing(p.session.plan().Profile)
	return append(all, assumption{"", "Weighing", weighing, "wide rows count for more", p.switchWeighing})
}

func sizeText(size model.Size) string {
	if !size.Known() {
		return "unknown"
	}
	return report.Size(size)
}

func headroomText(r answer.Request) string {
	text := say.Number(r.Settings().Headroom) + "%"
	if r.Headroom == nil && r.About().Batches {
		return fmt.Sprintf("%s, and %d days", text, answer.LastingDays)
	}
	return text
}

func clockText(a *answer.Answer) string {
	clock := say.Safe(cmp.Or(a.Future.Clock, forecast.NoClock))
	if a.Request.Clock == "" {
		return clock + " (chosen)"
	}
	return clock
}

func keepText(days int) string {
	if days == 0 {
		return "all"
	}
	return say.N(days, "day")
}

func untilText(until time.Time) string {
	if until.IsZero() {
		return "none"
	}
	return until.Format(time.DateOnly)
}

func readingText(r answer.Request) string {
	if r.ReadingSource() == answer.ByProbe {
		return report.Reading(r.Settings().Reading) + " (probe)"
	}
	return report.Reading(r.Settings().Reading)
}

// assumptionBindings open the form.
func (p panel) assumptionBindings() []binding {
	open := func() { p.shell.push(&form{panel: p}) }
	return group(chooseKey, bindKey("a", "assumptions: size, cap, growth…", open).Hint("assume"))
}

// form shows every assumption with its value, above the answer that follows from them.
type form struct {
	panel  panel
	cursor int
	scroll draw.Scroll
}

func (f *form) Bindings() []binding {
	all := f.panel.assumptions()
	bindings := slices.Concat(
		letterMoves.Bind("move", 1, func(by int) { f.cursor = draw.Clamp(f.cursor+by, 0, len(all)-1) }),
		[]binding{
			bind("enter space", "enter", "change this one", all[f.cursor].change).Hint("change"),
			bind("esc a", "esc", "go back", f.panel.shell.pop).Hint("back"),
		},
	)
	for _, a := range all {
		bindings = append(bindings, bindAlso(a.key, a.change))
	}
	return bindings
}

func (f *form) View(width, height int) []string {
	var rows [][]string
	for _, a := range f.panel.assumptions() {
		rows = append(rows, []string{a.key, a.name, a.value, a.about})
	}
	var control []string
	if height >= 20 {
		control = controlBox(f.panel.session.shown, false, width, height-1)
	}
	choices := choicesBox("Assumptions", rows, f.cursor, &f.scroll, width, height-1-len(control))
	return slices.Concat([]string{header(f.panel.session.shown, width)}, choices, control)
}
