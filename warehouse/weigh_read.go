package warehouse

import (
	"cmp"
	"slices"

	"skewscope/model"
)

// weighed is what a pass found of one key.
type weighed struct {
	rows    int64 // NULL keys included
	weights *model.Weights
	ended   []model.Ended
	risers  []model.Riser // more than will be kept

	bins   []model.WeightBin
	values []rankedValue // if they are listed
}

// rankedValue is a value with its places in key order, and by weight.
type rankedValue struct {
	model.WeighedValue
	keyOrder, standing int64
}

// readWeighed gives what the result of weighStatement has for each of its keys.
func readWeighed(r *reading, keys []weighedKey) []weighed {
	all := make([]weighed, len(keys))
	for i := range all {
		all[i].weights = &model.Weights{}
	}
	for _, l := range r.lines {
		place := l.index("place", len(keys))
		switch {
		case !l.flag("is_trend"):
			all[place].readWeights(l, keys[place].isListed())
		case !l.flag("is_null"):
			all[place].readTrend(l)
		}
	}
	for i, k := range keys {
		all[i].weights.Bins = model.NewWeightBins(all[i].bins)
		if k.isListed() {
			all[i].list(k.column)
		}
	}
	return all
}

func readWeightBin(l line) model.WeightBin {
	return model.WeightBin{Values: l.count("members"), Rows: l.count("line_rows"), Sum: l.count("line_weight"), Greatest: l.count("most_weight")}
}

func (w *weighed) readWeights(l line, isListed bool) {
	bin := readWeightBin(l)
	w.rows += bin.Rows
	w.weights.Total += bin.Sum
	if l.flag("is_null") {
		return
	}
	w.bins = append(w.bins, bin)
	if isListed {
		value := model.WeighedValue{Value: l.value("label", "line_rows"), Weight: bin.Sum}
		w.values = append(w.values, rankedValue{value, l.count("key_order"), l.count("standing")})
	}
}

// list fills in the weights in key order, and the heaviest.
func (w *weighed) list(counted *model.Column) {
	slices.SortFunc(w.values, func(a, b rankedValue) int { return cmp.Compare(a.keyOrder, b.keyOrder) })
	linesUp := slices.EqualFunc(w.values, counted.Ordered, func(v rankedValue, rows int64) bool { return v.Rows == rows })
	for _, v := range w.values {
		if linesUp { // it doesn't if the table has changed
			w.weights.Ordered = append(w.weights.Ordered, v.Weight)
		}
	}
	slices.SortFunc(w.values, func(a, b rankedValue) int { return cmp.Compare(a.standing, b.standing) })
	for _, v := range w.values[:min(len(w.values), model.MaxHeaviest)] {
		w.weights.Heaviest = append(w.weights.Heaviest, v.WeighedValue)
	}
}

func (w *weighed) readTrend(l line) {
	if l.has("ended_after") {
		e := model.Ended{Rows: l.count("line_rows")}
		e.Longest = int(l.count("ended_after"))
		e.MostRows = l.count("most_rows")
		e.MostWeight = l.count("most_weight")
		l.counts("rows_by_age", e.RowsByAge[:])
		w.ended = append(w.ended, e)
	}
	if l.has("riser") {
		w.risers = append(w.risers, readRiser(l))
	}
}

func readRiser(l line) model.Riser {
	var days [4]int64
	l.counts("ages", days[:])
	age, idle, bulkAge, bulkIdle := int(days[0]), int(days[1]), int(days[2]), int(days[3])
	r := model.Riser{Age: age, Idle: idle, Bulk: model.Stretch{Age: bulkAge, Idle: bulkIdle}}
	r.Value = l.value("riser", "line_rows")
	r.Weight = l.count("most_weight")
	l.counts("rows_by_week", r.Weeks[:])
	l.counts("weight_by_window", r.Weights[:])
	return r
}

// forgetWeights leaves a trend as it is where rows are even.
func (w *weighed) forgetWeights() {
	w.weights = nil
	for i := range w.ended {
		w.ended[i].MostWeight = 0
	}
	for i := range w.risers {
		w.risers[i].Weight = 0
		clear(w.risers[i].Weights[:])
	}
}
