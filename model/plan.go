package model

import "slices"

// Plan is every key of a profile, assessed under some settings.
type Plan struct {
	Profile     *Profile
	Settings    Settings
	Scale       Scale
	Candidates  []Candidate // the columns, in the table's order
	Suggestions []Candidate // the computed keys, measured or not
}

// Judge assesses every key. The settings must be valid.
func Judge(p *Profile, s Settings) *Plan {
	assessor := newAssessor(p.Size, s)
	plan := &Plan{Profile: p, Settings: s, Scale: assessor.scale(p.Rows), Candidates: make([]Candidate, len(p.Columns))}
	for i := range p.Columns {
		c := &p.Columns[i]
		plan.Candidates[i] = assessor.assessIn(p, c, c.IsSuggestedHash())
	}
	plan.suggest(assessor)
	return plan
}

func (p *Plan) suggest(assessor *assessor) {
	p.Suggestions = nil
	for i := range p.Profile.Suggestions {
		p.Suggestions = append(p.Suggestions, suggest(p.Profile, &p.Profile.Suggestions[i], assessor))
	}
}

// Find returns the column or measured suggestion of that name, or nil.
func (p *Plan) Find(name string) *Candidate {
	nameOf := func(c *Candidate) string { return c.Name }
	if c := findByName(p.Candidates, name, nameOf); c != nil {
		return c
	}
	if c := findByName(p.Suggestions, name, nameOf); c != nil && c.Measured() {
		return c
	}
	return nil
}

// WithReading is the plan that [Judge] gives under settings that differ only by their reading, at far less cost.
func (p *Plan) WithReading(s Settings) *Plan {
	q := *p
	q.Settings = s
	q.Candidates = slices.Clone(p.Candidates)
	for i := range q.Candidates {
		a := &q.Candidates[i]
		a.Settings = s
		a.Roomy = a.goal.edge(s.Reading)
	}
	q.suggest(newAssessor(p.Profile.Size, s))
	return &q
}

// Floor is the fewest loads that perfectly even data would need, or 0 without a size.
func (p *Plan) Floor() int64 { return CeilDiv(p.Profile.Rows, p.Scale.Limit) }
