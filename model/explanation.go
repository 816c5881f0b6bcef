package model

import (
	"errors"
	"slices"
	"time"
)

// Explanation is the rows of one value or batch, or the NULL ones, beside the rest of the table.
type Explanation struct {
	Of      Match `json:"of"`
	Rows    int64 `json:"rows"`
	Others  int64 `json:"others"` // the rest of the table's rows
	Weighed bool  `json:"weighed,omitempty"`
	// The widths of both, only where rows are uneven.
	Weight       int64 `json:"weight,omitempty"`
	OthersWeight int64 `json:"others_weight,omitempty"`

	Clock    string `json:"clock,omitempty"`
	FirstDay string `json:"first_day,omitempty"`
	LastDay  string `json:"last_day,omitempty"`
	Weeks    []Week `json:"weeks,omitempty"` // those that have rows, the oldest first

	Traits   []Trait  `json:"traits,omitempty"`   // the widest gap first
	Among    []string `json:"among,omitempty"`    // the only columns that were searched for them, if not all were
	Withheld int      `json:"withheld,omitempty"` // traits whose values may not be passed on
}

// Week is the rows of seven days, from a Monday.
type Week struct {
	Start string `json:"start"`
	Rows  int64  `json:"rows"`
}

// Monday is the week's first day.
func (w Week) Monday() time.Time {
	day, _ := time.Parse(time.DateOnly, w.Start) // which was validated
	return day
}

// Share is the part of the table's rows that are explained.
func (e *Explanation) Share() float64 { return float64(e.Rows) / float64(e.Rows+e.Others) }

// Undated counts the rows that are in no week, since their clock has no date.
func (e *Explanation) Undated() int64 {
	undated := e.Rows
	for _, week := range e.Weeks {
		undated -= week.Rows
	}
	return max(0, undated)
}

// Onset is the week from which nearly all the rows came, where a few strays came long before it. It is nil otherwise.
func (e *Explanation) Onset() *Week {
	const tenth = 10
	var busiest, strays int64
	for _, week := range e.Weeks {
		busiest = max(busiest, week.Rows)
	}
	for i, week := range e.Weeks {
		if week.Rows*tenth < busiest {
			strays += week.Rows
			continue
		}
		before := week.Monday().Sub(e.Weeks[0].Monday())
		after := e.Weeks[len(e.Weeks)-1].Monday().Sub(week.Monday())
		if i == 0 || strays*tenth > e.Rows || 2*before < after {
			return nil
		}
		return &e.Weeks[i]
	}
	return nil
}

// Explanation finds what is remembered of some rows, or returns nil.
func (p *Profile) Explanation(of Match) *Explanation {
	i := slices.IndexFunc(p.Explanations, func(e Explanation) bool { return e.Of == of })
	if i < 0 {
		return nil
	}
	return &p.Explanations[i]
}

// Remember adds an explanation to a profile that is not yet published, in place of any of the same rows.
func (p *Profile) Remember(e Explanation) {
	p.Explanations = slices.DeleteFunc(p.Explanations, func(old Explanation) bool { return old.Of == e.Of })
	p.Explanations = append(p.Explanations, e)
}

// Forget drops what is remembered of a key's values, from a profile that is not yet published.
func (p *Profile) Forget(key string) {
	p.Explanations = slices.DeleteFunc(p.Explanations, func(e Explanation) bool { return e.Of.Column == key })
	p.Histories = slices.DeleteFunc(p.Histories, func(h History) bool { return h.Key == key })
}

func (e *Explanation) validate() error {
	inRange := func(n, most int64) bool { return n >= 0 && n <= most }
	totalsInRange := e.Rows > 0 && e.Rows <= MaxRows && inRange(e.Others, MaxRows) && inRange(e.Weight, MaxRows) && inRange(e.OthersWeight, MaxRows)
	badTrait := func(t Trait) bool {
		return !inRange(t.Rows, e.Rows) || !inRange(t.Elsewhere, e.Others) || e.Others == 0
	}
	batchInRange := inRange(e.Of.Batch.Values, MaxRows) && inRange(e.Of.Batch.Number, MaxOrdered) && (e.Of.Batch.Number == 0 || e.Of.Batch.Values <= MaxOrdered)
	if !totalsInRange || !batchInRange || e.Withheld < 0 || slices.ContainsFunc(e.Traits, badTrait) {
		return errors.New("the counts of a value that it explains are out of range")
	}
	for i, week := range e.Weeks {
		_, err := time.Parse(time.DateOnly, week.Start)
		inOrder := i == 0 || week.Start > e.Weeks[i-1].Start
		if err != nil || !inOrder || week.Rows <= 0 || week.Rows > MaxRows {
			return errors.New("the weeks of a value that it explains are malformed")
		}
	}
	return nil
}
