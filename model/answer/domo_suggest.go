package answer

import (
	"skewscope/model"
)

// leadingSuggestion is the answer if that is computed, or else the cheapest that lasts under both readings. It may be nil.
func (s *Study) leadingSuggestion() *Key {
	if key := s.Search.Key; key != nil && key.Suggestion != nil {
		return key
	}
	var safe []*Key
	for _, row := range s.Suggestions {
		if row.lasts() && row.SafeBoth(row.Recommended) {
			safe = append(safe, row.Key)
		}
	}
	return cheapest(safe)
}

// Useful lists the suggestions worth trying: those that may fit, the best first, and those not yet measured.
func (s *Study) Useful() (useful []Row) {
	for _, row := range s.Suggestions {
		if (row.passes || row.Pending()) && !s.Needless(row.Key) {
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

	Misread *Misreading // its loads would go wrong under the other reading
}

// Costs weighs up a suggestion.
func (s *Study) Costs(key *Key) Costs {
	p := s.Plan.Profile
	measuredHash := key.IsHash() && key.Measured()
	onDatabricks := p.Source.Engine == model.Databricks
	costs := Costs{
		Unmeasured: !key.Measured(),
		OtherHash:  measuredHash && !onDatabricks,
		MayCollide: measuredHash && s.mayCollide(key),
		ReadsAll:   key.IsHash(),
		Sparse:     measuredHash && p.Rows/sparseBucket < key.Suggestion.BucketCount(),
		NeedsTable: !onDatabricks || p.Redacted,
	}
	if key.Fitness == model.Usable {
		costs.Misread = key.Misread(key.Loads())
	}
	return costs
}

// mayCollide reports whether the tile would hash a key another way, and its fullest bucket is above the mean by a good part of the cap.
func (s *Study) mayCollide(key *Key) bool {
	const partOfCap = 4
	buckets := key.HashBuckets()
	if buckets == 0 || s.Plan.Profile.Source.Engine == model.Databricks {
		return false
	}
	mean := key.Rows / buckets
	return key.Histogram.Top(1)-mean > key.Scale.Limit/partOfCap
}

// collisionWouldBreak reports whether the tile's own hash could take the worst batch over the cap, by giving it one more heavy combination.
func (s *Study) collisionWouldBreak(key *Key, loads int64) bool {
	if key.Fitness != model.Usable || !s.mayCollide(key) {
		return false
	}
	values := key.At(loads).ValuesPerBatch
	nextHeavy := key.Histogram.At(values) - key.Rows/key.HashBuckets() // what a bucket has beyond the usual
	return key.Histogram.Top(values)+nextHeavy > key.Scale.Limit
}

// Estimate reports whether the tile would compute a key other than one that was measured.
func (c Costs) Estimate() bool { return c.Unmeasured || c.OtherHash }
