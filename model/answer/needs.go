package answer

import (
	"cmp"
	"slices"

	"skewscope/model"
	"skewscope/model/ask"
)

// Missing lists the measurements that the answer lacks, the most pressing first.
func (a *Answer) Missing() []ask.Question {
	r := a.Request
	switch {
	case a.Verdict.Cause == NoSuchKey && !r.MayNameSuggestion():
		return nil
	case !a.Evidence.Live:
		return a.suggesting()
	}
	var all []ask.Question
	if scope := r.Reach.firstRanges(); a.Plan.Profile.Sought.Ranges < scope {
		all = append(all, ask.Ranges{Of: scope})
	}
	if r.Reach != ShortSearch {
		all = append(all, ask.Columns{})
	}
	if r.Suggest && a.Plan.Profile.Size.Known() { // first, so that they are weighed with the rest
		all = append(all, a.Future.Uncounted, ask.Fixes{})
	}
	all = slices.Concat(all, a.Lacking(), a.others(), a.suggesting())
	return slices.DeleteFunc(all, func(q ask.Question) bool { return q == nil })
}

// firstRanges is the ranges that come before any count. A search asks for the rest only if they could change its answer.
func (r Reach) firstRanges() model.RangeScope {
	if r == ShortSearch {
		return model.LikelyRanges
	}
	return model.AllRanges
}

// Lacking is the part of Missing that the answer's verdict waits for.
func (a *Answer) Lacking() []ask.Question {
	if !a.Evidence.Live {
		return nil
	}
	var all []ask.Question
	switch {
	case !a.About.Batches:
		all = slices.Concat(a.valuesLack(), []ask.Question{a.shareLacks(), a.widthsLack()}, a.Needs)
	case a.Request.isOpen():
		all = []ask.Question{a.Search.Lacks}
	case a.Key != nil:
		all = []ask.Question{a.Key.lacks}
	}
	return slices.DeleteFunc(all, func(q ask.Question) bool { return q == nil })
}

// valuesLack is for a target that may go by any column's values, some of which a scan set aside or the cache withheld.
func (a *Answer) valuesLack() (all []ask.Question) {
	for _, c := range a.Plan.Profile.Columns {
		switch {
		case c.State == model.StateUncounted:
			all = append(all, ask.Column{Name: c.Name, Long: true})
		case c.Withheld != nil:
			all = append(all, ask.Names{Key: c.Name})
		}
	}
	return all
}

// others is what the answer shows of the table and of other keys than its own. Some may be nil.
func (a *Answer) others() (all []ask.Question) {
	r := a.Request
	if r.Reach == ShortSearch {
		return nil
	}
	if isLost := a.Key != nil && a.Key.Fitness == model.HasNulls; isLost && r.Reach == OwnKey { // whatever its rows weigh
		return []ask.Question{a.Future.Uncounted}
	}
	if a.About.Batches {
		all = append(all, a.tableLacks(), a.ownWeightsLack(), a.widthsLack(), a.clockLacks())
	}
	if r.Reach == OwnKey {
		return all
	}
	_, isForHash := a.Search.Lacks.(ask.Hash)
	needsAnotherKey := a.Key == nil || a.Key.Fitness != model.Usable
	if a.About.Batches && (!isForHash || needsAnotherKey || r.Reach == EveryKey) {
		all = append(all, a.Search.Lacks)
	}
	if a.Former != nil && a.Former.Now != nil {
		all = append(all, a.Former.Now.lacks)
	}
	for _, row := range slices.Concat(a.Columns, a.Suggestions) {
		isOnOffer := r.Suggest && row.Suggestion != nil
		if (r.Reach == EveryKey || isOnOffer) && row.State != model.StateUncounted {
			all = append(all, row.lacks)
		}
	}
	return all
}

// ownWeightsLack lets a key that can't be used still show its true sizes.
func (a *Answer) ownWeightsLack() ask.Question {
	if a.Key == nil {
		return nil
	}
	return a.weightsLack(a.Key)
}

func (a *Answer) suggesting() []ask.Question {
	p := a.Plan.Profile
	if !a.Request.Suggest || !p.Size.Known() {
		return nil
	}
	if a.Evidence.Live && p.Sought.Hash == a.hashGoal() {
		return []ask.Question{ask.Fixes{}}
	}
	return []ask.Question{ask.Hash{HashGoal: a.hashGoal()}, ask.Fixes{}}
}

func (s *Study) hashGoal() model.HashGoal {
	return model.HashGoal{EvenBatches: s.evenBatches, Uncounted: len(s.Plan.Profile.Uncounted())}
}

// keyLacks is the next measurement that could change a key's loads. It is nil if there is none, or no data to make it from.
func (s *Study) keyLacks(key *Key) ask.Question {
	if s.Evidence.Live && key.State == model.StateUncounted {
		return ask.Column{Name: key.Name, Long: true}
	}
	couldFit := key.Fitness == model.Usable || key.Fitness == model.SizeUnknown
	if !s.Evidence.Live || !couldFit {
		return nil
	}
	if !s.About.Batches {
		return s.weightsLack(key)
	}
	lacks := cmp.Or(s.tableLacks(), s.weightsLack(key), s.clockLacks())
	if lacks == nil && key.Unfollowed() {
		return key.Forecast.Needs
	}
	return lacks
}

// tableLacks is what the cost of every key rests on: the table's days, and its size.
func (s *Study) tableLacks() ask.Question {
	if !s.Plan.Profile.Measured() {
		return nil
	}
	return cmp.Or(s.Future.Uncounted, s.shareLacks())
}

func (s *Study) shareLacks() ask.Question {
	p := s.Plan.Profile
	if s.request.NoWeigh || s.request.Size > 0 || p.Share == nil || p.Share.ByWidth > 0 {
		return nil
	}
	return ask.Share{}
}

func (s *Study) widthsLack() ask.Question {
	p := s.Plan.Profile
	if s.request.NoWeigh || !p.Measured() || p.Widths.Known() {
		return nil
	}
	return ask.Widths{}
}

func (s *Study) weightsLack(key *Key) ask.Question {
	if !key.Unweighed || key.Distinct == 0 {
		return nil
	}
	return ask.Weights{Key: key.Name}
}

// clockLacks is the clock's days by weight.
func (s *Study) clockLacks() ask.Question { return s.Future.Unweighed }
