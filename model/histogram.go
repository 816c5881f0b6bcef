package model

import (
	"cmp"
	"slices"
)

// Bin says that Values distinct values hold Rows rows each.
type Bin struct {
	Rows   int64 `json:"rows"`
	Values int64 `json:"values"`
}

// Histogram counts how many values have each row count, heaviest first. It is
// exact at any cardinality, and has at most sqrt(2 × rows) bins.
type Histogram []Bin

// NewHistogram sorts bins and merges those of equal weight.
func NewHistogram(bins []Bin) Histogram {
	bins = slices.Clone(bins)
	slices.SortFunc(bins, func(a, b Bin) int { return cmp.Compare(b.Rows, a.Rows) })
	var h Histogram
	for _, b := range bins {
		h = h.add(b)
	}
	return h
}

// HistogramOf builds the histogram of a list of row counts.
func HistogramOf(counts []int64) Histogram {
	if len(counts) == 0 {
		return nil
	}
	// Most counts lie near the least, where a table is far quicker than a map or a sort.
	least := slices.Min(counts)
	near := make([]int64, len(counts))
	var far []int64
	for _, rows := range counts {
		above := uint64(rows - least) // unsigned, so that an overflow is far too
		if above < uint64(len(near)) {
			near[above]++
		} else {
			far = append(far, rows)
		}
	}
	slices.Sort(far)
	var h Histogram
	for _, rows := range slices.Backward(far) {
		h = h.add(Bin{Rows: rows, Values: 1})
	}
	for above, values := range slices.Backward(near) {
		if values > 0 {
			h = h.add(Bin{Rows: least + int64(above), Values: values})
		}
	}
	return h
}

// add takes a bin that is no heavier than the last.
func (h Histogram) add(b Bin) Histogram {
	last := len(h) - 1
	if last < 0 || h[last].Rows != b.Rows {
		return append(h, b)
	}
	h[last].Values += b.Values
	return h
}

// Distinct is the number of values.
func (h Histogram) Distinct() int64 {
	var n int64
	for _, b := range h {
		n += b.Values
	}
	return n
}

// Top is the number of rows in the m heaviest values.
func (h Histogram) Top(m int64) int64 {
	var rows int64
	for _, b := range h {
		if m <= b.Values {
			return rows + m*b.Rows
		}
		rows += b.Values * b.Rows
		m -= b.Values
	}
	return rows
}

// At is the rows of the value at a rank, counted from 0 at the heaviest. It is 0 past the last.
func (h Histogram) At(rank int64) int64 { return h.Top(rank+1) - h.Top(rank) }

// fill takes as many of the heaviest values as hold at most limit rows together.
func (h Histogram) fill(limit int64) (f fill) {
	for _, b := range h {
		all := b.Values * b.Rows
		if f.held+all > limit {
			some := (limit - f.held) / b.Rows
			return fill{values: f.values + some, held: f.held + some*b.Rows, next: b.Rows}
		}
		f.values += b.Values
		f.held += all
	}
	return f
}

// Running returns Top in a form that is quick to call many times, as a chart does.
func (h Histogram) Running() func(m int64) int64 {
	values, rows := make([]int64, len(h)+1), make([]int64, len(h)+1)
	for i, b := range h {
		values[i+1], rows[i+1] = values[i]+b.Values, rows[i]+b.Values*b.Rows
	}
	return func(m int64) int64 {
		i, _ := slices.BinarySearch(values[1:], m)
		return rows[i] + h[i:].Top(m-values[i])
	}
}
