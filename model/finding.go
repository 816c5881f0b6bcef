package model

import (
	"slices"
	"unicode/utf8"
)

// TopicKind is a measurement that leaves a [Finding].
type TopicKind string

// The kinds.
const (
	AtOrBelow TopicKind = "at_or_below" // rows whose key is at most Values[0]
	Listed    TopicKind = "listed"      // rows of each of Values
	ByDay     TopicKind = "by_day"      // a timestamp's statistics once cut to the day
	ByFolder  TopicKind = "folders"     // the folders that Columns make together
)

// Topic is what a finding is about.
type Topic struct {
	Kind    TopicKind `json:"kind"`
	Columns []string  `json:"columns"`
	Values  []string  `json:"values,omitempty"`
}

// Equal reports whether two topics are the same.
func (q Topic) Equal(o Topic) bool {
	return q.Kind == o.Kind && slices.Equal(q.Columns, o.Columns) && slices.Equal(q.Values, o.Values)
}

// Finding is what was measured of a topic, in the one field that suits its kind.
type Finding struct {
	Topic   Topic     `json:"question"`
	Rows    int64     `json:"rows,omitempty"`
	Listed  []Value   `json:"listed,omitempty"` // those that are in the data
	Days    *Column   `json:"days,omitempty"`
	Of      Kind      `json:"of,omitempty"`   // the column that Days are made from
	Unit    TimeCount `json:"unit,omitempty"` // in which it counts time, if it does
	Folders *Folders  `json:"folders,omitempty"`

	ListedWeights []int64 `json:"listed_weights,omitempty"` // beside Listed, where rows are uneven
}

// Weighed reports whether a finding has weights beside its counts. Malformed ones don't count.
func (f *Finding) Weighed() bool {
	switch {
	case f.Days != nil:
		return f.Days.Weights != nil
	case f.Folders != nil:
		_, err := f.Folders.Weights.sum()
		return err == nil && len(f.Folders.Weights) > 0
	}
	outOfRange := func(weight int64) bool { return weight < 0 || weight > MaxRows }
	return len(f.ListedWeights) == len(f.Listed) && !slices.ContainsFunc(f.ListedWeights, outOfRange)
}

// Finding answers q from what is already measured: an earlier answer, or the
// column's own labels where it has them all. It is nil when the source must be asked.
func (p *Profile) Finding(q Topic) *Finding {
	i := slices.IndexFunc(p.Findings, func(f Finding) bool { return f.Topic.Equal(q) })
	if i < 0 {
		return p.fromLabels(q)
	}
	stored := &p.Findings[i]
	if stored.Weighed() || !p.Widths.Uneven() {
		return stored
	}
	derived := p.fromLabels(q) // the column may have been weighed since
	if derived != nil && derived.Weighed() {
		return derived
	}
	return stored
}

// Record adds a finding to a profile that is not yet published, in place of any on the same topic.
func (p *Profile) Record(f Finding) {
	p.Findings = slices.DeleteFunc(p.Findings, func(old Finding) bool { return old.Topic.Equal(f.Topic) })
	p.Findings = append(p.Findings, f)
}

func (p *Profile) fromLabels(q Topic) *Finding {
	if len(q.Columns) != 1 {
		return nil
	}
	c := p.Column(q.Columns[0])
	if c == nil || !c.Labelled() || c.Collated() { // whose labels each stand for several spellings
		return nil
	}
	if q.Kind == ByDay {
		return c.DaysFromLabels()
	}
	mayBeCut := func(label string) bool { return utf8.RuneCountInString(label) >= MaxLabel }
	if q.Kind != ByFolder && slices.ContainsFunc(c.Labels, mayBeCut) {
		return nil
	}
	f := &Finding{Topic: q}
	values, weight := c.weighedValues()
	switch q.Kind {
	case AtOrBelow:
		for _, v := range values {
			if c.Kind.Compare(v.Label, q.Values[0]) <= 0 {
				f.Rows += v.Rows
			}
		}
	case Listed:
		for _, v := range values {
			if slices.Contains(q.Values, v.Label) {
				f.List(v, weight > 0)
			}
		}
	case ByFolder:
		f.Folders = foldersOf(values, c.NullRows, weight)
	default:
		return nil
	}
	return f
}

// List adds a value to those listed, with its weight if it has one.
func (f *Finding) List(v WeighedValue, weighed bool) {
	f.Listed = append(f.Listed, v.Value)
	if weighed {
		f.ListedWeights = append(f.ListedWeights, v.Weight)
	}
}

// merged cuts labels to a number of characters, and adds up those that become equal.
func merged(values []WeighedValue, chars int) []WeighedValue {
	var out []WeighedValue
	place := make(map[string]int)
	for _, v := range values {
		v.Label = Cut(v.Label, chars)
		i, seen := place[v.Label]
		if seen {
			out[i].Rows += v.Rows
			out[i].Weight += v.Weight
			continue
		}
		place[v.Label] = len(out)
		out = append(out, v)
	}
	return out
}

// Cut keeps the first chars characters of s.
func Cut(s string, chars int) string {
	for i := range s {
		if chars == 0 {
			return s[:i]
		}
		chars--
	}
	return s
}
