package tui

import (
	"fmt"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// skewCaption sums up how uneven a key is.
func skewCaption(c *answer.Key) string {
	share, _ := c.TopShare(10)
	return draw.Faint("the top 10% hold " + say.Percent(share) + " of rows")
}

// heavy is one line of a list of values.
type heavy struct {
	match model.Match
	named bool // it is known by more than its rank
	name  string
	rows  int64
	bytes float64 // 0 without a size
}

func nullsOf(c *answer.Key) heavy {
	h := heavy{match: model.Match{Column: c.Name, Null: true}, named: true, name: "NULL", rows: c.NullRows}
	switch {
	case !c.Sized:
	case c.Weights == nil:
		h.bytes = c.Scale.Bytes(h.rows)
	default:
		h.bytes = c.WeightScale.Bytes(c.Weights.Total - c.Weights.Bins.Top(c.Distinct))
	}
	return h
}

// byWeight reports whether a key is weighed, and its heaviest values by weight have names.
func byWeight(c *answer.Key) bool { return c.Sized && c.Weights != nil && len(c.Weights.Heaviest) > 0 }

func heaviestOf(c *answer.Key) (all []heavy) {
	named := func(v model.Value) heavy {
		match := model.Match{Column: c.Name, Label: v.Label}
		return heavy{match: match, named: true, name: say.Safe(match.Name()), rows: v.Rows}
	}
	if byWeight(c) {
		for _, v := range c.Weights.Heaviest[:min(model.MaxHeaviest, len(c.Weights.Heaviest))] {
			h := named(v.Value)
			h.bytes = c.WeightScale.Bytes(v.Weight)
			all = append(all, h)
		}
		return all
	}
	for rank := range min(c.Distinct, model.MaxHeaviest) {
		h := heavy{name: c.HeavyName(int(rank)), rows: c.Histogram.At(rank)}
		if rank < int64(len(c.Heaviest)) {
			h = named(c.Heaviest[rank])
		}
		if c.Sized && c.Weights == nil {
			h.bytes = c.Scale.Bytes(h.rows)
		}
		all = append(all, h)
	}
	return all
}

// valueList is some of a key's values, with a bar each.
type valueList struct {
	Key     *answer.Key
	Values  []heavy
	History *model.History // may be nil
	Cursor  int
}

const noCursor = -1

// Lines has one for each value.
func (l valueList) Lines(width int) (lines []string) {
	amountOf := func(h heavy) float64 {
		if byWeight(l.Key) {
			return h.bytes
		}
		return float64(h.rows)
	}
	var nameWidth, countWidth int
	var most float64
	for _, h := range l.Values {
		nameWidth = max(nameWidth, min(width/3, draw.Width(h.name)))
		countWidth = max(countWidth, len(say.Count(h.rows))+2)
		most = max(most, amountOf(h))
	}
	for i, h := range l.Values {
		line := l.name(i, nameWidth) + l.figures(h, countWidth, width)
		ink := draw.Ink.Data
		if h.match.Null || h.bytes >= float64(l.Key.Settings.Cap) {
			ink = draw.Ink.Bad
		}
		lines = append(lines, line+"  "+ink.Paint(draw.Bar(amountOf(h)/most, width-draw.Width(line)-2)))
	}
	return lines
}

func (l valueList) name(place, width int) string {
	name := draw.Fit(l.Values[place].name, width)
	if place == l.Cursor {
		return draw.Ink.Accent.Paint("▸ ") + draw.Chosen(name)
	}
	return "  " + name
}

func (l valueList) figures(h heavy, countWidth, width int) (line string) {
	wide := width >= 64
	if wide || !byWeight(l.Key) {
		line += draw.AlignRight(say.Count(h.rows), countWidth)
	}
	if wide {
		line += draw.AlignRight(say.Percent(float64(h.rows)/float64(l.Key.Rows)), 7)
	}
	if h.bytes > 0 && (wide || byWeight(l.Key)) {
		line += draw.AlignRight(say.BytesBeside(h.bytes, l.Key.Settings.Cap), 9)
	}
	if wide && l.History != nil {
		line += "  " + draw.Faint(draw.Fit(l.trend(h), model.Periods))
	}
	return line
}

func (l valueList) trend(h heavy) string {
	rows := l.History.Of(h.match)
	if rows == nil || !h.named {
		return ""
	}
	return draw.Spark(rows)
}

// skewLines says how uneven a key is, in plain words.
func skewLines(a *answer.Answer, width int) []string {
	c := a.Key
	if c.Distinct == 0 {
		return []string{"It is NULL in every row."}
	}
	text := say.N(c.Distinct, "value")
	if c.Least != nil && c.Greatest != nil && c.Distinct > 1 {
		text += fmt.Sprintf(", from %s to %s", say.Shorten(c.Least.Name()), say.Shorten(c.Greatest.Name()))
	}
	text += "."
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
		text = say.Sentences(text, report.Guarantee(c))
	}
	lines := draw.Wrap(text, width, "")
	if c == a.Recommended() {
		lines = append(lines, draw.Wrap("The best key. "+report.Why(a.Study), width, "")...)
	}
	return lines
}
