package answer

import (
	"slices"

	"skewscope/model"
)

// Missing lists the measurements that the answer lacks, the most pressing first.
func (a *Answer) Missing() []model.Question {
	var suggesting []model.Question
	if a.Request.Suggest && a.Plan.Profile.Size.Known() {
		suggesting = []model.Question{{Kind: model.AskSuggestions}}
	}
	switch {
	case a.Verdict.Cause == NoSuchKey && !a.Request.Suggest: // with suggestions, it may be yet to come
		return nil
	case !a.Evidence.Live:
		return suggesting
	}
	scanning := []model.Question{{Kind: model.AskColumns}}
	return slices.Concat(scanning, a.weighing(), a.dating(), suggesting, a.Needs)
}

// Lacking is the part of Missing that the answer's own key needs, once it is counted.
func (a *Answer) Lacking() []model.Question {
	own := *a
	own.Request.Reach = OwnKey
	return slices.Concat(own.weighing(), own.Needs, own.dating())
}

func (a *Answer) weighing() (needs []model.Question) {
	p := a.Plan.Profile
	if a.Request.NoWeigh || !p.Measured() {
		return nil
	}
	if p.Share != nil && p.Share.ByWidth == 0 && a.Request.Size == 0 {
		needs = append(needs, model.Question{Kind: model.AskShare})
	}
	if !p.Widths.Known() {
		return append(needs, model.Question{Kind: model.AskWidths})
	}
	for _, key := range a.reached() {
		if key.Unweighed && key.Distinct > 0 {
			needs = append(needs, model.Question{Kind: model.AskWeights, Columns: []string{key.Name}})
		}
	}
	return needs
}

// dating asks for the clock, and then for the rising values of the keys that are worth weighing.
func (a *Answer) dating() []model.Question {
	if !a.About.Batches || !a.Plan.Profile.Measured() {
		return nil
	}
	needs := slices.Clone(a.Future.Needs)
	for _, key := range a.reached() {
		isRival := a.Request.Reach != EveryKey && key != a.Best() && !slices.Contains(a.own(), key)
		if key.Unfollowed() && !isRival { // a rising value could only count against it
			needs = append(needs, *key.Forecast.Needs)
		}
	}
	return needs
}

// own is the answer's key, if its verdict rests on batches.
func (a *Answer) own() []*Key {
	if a.Key == nil || !a.About.Batches {
		return nil
	}
	return []*Key{a.Key}
}

// reached lists the keys that are worth measuring further, the most pressing first.
// Figures by rows are a bound, so most keys can wait.
func (a *Answer) reached() []*Key {
	keys := a.own()
	if a.Request.Reach == OwnKey {
		return keys
	}
	if a.About.Batches {
		keys = append(keys, a.Best(), leanest(a.Columns), a.challenger())
		keys = append(keys, a.beaten...) // at more loads, one may no longer be the key to beat
	}
	if a.Former != nil {
		keys = append(keys, a.Former.Now)
	}
	for _, row := range slices.Concat(a.Columns, a.Suggestions) {
		couldFit := row.Fitness == model.Usable || row.Fitness == model.SizeUnknown
		if a.Request.Reach == EveryKey && couldFit {
			keys = append(keys, row.Key)
		}
	}
	return slices.DeleteFunc(keys, func(key *Key) bool { return key == nil })
}

// challenger is the best column that may fit at the loads asked about, where the key is left open. It may be nil.
func (a *Answer) challenger() *Key {
	loads := a.Request.Loads
	if a.Request.Key() != "" || loads == 0 {
		return nil
	}
	i := slices.IndexFunc(a.Columns, func(row Row) bool { return row.At(loads).Fits })
	if i < 0 {
		return nil
	}
	return a.Columns[i].Key
}
