package answer

import (
	"slices"

	"skewscope/model"
	"skewscope/model/ask"
)

// A pass groups the rows once for each of its keys, so it takes only so many.
const (
	mostInPass = 16
	rivals     = 3 // that the search may come to if it rejects the leading key
)

// Along is what else to measure when a question reads the rows' widths. On a warehouse, that is each key which the answer
// may come to need, since another pass would read the table again. On files it is only what the question's own key needs.
func (a *Answer) Along(q ask.Question) ask.Pass {
	pass := ask.Pass{AsEven: a.Request.NoWeigh}
	if a.About.Batches && a.Future.Table.Clocked() {
		pass.Clock = a.Future.Clock
	}
	var leading, others []*Key
	for _, name := range (ask.Pass{}).With(q).Keys() {
		leading = append(leading, a.Find(name))
	}
	if !a.Evidence.Free {
		leading = append(leading, a.leadingKeys()...)
	}
	if !a.Evidence.Free && a.passIsDear() {
		others = a.rivalKeys()
	}
	for _, key := range slices.Concat(leading, others) {
		isWorthIt := key != nil && key.Measured() && key.Distinct > 0 && len(pass.Keys()) < mostInPass
		switch {
		case !isWorthIt:
		case key.Unfollowed() && pass.Clock != "" && slices.Contains(leading, key):
			pass.Followed = append(pass.Followed, key.Name)
		case key.Unweighed:
			pass.Weighed = append(pass.Weighed, key.Name)
		}
	}
	return pass
}

// leadingKeys are those that the answer will show with their loads. Some may be nil.
func (a *Answer) leadingKeys() []*Key {
	r := a.Request
	keys := []*Key{a.Key, a.Search.Key}
	if a.Former != nil {
		keys = append(keys, a.Former.Now)
	}
	for _, row := range slices.Concat(a.Columns, a.Suggestions) {
		isOnOffer := r.Suggest && row.Suggestion != nil
		isPicked := r.Reach == OwnKey // as a table's flows pick their keys
		if row.lacks != nil && (isOnOffer || isPicked || r.Reach == EveryKey) {
			keys = append(keys, row.Key)
		}
	}
	return keys
}

// passIsDear reports whether a second pass might read much. Where rows are short, grouping them for rivals costs more than it saves.
func (a *Answer) passIsDear() bool {
	const shortRow = 64 // stored bytes
	p := a.Plan.Profile
	stored := p.Size.Own
	if !p.Size.Given() {
		stored = p.Size.Bytes
	}
	return stored == 0 || stored > shortRow*p.Rows
}

// rivalKeys are the cheapest of the other columns that could fit.
func (a *Answer) rivalKeys() (keys []*Key) {
	for _, row := range a.Columns {
		if row.Fitness == model.Usable && row.Unweighed && row.Key != a.Search.Key && len(keys) < rivals {
			keys = append(keys, row.Key)
		}
	}
	return keys
}
