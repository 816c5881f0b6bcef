package forecast

import (
	"math"
	"slices"
)

const (
	widestMargin = 0.15
	wobbleWeeks  = 26
)

// record is what arrived on each day so far, the oldest first: rows, or their weight.
type record struct {
	daily  []float64
	perRow float64 // the amount that one row brings; 0 where rows are too many for chance to matter
}

// fewRows is the rows a day under which chance is told from change. Above it, chance moves a week by under 4%.
const fewRows = 100

// recordOf takes each day's amount, and the rows that brought them all.
func recordOf(daily []float64, rows float64) record {
	if rows >= fewRows*float64(len(daily)) {
		return record{daily: daily}
	}
	return record{daily: daily, perRow: sum(daily) / rows}
}

// last adds up the last so many days, as they were some days ago.
func (r record) last(days, ago int) float64 {
	end := len(r.daily) - ago
	return sum(r.daily[end-days : end])
}

// chance is the standard deviation of an amount, as a share of it, if its rows come at random.
func (r record) chance(amount float64) float64 { return math.Sqrt(r.perRow / max(1, amount)) }

// beyondChance reports whether one amount exceeds another of as many days by so many standard deviations.
func (r record) beyondChance(amount, other, sigmas float64) bool {
	return amount-other > sigmas*math.Sqrt((amount+other)*r.perRow)
}

// beyond is what is left of a deviation without an independent part of it.
func beyond(whole, part float64) float64 { return math.Sqrt(max(0, whole*whole-part*part)) }

// weekly adds up whole weeks, the newest first.
func weekly(past []float64) (weeks []float64) {
	for end := len(past); end >= week; end -= week {
		weeks = append(weeks, sum(past[end-week:end]))
	}
	return weeks
}

// wobble is the standard deviation of a week, as a share of it. It goes by the median change, so a step doesn't count.
func wobble(weeks []float64) float64 {
	const medianToSigma = 1.05 // for the difference of two normal draws
	var changes []float64
	for i := 1; i < min(len(weeks), wobbleWeeks); i++ {
		changes = append(changes, math.Abs(weeks[i]-weeks[i-1])/max(1, (weeks[i]+weeks[i-1])/2))
	}
	return medianToSigma * median(changes)
}

// margin is the share to add to so many days of an unsteady history: a date that comes late does more harm than
// one that comes early. What wanders counts in full. What a few rows a week wobble by chance evens out over the days.
func (r record) margin(days int) float64 {
	const roughly = 1.2 // the wobble is itself an estimate
	if len(r.daily) < month {
		return widestMargin
	}
	weeks := weekly(r.daily)
	usual := median(weeks[:min(len(weeks), wobbleWeeks)])
	luck := min(wobble(weeks), roughly*r.chance(usual))
	wandering := beyond(wobble(weeks), luck)
	if len(r.daily) < year+month { // its seasons are not known yet
		wandering *= 2
	}
	return min(widestMargin, math.Hypot(wandering, luck*math.Sqrt(week/float64(days))))
}

func median(amounts []float64) float64 { return slices.Sorted(slices.Values(amounts))[len(amounts)/2] }

func sum(amounts []float64) (total float64) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}
