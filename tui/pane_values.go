package tui

import (
	"fmt"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// heaviestBox is a box of a key's heaviest values.
func heaviestBox(c *answer.Key, width, height int) []string {
	box := draw.Box{Title: "Heaviest values", Lines: heaviestLines(c, width-draw.Padding, height-2)}
	if c.Distinct >= 10 {
		box.Caption = skewCaption(c)
	}
	return box.Draw(width, height)
}

// skewCaption sums up how uneven a key is.
func skewCaption(c *answer.Key) string {
	share, _ := c.TopShare(10)
	return draw.Faint("the top 10% hold " + say.Percent(share) + " of rows")
}

// heavy is one line of the heaviest values.
type heavy struct {
	name  string
	rows  int64
	bytes float64 // 0 without a size
}

// heaviestOf goes by weight where the key is weighed and those values have names.
func heaviestOf(c *answer.Key, most int) (all []heavy, byWeight bool) {
	if c.Sized && c.Weights != nil && len(c.Weights.Heaviest) > 0 {
		for _, v := range c.Weights.Heaviest[:draw.Clamp(most, 0, len(c.Weights.Heaviest))] {
			all = append(all, heavy{say.Safe(v.Name()), v.Rows, c.WeightScale.Bytes(v.Weight)})
		}
		return all, true
	}
	for rank := range min(int64(most), c.Distinct, model.MaxHeaviest) {
		rows := c.Histogram.Top(rank+1) - c.Histogram.Top(rank)
		h := heavy{name: say.Safe(c.HeavyName(int(rank))), rows: rows}
		if c.Sized && c.Weights == nil {
			h.bytes = c.Scale.Bytes(rows)
		}
		all = append(all, h)
	}
	return all, false
}

// heaviestLines lists a key's heaviest values with a bar each.
func heaviestLines(c *answer.Key, width, most int) (lines []string) {
	all, byWeight := heaviestOf(c, most)
	nameWidth := 0
	for _, h := range all {
		nameWidth = max(nameWidth, min(width/2, draw.Width(h.name)))
	}
	countWidth := len(say.Count(c.Histogram.Top(1))) + 2
	wide := width >= 64
	for _, h := range all {
		line := draw.Fit(h.name, nameWidth)
		if wide || !byWeight {
			line += draw.AlignRight(say.Count(h.rows), countWidth)
		}
		if wide {
			line += draw.AlignRight(say.Percent(float64(h.rows)/float64(c.Rows)), 7)
		}
		if h.bytes > 0 && (wide || byWeight) {
			line += draw.AlignRight(say.Bytes(h.bytes), 9)
		}
		ink := draw.Ink.Data
		if h.bytes >= float64(c.Settings.Cap) {
			ink = draw.Ink.Bad
		}
		share := float64(h.rows) / float64(all[0].rows)
		if byWeight {
			share = h.bytes / all[0].bytes
		}
		lines = append(lines, line+"  "+ink.Paint(draw.Bar(share, width-draw.Width(line)-2)))
	}
	return lines
}

// skewLines says how uneven a key is, in plain words.
func skewLines(a *answer.Answer, width int) []string {
	c := a.Key
	text := say.N(c.Distinct, "value")
	if c.Least != nil && c.Greatest != nil && c.Distinct > 1 {
		text += fmt.Sprintf(", from %s to %s", say.Shorten(c.Least.Label), say.Shorten(c.Greatest.Label))
	}
	text += "."
	if c.NullRows > 0 {
		text += fmt.Sprintf(" NULL in %s.", say.N(c.NullRows, "row"))
	}
	for _, percent := range []int64{1, 10} {
		share, values := c.TopShare(percent)
		if c.Distinct*percent >= 100 {
			text += fmt.Sprintf(" The heaviest %d%% (%s) hold %s of the rows.", percent, say.Count(values), say.Percent(share))
		}
	}
	if c.Distinct < 100 {
		text += fmt.Sprintf(" The heaviest value holds %s.", say.Percent(float64(c.Histogram.Top(1))/float64(c.Rows-c.NullRows)))
	}
	if c.Fitness == model.Usable {
		text += " " + report.Guarantee(c)
	}
	lines := draw.Wrap(text, width, "")
	if c == a.Best() {
		lines = append(lines, draw.Wrap("The best key. "+report.Why(a.Study), width, "")...)
	}
	return lines
}
