package forecast

import (
	"cmp"
	"math"
	"slices"
)

// arrival is one day as a key value: its share of today's table, and when it comes.
type arrival struct {
	day   int
	share float64
}

// dayValues is a table's days as the values of a key, past and future, heaviest first.
type dayValues struct {
	byRows, byWeight []arrival
	arrived          []int // the day of each, in order
	most             int64 // that the table holds at once
}

func (t *Table) dayValues() *dayValues {
	days := t.clock.days
	v := &dayValues{byRows: t.arrivals(days.Ordered, days.Rows, t.rows)}
	if len(t.widths.daily) > 0 {
		v.byWeight = t.arrivals(days.Weights.Ordered, days.Weights.Total, t.widths)
	}
	for _, a := range v.byRows {
		v.arrived = append(v.arrived, a.day)
	}
	slices.Sort(v.arrived)
	v.most = int64(len(v.arrived))
	if t.Window > 0 {
		v.most = v.distinct(t.Window - t.History)
	}
	return v
}

func (t *Table) arrivals(amounts []int64, total int64, s series) (all []arrival) {
	for i, amount := range amounts {
		all = append(all, arrival{t.clock.dayOf[i], float64(amount) / float64(total)})
	}
	margin := 1 + s.past.margin(2*week) // once more, since a few days stray further than their sum does
	for day := 1; day <= t.Ahead; day++ {
		if amount := s.daily[t.index(day)]; amount > 0 {
			all = append(all, arrival{day, margin * amount / float64(total)})
		}
	}
	if undated := total - sumOf(amounts); undated > 0 { // a sentinel, in a key that spells its dates
		all = append(all, arrival{timeless, float64(undated) / float64(total)})
	}
	slices.SortFunc(all, func(a, b arrival) int { return cmp.Compare(b.share, a.share) })
	return all
}

// distinct is how many values there are by some day.
func (v *dayValues) distinct(day int) int64 {
	n, _ := slices.BinarySearch(v.arrived, day+1)
	return min(int64(n), v.most)
}

// top is the share of today's table in the m heaviest values that there are by some day. m need not be whole.
func (v *dayValues) top(m float64, day int) float64 {
	if day < 0 && v.byWeight != nil {
		return topOf(v.byWeight, m, day)
	}
	return max(topOf(v.byRows, m, day), topOf(v.byWeight, m, day))
}

func topOf(values []arrival, m float64, day int) (share float64) {
	for _, v := range values {
		if m <= 0 {
			break
		}
		if v.day <= day {
			share += v.share * math.Min(1, m)
			m--
		}
	}
	return share
}

func sumOf(amounts []int64) (total int64) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}
