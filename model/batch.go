package model

import (
	"cmp"
	"math"
	"slices"

	"skewscope/model/say"
)

// Batch picks some of a key's values by their rank, and so names none of them. The zero value is no batch.
type Batch struct {
	Values   int64 `json:"values"`              // in each batch of the key
	Number   int64 `json:"number,omitempty"`    // in key order, from 1; or 0 for the heaviest values together
	ByWeight bool  `json:"by_weight,omitempty"` // those are the heaviest by their rows' widths
}

// Name follows "the rows of".
func (b Batch) Name() string {
	if b.Number > 0 {
		return "batch " + say.Count(b.Number)
	}
	return "the biggest batch"
}

// Span is the places in key order, from 0, of a numbered batch's first value and of the one after its last.
func (b Batch) Span(c *Column) (from, to int64) {
	all := int64(len(c.Ordered))
	return min(all, (b.Number-1)*b.Values), min(all, b.Number*b.Values)
}

// Worst picks the batch that a verdict rests on, at so many values to a batch.
func (a *Candidate) Worst(values int64) Match {
	margin := 1.0
	if a.Weights != nil && len(a.Weights.Ordered) == 0 { // finding those values would read the text again
		margin = 1.1
	}
	byWeight := a.TopBytes(values) > margin*a.Scale.Bytes(a.Histogram.Top(values))
	return Match{Column: a.Name, Batch: Batch{Values: values, ByWeight: byWeight}}
}

// Weightiest lists the places in key order, from 0, of so many of the weightiest values. It is nil if that order was not kept.
func (c *Column) Weightiest(values int64) (places []int) {
	if c.Weights == nil {
		return nil
	}
	weights := c.Weights.Ordered
	for place := range weights {
		places = append(places, place)
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Or(cmp.Compare(weights[b], weights[a]), cmp.Compare(a, b)) })
	return places[:min(values, int64(len(places)))]
}

// RowsOf counts the rows of the worst batch. By weight and with no key order, it takes a part of a bin at its mean.
func (c *Column) RowsOf(worst Batch) (rows int64) {
	if !worst.ByWeight {
		return c.Histogram.Top(worst.Values)
	}
	for _, place := range c.Weightiest(worst.Values) {
		rows += c.Ordered[place]
	}
	if rows > 0 {
		return rows
	}
	for _, bin := range c.Weights.Bins {
		taken := min(worst.Values, bin.Values)
		rows += int64(math.Round(float64(bin.Rows) / float64(bin.Values) * float64(taken)))
		worst.Values -= taken
	}
	return rows
}

// Members counts a batch's values, and lists as many as are known by name: in key order, or else the heaviest first.
func (c *Column) Members(b Batch) (values int64, named []Match) {
	add := func(label string) { named = append(named, Match{Column: c.Name, Label: label}) }
	values = min(b.Values, c.Histogram.Distinct())
	switch {
	case b.Number > 0:
		from, to := b.Span(c)
		values = to - from
		for place := from; place < to && c.Labelled(); place++ {
			add(c.Labels[place])
		}
	case b.ByWeight && c.Weights != nil:
		for _, v := range c.Weights.Heaviest {
			add(v.Label)
		}
	case !b.ByWeight:
		firstLeftOut := c.Histogram.At(values)
		for _, v := range c.Heaviest {
			if !b.Shuffled() || v.Rows > firstLeftOut {
				add(v.Label)
			}
		}
	}
	return values, named[:min(values, int64(len(named)))]
}

// Shuffled reports whether ties among the heaviest values go by a hash. In key order, a big batch of
// equal ids would be the oldest rows, and seem to have their traits.
func (b Batch) Shuffled() bool { return b.Values > MaxHeaviest }

// WeightOf is the weight of some rows by a key, or 0 if its weights don't tell.
func (c *Column) WeightOf(m Match) (weight int64) {
	w := c.Weights
	switch {
	case w == nil:
	case m.Null:
		return w.Total - w.Bins.Top(c.Histogram.Distinct())
	case m.Batch.Number > 0 && len(w.Ordered) > 0:
		from, to := m.Batch.Span(c)
		for _, each := range w.Ordered[from:to] {
			weight += each
		}
	case !m.IsBatch():
		if i := slices.IndexFunc(w.Heaviest, func(v WeighedValue) bool { return v.Label == m.Label }); i >= 0 {
			return w.Heaviest[i].Weight
		}
	}
	return weight
}
