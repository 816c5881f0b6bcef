// Package forecast finds a table's clock, extends its daily history or that of its log, and says how long a setting holds.
// Days are counted from the clock's newest, which is day 0.
package forecast

import (
	"slices"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/model/ask"
)

// NoClock is the name of a clock that asks for no forecast.
const NoClock = "none"

// Assumptions are what the user says of a table's future.
type Assumptions struct {
	Clock string    // empty to choose it by evidence
	Keep  int       // the days of a rolling window; 0 if the table only grows
	Until time.Time // a date that the forecast must reach
}

// NoDate is why there is no forecast.
type NoDate int

// The reasons.
const (
	Dated        NoDate = iota
	Unwanted            // the user asked for none
	NoDates             // no column is known to hold dates
	NoneArrives         // some do, but none says when a row arrived
	NoHistory           // the clock's days are not at hand
	ShortHistory        // or are only one, which shows no pace
	LongHistory         // or too many to have been kept
	Rolling             // the query filters on the clock, so it may shed days as it gains them
)

// Future is what a table's clock and log say of the days to come.
type Future struct {
	Clock  string // empty if there is none
	NoDate NoDate
	Newest time.Time // the clock's newest day; zero if its days are not at hand
	Table  *Table    // nil if there is a reason for no date
	Log    *Log      // nil unless it shows a pace

	Unit     model.TimeCount // in which the clock counts, if it is a number
	Misdated int64           // its rows that are set aside as in the future, if they are over 1%

	// What a live source could add. Each is nil if it is not lacking.
	Uncounted ask.Question // the days of the date columns
	Unweighed ask.Question // the clock's days by weight, where rows are uneven

	profile *model.Profile
	dates   []*history // every date column, the clock first
}

// Of forecasts a table by its clock, its log or both.
func Of(p *model.Profile, a Assumptions) *Future {
	f := &Future{profile: p, NoDate: Unwanted}
	if strings.EqualFold(a.Clock, NoClock) {
		return f
	}
	f.useClock(a)
	if f.Log = logOf(p); f.Log != nil {
		f.useLog(a)
	}
	return f
}

// useClock chooses the table's clock, and extends it.
func (f *Future) useClock(a Assumptions) {
	p := f.profile
	if a.Clock != "" {
		f.dates = []*history{historyOf(p, p.SpeltClock(a.Clock))}
	} else {
		f.dates = rankClocks(p)
	}
	switch {
	case a.Clock != "" && f.dates[0].days == nil:
		f.Uncounted = ask.Clocks{Named: f.dates[0].name}
	case a.Clock == "" && !p.Sought.Clocks:
		f.Uncounted = ask.Clocks{}
	}
	if len(f.dates) == 0 {
		f.NoDate = NoDates
		return
	}
	clock := f.dates[0]
	f.Clock = clock.name
	f.NoDate = clock.fault
	switch {
	case a.Clock == "" && clock.misleads:
		f.Clock = ""
		f.NoDate = NoneArrives
	case a.Keep == 0 && isFiltered(p, clock.name):
		f.NoDate = Rolling
	case clock.fault == Dated:
		f.Table = clock.extended(a)
		f.Unit = clock.unit
		if clock.misdated() {
			f.Misdated = clock.future
		}
	}
	if f.NoDate == Dated || f.NoDate == ShortHistory {
		f.Newest = clock.newest
	}
	if f.Table != nil && p.Widths.Uneven() && clock.days.Weights == nil {
		f.Unweighed = weighing(p, clock)
	}
}

// isFiltered reports whether the query chooses its rows by a clock, or by any part of it.
func isFiltered(p *model.Profile, clock string) bool {
	parts := append(p.DateParts(clock), clock)
	return slices.ContainsFunc(p.Source.Filtered, func(name string) bool { return slices.Contains(parts, name) })
}

// weighing asks for a clock's days by weight.
func weighing(p *model.Profile, clock *history) ask.Question {
	if c := p.Column(clock.name); c != nil && c.Labelled() && c.Weights == nil {
		return ask.Weights{Key: clock.name}
	}
	return ask.Finding{Topic: model.Topic{Kind: model.ByDay, Columns: []string{clock.name}}}
}

// staleAfter is how long after its newest day a table is no longer taken to be current.
const staleAfter = 31 * day

// Stale reports whether the clock's newest day is long past.
func (t *Table) Stale() bool { return time.Since(t.Newest) > staleAfter }

// Stale is the same, even where there is only one day.
func (f *Future) Stale() bool { return !f.Newest.IsZero() && time.Since(f.Newest) > staleAfter }

// Age is the days from the clock's newest to today.
func (f *Future) Age() int { return max(0, daysBetween(f.Newest, time.Now())) }

// Young names a column by which the table may be too young to forecast, and its days. That is a clock of
// under a week; or a column of under four beside an older clock, since an old date may be copied into new rows.
func (f *Future) Young() (column string, days int) {
	if f.Newest.IsZero() || f.Log != nil {
		return "", 0
	}
	clock := f.dates[0]
	if len(clock.rows) < week {
		return clock.name, len(clock.rows)
	}
	for _, h := range f.dates[1:] {
		mayBeTrueClock := h.fault == Dated && !h.misleads && !h.backlog && !laterName.MatchString(h.name)
		if mayBeTrueClock && len(h.rows) < month && len(clock.rows) >= month {
			return h.name, len(h.rows)
		}
	}
	return "", 0
}

// Days is a table's rows by the days of one column.
type Days struct {
	Clock string
	ByDay *model.Column // nil if the days are not at hand
}

// Days lists the leading date columns, the clock first.
func (f *Future) Days() (all []Days) {
	const most = 3
	for _, h := range f.dates[:min(len(f.dates), most)] {
		all = append(all, Days{Clock: h.name, ByDay: h.days})
	}
	return all
}
