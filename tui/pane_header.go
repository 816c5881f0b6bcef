package tui

import (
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
	name := say.Safe(p.Source.Name)
	text := strings.Join(facts.List(), " · ")
	if width-around-draw.Width(text) < min(shortName, draw.Width(name)) {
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
