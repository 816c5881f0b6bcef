package forecast

import (
	"cmp"
	"slices"
	"sort"

	"skewscope/model"
)

// risers follows a key's rising values one by one, and the others together.
type risers struct {
	table *Table
	key   *model.Candidate
	all   []Riser // the most pressing first

	othersByRows, othersByWeight func(values int64) int64 // the heaviest of the rest, added up
	othersShare                  float64                  // of the table's rows
	othersRecentShare            float64
}

// risersOf is nil if no value is still rising.
func (t *Table) risersOf(key *model.Candidate, trend *model.Trend) *risers {
	rs := &risers{table: t, key: key, othersShare: 1, othersRecentShare: 1}
	var rows, weights []int64
	for i := range trend.Risers {
		if r, followed := t.riserOf(&trend.Risers[i], trend); followed {
			rs.all = append(rs.all, r)
			rs.othersShare -= r.Share
			rs.othersRecentShare -= r.RecentShare
			rows = append(rows, r.Rows)
			weights = append(weights, r.Weight)
		}
	}
	if len(rs.all) == 0 {
		return nil
	}
	slices.SortStableFunc(rs.all, func(a, b Riser) int { return cmp.Compare(rs.bytesOf(&b, speedsUpFor), rs.bytesOf(&a, speedsUpFor)) })
	rs.othersByRows = without(key.Histogram, rows).Running()
	if key.Weights != nil && slices.Max(weights) > 0 {
		rs.othersByWeight = without(meanWeights(key.Weights.Bins), weights).Running()
	}
	return rs
}

// haveHeirs reports whether the values to come are followed too. rs may be nil.
func (rs *risers) haveHeirs() bool {
	return rs != nil && slices.ContainsFunc(rs.all, func(r Riser) bool { return r.life > 0 })
}

// bringAll reports whether all new rows go to values that take turns, as months do. Then growth is known not to spread.
func (rs *risers) bringAll() bool {
	var share float64
	for _, r := range rs.all {
		if r.life > 0 {
			share += r.RecentShare
		}
	}
	return share >= 1-notable && !rs.table.outpaced
}

// without takes out of a histogram the value that is nearest to each amount.
func without(h model.Histogram, amounts []int64) model.Histogram {
	h = slices.Clone(h)
	for _, amount := range amounts {
		if len(h) == 0 {
			break
		}
		i := sort.Search(len(h)-1, func(i int) bool { return h[i].Rows-amount <= amount-h[i+1].Rows })
		h[i].Values--
		if h[i].Values == 0 {
			h = slices.Delete(h, i, i+1)
		}
	}
	return h
}

func meanWeights(bins model.WeightBins) (h model.Histogram) {
	for _, bin := range bins {
		h = append(h, model.Bin{Rows: model.CeilDiv(bin.Sum, bin.Values), Values: bin.Values})
	}
	return h
}

// bytesOf is one riser's size on some day.
func (rs *risers) bytesOf(r *Riser, day int) float64 {
	rows := rs.table.rowsOn(r, day)
	return max(rs.key.Scale.Each()*rows, rs.key.WeightScale.Each()*r.weightOf(rows, false))
}

// worst is the biggest batch at some loads on a day: the heaviest of the risers, their heirs and the others.
func (rs *risers) worst(loads int64, day int) float64 {
	t := rs.table
	var rows, weights []float64
	add := func(r *Riser, amount float64, isHeir bool) {
		rows = append(rows, amount)
		weights = append(weights, r.weightOf(amount, isHeir))
	}
	for i := range rs.all {
		r := &rs.all[i]
		add(r, t.rowsOn(r, day), false)
		soon := day + day/10 + 3 // an heir may come early, as a short month's does
		for born := r.left; r.life > 0 && day > 0 && born < soon; born += r.life {
			add(r, t.gain(r, born, min(day, born+r.life)), true)
		}
	}
	heirs := int64(len(rows) - len(rs.all))
	if t.Window > 0 { // as many values leave as come
		heirs = 0
	}
	values := rs.key.Settings.Reading.ValuesPerBatch(rs.key.Distinct+heirs, loads)
	growth := rs.othersGrowth(day)
	bytes := rs.key.Scale.Each() * heaviest(values, rows, rs.othersByRows, growth)
	if rs.othersByWeight == nil {
		return bytes
	}
	return max(bytes, rs.key.WeightScale.Each()*heaviest(values, weights, rs.othersByWeight, growth))
}

// othersGrowth is the values that are not rising on some day, against today.
func (rs *risers) othersGrowth(day int) float64 {
	t := rs.table
	if rs.othersShare <= 0 {
		return 1
	}
	if day > 0 {
		return 1 + (t.Growth(day)-1)*max(0, rs.othersRecentShare)/rs.othersShare
	}
	share := t.rows.sizes[t.index(day)]
	for i := range rs.all {
		share -= t.rowsOn(&rs.all[i], day) / t.rows.total
	}
	return max(0, share/rs.othersShare)
}

// heaviest adds up so many of the heaviest values, of some that are listed and others that have all grown alike.
func heaviest(values int64, listed []float64, others func(values int64) int64, growth float64) float64 {
	slices.Sort(listed)
	most := growth * float64(others(values))
	var taken float64
	for n := int64(1); n <= min(values, int64(len(listed))); n++ {
		taken += listed[int64(len(listed))-n]
		most = max(most, taken+growth*float64(others(values-n)))
	}
	return most
}
