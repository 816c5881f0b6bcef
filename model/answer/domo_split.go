package answer

import (
	"cmp"
	"slices"

	"skewscope/model"
	"skewscope/model/ask"
)

// mostApart is how many values over the cap a split may set apart.
const mostApart = 3

// Split is two tiles that load a table between them: one by a key that follows its layout,
// and one for the rows that this key can't carry.
type Split struct {
	Key   string
	Apart []model.Match // the key's NULLs, and its values over the cap
	Rows  int64         // of the whole table
	whole *Study
	Parts []*Answer // the rows by Key, and then those set apart; nil until they are measured
}

// Splittable is the split that is worth measuring, or nil. That of the request's key comes first, and then the one
// that sets least apart. From a live source, it may lack a measurement that could rule it out.
func (a *Answer) Splittable() (best *Split, lacks ask.Question) {
	var fewest int64
	for _, row := range a.Columns {
		apart, rows := row.apart()
		isAsked := row.Key == a.Key
		if apart == nil || best != nil && rows >= fewest && !isAsked {
			continue
		}
		split := &Split{Key: row.Name, Apart: apart, Rows: a.Plan.Profile.Rows, whole: a.Study}
		leastCost := a.Plan.CostOf(row.Candidate, a.evenBatches)
		if !split.saves(leastCost) || split.mayChangeSides() {
			continue
		}
		best, fewest = split, rows
		if isAsked {
			break
		}
	}
	if best == nil || !a.Evidence.Live {
		return best, nil
	}
	return best, cmp.Or(a.weightsLack(a.Find(best.Key)), best.historyLacks()) // weighing may put more values over the cap
}

// saves reports whether a cost is half of one tile's, or less.
func (s *Split) saves(cost model.Cost) bool {
	plain := s.Plain()
	return plain == nil || !plain.lasts() || slack*cost <= plain.cost
}

// clock is the column to date the rows set apart by. It may be empty.
func (s *Split) clock() string { return s.whole.clockFor(s.Apart[0]) }

func (s *Split) historyLacks() ask.Question {
	history := s.whole.Plan.Profile.History(s.Key)
	if s.whole.Future.Table == nil || s.clock() == "" || history != nil && history.Clock == s.clock() {
		return nil
	}
	return ask.History{Key: s.Key, Clock: s.clock()}
}

// mayChangeSides reports whether the rows set apart are mostly recent. Such a key is filled in later, as a
// ship date is, so a row can change sides between the two tiles' runs and be loaded by neither.
func (s *Split) mayChangeSides() bool {
	const (
		recentPeriods = 3   // of model.Periods
		beyondTable   = 1.5 // times the table's own share in them
	)
	key := s.whole.Find(s.Key)
	days := s.whole.Future.Table
	if days == nil || s.clock() == "" {
		return key.Kind.Temporal() && key.NullRows > 0 // nothing shows that it is not such a date
	}
	var recent, all int64
	for _, value := range s.Apart {
		for period, rows := range s.whole.Plan.Profile.History(s.Key).Of(value) {
			all += rows
			if period >= model.Periods-recentPeriods {
				recent += rows
			}
		}
	}
	tableShare := 1 - days.GrowthByRows(-days.History*recentPeriods/model.Periods)
	return float64(recent) > max(0.5, beyondTable*tableShare)*float64(all)
}

// apart is what keeps a key from carrying the rest of the table, and its rows. It is nil if setting that apart would not be worth it.
func (k *Key) apart() (values []model.Match, rows int64) {
	isRejected := k.Fitness == model.HasNulls || k.Fitness == model.ValueOverCap
	if !isRejected || !k.Sized || k.FitsWhole() || !k.FollowsLayout() {
		return nil, 0
	}
	over, allNamed := k.overCap()
	if k.NullRows > 0 {
		values = append(values, model.Match{Column: k.Name, Null: true})
		rows = k.NullRows
	}
	for _, v := range over {
		values = append(values, model.Match{Column: k.Name, Label: v.Label})
		rows += v.Rows
	}
	isCut := func(m model.Match) bool { return !m.Whole() }
	carriesMost := rows <= k.Rows/2
	if !allNamed || len(over) > mostApart || !carriesMost || slices.ContainsFunc(values, isCut) {
		return nil, 0
	}
	return values, rows
}

// overCap lists the values that are too big for a batch, by rows or by weight, and says whether that is all of them.
func (k *Key) overCap() (over []model.Value, allNamed bool) {
	for _, v := range k.Heaviest {
		if v.Rows > k.Scale.Limit {
			over = append(over, v)
		}
	}
	named := int64(len(over))
	allNamed = k.Histogram.At(named) <= k.Scale.Limit
	if k.Weights == nil {
		return over, allNamed
	}
	named = 0
	for _, v := range k.Weights.Heaviest {
		if v.Weight <= k.WeightScale.Limit {
			break
		}
		named++
		if !slices.Contains(over, v.Value) {
			over = append(over, v.Value)
		}
	}
	return over, allNamed && k.Weights.Bins.At(named) <= k.WeightScale.Limit
}

// Counted is the rows of the parts together.
func (s *Split) Counted() (rows int64) {
	for _, part := range s.Parts {
		rows += part.Plan.Profile.Rows
	}
	return rows
}

// Worthwhile reports whether both measured parts pass, and cost half as much as one tile or less.
func (s *Split) Worthwhile() bool {
	first, second := s.Parts[0], s.Parts[1]
	if !first.Verdict.Passes() || !second.Verdict.Passes() {
		return false
	}
	plan := s.whole.Plan
	return s.saves(plan.CostOf(s.whole.Find(s.Key).Candidate, first.Batching.Batches) + plan.ScanningCost(second.Batching.Batches))
}

// Proven reports whether the split, which may be nil, is fit to hand over: it is worthwhile, and its parts' rows add up.
func (s *Split) Proven() bool {
	return s != nil && s.Parts != nil && s.Worthwhile() && s.Counted() == s.Rows
}

// Reads is what one part's loads read of the whole table. The rows set apart may
// lie in every file, so theirs is only a bound; and so is that of a key with no figure.
func (s *Split) Reads(place int) (reads model.Reads, isBound bool) {
	part := s.Parts[place]
	if reads := s.whole.Find(s.Key).Reads(part.Loads); place == 0 && reads.Known() {
		return reads, false
	}
	plan := s.whole.Plan
	times := float64(part.Batching.Batches)
	return model.Reads{Times: times, Bytes: times * float64(plan.Profile.Size.Bytes) * plan.Settings.Growth}, true
}

// Plain is the best key for one tile, or nil.
func (s *Split) Plain() *Key { return s.whole.Recommended() }
