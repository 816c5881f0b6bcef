package model

import "cmp"

// capsPerLoad is what one load is taken to cost, in caps of reading. It is a judgement, not a measurement.
const capsPerLoad = 4

// Cost is what a run takes, in bytes: what its loads read, and something for each load. Users see only loads and reads.
type Cost float64

// Reads is what all the loads of a setting read together, if the tile deals values in key order. It is zero if unknown.
type Reads struct {
	Times float64 // the table
	Bytes float64
}

// Known reports whether there is a figure.
func (r Reads) Known() bool { return r.Times > 0 }

// Reads estimates what some loads read.
func (a *Candidate) Reads(loads int64) Reads {
	if a.spread == nil || a.Distinct == 0 || loads < 1 {
		return Reads{}
	}
	times := a.spread.reads(a.Batches(loads))
	return Reads{Times: times, Bytes: times * a.tableBytes}
}

// Batches is how many some loads make.
func (a *Candidate) Batches(loads int64) int64 {
	return CeilDiv(a.Distinct, a.Settings.Reading.ValuesPerBatch(a.Distinct, loads))
}

// CostOf is what a run by a counted key takes, in so many batches.
func (p *Plan) CostOf(key *Candidate, batches int64) Cost { return p.cost(key.spread, batches) }

// Bound is that cost by what was known of the key before it was counted.
func (p *Plan) Bound(key *Candidate, batches int64) Cost { return p.cost(p.Ranged(key), batches) }

// ScanningCost is the cost of a run that skips no files, as one by a hash does.
func (p *Plan) ScanningCost(batches int64) Cost { return p.cost(nil, batches) }

// LeastCost is that of a run which reads the table once.
func (p *Plan) LeastCost(batches int64) Cost { return p.cost(&Spread{}, batches) }

// Ranged is how a key lies among the files by their ranges alone, or nil. An older capture has only its spread.
func (p *Plan) Ranged(key *Candidate) *Spread {
	return cmp.Or(key.Ranged, key.Spread).at(p.Profile.Size)
}

func (p *Plan) cost(spread *Spread, batches int64) Cost {
	tableBytes := float64(p.Profile.Size.Bytes) * p.Settings.Growth
	return Cost(spread.reads(batches)*tableBytes + float64(batches)*capsPerLoad*float64(p.Settings.Cap))
}
