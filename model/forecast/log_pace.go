package forecast

import (
	"math"
	"slices"
)

const (
	stepDays      = 5  // the fewest days whose median shows a step. Three of them must be up, so a backfill is none
	calendarMonth = 30 // the days between the runs of a monthly job
)

// findPace reports false if there are not two weeks of commits to go by.
func (l *Log) findPace() bool {
	if len(l.days) < 2*week {
		return false
	}
	var weeks []float64 // the mean day of each that wrote rows, the newest first
	for ago := 0; ago+week <= min(month, len(l.days)); ago += week {
		if days := l.last(week, ago); len(written(days)) > 0 && len(known(days)) > week/2 {
			weeks = append(weeks, mean(known(days)))
		}
	}
	l.mean = mean(known(l.last(month, 0)))
	if isWeekly := len(weeks) > min(month, len(l.days))/week/2; !isWeekly {
		return l.findSparsePace()
	}
	l.swing = l.weeklySwing()
	switch {
	case l.isSteady(weeks):
	case l.isPrunedMonthly():
		l.mean = 0
		l.swing = slices.Max(l.Rows[max(0, len(l.Rows)-calendarMonth-2):]) - l.Rows[len(l.Rows)-1]
	default:
		l.pace = max(0, usualWeek(weeks), l.usualMonth(), l.step(week), l.step(stepDays))
	}
	return l.pace > 0 || !l.patchy()
}

// usualWeek is the median of two to four weeks, or the lesser of the last two if both are above that.
func usualWeek(weeks []float64) float64 {
	sorted := slices.Sorted(slices.Values(weeks))
	middle := (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
	if len(weeks) == 2 && sorted[0] > 0 { // either may hold a backfill
		return min(middle, 1.25*sorted[0])
	}
	return max(middle, min(weeks[0], weeks[1]))
}

// usualMonth is the mean day of the lesser of the last two months, since a lump in each is no backfill. It is 0 in a shorter log.
func (l *Log) usualMonth() float64 {
	if len(l.days) < 2*calendarMonth {
		return 0
	}
	return min(mean(known(l.last(calendarMonth, 0))), mean(known(l.last(calendarMonth, calendarMonth))))
}

// findSparsePace is for a table that most weeks leave alone: it takes the usual load, as often as loads have come.
func (l *Log) findSparsePace() bool {
	loads := written(l.days)
	if len(loads) < 2 || len(known(l.days)) < len(l.days) {
		return false
	}
	first := slices.IndexFunc(l.days, func(d loggedDay) bool { return d.written })
	// The log may begin just before a load, or long before a burst of them.
	daysApart := max(float64(len(l.days)-1-first)/float64(len(loads)-1), float64(len(l.days))/float64(len(loads)))
	l.pace = max(0, median(loads)/daysApart, l.step(week))
	return true
}

// weeklySwing is how far the table rose above its end in each of the last two weeks, as one that is pruned weekly does.
func (l *Log) weeklySwing() float64 {
	if len(l.Rows) < 2*week {
		return 0
	}
	above := func(days []float64) float64 { return slices.Max(days) - days[week-1] }
	recent := l.Rows[len(l.Rows)-2*week:]
	return min(above(recent[:week]), above(recent[week:]))
}

// gains is the rows of each known day, with a loss as 0.
func gains(days []loggedDay) []float64 {
	rows := known(days)
	for i := range rows {
		rows[i] = max(0, rows[i])
	}
	return rows
}

// isSteady reports whether the table only goes up and down: it loses most of what it gains, and some week lost what a usual one gains.
func (l *Log) isSteady(weeks []float64) bool {
	return median(weeks) <= mean(gains(l.last(month, 0)))/4 && median(weeks) <= -slices.Min(weeks)
}

// isPrunedMonthly reports whether the last month shed what it gained, to within a tenth. A delete that is made only once is seldom so near.
func (l *Log) isPrunedMonthly() bool {
	days := l.last(calendarMonth, 0)
	return len(known(days)) >= month && math.Abs(sum(known(days))) <= sum(gains(days))/10
}

// step is the median of the last few days, if that is above the same weekdays before them beyond chance; else 0.
func (l *Log) step(days int) float64 {
	const least, sigmas, medianToSigma = 0.1, 2.5, 1.05
	var before []float64
	for ago := week; ago < month; ago += week {
		before = append(before, known(l.last(days, ago))...)
	}
	latest := known(l.last(days, 0))
	if len(latest) < days-1 || len(before) == 0 {
		return 0
	}
	usual := median(before)
	rise := median(latest) - usual
	if rise <= max(least*math.Abs(usual), sigmas*medianToSigma*l.chance(days, rise)) {
		return 0
	}
	return median(latest)
}

// chance is the median change from one week's day to the next's, besides a rise in the last few days.
func (l *Log) chance(days int, rise float64) float64 {
	recent := l.last(month, 0)
	var changes []float64
	for i := week; i < len(recent); i++ {
		now, earlier := recent[i], recent[i-week]
		if now.unknown || earlier.unknown {
			continue
		}
		change := now.rows - earlier.rows
		if i >= len(recent)-days && len(recent) < month { // in a short log, the step's own days would be half of all
			change -= rise
		}
		changes = append(changes, math.Abs(change))
	}
	if len(changes) == 0 {
		return math.Inf(1)
	}
	return median(changes)
}
