package model

import (
	"cmp"
	"slices"
)

// paddingShare is how much of the narrowest row's text is taken to be padding.
// Timestamps are 70% padding, booleans 85%, and only NULL text is more.
const paddingShare = 0.9

// Unpadded is the profile with its rough widths at their worst, or nil if they are not rough. Text pads every row about
// alike, with digits and separators, which hides how much wider the wide ones are. So nearly all of the narrowest
// row comes off every row. No narrow value gains by that, since a key is judged by its rows as well.
func (p *Profile) Unpadded() *Profile {
	if !p.Widths.Uneven() || !p.Widths.Rough || p.Widths.Rows == 0 {
		return nil
	}
	p = p.Clone()
	before := *p.Widths
	narrowest := before.Mean()
	for i := range p.Columns {
		if c := &p.Columns[i]; c.Weights != nil {
			narrowest = min(narrowest, c.narrowest())
		}
	}
	padding := int64(narrowest * paddingShare)
	after := before
	after.Total -= padding * before.Rows
	after.Max = min(max(0, before.Max-padding), after.Total)
	p.Widths = &after
	for i := range p.Columns {
		if c := &p.Columns[i]; c.Weights != nil {
			c.Weights = c.unpadded(padding, before.Max)
		}
	}
	p.unpadShare(narrowest, before.Mean())
	return p
}

// narrowest is the least mean width among the groups of rows that a column's weights tell apart.
func (c *Column) narrowest() float64 {
	least := float64(c.Weights.Total) / float64(max(1, c.Rows))
	note := func(weight, rows int64) {
		if rows > 0 {
			least = min(least, float64(weight)/float64(rows))
		}
	}
	nullWeight := c.Weights.Total
	for _, b := range c.Weights.Bins {
		note(b.Sum, b.Rows)
		nullWeight -= b.Sum
	}
	note(nullWeight, c.NullRows)
	for i, weight := range c.Weights.Ordered {
		note(weight, c.Ordered[i])
	}
	for _, v := range c.Weights.Heaviest {
		note(v.Weight, v.Rows)
	}
	return least
}

func (c *Column) unpadded(padding, widest int64) *Weights {
	w := &Weights{Total: c.Weights.Total - padding*c.Rows}
	for _, v := range c.Weights.Heaviest {
		v.Weight -= padding * v.Rows
		w.Heaviest = append(w.Heaviest, v)
	}
	slices.SortStableFunc(w.Heaviest, func(a, b WeighedValue) int { return cmp.Compare(b.Weight, a.Weight) })
	for i, weight := range c.Weights.Ordered {
		w.Ordered = append(w.Ordered, weight-padding*c.Ordered[i])
	}
	if len(w.Ordered) > 0 {
		w.Bins = WeightBinsOf(c.Ordered, w.Ordered)
		return w
	}
	var bins []WeightBin
	for _, b := range c.Weights.Bins {
		fewestRows := b.Greatest / max(1, widest) // that its greatest member can have
		b.Sum -= padding * b.Rows
		b.Greatest = min(b.Sum, max(b.Greatest-padding*fewestRows, CeilDiv(b.Sum, b.Values)))
		bins = append(bins, b)
	}
	w.Bins = NewWeightBins(bins)
	return w
}

// unpadShare does the same for a query whose rows are wider than its source's.
func (p *Profile) unpadShare(narrowest, mean float64) {
	if p.Share == nil || p.Share.ByWidth <= p.Share.ByRows {
		return
	}
	share := *p.Share
	sourceMean := mean * share.ByRows / share.ByWidth
	padding := min(narrowest, sourceMean) * paddingShare
	whole := max(1, share.ByWidth)
	share.ByWidth = min(whole, share.ByRows*(mean-padding)/(sourceMean-padding))
	if p.Size.Origin == SizeFromQuery {
		p.Size = p.Size.times(share.ByWidth / p.Share.ByWidth)
	}
	p.Share = &share
}
