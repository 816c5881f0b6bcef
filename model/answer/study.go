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

	Search      Search
	Columns     []Row // the best first, and the rest by cost
	Suggestions []Row // the same for the computed keys, measured or not
	Rows        []Row // the columns as the target rates them

	request     Request
	queryFault  string     // what makes every setting fail
	doubts      doubt.List // the warnings, and what only a verdict speaks of
	evenBatches int64      // that perfectly even data would need, to last
	keys        map[*model.Candidate]*Key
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
	s.evenBatches = s.lastingBatches()
	s.Suggestions = s.rate(plan.Suggestions)
	columns := s.inSearchOrder(s.rate(plan.Candidates))
	s.Search = s.search(columns)
	s.Columns = s.listed(columns, s.Search.Column)
	s.Suggestions = s.listed(s.Suggestions, s.leadingSuggestion())
	s.Rows = r.target().Rank(s, r)
	if r.Earlier != nil {
		s.Drift = compare(s)
	}
	return s
}

// Find returns the column or measured suggestion of that name, in any letter case, or nil.
func (s *Study) Find(name string) *Key { return s.keys[s.Plan.Find(name)] }

// Best is the best plain column, or nil when none may work.
func (s *Study) Best() *Key {
	if best := s.Search.Column; best != nil && best.passes {
		return best
	}
	return nil
}

// Recommended is the key that every command advises, plain or computed. It is nil when none may work.
func (s *Study) Recommended() *Key {
	if key := s.Search.Key; key != nil && key.passes {
		return key
	}
	return nil
}
