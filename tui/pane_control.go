package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

const (
	labelWidth  = 14
	figureWidth = 26
)

// controlBox draws the setting, its gauge and its verdict. It takes what it needs
// of a height, which never depends on the key, so that nothing jumps.
func controlBox(a *answer.Answer, typing bool, width, height int) []string {
	inner := width - draw.Padding
	wordy := !a.About.Batches // its facts get more lines, and no gap above
	barLines, textLines := shareControl(height, wordy)
	height = min(height, 1+barLines+textLines+2)
	lines := controlPlots(a, inner, barLines)
	text := verdictLines(a, inner)
	if overHeap := report.OverHeap(a); overHeap != "" && len(lines) < 2 { // there are no bars for it to be beside
		text = append(text, draw.Bullet(" ", overHeap, inner, draw.Ink.Warn)...)
	}
	room := height - 2 - len(lines)
	switch {
	case len(text) < room && len(lines) > 0 && !wordy:
		lines = append(lines, "")
	case len(text) > room && room > 0:
		text[room-1] = ansi.Truncate(text[room-1], inner-2, "") + " …"
	}
	box := draw.Box{Title: controlTitle(a, typing, inner), Caption: warningCaption(report.Warnings(a), width), Lines: append(lines, text...)}
	return box.Draw(width, height)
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

// shareControl divides a window's height between the bars and the text.
func shareControl(height int, wordy bool) (barLines, textLines int) {
	textLines = 3
	if height >= 19 {
		barLines = draw.Clamp((height-10)/4, 3, 9)
	}
	if height >= 30 {
		textLines++
	}
	if wordy {
		textLines += draw.Clamp(height/10-1, 0, 3)
	}
	return barLines, textLines
}

// controlPlots draws the gauge, and the bars under it.
func controlPlots(a *answer.Answer, width, barLines int) (lines []string) {
	label, figure := labelWidth, figureWidth
	if width < 56 {
		label = 0
		figure = min(figure, width)
	}
	plotWidth := width - label - figure
	if g := a.Gauge; g != nil {
		gauge := draw.Gauge(g.Value, g.Limit, plotWidth, draw.Ink.Charts())
		lines = append(lines, draw.Fit(g.Label, label)+gauge+draw.AlignRight(g.Text+"  "+badge(a.Verdict), figure))
	}
	if a.Bars == nil || barLines == 0 {
		return lines
	}
	sizes := a.Bars.Sizes()
	bars := draw.Apart(sizes, plotWidth)
	bars.Limit, bars.Pinned, bars.Pens = a.Bars.Limit, true, draw.Ink.Charts()
	plot := bars.Draw(barLines)
	notes := gaugeNotes(a)
	for y, line := range plot.Lines {
		var left, right string
		if y < len(notes) {
			right = notes[y]
		}
		switch y {
		case barLines - 1:
			left = a.Bars.Label
			right = "up to " + say.BytesBeside(slices.Max(sizes), a.Bars.Limit)
		case plot.LimitRow:
			left = draw.Ink.Warn.Paint(draw.AlignRight(say.Bytes(a.Bars.Limit), labelWidth-2))
		}
		lines = append(lines, draw.Fit(left, label)+line+"  "+right)
	}
	return lines
}

// gaugeNotes go under the gauge's figure, in its width.
func gaugeNotes(a *answer.Answer) []string {
	if !a.About.Batches {
		return nil
	}
	weighing := draw.Faint(report.Weighing(a.Plan.Profile, a.Key))
	if report.OverHeap(a) == "" {
		return []string{weighing}
	}
	over := say.BytesBeside(a.DecodedBytes(a.Key, a.Batching), answer.Heap) + " decoded is over"
	heap := "the heap, at any loads"
	if loads := a.UnderHeap(a.Key, a.Loads); loads > 0 {
		heap = "the heap; try " + say.N(loads, "load")
	}
	return []string{draw.Ink.Warn.Paint(over), draw.Ink.Warn.Paint(heap), weighing}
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
