package tui

import (
	"fmt"
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// controlBox draws the setting, its gauge and its verdict. It takes what it needs
// of a height, which never depends on the key, so that nothing jumps.
func controlBox(a *answer.Answer, typing bool, width, height int) []string {
	const edges = 2
	inner := width - draw.Padding
	height = min(height, edges+1+verdictHeight(a, height))
	room := height - edges
	var lines []string
	if a.Gauge != nil {
		lines = append(lines, gaugeLine(a, inner))
	}
	text := verdictLines(a, inner)
	if len(lines) > 0 && 1+len(text) < room {
		lines = append(lines, "")
	}
	lines = append(lines, text...)
	if len(lines) > room && room > 1 {
		lines[room-1] = ansi.Truncate(lines[room-1], inner-2, "") + " …"
	}
	box := draw.Box{Title: controlTitle(a, typing, inner), Caption: warningCaption(report.Warnings(a), width), Lines: lines}
	return box.Draw(width, height)
}

// verdictHeight is the lines that a window can spare for the verdict. Another tool's has more reasons.
func verdictHeight(a *answer.Answer, height int) int {
	switch {
	case height < 19:
		return 3
	case a.About.Batches:
		return 4
	}
	return draw.Clamp(height/5, 4, 7)
}

func controlTitle(a *answer.Answer, typing bool, width int) string {
	name := "Key"
	if !a.About.Batches {
		name = a.About.Title
	}
	title := draw.Strong(name)
	if len(a.Keys) > 0 {
		title += " " + draw.Chosen(draw.Truncate(say.Safe(strings.Join(a.Keys, " / ")), max(8, width/3)))
	}
	if a.LoadsText != "" {
		title += "   " + dialText(a.About.Dial, a.LoadsText, typing)
	}
	for _, note := range titleNotes(a) {
		if draw.Width(title+"  "+note) < width {
			return title + draw.Faint("  "+note)
		}
	}
	return title
}

// titleNotes are what could follow the loads, the fullest first.
func titleNotes(a *answer.Answer) (notes []string) {
	if a.Batching.Batches == 0 {
		return nil
	}
	dealt := report.Batches(a.Batching)
	phrases := report.ReadsPhrases(a)
	if len(phrases) == 0 {
		return []string{dealt}
	}
	batches := say.N(a.Batching.Batches, "batch")
	notes = []string{dealt + " · " + phrases[0], batches + " · " + phrases[0]}
	if a.Batching.Reading == model.ReadBatches { // the dial says as much already
		return append(notes, phrases...)
	}
	for _, phrase := range phrases[1:] {
		notes = append(notes, batches+" · "+phrase)
	}
	return append(notes, dealt, batches)
}

// gaugeLine gives up its labels before its bar, and its bar before its figure.
func gaugeLine(a *answer.Answer, width int) string {
	const labelWidth, limitWidth, figureWidth, leastBar = 14, 15, 25, 12
	g := a.Gauge
	figure := draw.AlignRight(" "+g.Text+"  "+badge(a.Verdict), min(figureWidth, width))
	room := width - draw.Width(figure)
	var label, limit string
	if room >= labelWidth+limitWidth+leastBar {
		label = draw.Fit(g.Label, labelWidth)
		limit = draw.Fit(" "+limitLabel(a), limitWidth)
	}
	bar := draw.Gauge(g.Value, g.Limit, room-draw.Width(label+limit), inkOf(a.Verdict).Charts())
	return label + bar + limit + figure
}

// limitLabel names the gauge's mark, or says how far past it the bar goes.
func limitLabel(a *answer.Answer) string {
	const barely, wholeFrom = 1.1, 10
	name, mark := "the limit", "the limit"
	if a.About.Batches {
		name, mark = "the cap", say.Bytes(a.Gauge.Limit)+" cap"
	}
	switch times := a.Gauge.Value / a.Gauge.Limit; {
	case times < 1:
		return draw.Ink.Warn.Paint(mark)
	case times < barely:
		return draw.Ink.Bad.Paint("over " + name)
	case times < wholeFrom:
		return draw.Ink.Bad.Paint(say.Number(math.Round(times*10)/10) + "× " + name)
	default:
		return draw.Ink.Bad.Paint(say.Short(math.Round(times)) + "× " + name)
	}
}

func warningCaption(warnings []string, width int) string {
	if len(warnings) == 0 {
		return ""
	}
	room := width - draw.Padding - 1
	text := "! " + say.Safe(warnings[0])
	more := ""
	if len(warnings) > 1 {
		more = fmt.Sprintf(" w: %d more", len(warnings)-1)
	} else if draw.Width(text) > room {
		more = " w: more"
	}
	return draw.Ink.Warn.Paint(draw.Truncate(text, room-len(more))) + draw.Faint(more)
}

func dialText(name, value string, typing bool) string {
	if typing {
		value += "_"
	}
	return draw.Strong(name) + "  " + draw.Faint("◂ ") + draw.Chosen(value) + draw.Faint(" ▸")
}
