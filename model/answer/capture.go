package answer

import (
	"cmp"
	"errors"
	"slices"

	"skewscope/model"
)

// Capture is the profile to save: at the size that was judged, with any setting that the user chose, and fit to pass on.
func (a *Answer) Capture() *model.Profile {
	p := a.Plan.Profile.Discreet(a.needOf)
	p.Chosen = cmp.Or(a.Choice(), p.Chosen)
	return p
}

// Discreet is the same answer, from only those values that may be passed on.
func (a *Answer) Discreet() *Answer {
	r := a.Request
	if !a.About.Batches && len(a.Keys) > 0 { // the other columns may no longer be rated alike
		r.Keys = a.Keys
	}
	e := a.Evidence
	e.Profile = e.Profile.Discreet(a.needOf)
	if e.Failure != nil {
		e.Failure = errors.New(model.Uncited(e.Failure.Error()))
	}
	discreet := Of(r, e)
	if discreet.names(a.Split) {
		discreet.Split = a.Split
	}
	return discreet
}

// needOf is what the target must know by name of a column or, if that is nil, of the table's files.
func (a *Answer) needOf(c *model.Column) model.Need {
	if c == nil {
		return a.About.Needs
	}
	isID := c.Kind.Numeric() && c.Histogram.Top(1) == 1 // and so may be another cursor
	if slices.Contains(a.Keys, c.Name) || isID && a.About.Needs == model.NeedsEnds {
		return a.About.Needs
	}
	return model.NeedsNoValues
}

// names reports whether the answer knows by name each value that a split, which may be nil, sets apart.
func (a *Answer) names(split *Split) bool {
	if split == nil {
		return false
	}
	named := a.Find(split.Key).Leading()
	return !slices.ContainsFunc(split.Apart, func(m model.Match) bool { return !slices.Contains(named, m) })
}
