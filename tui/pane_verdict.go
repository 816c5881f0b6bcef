package tui

import (
	"cmp"

	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

var pens = map[answer.Outcome]*draw.Pen{answer.Fits: &draw.Ink.Good, answer.Wary: &draw.Ink.Warn, answer.Fails: &draw.Ink.Bad, answer.Unknown: &draw.Ink.Warn}

func penOf(v answer.Verdict) draw.Pen {
	if v.Cause == answer.Pending {
		return draw.Ink.Faint
	}
	return *pens[v.Outcome]
}

// inkOf draws a setting in its verdict's colour, so that nothing is green for a key that loses rows.
func inkOf(v answer.Verdict) draw.Palette {
	ink := draw.Ink
	ink.Good = penOf(v)
	return ink
}

func mark(v answer.Verdict) string { return penOf(v).Paint(report.Mark(v)) }

func levelMark(l answer.Level) string {
	switch l {
	case answer.Problem:
		return mark(answer.Verdict{Outcome: answer.Fails})
	case answer.Caution:
		return mark(answer.Verdict{Outcome: answer.Wary})
	default:
		return draw.Faint("·")
	}
}

// The word beside the gauge is its cause's, or else its outcome's.
var (
	outcomeWords = map[answer.Outcome]string{answer.Fits: "FITS", answer.Wary: "CARE", answer.Fails: "FAILS", answer.Unknown: "MAYBE"}
	causeWords   = map[answer.Cause]string{
		answer.FewDays: "SOON", answer.LittleRoom: "SOON", answer.WontLast: "SHORT", answer.HasNulls: "NULL", answer.Unstable: "MOVES", answer.BadQuery: "QUERY",
		answer.TooFew: "OVER", answer.TooMany: "OVER", answer.ValueOverCap: "OVER",
	}
)

func badge(v answer.Verdict) string {
	return penOf(v).Paint(report.Mark(v) + " " + cmp.Or(causeWords[v.Cause], outcomeWords[v.Outcome]))
}

// headline is a verdict's sentence, in the screen's voice.
func headline(a *answer.Answer) string {
	voice := report.Keys
	if !a.Evidence.Live || a.Evidence.Free { // there is no key to press: it can't be weighed, or soon will be
		voice.Weigh = ""
	}
	return voice.Headline(a)
}

// verdictLines is the headline, and the reasons that are worth a place under it.
func verdictLines(a *answer.Answer, width int) []string {
	lines := draw.Bullet(mark(a.Verdict), headline(a), width, draw.Ink.Strong)
	for _, f := range a.Facts {
		lines = append(lines, draw.Bullet(levelMark(f.Level), f.Text, width, "")...)
	}
	if !a.About.Batches {
		return lines
	}
	add := func(line string, pen draw.Pen) {
		if line != "" {
			lines = append(lines, draw.Bullet(" ", line, width, pen)...)
		}
	}
	holdsPen := draw.Ink.Strong
	if a.HoldsUntil().IsZero() {
		holdsPen = draw.Ink.Faint
	}
	if a.Request.Clock != forecast.NoClock { // whoever chose that needs no telling
		add(report.Holds(a), holdsPen)
	}
	add(report.Rising(a), draw.Ink.Warn)
	add(report.Keys.Brevity(a), draw.Ink.Warn)
	add(report.Goal(a), draw.Ink.Accent)
	add(driftLine(a), draw.Ink.Accent)
	add(report.OverHeap(a), draw.Ink.Warn)
	add(report.Wide(a.Key), "")
	return lines
}

// driftLine leads with the earlier capture's own setting, if the answer is another.
func driftLine(a *answer.Answer) string {
	if a.Fate == nil && a.Former == nil {
		return ""
	}
	title := report.DriftTitle(a.Drift) + ":"
	if a.Former != nil {
		return say.Sentences(title, report.FormerFate(a.Former))
	}
	column := a.Drift.Column(a.Fate.Name)
	var change string
	switch {
	case column.NewNulls() > 0:
		change = say.Count(column.NewNulls()) + " new NULL."
	case column.Comparable() && column.Then.MinLoads > 0:
		change = "The minimum was " + report.Minimum(column.Then) + "."
	}
	return say.Sentences(title, report.Fate(a.Fate), change)
}
