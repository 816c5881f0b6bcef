package model

import "math"

// RemedyKind is a way to compute a key when no column will do.
type RemedyKind string

// The remedies.
const (
	RemedyHash     RemedyKind = "hash"     // L² buckets over several columns
	RemedyCoalesce RemedyKind = "coalesce" // a stand-in for NULL
	RemedyDay      RemedyKind = "day"      // a timestamp cut to the day
)

// AnyTable stands in a remedy's SELECT for a table whose name is not known.
const AnyTable = "your_table"

// Remedy is a computed key and the SELECT that adds it.
type Remedy struct {
	Kind       RemedyKind `json:"kind"`
	Inputs     []string   `json:"inputs"`
	Loads      int64      `json:"loads,omitempty"` // what a hash was built for
	Select     string     `json:"select"`          // in the source's dialect
	TileSelect string     `json:"tile_select"`     // in Databricks SQL
	Key        Column     `json:"key"`             // waiting until it is measured
}

// Suggestion is a remedy judged under some settings. Recommended is its loads.
type Suggestion struct {
	Candidate
	Remedy *Remedy
}

func suggest(p *Profile, r *Remedy, assessor *assessor) Suggestion {
	s := Suggestion{Candidate: assessor.assess(&r.Key, r.Kind == RemedyHash), Remedy: r}
	s.Unweighed = p.Unweighed(&r.Key)
	// A hash keeps the loads it was built for, where both readings agree,
	// unless the settings have since outgrown them.
	stillSuits := s.SafeBoth(r.Loads) && s.LeavesHeadroom(s.Under(ReadValues, r.Loads))
	if r.Loads > 0 && (r.Key.Pending() || stillSuits) {
		s.Recommended = r.Loads
	}
	return s
}

// Measured reports whether the key was counted at the source.
func (s *Suggestion) Measured() bool { return s.State == StateDone }

// BestSuggestion is the measured remedy that fits at the fewest loads, or nil.
// One that is safe under both readings beats one that is not.
func (p *Plan) BestSuggestion() *Suggestion {
	var best *Suggestion
	for i := range p.Suggestions {
		s := &p.Suggestions[i]
		if s.Fitness != Usable {
			continue
		}
		if best == nil {
			best = s
		}
		if order := prefer(s.SafeBoth(s.Recommended), best.SafeBoth(best.Recommended)); order < 0 || order == 0 && s.MinLoads < best.MinLoads {
			best = s
		}
	}
	return best
}

// EstimateHashLoads predicts the loads that an ideal hash of unique rows needs
// for its L heaviest of L² buckets to hold at most limit rows. It is 0 when a
// single row is too big.
func EstimateHashLoads(rows, limit int64) int64 {
	if limit <= 0 {
		return 0
	}
	loads := max(1, CeilDiv(rows, limit))
	for ; loads > 1 && loads < rows; loads += 1 + loads/100 {
		l := float64(loads)
		mean := float64(rows) / (l * l)
		// Bucket sizes are Poisson; this is Bernstein's bound on the mean of the top 1/L of them.
		if l*(mean+math.Sqrt(2*mean*math.Log(l))+math.Log(l)/3) <= float64(limit) || l > float64(limit) {
			break
		}
	}
	return loads
}
