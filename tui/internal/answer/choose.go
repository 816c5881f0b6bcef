package answer

import (
	"cmp"

	"skewscope/model"
	"skewscope/tui/internal/request"
)

// chooseKey is the key that a request is about, or nil when none works.
func chooseKey(r request.Request, s *Study) *model.Candidate {
	if r.Key() != "" {
		return s.Plan.Find(r.Key())
	}
	keys := contenders(s.Plan, r.Suggest || r.Loads == 0)
	suits := func(c *model.Candidate) bool {
		return proven(c) && c.At(cmp.Or(r.Loads, c.Recommended)).Fits && s.clocks.lasts(c, r.Loads)
	}
	if r.Loads == 0 {
		return cmp.Or(first(keys, suits), bestKey(s.Plan))
	}
	return cmp.Or(first(keys, suits), first(keys, proven))
}

// bestKey is the best column, or else the best computed key, or nil. One that is known to fit comes first.
func bestKey(plan *model.Plan) *model.Candidate {
	keys := contenders(plan, true)
	return cmp.Or(first(keys, proven), first(keys, usable))
}

// unproven is a key on whose weight the outcome hangs, or nil.
func unproven(r request.Request, plan *model.Plan, t *Tile) *model.Candidate {
	switch {
	case t.Standing == Unweighed:
		return t.Key
	case t.Split.Fits || r.Key() != "":
		return nil
	}
	return first(contenders(plan, r.Suggest), func(c *model.Candidate) bool { return c.At(r.Loads).Fits })
}

// ToWeigh lists the keys that are worth weighing for an answer, the most pressing first.
// Weighing reads every wide column, and the figures by rows are a bound, so most keys can wait.
func ToWeigh(a *Answer) (keys []*model.Candidate) {
	add := func(c *model.Candidate) {
		if c != nil && c.Unweighed && c.Distinct > 0 {
			keys = append(keys, c)
		}
	}
	r := a.Request
	columns := contenders(a.Plan, false)
	if a.About.Remedies {
		add(a.Key)
		add(a.Plan.Best())
		add(fewestLoads(columns))
	}
	if a.Change != nil && a.Change.Former != nil {
		add(a.Change.Former.Now)
	}
	if a.searched && r.Loads > 0 {
		add(first(columns, func(c *model.Candidate) bool { return c.At(r.Loads).Fits }))
	}
	if a.searched && !r.Until.IsZero() {
		add(first(columns, func(c *model.Candidate) bool { return usable(c) && a.clocks.lasts(c, r.Loads) }))
	}
	for _, c := range columns {
		couldFit := c.Fitness == model.Usable || c.Fitness == model.SizeUnknown
		if r.WeighAll && couldFit {
			add(c)
		}
	}
	return keys
}

// contenders lists the columns best first, then perhaps the computed keys.
func contenders(plan *model.Plan, computed bool) (keys []*model.Candidate) {
	for i := range plan.Candidates {
		keys = append(keys, &plan.Candidates[i])
	}
	if computed {
		for _, s := range Useful(plan) {
			keys = append(keys, &s.Candidate)
		}
	}
	return keys
}

func usable(c *model.Candidate) bool { return c.Fitness == model.Usable }
func proven(c *model.Candidate) bool { return usable(c) && !c.Unweighed }

func first(keys []*model.Candidate, passes func(*model.Candidate) bool) *model.Candidate {
	for _, c := range keys {
		if passes(c) {
			return c
		}
	}
	return nil
}

func fewestLoads(keys []*model.Candidate) (fewest *model.Candidate) {
	for _, c := range keys {
		if usable(c) && (fewest == nil || c.MinLoads < fewest.MinLoads) {
			fewest = c
		}
	}
	return fewest
}
