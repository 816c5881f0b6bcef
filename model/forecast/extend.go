package forecast

import (
	"math"
	"slices"

	"skewscope/model"
)

const (
	vast         = 1e30 // where compounding stops, long after any cap
	widestMargin = 0.15
)

// extend gives the amounts of the days to come. In a rolling window the level is
// all that counts, so there a rise must be beyond chance to go on.
func extend(past []float64, days int, rolling bool) []float64 {
	if len(past) < month {
		return extendYoung(past, days)
	}
	period, scale := pace(past)
	if rolling && !roseBeyondChance(past, period) {
		scale = func(int) float64 { return 1 }
	}
	pattern := past[len(past)-period:]
	future := make([]float64, days)
	for day := range future {
		future[day] = pattern[day%period] * min(vast, scale(1+day/period))
	}
	for _, floor := range [][]float64{newLevel(past, future[:period]), surge(past)} {
		raise(future, floor)
	}
	margin := 1 + unsteadiness(past)
	for day := range future {
		future[day] *= margin
	}
	return future
}

// extendYoung repeats the last week, or what there is of one. So few days show no trend, and get the widest margin.
func extendYoung(past []float64, days int) []float64 {
	pattern := past[max(0, len(past)-week):]
	level := max(1, sum(past)/float64(len(past))/(sum(pattern)/float64(len(pattern)))) // a quiet week is no reason to expect less
	future := make([]float64, days)
	for day := range future {
		future[day] = pattern[day%len(pattern)] * level * (1 + widestMargin)
	}
	return future
}

// raise keeps each stretch of the future from being lighter than some recent days, which it repeats.
func raise(future, floor []float64) {
	if len(floor) == 0 {
		return
	}
	for stretch := range slices.Chunk(future, len(floor)) {
		if sum(stretch) < sum(floor[:len(stretch)]) {
			copy(stretch, floor)
		}
	}
}

// pace says how many of the last days to repeat, and by what to scale each repetition.
func pace(past []float64) (period int, scale func(repetition int) float64) {
	if len(past) >= year+month {
		yearly := rise(past, year, min(year, len(past)-year))
		return year, func(n int) float64 { return math.Pow(yearly, float64(n)) }
	}
	// A young table rises fast from a small start, so its rise is added each time, and not compounded.
	half := len(past) / (2 * week) * week
	step := 1 - 1/rise(past, half, half)
	return half, func(n int) float64 { return 1 + step*float64(n) }
}

// rise compares the last days with as many a period before. It is never below 1.
func rise(past []float64, period, days int) float64 {
	end := len(past)
	before := sum(past[end-period-days : end-period])
	if before == 0 {
		return 1
	}
	return max(1, sum(past[end-days:])/before)
}

func roseBeyondChance(past []float64, period int) bool {
	days := min(period, len(past)-period)
	return rise(past, period, days)-1 > 3*wobble(weekly(past))*math.Sqrt(2*week/float64(days))
}

// newLevel is the last four weeks, if repeating older days would fall back from them; else nil.
func newLevel(past, forecast []float64) []float64 {
	const marked = 1.3
	recent := past[len(past)-month:]
	stepped := sum(recent)/month > marked*sum(forecast)/float64(len(forecast))
	if len(past) >= year+month { // a season would have shown a year ago too
		stepped = rise(past, year, month) > marked*rise(past, year, min(year, len(past)-year))
	}
	if !stepped {
		return nil
	}
	return recent
}

// surge is the last week, if that is too far above the usual to be chance and no season explains it; else nil.
func surge(past []float64) []float64 {
	const least, sigmas = 0.1, 4
	weeks := weekly(past)
	lift := liftAt(weeks, 0)
	if lift-1 <= max(least, sigmas*wobble(weeks)) {
		return nil
	}
	aYearAgo := max(liftAt(weeks, 51), liftAt(weeks, 52), liftAt(weeks, 53))
	if aYearAgo-1 > (lift-1)*2/3 {
		return nil
	}
	last := slices.Clone(past[len(past)-week:])
	// A step in mid-week is not yet in all of its days.
	const shortestStep = 3
	latest := slices.Min(last[week-shortestStep:])
	if latest > 1.2*slices.Max(past[len(past)-month:len(past)-week]) {
		return slices.Repeat([]float64{max(latest, sum(last)/week)}, week)
	}
	return last
}

// weekly adds up whole weeks, the newest first.
func weekly(past []float64) (weeks []float64) {
	for end := len(past); end >= week; end -= week {
		weeks = append(weeks, sum(past[end-week:end]))
	}
	return weeks
}

// liftAt sets a week against the usual one of the quarter before it. It is 1 if there is too little to go by.
func liftAt(weeks []float64, ago int) float64 {
	const fewest = 3
	if ago+fewest >= len(weeks) {
		return 1
	}
	usual := median(weeks[ago+1 : min(len(weeks), ago+1+model.RecentWeeks)])
	if usual == 0 {
		return 1
	}
	return weeks[ago] / usual
}

// wobble is the standard deviation of a week, as a share of it. It goes by the median change, so a step doesn't count.
func wobble(weeks []float64) float64 {
	const medianToSigma = 1.05 // for the difference of two normal draws
	var changes []float64
	for i := 1; i < min(len(weeks), 26); i++ {
		changes = append(changes, math.Abs(weeks[i]-weeks[i-1])/max(1, (weeks[i]+weeks[i-1])/2))
	}
	return medianToSigma * median(changes)
}

// unsteadiness is the margin for a history that wanders: a date that comes late does more harm than one that comes early.
func unsteadiness(past []float64) float64 {
	if len(past) < month {
		return widestMargin
	}
	margin := wobble(weekly(past))
	if len(past) < year+month { // its seasons are not known yet
		margin *= 2
	}
	return min(widestMargin, margin)
}

func median(amounts []float64) float64 { return slices.Sorted(slices.Values(amounts))[len(amounts)/2] }

func sum(amounts []float64) (total float64) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}
