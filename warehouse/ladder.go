package warehouse

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"skewscope/model"
)

// A hash has L² buckets, which is safe under both readings, where that takes few more loads than L buckets
// would. Otherwise it has one bucket to a load: the L heaviest of L² buckets may each hold a heavy row.
const squareWithin = 1.25

const (
	// hashMargin is kept free when the tile will use another hash than the one
	// measured. Two good hashes differ by about a third of this on a small table.
	hashMargin   = 0.03
	maxHashLoads = 1 << 30 // keeps L² within 64 bits
)

// The loads that one scan tries, against those of even data.
var (
	squareRungs = []float64{1, 1.02, 1.04, 1.07, 1.1, 1.15, 1.25, 1.5, 2}
	singleRungs = []float64{1.04, 1.1, 1.2, 1.3, 1.45, 1.6, 1.8, 2, 2.5, 3, 4, 8, 16}
)

// rung is one shape of hash.
type rung struct{ loads, buckets int64 }

// hashLimit is the most that a hashed key's batch should hold, of a table's rows or of its widths.
func hashLimit(plan *model.Plan, whole int64) int64 {
	size := plan.Profile.SizeWith(model.HashBytes)
	limit := model.NewScale(whole, size.Bytes, plan.Settings).RoomyLimit
	if plan.Profile.Source.Engine == model.Databricks || limit >= whole {
		return limit
	}
	return limit - int64(float64(limit)*hashMargin)
}

func ladderOf(plan *model.Plan, factors []float64, shape func(loads int64) rung) (ladder []rung) {
	floor := max(1, model.CeilDiv(plan.Profile.Rows, hashLimit(plan, plan.Profile.Rows)))
	for _, factor := range factors {
		ladder = append(ladder, shape(int64(min(math.Ceil(float64(floor)*factor), maxHashLoads))))
	}
	return slices.Compact(ladder)
}

func squareRung(loads int64) rung { return rung{loads: loads, buckets: loads * loads} }

// singleRung rounds up to a prime, which shares no factor with any hash that the data was itself dealt by.
func singleRung(loads int64) rung {
	for !big.NewInt(loads).ProbablyPrime(0) {
		loads++
	}
	return rung{loads: loads, buckets: loads}
}

// climbed is the shape of a hash of some columns.
type climbed struct {
	rung
	fits    bool
	weights *model.Weights // of its buckets; nil where rows are even
}

// climb takes one scan. If no rung fits, it gives the top one, for its count to reject.
func (s *Scanner) climb(ctx context.Context, plan *model.Plan, inputs []string) (climbed, error) {
	squares := ladderOf(plan, squareRungs, squareRung)
	singles := ladderOf(plan, singleRungs, singleRung)
	top := singles[len(singles)-1]
	found, err := s.countBuckets(ctx, plan.Profile.Widths, inputs, slices.Concat(squares, singles))
	if err != nil {
		return climbed{rung: top}, err
	}
	holds := func(r rung) bool { return found[r.buckets].fit(plan, r.buckets/r.loads) }
	square, squareFits := lowestSafe(squares, holds)
	single, singleFits := lowestSafe(singles, holds)
	best := climbed{rung: top, fits: squareFits || singleFits}
	switch {
	case squareFits && (!singleFits || float64(square.loads) <= squareWithin*float64(single.loads)):
		best.rung = square
	case singleFits:
		best.rung = single
	}
	if plan.Profile.Widths.Uneven() {
		best.weights = found[best.buckets].weighed()
	}
	return best, nil
}

// lowestSafe is the lowest rung that holds, as does the next. One that holds only by luck would not under another hash, or for long.
func lowestSafe(ladder []rung, holds func(rung) bool) (lowest rung, found bool) {
	for i, r := range ladder {
		if holds(r) && holds(ladder[min(i+1, len(ladder)-1)]) {
			return r, true
		}
	}
	return rung{}, false
}

// buckets is those of one rung, by rows and by weight.
type buckets struct {
	counts  []model.Bin
	weights []model.WeightBin
}

// fit reports whether so many of the heaviest make a batch that fits.
func (b buckets) fit(plan *model.Plan, together int64) bool {
	widths := plan.Profile.Widths
	byRows := model.NewHistogram(b.counts).Top(together) <= hashLimit(plan, plan.Profile.Rows)
	if !widths.Uneven() {
		return byRows
	}
	return byRows && model.NewWeightBins(b.weights).Top(together) <= hashLimit(plan, widths.Total+model.HashBytes*widths.Rows)
}

func (b buckets) weighed() *model.Weights {
	weights := &model.Weights{Bins: model.NewWeightBins(b.weights), WithKey: true}
	for _, bin := range b.weights {
		weights.Total += bin.Sum
	}
	return weights
}

// ladderStatement deals the rows into each rung's buckets, and puts those in bins by both their rows and their weight.
var ladderStatement = newStatement[ladderFields](`WITH hashed_rows AS (
  SELECT {{.Hash}} AS row_hash, {{.Width}} AS width FROM {{.From}}
), dealt AS (
  SELECT buckets, {{.Bucket}} AS bucket, count(*) AS bucket_rows, CAST(sum(width) AS BIGINT) AS weight
  FROM hashed_rows CROSS JOIN (VALUES {{range $i, $n := .Buckets}}{{if $i}}, {{end}}({{$n}}){{end}}) AS ladder(buckets) GROUP BY 1, 2
), bins AS (
  SELECT buckets, bucket_rows, count(*) AS members, bucket_rows * count(*) AS line_rows, CAST(sum(weight) AS BIGINT) AS line_weight, max(weight) AS most_weight
  FROM dealt GROUP BY buckets, bucket_rows, {{.WeightBin}}
)
SELECT *, count(*) OVER () AS line_count FROM bins`)

type ladderFields struct {
	Hash, Bucket, WeightBin, From string
	Width                         width
	Buckets                       []int64
}

// countBuckets gives each rung's buckets, by their number.
func (s *Scanner) countBuckets(ctx context.Context, widths *model.Widths, inputs []string, ladder []rung) (map[int64]buckets, error) {
	fields := ladderFields{Hash: s.dialect.hash(inputs), Bucket: s.dialect.bucket("row_hash", "buckets"), WeightBin: WeightBinSQL("weight"), From: s.from}
	if widths.Uneven() { // even rows need not be read
		fields.Width = s.width
		fields.Width.fixed += model.HashBytes
	}
	for _, r := range ladder {
		fields.Buckets = append(fields.Buckets, r.buckets)
	}
	slices.Sort(fields.Buckets)
	fields.Buckets = slices.Compact(fields.Buckets)
	r, err := s.fetch(ctx, ladderStatement.with(fields))
	if err != nil || len(r.lines) == 0 {
		return nil, cmp.Or(err, errCut)
	}
	found := make(map[int64]buckets)
	for _, l := range r.lines {
		b := found[l.count("buckets")]
		b.counts = append(b.counts, model.Bin{Rows: l.count("bucket_rows"), Values: l.count("members")})
		b.weights = append(b.weights, readWeightBin(l))
		found[l.count("buckets")] = b
	}
	return found, r.err
}
