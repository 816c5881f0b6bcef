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

	days  []loggedDay // after the first, which may be cut short, or be the table's first load
	pace  float64     // the rows that a day adds
	mean  float64     // the same in the last four weeks, with every lump counted
	swing float64     // how far the table rises between prunings, above its size today
}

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

// patchy reports whether days are left out so often that they may be the very ones that bring the rows.
func (l *Log) patchy() bool {
	days := l.last(month, 0)
	return len(days)-len(known(days)) > 1
}
