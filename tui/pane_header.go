package tui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// header gives up the table's name, then its rows, before the size and the cap.
func header(a *answer.Answer, width int) string {
	const around, shortName = 15, 12
	p := a.Plan.Profile
	facts := report.FactsOf(a.Plan)
	if p.Rows == 0 && p.Waiting() > 0 {
		facts.Rows = ""
	}
	if capped := a.About.Batches || a.Bars != nil && a.Bars.Limit > 0; !capped {
		facts.Cap = ""
	}
	name := trailOf(a)
	text := strings.Join(facts.List(), " · ")
	needed := min(shortName, draw.Width(name))
	if steps := a.Evidence.Trail; len(steps) > 0 {
		needed = max(needed, draw.Width(steps[len(steps)-1])+len("… › "))
	}
	if width-around-draw.Width(text) < needed {
		facts.Rows = ""
		text = strings.Join(facts.List(), " · ")
	}
	over := draw.Width(name) - max(shortName, width-around-draw.Width(text))
	if over > 0 {
		name = ansi.TruncateLeft(name, over+1, "…")
	}
	line := draw.Banner(name) + "   " + text
	note := say.Safe(p.Source.Note)
	if draw.Width(line+note)+3 < width {
		line += "   " + draw.Faint(note)
	}
	return line
}

// trailOf is the table's name, and each step from there to the rows on show.
func trailOf(a *answer.Answer, further ...string) string {
	return say.Safe(strings.Join(slices.Concat([]string{a.Plan.Profile.Source.Name}, a.Evidence.Trail, further), " › "))
}

// crumbs is the top line of a screen below the explorer. It gives up its start first.
func crumbs(a *answer.Answer, width int, further ...string) string {
	trail := trailOf(a, further...)
	if over := draw.Width(draw.Banner(trail)) - width; over > 0 {
		trail = ansi.TruncateLeft(trail, over+1, "…")
	}
	return draw.Banner(trail)
}
