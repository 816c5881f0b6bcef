package pane

import (
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/model/target"
	"skewscope/tui/chart"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/draw"
	"skewscope/tui/internal/wording"
)

// TileSentence is the verdict on a key, in the screen's voice.
func TileSentence(a *answer.Answer, t *answer.Tile) string {
	voice := wording.Keys
	if !a.Evidence.Live || a.Evidence.Free { // there is no key to press: it can't be weighed, or soon will be
		voice.Weigh = ""
	}
	return draw.Capital(voice.Sentence(t))
}

func tileControl(a *answer.Answer, t *answer.Tile, typing bool, width int) control {
	k := t.Key
	split := k.At(t.Dial())
	name := draw.Chosen(draw.Truncate(say.Safe(k.Name), max(8, width/3)))
	c := control{
		title: draw.Strong("Key") + " " + name + "   " + dial(a.About.Setting, say.Count(split.Loads), typing),
		text:  draw.Wrap(TileSentence(a, t), width, draw.Ink.Strong),
	}
	if k.Distinct == 0 {
		return c
	}
	if dealt := "  " + wording.Batches(split); draw.Width(c.title+dealt) < width {
		c.title += draw.Faint(dealt)
	}
	if !k.Sized {
		return c
	}
	c.barLimit = float64(k.Settings.Cap)
	c.gauge = &target.Gauge{Label: "Biggest batch", Value: split.WorstBytes, Limit: c.barLimit, Text: say.Bytes(split.WorstBytes) + worstOrLeast(k)}
	c.verdict = tileVerdict(t)
	c.barHead = draw.Faint(wording.Weighing(answer.WeighingOf(t.Plan.Profile, k)))
	c.addBatches(k, split)

	add := func(line string, ink chart.Ink) {
		if line != "" {
			c.text = append(c.text, draw.Wrap(line, width, ink)...)
		}
	}
	holdsInk := draw.Ink.Strong
	if t.Outlook.Until().IsZero() {
		holdsInk = draw.Ink.Faint
	}
	add(wording.Holds(t), holdsInk)
	add(wording.Goal(t), draw.Ink.Accent)
	add(driftLine(a), draw.Ink.Accent)
	add(wording.Wide(k, t.Wide), "")
	if doubt := wording.Doubt(t); doubt != "" {
		c.aside = draw.Faint(doubt)
	}
	return c
}

func worstOrLeast(k *model.Candidate) string {
	if k.Unweighed {
		return " by rows"
	}
	return " at worst"
}

func tileVerdict(t *answer.Tile) string {
	switch {
	case t.Fits && t.Short:
		return draw.Ink.Warn.Paint("! SHORT")
	case t.Fits:
		return draw.Ink.Good.Paint("✓ FITS")
	case t.Standing == answer.Unweighed:
		return draw.Ink.Warn.Paint("? MAYBE")
	case t.Key.Fitness == model.Unstable:
		return draw.Ink.Bad.Paint("✗ MOVES")
	case t.Key.Fitness == model.HasNulls:
		return draw.Ink.Bad.Paint("✗ NULL")
	}
	return draw.Ink.Bad.Paint("✗ OVER")
}

// addBatches draws each batch in key order, or else in the worst order.
func (c *control) addBatches(k *model.Candidate, split model.Split) {
	if batches := k.KeyOrderBytes(split); batches != nil {
		c.barLabel = "In key order"
		c.barNote = "up to " + say.Bytes(slices.Max(batches))
		c.bars = func(width int) []float64 { return chart.Peaks(batches, width) }
		return
	}
	top := k.RunningBytes()
	size := func(batch, _ int64) float64 {
		return top((batch+1)*split.ValuesPerBatch) - top(batch*split.ValuesPerBatch)
	}
	c.barLabel = "At worst"
	c.barNote = draw.Faint("key order not collected")
	c.bars = func(width int) []float64 { return chart.Cells(split.Batches, width, size) }
}

// driftLine leads with the earlier capture's best key, if the answer is another.
func driftLine(a *answer.Answer) string {
	if a.Change == nil {
		return ""
	}
	title := wording.DriftTitle(a.Drift) + ":"
	if a.Change.Former != nil {
		return wording.Sentences(title, wording.FormerFate(a.Change.Former))
	}
	f := a.Change.Answered
	switch {
	case f == nil:
		return ""
	case f.NewNulls() > 0:
		return wording.Sentences(title, wording.Fate(f), say.Count(f.NewNulls())+" new NULL.")
	case f.Comparable() && f.Then.MinLoads > 0:
		return wording.Sentences(title, wording.Fate(f), "The minimum was "+say.Count(f.Then.MinLoads)+".")
	}
	return wording.Sentences(title, wording.Fate(f))
}
