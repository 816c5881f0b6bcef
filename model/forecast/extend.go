package forecast

import (
	"math"
	"slices"

	"skewscope/model"
)

const vast = 1e30 // where compounding stops, long after any cap

// extend gives the amounts of the days to come. In a rolling window the level is
// all that counts, so there a rise must be beyond the usual wobble to go on.
func (r record) extend(days int, rolling bool) []float64 {
	if len(r.daily) < month {
		return r.extendYoung(days)
	}
	period, scale := r.pace()
	if rolling && !r.roseBeyondWobble(period) {
		scale = func(int) float64 { return 1 }
	}
	pattern := r.daily[len(r.daily)-period:]
	future := make([]float64, days)
	for day := range future {
		future[day] = pattern[day%period] * min(vast, scale(1+day/period))
	}
	for _, floor := range [][]float64{r.newLevel(future[:period]), r.surge()} {
		raise(future, floor)
	}
	margin := 1 + r.margin(period)
	for day := range future {
		future[day] *= margin
	}
	return future
}

// extendYoung repeats the last week, or what there is of one, with the widest margin. A ramp goes on in a straight line.
func (r record) extendYoung(days int) []float64 {
	period := min(week, len(r.daily))
	pattern := r.daily[len(r.daily)-period:]
	recent := sum(pattern) / float64(period)
	level := max(recent, sum(r.daily)/float64(len(r.daily))) // a quiet week is no reason to expect less
	ramp := r.ramp()
	future := make([]float64, days)
	for day := range future {
		sincePattern := float64((1 + day/period) * period)
		future[day] = pattern[day%period] / recent * (level + ramp*sincePattern) * (1 + widestMargin)
	}
	return future
}

// ramp is what each day adds to a young table's daily amount, or 0 if it is not clearly rising.
// It compares the same weekdays where it can, and else the two halves.
func (r record) ramp() float64 {
	const marked, sigmas, fewestPairs = 1.15, 2, 3
	apart := len(r.daily) / 2
	if len(r.daily) >= week+fewestPairs {
		apart = (len(r.daily) - fewestPairs) / week * week
	}
	days := min(apart, week, len(r.daily)-apart)
	recent, before := r.last(days, 0), r.last(days, apart)
	if recent < marked*before || !r.beyondChance(recent, before, sigmas) {
		return 0
	}
	return (recent - before) / float64(days*apart)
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
func (r record) pace() (period int, scale func(repetition int) float64) {
	if len(r.daily) >= year+month {
		yearly := r.rise(year)
		return year, func(n int) float64 { return math.Pow(yearly, float64(n)) }
	}
	// A young table rises fast from a small start, so its rise is added each time, and not compounded.
	half := len(r.daily) / (2 * week) * week
	step := 1 - 1/r.rise(half)
	return half, func(n int) float64 { return 1 + step*float64(n) }
}

// rise compares the last period, or as much of it as can be, with the one before. It is never below 1.
// Chance would raise it as often as not, and can't lower it, so a rise near to chance counts for less.
func (r record) rise(period int) float64 {
	days := min(period, len(r.daily)-period)
	recent, before := r.last(days, 0), r.last(days, period)
	if before == 0 || recent <= before {
		return 1
	}
	return 1 + beyond(recent-before, math.Sqrt((recent+before)*r.perRow))/before
}

func (r record) roseBeyondWobble(period int) bool {
	days := min(period, len(r.daily)-period)
	return r.rise(period)-1 > 3*wobble(weekly(r.daily))*math.Sqrt(2*week/float64(days))
}

// newLevel is the last four weeks, if repeating older days would fall back from them; else nil.
func (r record) newLevel(forecast []float64) []float64 {
	const marked, sigmas = 1.3, 2
	expected := month * sum(forecast) / float64(len(forecast))
	if len(r.daily) >= year+month { // a season would have shown a year ago too
		expected = r.last(month, year) * r.rise(year)
	}
	recent := r.last(month, 0)
	if expected == 0 || recent <= marked*expected || !r.beyondChance(recent, expected, sigmas) {
		return nil
	}
	return r.daily[len(r.daily)-month:]
}

// surge is the last week, if that is too far above the usual to be chance and no season explains it; else nil.
func (r record) surge() []float64 {
	const least, sigmas = 0.1, 4
	past := r.daily
	weeks := weekly(past)
	lift := liftAt(weeks, 0)
	if lift <= 1 || lift-1 <= max(least, sigmas*wobble(weeks), sigmas*r.chance(weeks[0]/lift)) {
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
