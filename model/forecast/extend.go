// Package forecast extends a table's daily history, and finds how long a setting holds.
// Days are counted from the history's newest, which is day 0.
package forecast

import "math"

const (
	week = 7
	year = 52 * week // so that weekdays line up

	// ShortestHistory is the days below which there is no pace to speak of.
	ShortestHistory = 4 * week
	// Horizon is how many days ahead to look, unless more are asked for.
	Horizon = 3653

	vast = 1e30 // where compounding stops, long after any cap
)

// extend gives the amounts of the days to come.
func extend(past []float64, days int) []float64 {
	period, scale := pace(past)
	pattern := past[len(past)-period:]
	future := make([]float64, days)
	for day := range future {
		future[day] = pattern[day%period] * min(vast, scale(1+day/period))
	}
	if steppedUp(past, future[:period]) {
		recent := past[len(past)-ShortestHistory:]
		for day := range future {
			future[day] = max(future[day], recent[day%ShortestHistory])
		}
	}
	return future
}

// steppedUp reports whether the last four weeks are at a new level, which repeating older days would fall back from.
func steppedUp(past, forecast []float64) bool {
	const marked = 1.3
	if len(past) >= year+ShortestHistory { // a season would have shown a year ago too
		return rise(past, year, ShortestHistory) > marked*rise(past, year, min(year, len(past)-year))
	}
	recent := past[len(past)-ShortestHistory:]
	return sum(recent)/ShortestHistory > marked*sum(forecast)/float64(len(forecast))
}

// pace says how many of the last days to repeat, and by what to scale each repetition.
func pace(past []float64) (period int, scale func(repetition int) float64) {
	if len(past) >= year+ShortestHistory {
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

func sum(amounts []float64) (total float64) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}
