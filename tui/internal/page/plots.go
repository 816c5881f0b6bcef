package page

import (
	"fmt"
	"time"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/plot"
	"skewscope/tui/internal/wording"
)

// samples is how many stretches a curve is drawn in.
const samples = 120

func chartsOf(a *answer.Answer, t *answer.Tile) []chart {
	charts := []chart{distribution(t.Key), cumulative(t)}
	if t.Key.Sized {
		charts = append(charts, againstLoads(t))
	}
	return append(charts, forecastOf(a, t)...)
}

func capOf(key *model.Candidate) float64 { return float64(key.Settings.Cap) }

// amountAxis is in bytes, or in rows for a table with no size.
func amountAxis(key *model.Candidate, most float64) axis {
	if key.Sized {
		return byteAxis(most)
	}
	return countAxis(most)
}

// capLine is nil if the cap is off the chart.
func (p plane) capLine(key *model.Candidate) *label {
	if !key.Sized || capOf(key) > p.y.to {
		return nil
	}
	return new(p.level(capOf(key), "cap "+say.Bytes(capOf(key))))
}

// byRows ends a caption, where the figures are only a bound.
func byRows(key *model.Candidate) string {
	if !key.Sized || !key.Unweighed {
		return ""
	}
	return "By rows alone: this key is not weighed."
}

// amountAt is what the value at a rank holds. Like the verdict, it takes the greater of rows and weight.
func amountAt(key *model.Candidate, rank int64) float64 {
	rows := key.Histogram.Top(rank+1) - key.Histogram.Top(rank)
	switch {
	case !key.Sized:
		return float64(rows)
	case key.Weights == nil:
		return key.Scale.Bytes(rows)
	}
	return max(key.Scale.Bytes(rows), key.WeightScale.Bytes(key.Weights.Bins.At(rank)))
}

func distribution(key *model.Candidate) chart {
	heaviest := amountAt(key, 0)
	most := heaviest
	title := "Rows per value"
	size := say.N(key.Histogram.Top(1), "row")
	if key.Sized {
		title = "Size per value"
		size = say.Bytes(heaviest)
	}
	if key.Sized && 2*heaviest > capOf(key) {
		most = 1.1 * max(heaviest, capOf(key))
	}
	p := plane{countAxis(float64(key.Distinct)), amountAxis(key, most)}

	// Each step is as high as its heaviest value, so that no spike is lost.
	var steps []point
	ranks := spread(0, key.Distinct, samples)
	for i, rank := range ranks[:len(ranks)-1] {
		amount := amountAt(key, rank)
		steps = append(steps, point{float64(rank), amount}, point{float64(ranks[i+1]), amount})
	}
	c := p.chart(title, "values, heaviest first")
	c.Caption = wording.Sentences(
		fmt.Sprintf("The heaviest of %s holds %s. The band is the worst batch.", say.N(key.Distinct, "value"), size), byRows(key))
	c.Area = p.area(steps)
	c.Cap = p.capLine(key)
	c.MarkShape = band
	c.markAt = func(t *answer.Tile) string { return p.band(float64(t.Split.ValuesPerBatch)) }
	return c
}

// cumulative shows only the start of the curve, since on the whole of it the cap is too low to see.
func cumulative(t *answer.Tile) chart {
	key := t.Key
	title := "Cumulative rows"
	span := key.Distinct
	total := func(values int64) float64 { return float64(key.Histogram.Top(values)) }
	most := total(span)
	if key.Sized {
		title = "Cumulative size"
		span = crossingSpan(key, t.Split)
		total = key.RunningBytes()
		most = max(total(span), 1.1*capOf(key))
	}
	p := plane{countAxis(float64(span)), amountAxis(key, most)}
	var curve []point
	for _, values := range spread(0, span, samples, key.MaxValues, key.MaxValues+1) {
		curve = append(curve, point{float64(values), total(values)})
	}
	c := p.chart(title, "values, heaviest first")
	c.Caption = wording.Sentences(
		fmt.Sprintf("The heaviest %s of %s, added up. The dot is the worst batch.", say.Count(span), say.N(key.Distinct, "value")), byRows(key))
	c.Line = p.line(curve)
	c.Cap = p.capLine(key)
	c.CapOnLeft = true
	crosses := key.Sized && key.MaxValues > 0 && key.MaxValues < key.Distinct
	if crosses {
		c.Guide = p.guide(float64(key.MaxValues), "limit "+say.N(key.MaxValues, "value"))
	}
	c.MarkShape = dot
	c.markAt = func(t *answer.Tile) string {
		batch := t.Split.ValuesPerBatch
		return p.dot(point{float64(batch), total(batch)})
	}
	return c
}

// crossingSpan puts the cap's crossing in the middle, or a little to the left if that takes in the worst batch.
func crossingSpan(key *model.Candidate, split model.Split) int64 {
	span := max(4, 2*key.MaxValues)
	if split.ValuesPerBatch <= 2*span {
		span = max(span, split.ValuesPerBatch)
	}
	return min(span, key.Distinct)
}

func againstLoads(t *answer.Tile) chart {
	key := t.Key
	last := plot.LastLoads(key, t.Loads)
	p := plane{countAxis(float64(last)), byteAxis(max(2*capOf(key), 2*key.TopBytes(1), 1.1*t.Split.WorstBytes))}
	edge := key.Edge()
	var curve []point
	for _, loads := range spread(1, last, samples, edge-1, edge, edge+1, t.Loads) {
		curve = append(curve, point{float64(loads), key.At(loads).WorstBytes})
	}
	c := p.chart("Biggest batch against loads", "loads")
	c.Caption = wording.Sentences("A batch must stay under the cap. The dot is this setting.", byRows(key))
	c.Line = p.line(curve)
	c.Cap = p.capLine(key)
	if key.Fitness == model.Usable {
		c.Guide = p.guide(float64(edge), wording.EdgeName(key.Settings.Reading)+" "+say.Count(edge))
	}
	c.MarkShape = dot
	c.markAt = func(t *answer.Tile) string { return p.dot(point{float64(t.Loads), t.Split.WorstBytes}) }
	return c
}

// forecastOf runs until a little after the current or the recommended loads break. It is empty without a date.
func forecastOf(a *answer.Answer, t *answer.Tile) []chart {
	if t.Outlook == nil || t.Outlook.Path == nil {
		return nil
	}
	const shortest, stretches = 60, 40
	key := t.Key
	path := t.Outlook.Path
	lasts := max(t.Outlook.Days, a.TileFor(key, key.Recommended).Outlook.Days)
	ahead := min(path.Ahead, max(shortest, lasts*3/2))
	behind := min(path.History-1, ahead)
	p := plane{dayAxis(path.Table, -behind, ahead), byteAxis(1.25 * max(capOf(key), t.Split.WorstBytes))}

	c := p.chart("Biggest batch over time", "")
	c.Caption = wording.Sentences(
		fmt.Sprintf("At this setting, by %s. After %s it is an estimate.", t.Outlook.Clock, path.Newest.Format(time.DateOnly)), byRows(key))
	c.Cap = p.capLine(key)
	c.CapOnLeft = true
	c.Future = percent(p.x.share(0))
	c.MarkShape = trace
	c.markAt = func(t *answer.Tile) string {
		worst := path.Worst(t.Loads)
		lastDay := int64(t.Outlook.Days)
		var curve []point
		for _, day := range spread(int64(-behind), int64(ahead), stretches, 0, lastDay, lastDay+1) {
			curve = append(curve, point{float64(day), worst(int(day))})
		}
		return p.line(curve)
	}
	return []chart{c}
}
