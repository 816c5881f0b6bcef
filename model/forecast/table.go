package forecast

import (
	"slices"
	"time"

	"skewscope/model"
)

// Horizon is how many days ahead to look, unless more are asked for.
const Horizon = 3653

// Table is a table's past and future, a day at a time.
type Table struct {
	Newest  time.Time
	History int // days, the newest included
	Known   int // the last of those on which its size is known
	Ahead   int
	Window  int // the days that it keeps; 0 for all
	Source  Source

	clock        *history // nil if there is only the log
	outpaced     bool     // the log shows more rows than the clock's new days have, so old days gain too
	rows, widths series   // widths is empty unless the days are weighed
}

// series is an amount for each day, from the oldest to the last one ahead.
type series struct {
	total   float64 // today's, dated or not
	past    record
	daily   []float64 // what arrives
	arrived []float64 // the running total of that
	sizes   []float64 // of the whole table at each day's end, against today's; it never falls in the days ahead
}

func (h *history) extended(a Assumptions) *Table {
	t := &Table{Newest: h.newest, History: len(h.rows), Known: len(h.rows), Source: FromClock, clock: h}
	t.Ahead = max(Horizon, t.Day(a.Until))
	if a.Keep > 0 {
		t.Window = max(a.Keep, t.History) // it sheds a day at a time, even if it holds more than it should
	}
	t.rows = t.seriesOf(h.days.Ordered, h.days.Rows)
	if w := h.days.Weights; w != nil && len(w.Ordered) > 0 {
		t.widths = t.seriesOf(w.Ordered, w.Total)
	}
	return t
}

func (t *Table) seriesOf(amounts []int64, total int64) series {
	past := make([]float64, t.History)
	for i, day := range t.clock.dayOf {
		if day != timeless {
			past[t.index(day)] += float64(amounts[i])
		}
	}
	s := series{total: float64(total), past: recordOf(past, sum(t.clock.rows))}
	s.daily = slices.Concat(past, s.past.extend(t.Ahead, t.Window > 0))
	var arrived float64
	for _, amount := range s.daily {
		arrived += amount
		s.arrived = append(s.arrived, arrived)
	}
	// Rows with no date are taken to keep coming in proportion.
	days := t.clock.days
	datedTotal := s.total * float64(days.Rows-days.NullRows) / float64(days.Rows)
	today := s.arrived[t.index(0)]
	for i, held := range s.arrived {
		if t.Window > 0 && i >= t.Window {
			held -= s.arrived[i-t.Window]
		}
		size := max(0, 1+(held-today)/datedTotal)
		if i > t.index(0) {
			size = max(size, s.sizes[i-1])
		}
		s.sizes = append(s.sizes, size)
	}
	return s
}

func (t *Table) index(day int) int { return day + t.History - 1 }

// Day counts the days from the newest to a date.
func (t *Table) Day(date time.Time) int { return daysBetween(t.Newest, date) }

// Date is the inverse of Day.
func (t *Table) Date(day int) time.Time { return t.Newest.AddDate(0, 0, day) }

// Clocked reports whether the days are a column's, so that values can be followed by them. t may be nil.
func (t *Table) Clocked() bool { return t != nil && t.clock != nil }

// between is what arrives after one day, up to and including another.
func (t *Table) between(s *series, from, to int) float64 {
	until := func(day int) float64 {
		if t.index(day) < 0 {
			return 0
		}
		return s.arrived[t.index(min(day, t.Ahead))]
	}
	return until(to) - until(from)
}

// Growth is the table on some day against today. Where days are weighed, the
// past goes by weight, and the future by weight or by rows, whichever is the greater.
func (t *Table) Growth(day int) float64 {
	byRows := t.GrowthByRows(day)
	switch {
	case len(t.widths.sizes) == 0:
		return byRows
	case day < 0:
		return t.widths.sizes[t.index(day)]
	}
	return max(byRows, t.widths.sizes[t.index(day)])
}

// GrowthByRows is the same, whether or not the days are weighed.
func (t *Table) GrowthByRows(day int) float64 { return t.rows.sizes[t.index(day)] }

// RecentShares gives the share of the table, by rows and by weight, in each window that a rise is looked for in.
func (t *Table) RecentShares() (byRows, byWeight [len(model.RiseWindows)]float64) {
	for i, weeks := range model.RiseWindows {
		byRows[i] = t.between(&t.rows, -weeks*week, 0) / t.rows.total
		byWeight[i] = byRows[i]
		if t.widths.total > 0 {
			byWeight[i] = t.between(&t.widths, -weeks*week, 0) / t.widths.total
		}
	}
	return byRows, byWeight
}
