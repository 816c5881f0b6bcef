package model

import "cmp"

// Fitness says whether a column can be the partition key at any loads. JSON calls it the column's verdict.
type Fitness string

// The kinds of fitness, in the order they are tested.
const (
	Pending      Fitness = "pending" // while a scan runs, and for long text that it set aside
	Failed       Fitness = "failed"
	Unsupported  Fitness = "unsupported"
	Empty        Fitness = "empty"
	Unstable     Fitness = "unstable"
	HasNulls     Fitness = "has_nulls"
	SizeUnknown  Fitness = "size_unknown"
	InDoubt      Fitness = "in_doubt" // it would be usable, if its counts could be trusted
	ValueOverCap Fitness = "value_over_cap"
	Usable       Fitness = "ok"
)

// ManyValues is where a key starts to look like an id: a tool has to list every value before it can deal them.
const ManyValues = 1_000_000

// Candidate is a column judged as a key. A column with NULLs never fits, but
// still has figures, over its other rows.
type Candidate struct {
	*Column
	Suggestion  *Suggestion // nil unless the key is a suggestion
	Settings    Settings
	Scale       Scale
	WeightScale Scale // for Weights, if the key has them
	Fitness     Fitness

	Distinct  int64
	MaxValues int64 // how many of the heaviest values fit in one batch
	MinLoads  int64 // 0 when no setting can work
	Roomy     int64 // the loads that survive the headroom; 0 when no setting can work
	Sized     bool  // whether there is a size behind these figures

	OwnShare    float64 // what a computed key's own bytes add to the table
	GuideValues int64   // MaxValues by rows alone, and without those bytes
	Unweighed   bool    // the rows may be uneven, so it can be known not to fit, but not to fit
	Risky       bool    // it carries a caution that counts against it as a key

	spread     *Spread // the column's, if it holds at this size
	tableBytes float64 // at Settings.Growth

	topRows func(m int64) int64 // Histogram.Top, quick to call many times
	closed  bool                // it gains no values as the table grows
	now     endurance           // at Settings.Growth
	grown   endurance           // after the headroom too
	goal    endurance           // what the recommendation survives: that, or half of the heaviest value's room
}

// GuideLoads is the minimum by rows alone, or 0 if that gives none.
func (a *Candidate) GuideLoads() int64 { return CeilDiv(a.Distinct, a.GuideValues) }

// WideRowsCost reports whether the key needs more loads by weight than by rows.
func (a *Candidate) WideRowsCost() bool {
	return CeilDiv(a.Distinct, a.MaxValues) != CeilDiv(a.Distinct, a.now.byRows.values)
}

// ByMinLoads orders keys by their minimum loads, and puts last those that have none.
func ByMinLoads(a, b *Candidate) int {
	return cmp.Or(Prefer(a.MinLoads > 0, b.MinLoads > 0), cmp.Compare(a.MinLoads, b.MinLoads))
}

// Prefer compares two things for sorting, and puts first the one of which something holds.
func Prefer(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// Closed reports whether the key gains no values as the table grows. Then none of them is a rising value.
func (a *Candidate) Closed() bool { return a.closed }

// IsHash reports whether the key is a suggested hash.
func (a *Candidate) IsHash() bool { return a.Suggestion != nil && a.Suggestion.Kind == Hash }

// Edge is the setting that only just fits: the fewest batches, or the most values.
func (a *Candidate) Edge() int64 {
	if a.Settings.Reading == ReadValues {
		return a.MaxValues
	}
	return a.MinLoads
}

// FitsWhole reports whether the table needs no splitting, even after the headroom.
func (a *Candidate) FitsWhole() bool { return a.Rows <= a.Scale.RoomyLimit }

// SafeBoth reports whether loads fits whichever reading the tile follows.
func (a *Candidate) SafeBoth(loads int64) bool {
	return a.Fitness == Usable && loads >= a.MinLoads && min(loads, a.Distinct) <= a.MaxValues
}

// Batching is what one setting does to a key.
type Batching struct {
	Loads          int64
	Reading        Reading
	ValuesPerBatch int64
	Batches        int64
	WorstRows      int64   // the heaviest values dealt together
	WorstBytes     float64 // the greater of that and the worst by weight; the verdict rests on this alone
	Fits           bool    // as far as is known; see Candidate.Unweighed
}

// At splits the key at loads, under the chosen reading.
func (a *Candidate) At(loads int64) Batching { return a.Under(a.Settings.Reading, loads) }

// Under splits the key at loads, under the given reading.
func (a *Candidate) Under(r Reading, loads int64) Batching {
	m := r.ValuesPerBatch(a.Distinct, loads)
	rows := a.topRows(m)
	survives := a.now.survives(r, loads)
	s := Batching{
		Loads:          loads,
		Reading:        r,
		ValuesPerBatch: m,
		Batches:        CeilDiv(a.Distinct, m),
		WorstRows:      rows,
		WorstBytes:     a.greater(rows, m),
		Fits:           a.Fitness == Usable && survives,
	}
	if a.Settings.Growth > 1 { // some of that growth may be new values
		s.WorstBytes = sideOfCap(a.GrownBytes(s, 1), float64(a.Settings.Cap), survives || !a.Sized)
	}
	return s
}

// KeyOrder gives each batch's rows if the tile deals values in sorted order.
// It is nil when the order was not collected.
func (a *Candidate) KeyOrder(s Batching) []int64 { return chunkSums(a.Ordered, s) }

// LeavesHeadroom reports whether a batching would still fit once the table has grown by the headroom.
func (a *Candidate) LeavesHeadroom(s Batching) bool { return a.grown.survives(s.Reading, s.Loads) }

// TopShare is the share of non-NULL rows held by the heaviest percent of
// values, and how many values that is.
func (a *Candidate) TopShare(percent int64) (share float64, values int64) {
	if a.Distinct == 0 {
		return 0, 0
	}
	values = CeilDiv(a.Distinct, 100/percent)
	return float64(a.Histogram.Top(values)) / float64(a.Rows-a.NullRows), values
}

// manyBatches is where a load gets slow, since each batch is a query of its own.
const manyBatches = 1000

// OtherReading is what the reading not chosen makes of some loads, and whether that is over the cap or very slow.
func (a *Candidate) OtherReading(loads int64) (other Batching, risky bool) {
	other = a.Under(a.Settings.Reading.Other(), loads)
	slow := other.Batches > manyBatches && !a.FitsWhole()
	return other, !other.Fits || slow
}
