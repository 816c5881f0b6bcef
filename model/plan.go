package model

import (
	"cmp"
	"fmt"
	"slices"

	"skewscope/model/say"
)

// manyValues is where a key starts to look like an id: the tile has to list
// every value before it can deal them.
const manyValues = 1_000_000

// Plan is a profile judged under some settings.
type Plan struct {
	Profile     *Profile
	Settings    Settings
	Scale       Scale
	Candidates  []Candidate // best first
	Suggestions []Suggestion
	fewestLoads int64
}

// Judge assesses and ranks every column. The settings must be valid.
func Judge(p *Profile, s Settings) *Plan {
	assessor := newAssessor(p.Size, s)
	plan := &Plan{Profile: p, Settings: s, Scale: assessor.scale(p.Rows)}
	ranked := make([]*Candidate, len(p.Columns))
	for i := range p.Columns {
		a := assessor.assess(&p.Columns[i], false)
		a.Unweighed = p.Unweighed(a.Column)
		if a.Fitness == Usable && (plan.fewestLoads == 0 || a.MinLoads < plan.fewestLoads) {
			plan.fewestLoads = a.MinLoads
		}
		ranked[i] = &a
	}
	slices.SortStableFunc(ranked, plan.compare)
	plan.Candidates = make([]Candidate, len(ranked))
	for i, a := range ranked {
		plan.Candidates[i] = *a
	}
	plan.suggest(assessor)
	return plan
}

type tier int

const (
	tierFront tier = iota // ok, and within 25% of the fewest loads
	tierOK
	tierPending
	tierNulls
	tierRest
)

func (p *Plan) tier(a *Candidate) tier {
	switch {
	case a.Fitness == Usable && a.MinLoads-p.fewestLoads <= p.fewestLoads/4:
		return tierFront
	case a.Fitness == Usable:
		return tierOK
	case a.Fitness == Pending:
		return tierPending
	case a.Fitness == HasNulls:
		return tierNulls
	}
	return tierRest
}

func (p *Plan) compare(a, b *Candidate) int {
	t := p.tier(a)
	if other := p.tier(b); t != other {
		return cmp.Compare(t, other)
	}
	switch t {
	case tierFront:
		return cmp.Or(
			prefer(a.Role != "", b.Role != ""),
			prefer(!a.cautious, !b.cautious),
			prefer(a.Distinct < manyValues, b.Distinct < manyValues),
			prefer(a.Guaranteed(), b.Guaranteed()),
			cmp.Compare(a.MinLoads, b.MinLoads),
			cmp.Compare(b.Distinct, a.Distinct),
		)
	case tierOK:
		return cmp.Compare(a.MinLoads, b.MinLoads)
	case tierNulls, tierPending:
		return cmp.Compare(a.NullRows, b.NullRows)
	default:
		return 0
	}
}

func prefer(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// Best is the column to use, or nil when none is ok.
func (p *Plan) Best() *Candidate {
	if len(p.Candidates) == 0 || p.Candidates[0].Fitness != Usable {
		return nil
	}
	return &p.Candidates[0]
}

// Find returns the column or measured remedy of that name, or nil.
func (p *Plan) Find(name string) *Candidate {
	if a := findByName(p.Candidates, name, func(a *Candidate) string { return a.Name }); a != nil {
		return a
	}
	if s := p.Suggestion(name); s != nil && s.Measured() {
		return &s.Candidate
	}
	return nil
}

// Suggestion returns the remedy of that name, or nil.
func (p *Plan) Suggestion(name string) *Suggestion {
	return findByName(p.Suggestions, name, func(s *Suggestion) string { return s.Name })
}

// Why says what puts the best column first.
func (p *Plan) Why() string {
	best := p.Best()
	if best == nil {
		return ""
	}
	column := "column"
	if len(p.Profile.Unscanned) > 0 || p.Profile.Unfinished() { // the others may be better
		column = "scanned column"
	}
	if len(p.Candidates) == 1 || p.Candidates[1].Fitness != Usable {
		return "It is the only " + column + " with no NULLs and no value over the cap."
	}
	if best.MinLoads == p.fewestLoads {
		why := "It has no NULLs, and no " + column + " needs fewer loads"
		if best.Role != "" {
			why += fmt.Sprintf("; as a %s column it lets each load skip files", best.Role)
		}
		return why + "."
	}
	rival := &p.Candidates[slices.IndexFunc(p.Candidates, func(a Candidate) bool { return a.MinLoads == p.fewestLoads })]
	return fmt.Sprintf("It has no NULLs and needs close to the fewest loads. The minimum for %s is %s, but it %s.", rival.Name, say.Count(rival.MinLoads), p.Drawback(rival))
}

// Drawback says what ranks a usable column below the best one.
func (p *Plan) Drawback(c *Candidate) string {
	best := p.Best()
	riskier := c.cautious && !best.cautious
	switch {
	case best.Role != "" && c.Role == "":
		return fmt.Sprintf("is no %s column, so can't skip files", best.Role)
	case riskier && c.Kind == KindFloat:
		return "is floating-point"
	case riskier && c.UpdatedInPlace():
		return "may be updated in place"
	case riskier:
		return "is long text"
	case c.Distinct >= manyValues && best.Distinct < manyValues:
		return fmt.Sprintf("has %s values for the tile to list", say.Short(float64(c.Distinct)))
	case best.Guaranteed() && !c.Guaranteed():
		return "is not declared NOT NULL"
	}
	return "has no lower a minimum"
}

// WithReading is the plan that [Judge] gives under another reading, which leaves the ranking as it is.
func (p *Plan) WithReading(r Reading) *Plan {
	q := *p
	q.Settings.Reading = r
	q.Candidates = slices.Clone(p.Candidates)
	for i := range q.Candidates {
		a := &q.Candidates[i]
		a.Settings.Reading = r
		a.Recommended = a.goal.edge(r)
	}
	q.suggest(newAssessor(p.Profile.Size, q.Settings))
	return &q
}

func (p *Plan) suggest(assessor *assessor) {
	p.Suggestions = nil
	for i := range p.Profile.Remedies {
		p.Suggestions = append(p.Suggestions, suggest(p.Profile, &p.Profile.Remedies[i], assessor))
	}
}

// Floor is the fewest loads that perfectly even data would need, or 0 without a size.
func (p *Plan) Floor() int64 { return CeilDiv(p.Profile.Rows, p.Scale.Limit) }
