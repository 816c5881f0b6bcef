package model

import (
	"math"
	"math/big"
)

// A table grows as its values get heavier, as more of them arrive, or both. At growth g a key may have
// any D′ values from D to ceil(g × D), and the worst case at L loads is the greatest of
//
//	g × top(ceil(D′ / L) × D / D′)
//
// where top is linear between whole numbers. Only two D′ need trying: D, and the first that puts one more value in a batch.

// endurance is what a key can take at one growth.
type endurance struct {
	distinct   int64
	mostValues int64 // ceil(g × D), or D for a key that gains none
	maxValues  int64 // how many of today's heaviest values fit together, once grown
	byRows     reach
	byWeight   reach // zero unless the key is weighed
}

// reach is where a running total of the heaviest values meets the cap.
type reach struct {
	fill
	limit limit
}

// fill is how many of the heaviest values fit, what they hold, and what the next would add.
type fill struct{ values, held, next int64 }

// limit is the cap in rows or in widths, once the table has grown. An amount fits if it is below.
type limit struct {
	exact  *big.Rat
	approx float64
	whole  int64 // the greatest whole amount that fits
}

// survives reports whether the worst case at some loads stays under the cap, however the table has grown.
func (e *endurance) survives(r Reading, loads int64) bool {
	m := r.ValuesPerBatch(e.distinct, loads)
	if m == 0 || m > e.maxValues {
		return false
	}
	if r == ReadValues || m*loads >= e.mostValues { // new values only add batches, or find room in these
		return true
	}
	return e.byRows.holds(m+1, e.distinct, m*loads+1) && e.byWeight.holds(m+1, e.distinct, m*loads+1)
}

// holds reports whether top(a × b / c) is under the limit.
func (r reach) holds(a, b, c int64) bool {
	if r.next == 0 {
		return true
	}
	beyond := float64(a)*float64(b)/float64(c) - float64(r.values)
	amount := float64(r.held) + beyond*float64(r.next)
	if math.Abs(amount-r.limit.approx) > 1e-9*r.limit.approx {
		return amount < r.limit.approx
	}
	// Round figures land exactly on the cap, which doesn't fit.
	exact := big.NewRat(a, c)
	exact.Mul(exact, big.NewRat(b, 1))
	exact.Sub(exact, big.NewRat(r.values, 1))
	exact.Mul(exact, big.NewRat(r.next, 1))
	exact.Add(exact, big.NewRat(r.held, 1))
	return exact.Cmp(r.limit.exact) < 0
}

// fewestLoads is 0 if none survive. The worst case never rises with the loads, so they can be bisected.
func (e *endurance) fewestLoads() int64 {
	low := CeilDiv(e.distinct, e.maxValues)
	if low == 0 || e.survives(ReadBatches, low) {
		return low
	}
	high := e.mostValues // each value has a batch of its own
	for high-low > 1 {
		middle := low + (high-low)/2
		if e.survives(ReadBatches, middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}

// edge is the setting that only just survives.
func (e *endurance) edge(r Reading) int64 {
	if r == ReadValues {
		return e.maxValues
	}
	return e.fewestLoads()
}

// Room is the share by which the table can grow, in any way, before a batching reaches the cap.
func (a *Candidate) Room(s Batching) float64 {
	limit := float64(a.Settings.Cap)
	factor := limit / a.TopBytes(s.ValuesPerBatch)
	if a.mayCrowd(s) {
		factor = min(factor, max(a.crowdsAfter(s), limit/a.crowdedBytes(s)))
	}
	return max(0, factor-1)
}

// GrownBytes is the worst case of a batching once the table is a factor bigger than it is judged at.
func (a *Candidate) GrownBytes(s Batching, factor float64) float64 {
	bytes := a.TopBytes(s.ValuesPerBatch)
	if a.mayCrowd(s) && factor > a.crowdsAfter(s) {
		bytes = max(bytes, a.crowdedBytes(s))
	}
	return factor * bytes
}

// AssumesNewValues reports whether a batching's worst case rests on values that are yet to come.
func (a *Candidate) AssumesNewValues(s Batching) bool {
	return a.Settings.Growth > 1 && a.GrownBytes(s, 1) > a.TopBytes(s.ValuesPerBatch)
}

// mayCrowd reports whether new values could put one more in a batch.
func (a *Candidate) mayCrowd(s Batching) bool {
	return !a.closed && s.Reading == ReadBatches && s.ValuesPerBatch > 0
}

// crowdsAfter is the further growth past which they can.
func (a *Candidate) crowdsAfter(s Batching) float64 {
	return float64(s.ValuesPerBatch) * float64(s.Loads) / float64(a.Distinct) / a.Settings.Growth
}

// crowdedBytes is the worst case at the first number of values that does, before any further growth.
func (a *Candidate) crowdedBytes(s Batching) float64 {
	m := float64(s.ValuesPerBatch)
	whole, part := math.Modf((m + 1) * float64(a.Distinct) / (m*float64(s.Loads) + 1))
	between := func(top func(int64) int64, scale Scale) float64 {
		below := scale.Bytes(top(int64(whole)))
		return below + part*(scale.Bytes(top(int64(whole)+1))-below)
	}
	bytes := between(a.topRows, a.Scale)
	if a.Weights == nil {
		return bytes
	}
	return max(bytes, between(a.Weights.Bins.Top, a.WeightScale))
}
