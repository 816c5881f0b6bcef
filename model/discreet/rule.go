package discreet

import (
	"regexp"
	"slices"

	"skewscope/model"
)

// A value may be named if it matters to skew, and so is seldom one person.
const (
	FewestRows = 100
	leastShare = 1000 // it holds one part in so many of the table, unless it is rising
)

// rule says which values of one column may be named.
type rule struct {
	tableRows int64
	notable   map[string]bool // by their weight, or as they are rising
	days      bool            // its days may be, since it could be the clock
	all       bool            // the target needs them all
}

func (f *filter) ruleOf(name string) *rule {
	if r := f.rules[name]; r != nil {
		return r
	}
	r := &rule{tableRows: f.profile.Rows, notable: make(map[string]bool), days: slices.Contains(f.clocks, name)}
	f.rules[name] = r
	c := f.profile.Key(name)
	if c == nil {
		return r
	}
	r.all = f.needs.of(c) == AllValues
	if c.Weights != nil {
		for _, v := range c.Weights.Heaviest {
			r.notable[v.Label] = holdsShare(v.Weight, c.Weights.Total)
		}
	}
	for _, trend := range c.Trends {
		for _, riser := range trend.Risers {
			r.notable[riser.Label] = r.notable[riser.Label] || !riser.Unnamed
		}
	}
	return r
}

func holdsShare(part, whole int64) bool { return part >= model.CeilDiv(whole, leastShare) }

func (r *rule) names(v model.Value) bool {
	matters := holdsShare(v.Rows, r.tableRows) || r.notable[v.Label]
	return r.all || v.Rows >= FewestRows && matters || r.days && isDay(v.Label)
}

var dayAlone = regexp.MustCompile(`^\d{4}[-/]?\d\d[-/]?\d\d( 00:00:00(\+00)?)?$|^-?infinity$`)

// isDay reports whether a label is a date, with no time of day.
func isDay(label string) bool { return dayAlone.MatchString(label) }

// leading cuts a list at the first value that may not be named, since a value is known by its rank.
func leading[T model.Value | model.WeighedValue](values []T, names func(T) bool) []T {
	var kept []T
	for _, v := range values {
		if !names(v) {
			break
		}
		kept = append(kept, v)
	}
	return kept
}
