package tui

import (
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// explanation is some rows' size, their weeks and their traits.
type explanation struct {
	*answer.Explained
	Cursor int // 0 for the rows themselves, and then each trait; -1 for none
	Scroll *draw.Scroll
}

// Draw gives the traits the room that they need before the weeks get more than a little.
func (e explanation) Draw(width, height int) []string {
	const leastTraits, leastWeeks, mostWeeks = 8, 5, 14
	size := e.sizeBox(width)
	lines := size.Draw(width, min(height, len(size.Lines)+2))
	room := height - len(lines)
	if room >= leastTraits+leastWeeks {
		weeksHeight := draw.Clamp(room-e.traitsHeight(), leastWeeks, mostWeeks)
		if len(e.Weeks) == 0 {
			weeksHeight = 3
		}
		lines = append(lines, e.weeksBox(width, weeksHeight).Draw(width, weeksHeight)...)
	}
	room = height - len(lines)
	return append(lines, e.traitsBox(width, room).Draw(width, room)...)
}

func (e explanation) traitsHeight() int { return 2*len(e.Traits) + 3 }

// pointed puts the cursor before a name, if it is there.
func (e explanation) pointed(place int, name string) string {
	if place == e.Cursor {
		return draw.Ink.Accent.Paint("▸ ") + draw.Chosen(say.Safe(name))
	}
	return "  " + say.Safe(name)
}

func (e explanation) sizeBox(width int) draw.Box {
	inner := width - draw.Padding
	name := e.pointed(0, model.Named(e.Of))
	if e.Bytes > 0 {
		const figure = 10
		limit := float64(e.Plan.Settings.Cap)
		nameWidth := min(draw.Width(name), inner/2) + 2
		pens := draw.Ink.Charts()
		if e.Of.Null { // the tile loses them, however few
			pens.Marked = pens.Over
		}
		gauge := draw.Gauge(e.Bytes, limit, inner-nameWidth-figure, pens)
		name = draw.Fit(name, nameWidth) + gauge + draw.AlignRight(say.BytesBeside(e.Bytes, limit), figure)
	}
	text := say.Sentences(report.HowMany(e.Explained), report.HowBig(e.Explained))
	return draw.Box{Title: "These rows, against the cap", Lines: append([]string{name}, draw.Bullet(" ", text, inner, "")...)}
}

func (e explanation) weeksBox(width, height int) draw.Box {
	const roomToSay = 8
	inner := width - draw.Padding
	weeks := report.WeeksOf(e.Explained)
	when := draw.Wrap(report.When(e.Explained), inner, "")
	if weeks.Peak == nil {
		return draw.Box{Title: weeks.Title, Lines: when}
	}
	caption := weeks.Caption
	if height < roomToSay {
		when = nil
		caption = "by " + e.Clock + ", " + caption
	}
	return draw.Box{Title: weeks.Title, Caption: draw.Faint(say.Safe(caption)), Lines: append(weeks.Plot(inner, height-2-len(when), draw.Ink), when...)}
}

func (e explanation) traitsBox(width, height int) draw.Box {
	inner := width - draw.Padding
	var note []string
	if text := report.TraitsNote(e.Explained); text != "" {
		note = draw.Wrap(text, inner, draw.Ink.Faint)
	}
	box := draw.Box{Title: "What marks them out"}
	from, to := e.Scroll.Follow(max(0, e.Cursor-1), len(e.Traits), (height-2-len(note))/2)
	nameWidth := 0
	for _, t := range e.Traits {
		nameWidth = max(nameWidth, min(inner*2/5, draw.Width(e.pointed(0, traitName(t)))))
	}
	for i := from; i < to; i++ {
		box.Lines = append(box.Lines, e.pair(i, nameWidth, inner)...)
	}
	if more := len(e.Traits) - to; more > 0 {
		box.Caption = draw.Faint("↓ " + say.Count(int64(more)) + " more")
	}
	box.Lines = slices.Concat(box.Lines, note)
	return box
}

func traitName(t model.Trait) string { return t.Column + " is " + say.Shorten(t.Name()) }

// pair is a trait's two bars: its share of these rows, and of the rest.
func (e explanation) pair(place, nameWidth, width int) []string {
	const label = len("  these rows  <0.1%  ")
	trait := e.Traits[place]
	here, elsewhere := e.Shares(trait)
	line := func(name, whose string, share float64, pen draw.Pen) string {
		bar := ""
		if share > 0 {
			bar = draw.Bar(share, width-nameWidth-label)
		}
		return draw.Fit(name, nameWidth) + "  " + draw.Faint(draw.Fit(whose, 10)) + draw.AlignRight(say.Percent(share), 7) + "  " + pen.Paint(bar)
	}
	return []string{
		line(e.pointed(place+1, traitName(trait)), "these rows", here, draw.Ink.Data),
		line("", "the rest", elsewhere, draw.Ink.Faint),
	}
}
