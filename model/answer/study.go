package answer

import (
	"reflect"

	"skewscope/model"
	"skewscope/model/doubt"
	"skewscope/model/forecast"
)

// Study is the part of an answer that holds for any key and loads.
type Study struct {
	Evidence Evidence
	Plan     *model.Plan // of the profile at the size asked for
	Future   *forecast.Future
	About    About
	Warnings doubt.List
	Drift    *Drift // nil without an earlier capture

	Columns     []Row // best first, by Domo's rules
	Suggestions []Row // the same for the computed keys, measured or not
	Rows        []Row // the columns as the target rates them

	request    Request
	queryFault string     // what makes every setting fail
	doubts     doubt.List // the warnings, and what only a verdict speaks of
	beaten     []*Key     // each would be the best column, but for what its loads read
	keys       map[*model.Candidate]*Key
}

// NewStudy assesses and ranks a table.
func NewStudy(r Request, e Evidence) *Study {
	p := sized(r, e.Profile)
	future := forecast.Of(p, forecast.Assumptions{Clock: r.Clock, Keep: r.Keep, Until: r.Until})
	return studyOf(r, e, model.Judge(p, r.Settings()), future)
}

// Again is NewStudy, but does only the work that a change of request or evidence calls for.
func (s *Study) Again(r Request, e Evidence) *Study {
	was := s.request
	was.Keys = r.Keys
	was.Loads = r.Loads
	reread := was
	reread.Reading = r.Reading
	switch {
	case e.Profile != s.Evidence.Profile:
	case reflect.DeepEqual(was, r):
		return s
	case reflect.DeepEqual(reread, r):
		return studyOf(r, e, s.Plan.WithReading(r.Settings()), s.Future)
	}
	return NewStudy(r, e)
}

func studyOf(r Request, e Evidence, plan *model.Plan, future *forecast.Future) *Study {
	s := &Study{
		Evidence:   e,
		Plan:       plan,
		About:      r.About(),
		request:    r,
		queryFault: QueryFault(plan.Profile),
		Future:     future,
		keys:       make(map[*model.Candidate]*Key),
	}
	s.Warnings = warnings(r, e, plan)
	s.doubts = s.openDoubts()
	s.Columns, s.beaten = rankByReads(rankColumns(s.rate(plan.Candidates)))
	s.Suggestions, _ = rankByReads(rankSuggestions(s.rate(plan.Suggestions)))
	s.Rows = r.target().Rank(s, r)
	if r.Earlier != nil {
		s.Drift = compare(s)
	}
	return s
}

// Find returns the column or measured suggestion of that name, in any letter case, or nil.
func (s *Study) Find(name string) *Key { return s.keys[s.Plan.Find(name)] }

// Best is the first column by Domo's rules, or nil when none may work.
func (s *Study) Best() *Key {
	if len(s.Columns) == 0 || !s.Columns[0].promising() {
		return nil
	}
	return s.Columns[0].Key
}
