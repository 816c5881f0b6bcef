package model

import (
	"errors"
	"slices"
)

// Periods is how many equal parts a table's days are cut into, to show a value's trend.
const Periods = 13

// History is how a key's leading values are spread over the table's days.
type History struct {
	Key    string         `json:"key"`
	Clock  string         `json:"clock"`
	Values []ValueHistory `json:"values"`
}

// ValueHistory is one value's rows in each period, the oldest first.
type ValueHistory struct {
	Label string         `json:"label,omitempty"`
	Null  bool           `json:"null,omitempty"`
	Rows  [Periods]int64 `json:"rows"`
}

// Total is the value's rows in all periods.
func (v ValueHistory) Total() (rows int64) {
	for _, n := range v.Rows {
		rows += n
	}
	return rows
}

// History finds that of a key, or returns nil.
func (p *Profile) History(key string) *History {
	i := slices.IndexFunc(p.Histories, func(h History) bool { return h.Key == key })
	if i < 0 {
		return nil
	}
	return &p.Histories[i]
}

// Of is one value's rows in each period. It is nil if the history, which may be nil, lacks that value.
func (h *History) Of(m Match) []int64 {
	if h == nil {
		return nil
	}
	i := slices.IndexFunc(h.Values, func(v ValueHistory) bool { return h.match(v) == m })
	if i < 0 {
		return nil
	}
	return h.Values[i].Rows[:]
}

func (h *History) match(v ValueHistory) Match {
	return Match{Column: h.Key, Label: v.Label, Null: v.Null}
}

func (h *History) validate() error {
	outOfRange := func(v ValueHistory) bool { return slices.Min(v.Rows[:]) < 0 || slices.Max(v.Rows[:]) > MaxRows }
	if slices.ContainsFunc(h.Values, outOfRange) {
		return errors.New("the trend of a value is out of range")
	}
	return nil
}
