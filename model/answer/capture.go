package answer

import (
	"cmp"
	"errors"
	"slices"

	"skewscope/model"
	"skewscope/model/discreet"
	"skewscope/model/forecast"
)

// Capture is the profile to save: at the size that was judged, with any setting that the user chose, and fit to pass on.
func (a *Answer) Capture() *model.Profile {
	p := discreet.Profile(a.Plan.Profile, a.needs())
	p.Chosen = cmp.Or(a.Choice(), p.Chosen)
	return p
}

// Discreet is the same answer, from only those values that may be passed on.
func (a *Answer) Discreet() *Answer {
	r := a.Request
	if !a.About.Batches && len(a.Keys) > 0 { // with fewer values known, another might be chosen
		r.Keys = a.Keys
	}
	e := a.Evidence
	e.Profile = discreet.Profile(e.Profile, a.needs())
	e.Profile.Sought = searchesOf(a.Evidence.Profile.Sought)
	e.Warnings = e.Warnings.Unquoted()
	if e.Failure != nil {
		e.Failure = ErrWithheld
	}
	passed := Of(r, e)
	if !a.About.Batches {
		passed.rateAs(a.Rows)
	}
	if passed.names(a.Split) {
		passed.Split = a.Split.discreet()
	}
	return passed
}

// searchesOf says only which searches are over. Without it, a live source would seem to have more to measure, and so no verdict.
func searchesOf(s model.Sought) model.Sought {
	return model.Sought{Clocks: s.Clocks, Hash: s.Hash, Ranges: s.Ranges}
}

// rateAs takes over the ratings that were made with every value known. A rating counts rows, and names no value.
func (s *Study) rateAs(rows []Row) {
	s.Rows = nil
	for _, row := range rows {
		s.Rows = append(s.Rows, Row{Key: s.Find(row.Name), Verdict: row.Verdict, Figure: row.Figure, OfNulls: row.OfNulls})
	}
}

// ErrWithheld stands for an error in what is passed on, since an engine's words can hold a value or a file's name.
var ErrWithheld = errors.New("the source could not be measured; run skewscope on it for the reason")

// needs is what the target must know by name.
func (a *Answer) needs() discreet.Needs {
	needOf := func(c *model.Column) discreet.Need {
		isID := c.Kind.Numeric() && c.Histogram.Top(1) == 1
		mayBeCursor := a.About.Needs == discreet.Ends && (isID || c.Kind.Temporal() && !forecast.IsBirthDate(c.Name))
		if slices.Contains(a.Keys, c.Name) || mayBeCursor {
			return a.About.Needs
		}
		return discreet.NoValues
	}
	return discreet.Needs{Of: needOf, Files: a.About.NeedsFiles, Clock: a.Request.Clock}
}

// discreet is the same split, with each part's answer fit to pass on.
func (s *Split) discreet() *Split {
	passed := *s
	passed.Parts = nil
	for _, part := range s.Parts {
		passed.Parts = append(passed.Parts, part.Discreet())
	}
	return &passed
}

// names reports whether the answer knows by name each value that a split, which may be nil, sets apart.
func (a *Answer) names(split *Split) bool {
	if split == nil {
		return false
	}
	named := a.Find(split.Key).Leading()
	return !slices.ContainsFunc(split.Apart, func(m model.Match) bool { return !slices.Contains(named, m) })
}
