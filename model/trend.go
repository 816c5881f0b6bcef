package model

import (
	"cmp"
	"errors"
	"math/bits"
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

// Ages is how many ages a value's rows are added up at: 1, 2, 4 days and so on.
const Ages = 13

// Trend is how a key's values are changing, by one clock.
type Trend struct {
	Clock  string  `json:"clock"`
	Life   int     `json:"life,omitempty"`  // the days in which a value gets the bulk of its rows; 0 if most go on gaining
	Turns  *Turns  `json:"turns,omitempty"` // nil without a Life, and before format 4
	Risers []Riser `json:"risers,omitempty"`
}

// Turns describes the values that have had their turn, as past days, runs and sessions have.
type Turns struct {
	Longest    int         `json:"longest"`     // the life that hardly any outlasted
	MostRows   int64       `json:"most_rows"`   // of any one of them
	MostWeight int64       `json:"most_weight"` // zero where rows are even
	RowsByAge  [Ages]int64 `json:"rows_by_age"` // what they had between them when each was 1, 2, 4… days old
}

// ShareBy is the share of its rows that such a value has at some age. It is linear between the ages that were measured.
func (t *Turns) ShareBy(age int) float64 {
	step := bits.Len(uint(age)) - 1
	if step >= Ages-1 {
		return 1
	}
	from, to := float64(t.RowsByAge[step]), float64(t.RowsByAge[step+1])
	part := float64(age)/float64(int(1)<<step) - 1
	return (from + part*(to-from)) / float64(t.RowsByAge[Ages-1])
}

// Riser is a value that has lately gained more than its share.
type Riser struct {
	WeighedValue
	Unnamed bool                    `json:"unnamed,omitempty"` // its label is withheld
	Age     int                     `json:"age"`               // days since its first row, that day included
	Idle    int                     `json:"idle"`              // days since its last
	Bulk    Stretch                 `json:"bulk,omitzero"`     // the same without its stragglers; zero before format 4
	Weeks   [RecentWeeks]int64      `json:"weeks"`             // its rows in each, the newest first
	Weights [len(RiseWindows)]int64 `json:"weights"`           // its weight in each window; zero where rows are even
}

// Stretch is the days in which some rows came, counted back from the clock's newest.
type Stretch struct {
	Age  int `json:"age"`  // days since the first, that day included
	Idle int `json:"idle"` // days since the last
}

// Days is its length.
func (s Stretch) Days() int { return s.Age - s.Idle }

// Active is when the bulk of the value's rows came or, if that was not measured, all of them.
func (r *Riser) Active() Stretch { return cmp.Or(r.Bulk, Stretch{Age: r.Age, Idle: r.Idle}) }

// RowsIn is the value's rows in the last so many weeks.
func (r *Riser) RowsIn(weeks int) (rows int64) {
	for _, n := range r.Weeks[:weeks] {
		rows += n
	}
	return rows
}

// Ended is some values that have stopped gaining, after lives of about the same length.
type Ended struct {
	Turns
	Rows int64
}

// Summarize sets Life and Turns from the values that have ended, if those hold most of the key's rows.
func (t *Trend) Summarize(ended []Ended, keyRows int64) {
	var all Ended
	for _, e := range ended {
		all.Rows += e.Rows
		all.MostRows = max(all.MostRows, e.MostRows)
		all.MostWeight = max(all.MostWeight, e.MostWeight)
		for i, rows := range e.RowsByAge {
			all.RowsByAge[i] += rows
		}
	}
	if all.Rows <= keyRows/2 {
		return
	}
	t.Life = lifeCovering(ended, all.Rows-all.Rows/10)
	all.Longest = lifeCovering(ended, all.Rows-all.Rows/100)
	if all.RowsByAge[0] > 0 {
		t.Turns = &all.Turns
	}
}

// lifeCovering is the shortest life within which the values of so many rows had ended.
func lifeCovering(ended []Ended, rows int64) (days int) {
	for _, e := range slices.SortedFunc(slices.Values(ended), func(a, b Ended) int { return cmp.Compare(a.Longest, b.Longest) }) {
		if rows > 0 {
			days = e.Longest
		}
		rows -= e.Rows
	}
	return days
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
		inRange := r.Rows > 0 && r.Rows <= MaxRows && r.Age > r.Idle && r.Idle >= 0 && r.Active().Days() > 0 && r.Active().Idle >= 0
		rowsAddUp := slices.Min(r.Weeks[:]) >= 0 && slices.Max(r.Weeks[:]) <= r.Rows && uint64(r.RowsIn(RecentWeeks)) <= uint64(r.Rows)
		weightsAddUp := r.Weights[0] >= 0 && slices.IsSorted(append(r.Weights[:], r.Weight))
		return !inRange || !rowsAddUp || !weightsAddUp
	}
	turnsAddUp := t.Turns == nil || t.Turns.RowsByAge[0] > 0 && slices.IsSorted(t.Turns.RowsByAge[:])
	if t.Life < 0 || !turnsAddUp || len(t.Risers) > MaxRisers || slices.ContainsFunc(t.Risers, malformed) {
		return errors.New("its rising values are malformed")
	}
	return nil
}
