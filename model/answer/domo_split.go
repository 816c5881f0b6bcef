package answer

import (
	"cmp"
	"slices"

	"skewscope/model"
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

// Splittable is the split that is worth measuring, or nil. That of the request's key comes first, and then the one that sets least apart.
func (a *Answer) Splittable() *Split {
	var best *Split
	var fewest int64
	for _, row := range a.Columns {
		apart, rows := row.apart()
		isAsked := row.Key == a.Key
		if apart == nil || best != nil && rows >= fewest && !isAsked {
			continue
		}
		best, fewest = &Split{Key: row.Name, Apart: apart, Rows: a.Plan.Profile.Rows, whole: a.Study}, rows
		if isAsked {
			break
		}
	}
	return best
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
	allNamed = k.Histogram.Top(named+1)-k.Histogram.Top(named) <= k.Scale.Limit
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

// Failing is the first part whose setting doesn't pass, or nil.
func (s *Split) Failing() *Answer {
	var failing *Answer
	for _, part := range s.Parts {
		if !part.Verdict.Passes() {
			failing = cmp.Or(failing, part)
		}
	}
	return failing
}

// Proven reports whether the split, which may be nil, is fit to hand over: both settings pass, and their rows add up.
func (s *Split) Proven() bool {
	return s != nil && s.Parts != nil && s.Failing() == nil && s.Counted() == s.Rows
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
func (s *Split) Plain() *Key { return s.whole.Best() }
