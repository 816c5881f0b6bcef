package model

import (
	"cmp"
	"errors"
	"slices"
)

// What is collected to follow a key's values over time.
const (
	MaxRisers   = 100
	RecentWeeks = 13
	// RiseSigmas is how many standard deviations above its share of the table a value must be to count as rising.
	RiseSigmas = 5
)

// RiseWindows are the spans, in weeks before a clock's newest day, in which a rise is looked for.
var RiseWindows = [...]int{1, 4, 8, RecentWeeks}

// Trend is how a key's values are changing, by one clock.
type Trend struct {
	Clock  string  `json:"clock"`
	Life   int     `json:"life,omitempty"` // the age in days at which values stop gaining rows; 0 if most don't
	Risers []Riser `json:"risers,omitempty"`
}

// Riser is a value that has lately gained more than its share.
type Riser struct {
	WeighedValue
	Unnamed bool                    `json:"unnamed,omitempty"` // its label is withheld
	Age     int                     `json:"age"`               // days since its first row, that day included
	Idle    int                     `json:"idle"`              // days since its last
	Weeks   [RecentWeeks]int64      `json:"weeks"`             // its rows in each, the newest first
	Weights [len(RiseWindows)]int64 `json:"weights"`           // its weight in each window; zero where rows are even
}

// RowsIn is the value's rows in the last so many weeks.
func (r *Riser) RowsIn(weeks int) (rows int64) {
	for _, n := range r.Weeks[:weeks] {
		rows += n
	}
	return rows
}

// Ended is the rows of the values that stopped gaining after at most so many days.
type Ended struct {
	Days int
	Rows int64
}

// LifeOf is the age by which nine in ten ended rows' values had stopped. It is 0 unless those are most of the rows.
func LifeOf(ended []Ended, rows int64) int {
	var all, seen int64
	for _, e := range ended {
		all += e.Rows
	}
	if all <= rows/2 {
		return 0
	}
	for _, e := range slices.SortedFunc(slices.Values(ended), func(a, b Ended) int { return cmp.Compare(a.Days, b.Days) }) {
		seen += e.Rows
		if seen >= all-all/10 {
			return e.Days
		}
	}
	return 0
}

// TrendBy is the column's trend by a clock, or nil if that was not measured.
func (c *Column) TrendBy(clock string) *Trend {
	i := slices.IndexFunc(c.Trends, func(t Trend) bool { return t.Clock == clock })
	if i < 0 {
		return nil
	}
	return &c.Trends[i]
}

// CanRise reports whether any value has rows enough to stand out from chance.
func (c *Column) CanRise() bool { return c.Histogram.Top(1) > RiseSigmas }

func (t *Trend) validate() error {
	malformed := func(r Riser) bool {
		inRange := r.Rows > 0 && r.Rows <= MaxRows && r.Age > r.Idle && r.Idle >= 0
		rowsAddUp := slices.Min(r.Weeks[:]) >= 0 && slices.Max(r.Weeks[:]) <= r.Rows && uint64(r.RowsIn(RecentWeeks)) <= uint64(r.Rows)
		weightsAddUp := r.Weights[0] >= 0 && slices.IsSorted(append(r.Weights[:], r.Weight))
		return !inRange || !rowsAddUp || !weightsAddUp
	}
	if t.Life < 0 || len(t.Risers) > MaxRisers || slices.ContainsFunc(t.Risers, malformed) {
		return errors.New("its rising values are malformed")
	}
	return nil
}
