package warehouse

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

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

// climb finds the shape of a hash of some columns, in one scan. If none fits, it gives the top rung, for its count to reject.
func (s *Scanner) climb(ctx context.Context, plan *model.Plan, inputs []string) (best rung, fits bool, err error) {
	squares := ladderOf(plan, squareRungs, squareRung)
	singles := ladderOf(plan, singleRungs, singleRung)
	top := singles[len(singles)-1]
	found, err := s.countBuckets(ctx, plan.Profile.Widths, inputs, slices.Concat(squares, singles))
	if err != nil {
		return top, false, err
	}
	holds := func(r rung) bool { return found[r.buckets].fit(plan, r.buckets/r.loads) }
	square, squareFits := lowestSafe(squares, holds)
	single, singleFits := lowestSafe(singles, holds)
	switch {
	case squareFits && (!singleFits || float64(square.loads) <= squareWithin*float64(single.loads)):
		return square, true, nil
	case singleFits:
		return single, true, nil
	}
	return top, false, nil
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

// countBuckets gives each rung's buckets, by their number.
func (s *Scanner) countBuckets(ctx context.Context, widths *model.Widths, inputs []string, ladder []rung) (map[int64]buckets, error) {
	rowWidth := width{} // even rows need not be read
	if widths.Uneven() {
		rowWidth = s.width
		rowWidth.fixed += model.HashBytes
	}
	var values []string
	for _, r := range ladder {
		values = append(values, fmt.Sprintf("(%d)", r.buckets))
	}
	slices.Sort(values)
	result, err := s.query(ctx, fmt.Sprintf(`SELECT buckets, n, c, s, w, CAST(sum(n * c) OVER () AS BIGINT) AS total FROM (
  SELECT buckets, n, count(*) AS c, CAST(sum(w) AS BIGINT) AS s, max(w) AS w FROM (
    SELECT buckets, %s AS bucket, count(*) AS n, CAST(sum(width) AS BIGINT) AS w
    FROM (SELECT %s AS h, %s AS width FROM %s) AS t CROSS JOIN (VALUES %s) AS ladder(buckets) GROUP BY 1, 2) AS g
  GROUP BY buckets, n, %s) AS b`,
		s.dialect.bucket("h", "buckets"), s.dialect.hash(inputs), rowWidth, s.from, strings.Join(slices.Compact(values), ", "), WeightBinSQL("g.w")))
	if err != nil {
		return nil, err
	}
	return readLadder(result)
}

func readLadder(result Result) (map[int64]buckets, error) {
	found := make(map[int64]buckets)
	var rows, total int64
	for _, row := range result.Rows {
		cells, err := row.counts(0, 6)
		if err != nil {
			return nil, err
		}
		bin := model.Bin{Rows: cells[1], Values: cells[2]}
		b := found[cells[0]]
		b.counts = append(b.counts, bin)
		b.weights = append(b.weights, model.WeightBin{Values: bin.Values, Rows: bin.Rows * bin.Values, Sum: cells[3], Greatest: cells[4]})
		found[cells[0]] = b
		rows += bin.Rows * bin.Values
		total = cells[5]
	}
	if rows == 0 || rows != total {
		return nil, errCut
	}
	return found, nil
}
