package ask

import "slices"

// Pass is all that one reading of the rows' widths is to find. Those are most of a table's bytes, so the questions that need them travel together.
type Pass struct {
	Clock    string   // whose days are weighed; may be empty
	Weighed  []string // keys
	Followed []string // keys that also get their rising values, by that clock
	AsEven   bool     // the widths are not wanted after all
}

// With is the pass that also answers a question.
func (p Pass) With(q Question) Pass {
	switch q := q.(type) {
	case Weights:
		p.Weighed = append(slices.Clip(p.Weighed), q.Key)
	case Trend:
		p.Clock = q.Clock
		p.Followed = append(slices.Clip(p.Followed), q.Key)
	}
	return p
}

// Keys lists each of its keys once.
func (p Pass) Keys() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Weighed, p.Followed))))
}
