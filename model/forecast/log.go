package forecast

import (
	"math"
	"slices"
	"time"

	"skewscope/model"
)

// Log is how a table has really grown, by its commits.
type Log struct {
	Newest time.Time // the last day on which rows were written
	Rows   []float64 // the table's at the end of each day up to that, as far back as is known

	days []loggedDay // after the first, which may be cut short, or be the table's first load
	pace float64     // the rows that a day adds
	mean float64     // the same in the last four weeks, with every lump counted
}

// stepDays is the fewest days whose median shows a step. Three of them must be up, so a backfill is none.
const stepDays = 5

type loggedDay struct {
	rows             float64
	written, unknown bool
}

// logOf is nil if the table has no log, or one that shows no pace.
func logOf(p *model.Profile) *Log {
	measured := p.OwnLog()
	if measured == nil || p.Rows == 0 {
		return nil
	}
	// An overwrite of some partitions can look like one of the whole table.
	if measured.Rows != nil && math.Abs(float64(*measured.Rows)/float64(p.Rows)-1) > 0.01 {
		return nil
	}
	first := measured.Days[0].Date
	l := &Log{Newest: measured.Days[len(measured.Days)-1].Date, Rows: []float64{float64(p.Rows)}}
	l.days = make([]loggedDay, daysBetween(first, l.Newest))
	for _, d := range measured.Days[1:] {
		l.days[daysBetween(first, d.Date)-1] = loggedDay{rows: float64(d.Rows), written: true, unknown: d.Unknown}
	}
	for _, d := range slices.Backward(l.days) {
		if d.unknown {
			break
		}
		l.Rows = slices.Insert(l.Rows, 0, max(0, l.Rows[0]-d.rows))
	}
	if !l.findPace() {
		return nil
	}
	return l
}

// last is the newest so many days, or as many as there are, from some days ago.
func (l *Log) last(days, ago int) []loggedDay {
	end := max(0, len(l.days)-ago)
	return l.days[max(0, end-days):end]
}

// known lists the rows of some days, leaving out those that can't be accounted for.
func known(days []loggedDay) (rows []float64) {
	for _, d := range days {
		if !d.unknown {
			rows = append(rows, d.rows)
		}
	}
	return rows
}

// written is the same for the days that have commits.
func written(days []loggedDay) []float64 {
	return known(slices.DeleteFunc(slices.Clone(days), func(d loggedDay) bool { return !d.written }))
}

func mean(amounts []float64) float64 { return sum(amounts) / float64(max(1, len(amounts))) }

// findPace reports false if there are not two weeks of commits to go by.
func (l *Log) findPace() bool {
	if len(l.days) < 2*week {
		return false
	}
	var weeks []float64 // the mean day of each that wrote rows
	for ago := 0; ago+week <= min(month, len(l.days)); ago += week {
		if days := l.last(week, ago); len(written(days)) > 0 && len(known(days)) > week/2 {
			weeks = append(weeks, mean(known(days)))
		}
	}
	l.mean = mean(known(l.last(month, 0)))
	if isWeekly := len(weeks) > min(month, len(l.days))/week/2; !isWeekly {
		return l.findSparsePace()
	}
	if !l.isSteady(weeks) {
		l.pace = max(0, median(weeks), l.step(week), l.step(stepDays))
	}
	return true
}

// findSparsePace is for a table that most weeks leave alone: it takes the usual load, as often as loads have come.
func (l *Log) findSparsePace() bool {
	loads := written(l.days)
	if len(loads) < 2 || len(known(l.days)) < len(l.days) {
		return false
	}
	l.pace = max(0, median(loads)*float64(len(loads))/float64(len(l.days)), l.step(week))
	return true
}

// swing is how far the table rose above its end in each of the last two weeks, as one that is pruned weekly does.
func (l *Log) swing() float64 {
	if len(l.Rows) < 2*week {
		return 0
	}
	above := func(days []float64) float64 { return slices.Max(days) - days[week-1] }
	recent := l.Rows[len(l.Rows)-2*week:]
	return min(above(recent[:week]), above(recent[week:]))
}

// isSteady reports whether the table only goes up and down: some week gained nothing, and it loses nearly all that it gains.
func (l *Log) isSteady(weeks []float64) bool {
	days := known(l.last(month, 0))
	for i := range days {
		days[i] = max(0, days[i])
	}
	gain := mean(days)
	return slices.Min(weeks) <= 0 && l.mean <= gain/8 && median(weeks) <= gain/2 // the mean alone would pass one big delete
}

// step is the median of the last few days, if that is above the same weekdays before them beyond chance; else 0.
func (l *Log) step(days int) float64 {
	const least, sigmas, medianToSigma = 0.1, 2.5, 1.05
	var before, changes []float64
	for ago := week; ago < month; ago += week {
		before = append(before, known(l.last(days, ago))...)
	}
	recent := l.last(month, 0)
	for i, d := range recent[week:] {
		if earlier := recent[i]; !d.unknown && !earlier.unknown {
			changes = append(changes, math.Abs(d.rows-earlier.rows))
		}
	}
	latest := known(l.last(days, 0))
	if len(latest) < days-1 || len(before) == 0 || len(changes) == 0 {
		return 0
	}
	usual := median(before)
	if median(latest)-usual <= max(least*math.Abs(usual), sigmas*medianToSigma*median(changes)) {
		return 0
	}
	return median(latest)
}
