package tui

import (
	"math"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// slider is one of the lab's controls.
type slider struct {
	Name, Value string
	Track       bool
	Share       float64 // of the way along the track
}

// slidersBox draws the lab's controls, above what they make of a key.
func slidersBox(sliders []slider, cursor int, a *answer.Answer, width, height int) []string {
	const nameWidth, valueWidth = 12, 9
	trackWidth := max(2, width-draw.Padding-2-nameWidth-valueWidth)
	var lines []string
	for i, s := range sliders {
		pointer := "  "
		name := s.Name
		if i == cursor {
			pointer = draw.Ink.Accent.Paint("▸ ")
			name = draw.Chosen(name)
		}
		lines = append(lines, pointer+draw.Fit(name, nameWidth)+draw.Fit(s.track(trackWidth), trackWidth)+draw.AlignRight(s.Value, valueWidth))
	}
	if height-2 >= len(lines)+2 {
		lines = append(lines, "")
	}
	key := a.Key
	result := "impossible"
	if key.Fitness == model.Usable {
		result = report.Minimum(key.Candidate)
	}
	verdict := a.VerdictAt(key, key.Loads())
	line := report.Mark(verdict) + " " + draw.Fit("Minimum loads", nameWidth+trackWidth-2) + draw.AlignRight(draw.Strong(result), valueWidth+2)
	lines = append(lines, penOf(verdict).Paint(line))

	from, _ := new(draw.Scroll).Follow(cursor, len(lines), height-2)
	return draw.Box{Title: key.Name, Caption: skewCaption(key), Lines: lines[from:]}.Draw(width, height)
}

func (s slider) track(width int) string {
	if !s.Track {
		return ""
	}
	knob := int(math.Round(s.Share * float64(width-1)))
	return draw.Ink.Data.Paint(strings.Repeat("━", knob)+"●") + draw.Faint(strings.Repeat("─", width-1-knob))
}
