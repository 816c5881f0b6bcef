package forecast

import (
	"cmp"
	"slices"
	"time"

	"skewscope/model"
)

const (
	day  = 24 * time.Hour
	week = 7
	year = 52 * week // so that weekdays line up

	month = 4 * week // likewise

	// timeless is the day of a value that is no part of the history, and so was always there.
	timeless = -1 << 30
)

// history is one date column's rows by day.
type history struct {
	name    string
	kind    model.Kind // of the column itself
	unit    model.TimeCount
	isSplit bool          // into a year, a month and a day
	days    *model.Column // nil if they are not at hand
	fault   NoDate        // why it can give no forecast

	newest  time.Time
	dayOf   []int     // of each of the days' values
	rows    []float64 // of each day, the oldest first
	future  int64     // the rows that are dated after today
	soon    int64     // those of them in the next four weeks
	current bool      // its newest day is near today

	backlog  bool // its first day is left out, as a first load or a migration's stamp
	withheld bool // a capture left its days out, so it could not be the clock
	misleads bool // it doesn't say when rows arrive
}

// histories lists every column that is known to hold dates, scanned or not.
func histories(p *model.Profile) (all []*history) {
	for i := range p.Columns {
		c := &p.Columns[i]
		if !c.Kind.MayHoldDays() || c.Stability.Changes() {
			continue
		}
		if h := historyOfColumn(p, c); h.days != nil || c.Kind.Temporal() && c.Rows > c.NullRows {
			all = append(all, h)
		}
	}
	for _, f := range p.Findings {
		if f.Days != nil && p.Column(f.Days.Name) == nil {
			all = append(all, read(p, f.Days.Name, &f))
		}
	}
	return slices.DeleteFunc(all, (*history).mayBeNoTime)
}

func historyOf(p *model.Profile, name string) *history { return read(p, name, p.DaysOf(name)) }

// historyOfColumn is historyOf for a column or a suggestion. It is quick to pass over one that holds no dates.
func historyOfColumn(p *model.Profile, c *model.Column) *history {
	counted := slices.ContainsFunc(p.Findings, func(f model.Finding) bool { return f.Days != nil && f.Days.Name == c.Name })
	switch {
	case counted:
		return historyOf(p, c.Name)
	case len(c.Labels) > 0:
		return read(p, c.Name, c.DaysFromLabels())
	case c.Kind == model.KindDate && c.Histogram.Distinct() > model.MaxLabelled:
		return &history{name: c.Name, fault: LongHistory}
	}
	return &history{name: c.Name, fault: NoHistory, withheld: c.Withheld != nil}
}

func read(p *model.Profile, name string, found *model.Finding) *history {
	h := &history{name: name, isSplit: p.DateParts(name) != nil}
	if found != nil {
		h.unit = found.Unit
	}
	switch {
	case found == nil:
		h.fault = NoHistory
	case len(found.Days.Labels) == 0 && found.Days.Withheld == nil && found.Days.Histogram.Distinct() > model.MaxLabelled:
		h.fault = LongHistory
	case len(found.Days.Labels) == 0:
		h.fault = NoHistory
		h.withheld = found.Days.Withheld != nil
	default:
		h.kind = found.Of
		h.place(found.Days, cmp.Or(p.Taken, time.Now()))
	}
	return h
}

// dated is one of a column's values that may belong to its history.
type dated struct {
	place int
	date  time.Time
	rows  int64
}

// place gives each of a column's dates its day, or leaves it out of the history.
func (h *history) place(days *model.Column, today time.Time) {
	h.days = days
	h.dayOf = slices.Repeat([]int{timeless}, len(days.Labels))
	tomorrow := today.Add(day) // a day's grace covers every time zone
	var past []dated
	for i, label := range days.Labels {
		date, err := time.Parse(time.DateOnly, label)
		switch {
		case err != nil || date.Unix() <= 0 || date.Year() >= sentinelYear:
		case date.After(tomorrow):
			h.future += days.Ordered[i]
			if daysBetween(tomorrow, date) < month {
				h.soon += days.Ordered[i]
			}
		default:
			past = append(past, dated{i, date, days.Ordered[i]})
		}
	}
	past = lastRun(withoutStrays(past))
	h.backlog = startsWithBacklog(past)
	if h.backlog {
		past = past[1:]
	}
	if len(past) > 0 {
		h.newest = past[len(past)-1].date
		h.current = today.Sub(h.newest) <= staleAfter
		h.rows = make([]float64, 1-daysBetween(h.newest, past[0].date))
	}
	for _, d := range past {
		h.dayOf[d.place] = daysBetween(h.newest, d.date)
		h.rows[h.index(h.dayOf[d.place])] = float64(d.rows)
	}
	if len(h.rows) < 2 {
		h.fault = ShortHistory
	}
}

// sentinelYear is where dates that mean "never" begin.
const sentinelYear = 2999

func (h *history) index(day int) int { return day + len(h.rows) - 1 }

func daysBetween(from, to time.Time) int {
	return int((to.Unix() - from.Unix()) / int64(day.Seconds()))
}

func rowsOf(days []dated) (rows int64) {
	for _, d := range days {
		rows += d.rows
	}
	return rows
}

// withoutStrays drops the few rows that are dated well after the rest, as a typing slip leaves them.
func withoutStrays(days []dated) []dated {
	const fewParts, longGap = 500, 2 * week
	few := rowsOf(days) / fewParts
	kept := days
	for last := len(days) - 1; last > 0 && few >= days[last].rows; last-- {
		few -= days[last].rows
		if daysBetween(days[last-1].date, days[last].date) > longGap {
			kept = days[:last]
		}
	}
	return kept
}

// lastRun drops what a gap of over a year sets apart, such as 1999-12-31 for "unknown".
func lastRun(days []dated) []dated {
	for first := len(days) - 1; first > 0; first-- {
		if daysBetween(days[first-1].date, days[first].date) > year+week {
			return days[first:]
		}
	}
	return days
}

// startsWithBacklog reports whether the first day outweighs a month of the others.
func startsWithBacklog(days []dated) bool {
	const fewest = 3 // days after it, or it may just be a busy one
	return len(days) > fewest && days[0].rows > rowsOf(days[1:min(len(days), 1+month)])
}

// growth is the share of the table that arrived in the last four weeks. A column
// of weeks or months counts for half, since a finer one of the same rows says more.
func (h *history) growth() float64 {
	recent := h.rows[max(0, len(h.rows)-month):]
	share := sum(recent) / float64(max(1, h.days.Rows))
	filled := slices.DeleteFunc(slices.Clone(recent), func(rows float64) bool { return rows == 0 })
	if len(filled) <= len(recent)/week {
		return share / 2
	}
	return share
}
