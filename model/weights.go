package model

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
)

// BinsPerDoubling makes each bin of weights 1.1% wide, which is the most that binning can overstate.
const BinsPerDoubling = 64

// Weights is a key's values by the decoded bytes of their rows.
type Weights struct {
	Total    int64          `json:"total"` // of every row, NULL keys included
	Bins     WeightBins     `json:"bins,omitempty"`
	Heaviest []WeighedValue `json:"heaviest,omitempty"` // up to MaxHeaviest, where key order is kept
	Ordered  []int64        `json:"ordered,omitempty"`  // beside the column's own
	WithKey  bool           `json:"with_key,omitempty"` // each row's width includes that of the key, which is computed
}

// WeighedValue is one key value, its rows and their widths together.
type WeighedValue struct {
	Value
	Weight int64 `json:"weight"`
}

// WeightBin is some values of nearly one weight.
type WeightBin struct {
	Values   int64 `json:"values"`
	Rows     int64 `json:"rows"`
	Sum      int64 `json:"sum"`
	Greatest int64 `json:"greatest"`
}

// WeightBins groups values by weight, heaviest first. Weights don't repeat as
// row counts do, so this stands in for a [Histogram]. It never understates.
type WeightBins []WeightBin

// NewWeightBins sorts bins, and merges those whose greatest members fall in one.
func NewWeightBins(parts []WeightBin) WeightBins {
	byIndex := make(map[int]WeightBin)
	for _, part := range parts {
		// The half keeps every weight clear of a bin's edge, so that engines agree.
		index := int(math.Floor(math.Log2(float64(part.Greatest)+0.5) * BinsPerDoubling))
		byIndex[index] = byIndex[index].plus(part)
	}
	return slices.SortedFunc(maps.Values(byIndex), func(a, b WeightBin) int { return cmp.Compare(b.Greatest, a.Greatest) })
}

// WeightBinsOf bins values that are given one by one.
func WeightBinsOf(rows, weights []int64) WeightBins {
	parts := make([]WeightBin, len(weights))
	for i, weight := range weights {
		parts[i] = WeightBin{Values: 1, Rows: rows[i], Sum: weight, Greatest: weight}
	}
	return NewWeightBins(parts)
}

func (b WeightBin) plus(o WeightBin) WeightBin {
	return WeightBin{Values: b.Values + o.Values, Rows: b.Rows + o.Rows, Sum: b.Sum + o.Sum, Greatest: max(b.Greatest, o.Greatest)}
}

// Top is the weight of the m heaviest values. A part of a bin is taken at its greatest member, up to the bin's sum.
func (bins WeightBins) Top(m int64) int64 {
	var weight int64
	for _, b := range bins {
		if m < b.Values {
			return weight + b.part(m)
		}
		weight += b.Sum
		m -= b.Values
	}
	return weight
}

// At is the most that the value at a rank can weigh, counted from 0 at the heaviest.
func (bins WeightBins) At(rank int64) int64 {
	for _, b := range bins {
		if rank < b.Values {
			return b.Greatest
		}
		rank -= b.Values
	}
	return 0
}

func (b WeightBin) part(values int64) int64 {
	if b.Greatest == 0 || values > b.Sum/b.Greatest {
		return b.Sum
	}
	return values * b.Greatest
}

// fill takes as many of the heaviest values as weigh at most limit together.
func (bins WeightBins) fill(limit int64) (f fill) {
	for _, b := range bins {
		if f.held+b.Sum > limit {
			some := (limit - f.held) / b.Greatest
			return fill{values: f.values + some, held: f.held + b.part(some), next: b.part(some+1) - b.part(some)}
		}
		f.values += b.Values
		f.held += b.Sum
	}
	return f
}

// sum checks the bins and adds them up.
func (bins WeightBins) sum() (total WeightBin, err error) {
	for i, b := range bins {
		inRange := b.Values > 0 && b.Values <= b.Rows && b.Rows <= MaxRows-total.Rows && b.Greatest >= 0 && b.Sum <= MaxRows-total.Sum
		holdsGreatest := b.Greatest <= b.Sum && CeilDiv(b.Sum, b.Values) <= b.Greatest
		inOrder := i == 0 || b.Greatest < bins[i-1].Greatest
		if !inRange || !holdsGreatest || !inOrder {
			return total, errors.New("its weights are out of order or out of range")
		}
		total = total.plus(b)
	}
	return total, nil
}

// validate checks that the weights are whole in themselves.
func (w *Weights) validate(c *Column) error {
	total, err := w.Bins.sum()
	if err != nil {
		return err
	}
	if w.Total <= 0 || w.Total > MaxRows || total.Sum > w.Total {
		return errors.New("its weights don't add up")
	}
	if slices.ContainsFunc(w.Heaviest, func(v WeighedValue) bool { return v.Rows <= 0 || v.Weight < 0 }) {
		return errors.New("its heaviest weights are out of range")
	}
	if len(w.Ordered) == 0 {
		return nil
	}
	var sum int64
	for _, weight := range w.Ordered {
		sum += weight
	}
	if len(w.Ordered) != len(c.Ordered) || sum != total.Sum || slices.Min(w.Ordered) < 0 {
		return errors.New("its weights in key order disagree with the rest")
	}
	return nil
}

// Covers reports whether the weights are of the very rows and values that a column counted.
func (w *Weights) Covers(c *Column) bool {
	total, _ := w.Bins.sum() // a malformed list is reported by validate
	return total.Values == c.Histogram.Distinct() && total.Rows == c.Rows-c.NullRows
}
