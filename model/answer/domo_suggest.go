package answer

import (
	"cmp"
	"slices"

	"skewscope/model"
)

// rankSuggestions goes by loads, but leads with the best that is safe under both readings.
func rankSuggestions(rows []Row) []Row {
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(
			model.Prefer(a.lasts(), b.lasts()),
			model.Prefer(a.promising(), b.promising()),
			model.Prefer(a.Pending(), b.Pending()),
			model.ByMinLoads(a.Candidate, b.Candidate),
		)
	})
	safe := slices.IndexFunc(rows, func(r Row) bool { return r.lasts() && r.SafeBoth(r.Recommended) })
	if safe <= 0 {
		return rows
	}
	return slices.Concat(rows[safe:safe+1], rows[:safe], rows[safe+1:])
}

// Useful lists the suggestions worth trying: those that may fit, the best first, and those not yet measured.
func (s *Study) Useful() (useful []Row) {
	for _, row := range s.Suggestions {
		if (row.promising() || row.Pending()) && !s.Needless(row.Key) {
			useful = append(useful, row)
		}
	}
	return useful
}

// Needless reports whether a suggestion is a hash, for a table that a plain column takes in one load.
func (s *Study) Needless(key *Key) bool {
	best := s.Best()
	return key.IsHash() && best != nil && best.FitsWhole()
}

// sparseBucket is the average rows under which a hash's buckets are mostly noise.
const sparseBucket = 25

// Costs is what to know before using a suggestion.
type Costs struct {
	Unmeasured bool
	OtherHash  bool // the tile would compute another hash than the one measured
	MayCollide bool // which could put two heavy combinations in one bucket
	ReadsAll   bool // no load can skip files
	Sparse     bool // its buckets hold so few rows that chance, not the table, sets the loads
	NeedsTable bool // its SELECT doesn't name the Databricks table

	Misread *model.Batching // its loads would go wrong under the other reading
}

// Costs weighs up a suggestion.
func (s *Study) Costs(key *Key) Costs {
	p := s.Plan.Profile
	measuredHash := key.IsHash() && key.Measured()
	onDatabricks := p.Source.Engine == model.Databricks
	otherHash := measuredHash && !onDatabricks
	costs := Costs{
		Unmeasured: !key.Measured(),
		OtherHash:  otherHash,
		MayCollide: otherHash && key.Histogram.Top(1) > key.Scale.Limit/4,
		ReadsAll:   key.IsHash(),
		Sparse:     measuredHash && p.Rows/sparseBucket < key.Suggestion.Loads*key.Suggestion.Loads,
		NeedsTable: !onDatabricks || p.Redacted,
	}
	if key.Fitness == model.Usable {
		costs.Misread = key.Misread(key.Loads())
	}
	return costs
}

// Estimate reports whether the tile would compute a key other than one that was measured.
func (c Costs) Estimate() bool { return c.Unmeasured || c.OtherHash }
