// Package report writes an answer as text, JSON or Markdown, and holds the
// sentences that the screen shares with them.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/model/target"
)

// Answer is a plan and what was asked of it.
type Answer struct {
	Plan    *model.Plan
	Key     string // empty for the best
	Loads   int64  // 0 for the recommended
	Suggest bool   // remedies were asked for
	Drift   *model.Drift
	Target  *Targeted // nil for Domo
}

// Targeted is another tool's view of the plan.
type Targeted struct {
	About   target.About
	Ratings []target.Rating
	Advice  target.Advice
}

// Target judges a plan by another tool's rules.
func Target(t target.Target, in target.Input, choice target.Choice) *Targeted {
	return &Targeted{About: t.About(in.Options), Ratings: target.Rank(t, in), Advice: target.Advise(t, in, choice)}
}

// Needs is the measurement that the advice lacks. It is nil if there is none, as for Domo.
func (t *Targeted) Needs() *model.Question {
	if t == nil {
		return nil
	}
	return t.Advice.Needs
}

// errNoSize is why there is no answer for a table whose size is not known.
var errNoSize = errors.New("the table's size is unknown; pass --size, such as --size 120GB (it is the sizeInBytes of DESCRIBE DETAIL)")

// Fits reports whether what was asked about works. An error means that there is no answer.
func (a Answer) Fits() (bool, error) {
	p := a.Plan.Profile
	if a.Key != "" {
		if c := a.Plan.Find(a.Key); c == nil {
			return false, NoSuchKey(p, a.Key)
		} else if c.State == model.StateFailed {
			return false, fmt.Errorf("the scan of %s failed: %s", c.Name, c.Failure)
		}
	}
	if failed := slices.IndexFunc(p.Columns, func(c model.Column) bool { return c.State == model.StateFailed }); failed >= 0 && !p.Measured() {
		return false, fmt.Errorf("no column could be scanned: %s", p.Columns[failed].Failure)
	}
	unsized := !p.Size.Known() && p.Rows > 0
	if t := a.Target; t != nil {
		switch {
		case t.Advice.Status != target.Unknown:
			return t.Advice.Status == target.OK, nil
		case unsized && t.About.Setting != "":
			return false, fmt.Errorf("%s If it is the size that is missing, pass --size", t.Advice.Headline)
		}
		return false, errors.New(t.Advice.Headline)
	}
	if unsized {
		return false, errNoSize
	}
	c, loads := a.Choice()
	return c != nil && c.At(loads).Fits, nil
}

func (a Answer) warnings() []model.Warning {
	if a.Drift == nil {
		return a.Plan.Warnings()
	}
	return append(a.Drift.Warnings(), a.Plan.Warnings()...)
}

// NoSuchKey explains a key that is not among a profile's columns.
func NoSuchKey(p *model.Profile, key string) error {
	if slices.Contains(p.Unscanned, key) {
		return fmt.Errorf("%q was not scanned; scan the source with it among --columns", key)
	}
	return fmt.Errorf("there is no column %q; there are %s", key, say.List(p.Names()))
}

// Choice is the key and the loads that the answer is about. The key is nil when none works.
func (a Answer) Choice() (c *model.Candidate, loads int64) {
	switch c = a.Plan.Best(); {
	case a.Key != "":
		c = a.Plan.Find(a.Key)
	case a.Loads > 0:
		if i := slices.IndexFunc(a.Plan.Candidates, func(c model.Candidate) bool { return c.At(a.Loads).Fits }); i >= 0 {
			c = &a.Plan.Candidates[i]
		}
	case c == nil:
		if s := a.Plan.BestSuggestion(); s != nil {
			c = &s.Candidate
		}
	}
	if c == nil {
		return nil, a.Loads
	}
	return c, cmp.Or(a.Loads, c.Recommended)
}

// Useful lists the remedies worth showing: those that fit, the best first, and those not yet measured.
func Useful(plan *model.Plan) []*model.Suggestion {
	var all []*model.Suggestion
	best := plan.BestSuggestion()
	if best != nil {
		all = append(all, best)
	}
	rest := len(all)
	for i := range plan.Suggestions {
		if s := &plan.Suggestions[i]; s != best && (s.Verdict == model.OK || s.Verdict == model.Pending) {
			all = append(all, s)
		}
	}
	slices.SortStableFunc(all[rest:], func(a, b *model.Suggestion) int { return model.ByMinLoads(&a.Candidate, &b.Candidate) })
	return all
}
