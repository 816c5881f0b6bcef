package discreet

import (
	"slices"

	"skewscope/model"
)

// matchOf copies a value that has so many rows of some total, if it may be named. NULL is no value, so it may.
func (f *filter) matchOf(m model.Match, rows, total int64) (kept model.Match, allowed bool) {
	if m.Null {
		return model.Match{Column: m.Column, Null: true}, true
	}
	if m.IsBatch() { // which goes by rank
		return model.Match{Column: m.Column, Batch: m.Batch}, rows >= FewestRows
	}
	rule := *f.ruleOf(m.Column)
	rule.tableRows = total // an explanation has its own, since the table's is not known until a column is counted
	return m, rule.names(model.Value{Label: m.Label, Rows: rows})
}

func (f *filter) explanations() (kept []model.Explanation) {
	for _, e := range f.profile.Explanations {
		of, allowed := f.matchOf(e.Of, e.Rows, e.Rows+e.Others)
		isWeighty := e.Weight > 0 && e.Rows >= FewestRows && holdsShare(e.Weight, e.Weight+e.OthersWeight)
		if allowed || isWeighty {
			kept = append(kept, f.explanation(of, e))
		}
	}
	return kept
}

func (f *filter) explanation(of model.Match, e model.Explanation) model.Explanation {
	kept := model.Explanation{
		Of: of, Rows: e.Rows, Others: e.Others, Weighed: e.Weighed, Weight: e.Weight, OthersWeight: e.OthersWeight,
		Clock: e.Clock, Among: e.Among, Withheld: e.Withheld,
	}
	if slices.Contains(f.clocks, e.Clock) {
		kept.FirstDay = e.FirstDay
		kept.LastDay = e.LastDay
		kept.Weeks = e.Weeks
	}
	for _, t := range e.Traits {
		match, allowed := f.matchOf(t.Match, t.Rows+t.Elsewhere, e.Rows+e.Others)
		if allowed && t.Rows >= FewestRows { // even a common value, a day or a NULL would say something of a few people
			kept.Traits = append(kept.Traits, model.Trait{Match: match, Rows: t.Rows, Elsewhere: t.Elsewhere})
		} else {
			kept.Withheld++
		}
	}
	return kept
}

func (f *filter) histories() (kept []model.History) {
	for _, h := range f.profile.Histories {
		history := model.History{Key: h.Key, Clock: h.Clock}
		for _, v := range h.Values {
			if m, allowed := f.matchOf(model.Match{Column: h.Key, Label: v.Label, Null: v.Null}, v.Total(), f.profile.Rows); allowed {
				history.Values = append(history.Values, model.ValueHistory{Label: m.Label, Null: m.Null, Rows: v.Rows})
			}
		}
		kept = append(kept, history)
	}
	return kept
}
