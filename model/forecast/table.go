package forecast

import (
	"time"

	"skewscope/model"
)

const day = 24 * time.Hour

// Table is a table's past and future, a day at a time.
type Table struct {
	Newest  time.Time
	History int // days, the newest included
	Ahead   int

	rows, widths series // widths is empty unless the days are weighed
	days         *model.Column
	dayOf        []int // of each of the days' values; timeless for a sentinel
}

// timeless is the day of a value that is no part of the history, and so was always there.
const timeless = -1 << 30

// series is an amount for each day, from the oldest to the last one ahead.
type series struct {
	daily []float64
	sizes []float64 // of the whole table at each day's end, against today's
}

// Of extends a date column at least as far as some date. It reports false if the history is too short.
func Of(days *model.Column, today, until time.Time) (*Table, bool) {
	dates, first, last := usableDates(days.Labels, today)
	if last < first {
		return nil, false
	}
	t := &Table{Newest: dates[last], days: days, dayOf: make([]int, len(dates))}
	t.History = 1 - t.Day(dates[first])
	t.Ahead = max(Horizon, t.Day(until))
	if t.History < ShortestHistory {
		return nil, false
	}
	for i, date := range dates {
		t.dayOf[i] = timeless
		if i >= first && i <= last && !date.IsZero() {
			t.dayOf[i] = t.Day(date)
		}
	}
	t.rows = t.seriesOf(days.Ordered, days.Rows)
	if w := days.Weights; w != nil && len(w.Ordered) > 0 {
		t.widths = t.seriesOf(w.Ordered, w.Total)
	}
	return t, true
}

// usableDates finds the run of labels that is the table's history. It leaves out what
// is in the future, and sentinels such as 1900-01-01, which a gap of over a year sets apart.
func usableDates(labels []string, today time.Time) (dates []time.Time, first, last int) {
	tomorrow := today.Add(day) // a day's grace covers every time zone
	dates = make([]time.Time, len(labels))
	last = -1
	for i, label := range labels {
		date, err := time.Parse(time.DateOnly, label)
		if err != nil || date.After(tomorrow) || date.Unix() <= 0 {
			continue
		}
		if last < 0 || date.Sub(dates[last]) > (year+week)*day {
			first = i
		}
		dates[i] = date
		last = i
	}
	return dates, first, last
}

func (t *Table) seriesOf(amounts []int64, total int64) series {
	past := make([]float64, t.History)
	for i, day := range t.dayOf {
		if day != timeless {
			past[t.index(day)] += float64(amounts[i])
		}
	}
	s := series{daily: append(past, extend(past, t.Ahead)...)}
	s.sizes = make([]float64, len(s.daily))
	size := float64(total) - sum(past) // what has no date
	for i, amount := range s.daily {
		size += amount
		s.sizes[i] = size / float64(total)
	}
	return s
}

func (t *Table) index(day int) int { return day + t.History - 1 }

// Day counts the days from the newest to a date.
func (t *Table) Day(date time.Time) int {
	return int((date.Unix() - t.Newest.Unix()) / int64(day.Seconds()))
}

// Date is the inverse of Day.
func (t *Table) Date(day int) time.Time { return t.Newest.AddDate(0, 0, day) }

// WholeYear reports whether the pace is that of a whole year, seasons and all.
func (t *Table) WholeYear() bool { return t.History >= year+ShortestHistory }

// growth is the table on some day against today. Where days are weighed, the
// past goes by weight, and the future by weight or by rows, whichever is the greater.
func (t *Table) growth(day int) float64 {
	byRows := t.rows.sizes[t.index(day)]
	switch {
	case len(t.widths.sizes) == 0:
		return byRows
	case day < 0:
		return t.widths.sizes[t.index(day)]
	}
	return max(byRows, t.widths.sizes[t.index(day)])
}
