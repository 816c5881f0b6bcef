package answer

import (
	"slices"

	"skewscope/model"
)

// sparseBucket is the average rows under which a hash's buckets are mostly noise.
const sparseBucket = 25

// Costs is what to know before using a computed key.
type Costs struct {
	Unmeasured bool
	OtherHash  bool // the tile would compute another hash than the one measured
	MayCollide bool // which could put two heavy combinations in one bucket
	ReadsAll   bool // no load can skip files
	Sparse     bool // its buckets hold so few rows that chance, not the table, sets the loads
	OneReading bool // its loads would go wrong under the other reading
	NeedsTable bool // its SELECT doesn't name the Databricks table
}

// CostsOf weighs up a computed key.
func CostsOf(plan *model.Plan, s *model.Suggestion) Costs {
	p := plan.Profile
	isHash := s.Remedy.Kind == model.RemedyHash
	onDatabricks := p.Source.Engine == model.Databricks
	otherHash := s.Measured() && isHash && !onDatabricks
	return Costs{
		Unmeasured: !s.Measured(),
		OtherHash:  otherHash,
		MayCollide: otherHash && s.Histogram.Top(1) > s.Scale.Limit/4,
		ReadsAll:   isHash,
		Sparse:     isHash && s.Measured() && p.Rows/sparseBucket < s.Remedy.Loads*s.Remedy.Loads,
		OneReading: s.Fitness == model.Usable && doubtOf(&s.Candidate, s.Recommended) != NoDoubt,
		NeedsTable: !onDatabricks || p.Redacted,
	}
}

// Estimate reports whether the tile would compute a key other than one that was measured.
func (c Costs) Estimate() bool { return c.Unmeasured || c.OtherHash }

// Useful lists the remedies worth showing: those that fit, the best first, and those not yet measured.
func Useful(plan *model.Plan) []*model.Suggestion {
	best := plan.BestSuggestion()
	var useful []*model.Suggestion
	for i := range plan.Suggestions {
		s := &plan.Suggestions[i]
		promising := s.Fitness == model.Usable || s.Fitness == model.Pending
		if promising && !Needless(plan, s) {
			useful = append(useful, s)
		}
	}
	slices.SortStableFunc(useful, func(a, b *model.Suggestion) int { return model.ByMinLoads(&a.Candidate, &b.Candidate) })
	if i := slices.Index(useful, best); i > 0 {
		useful = slices.Insert(slices.Delete(useful, i, i+1), 0, best)
	}
	return useful
}

// Needless reports whether a remedy is a hash, for a table that a plain column takes in one load.
func Needless(plan *model.Plan, s *model.Suggestion) bool {
	best := plan.Best()
	return s.Remedy.Kind == model.RemedyHash && best != nil && best.FitsWhole()
}
