package model

import "slices"

// withholdLookedAt leaves in the explanations and histories only the values that the columns still name.
func (p *Profile) withholdLookedAt() {
	mayName := p.mayNameMatch()
	p.Explanations = slices.DeleteFunc(p.Explanations, func(e Explanation) bool { return !mayName(e.Of, e.Rows) })
	for i := range p.Explanations {
		e := &p.Explanations[i]
		found := len(e.Traits)
		// Even a common value, or a date, would say something of a few people.
		isSecret := func(t Trait) bool { return t.Rows < FewestToName && !t.Null || !mayName(t.Match, t.Rows) }
		e.Traits = slices.DeleteFunc(slices.Clone(e.Traits), isSecret)
		e.Withheld += found - len(e.Traits)
	}
	for i := range p.Histories {
		h := &p.Histories[i]
		isSecret := func(v ValueHistory) bool { return !mayName(h.match(v), FewestToName) } // lighter values have left the heaviest
		h.Values = slices.DeleteFunc(slices.Clone(h.Values), isSecret)
	}
}

// mayNameMatch returns the test of whether a value with so many rows can be passed on. NULL is no value, so it can.
func (p *Profile) mayNameMatch() func(m Match, rows int64) bool {
	tests := make(map[string]func(Value) bool)
	return func(m Match, rows int64) bool {
		c := p.Key(m.Column)
		if m.Null || c == nil {
			return m.Null
		}
		if tests[c.Name] == nil {
			tests[c.Name] = c.mayName()
		}
		return tests[c.Name](Value{Label: m.Label, Rows: rows})
	}
}
