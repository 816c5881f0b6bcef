package warehouse

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"skewscope/model"
)

const (
	// hashMargin is kept free when the tile will use another hash than the one
	// measured. Two good hashes differ by about a third of this on a small table.
	hashMargin   = 0.03
	maxHashLoads = 1 << 30 // keeps L² within 64 bits
	rungs        = 8       // values of L tried in one scan
)

// hashLimit is the most that a hashed key's batch should hold, of a table's rows or of its widths.
func hashLimit(plan *model.Plan, whole int64) int64 {
	size := plan.Profile.SizeWith(model.HashBytes)
	limit := model.NewScale(whole, size.Bytes, plan.Settings).RoomyLimit
	if plan.Profile.Source.Engine == model.Databricks || limit >= whole {
		return limit
	}
	return limit - int64(float64(limit)*hashMargin)
}

// searchLoads finds a small L whose L heaviest of L² buckets fit: a coarse ladder
// up from the floor, then a fine one below the first rung that fits. If none
// does, it returns the top rung, for the caller's measurement to reject.
func (s *Scanner) searchLoads(ctx context.Context, plan *model.Plan, inputs []string) (int64, error) {
	floor := model.CeilDiv(plan.Profile.Rows, hashLimit(plan, plan.Profile.Rows))
	var ladder []int64
	for _, factor := range [rungs]float64{1, 1.05, 1.12, 1.25, 1.5, 2, 4, 16} {
		ladder = append(ladder, int64(min(math.Ceil(float64(floor)*factor), maxHashLoads)))
	}
	ladder = slices.Compact(ladder)
	first, err := s.firstFitting(ctx, plan, inputs, ladder)
	if err != nil || first < 0 {
		return ladder[len(ladder)-1], err
	}
	fits := ladder[first]
	if first == 0 || fits == ladder[first-1]+1 {
		return fits, nil
	}
	var fine []int64
	step := model.CeilDiv(fits-ladder[first-1], rungs+1)
	for loads := ladder[first-1] + step; loads < fits; loads += step {
		fine = append(fine, loads)
	}
	first, err = s.firstFitting(ctx, plan, inputs, fine)
	if first >= 0 {
		fits = fine[first]
	}
	return fits, err
}

// rung is the buckets of one L, by rows and by weight.
type rung struct {
	counts  []model.Bin
	weights []model.WeightBin
}

// firstFitting measures several values of L in one scan. It returns -1 if none fits.
func (s *Scanner) firstFitting(ctx context.Context, plan *model.Plan, inputs []string, ladder []int64) (int, error) {
	widths := plan.Profile.Widths
	rowWidth := width{} // even rows need not be read
	if widths.Uneven() {
		rowWidth = s.width
		rowWidth.fixed += model.HashBytes
	}
	result, err := s.query(ctx, s.ladderStatement(inputs, ladder, rowWidth))
	if err != nil {
		return -1, err
	}
	byBuckets, err := readLadder(result)
	if err != nil {
		return -1, err
	}
	return slices.IndexFunc(ladder, func(loads int64) bool {
		r := byBuckets[loads*loads]
		byRows := model.NewHistogram(r.counts).Top(loads) <= hashLimit(plan, plan.Profile.Rows)
		byWeight := !widths.Uneven() || model.NewWeightBins(r.weights).Top(loads) <= hashLimit(plan, widths.Total+model.HashBytes*widths.Rows)
		return byRows && byWeight
	}), nil
}

func (s *Scanner) ladderStatement(inputs []string, ladder []int64, rowWidth width) string {
	values := make([]string, len(ladder))
	for i, loads := range ladder {
		values[i] = fmt.Sprintf("(%d)", loads*loads)
	}
	return fmt.Sprintf(`SELECT buckets, n, c, s, w, CAST(sum(n * c) OVER () AS BIGINT) AS total FROM (
  SELECT buckets, n, count(*) AS c, CAST(sum(w) AS BIGINT) AS s, max(w) AS w FROM (
    SELECT buckets, %s AS bucket, count(*) AS n, CAST(sum(width) AS BIGINT) AS w
    FROM (SELECT %s AS h, %s AS width FROM %s) AS t CROSS JOIN (VALUES %s) AS ladder(buckets) GROUP BY 1, 2) AS g
  GROUP BY buckets, n, %s) AS b`,
		s.dialect.bucket("h", "buckets"), s.dialect.hash(inputs), rowWidth, s.from, strings.Join(values, ", "), WeightBinSQL("g.w"))
}

func readLadder(result Result) (map[int64]rung, error) {
	byBuckets := make(map[int64]rung)
	var rows, total int64
	for _, row := range result.Rows {
		cells, err := row.counts(0, 6)
		if err != nil {
			return nil, err
		}
		bin := model.Bin{Rows: cells[1], Values: cells[2]}
		r := byBuckets[cells[0]]
		r.counts = append(r.counts, bin)
		r.weights = append(r.weights, model.WeightBin{Values: bin.Values, Rows: bin.Rows * bin.Values, Sum: cells[3], Greatest: cells[4]})
		byBuckets[cells[0]] = r
		rows += bin.Rows * bin.Values
		total = cells[5]
	}
	if rows == 0 || rows != total {
		return nil, errCut
	}
	return byBuckets, nil
}
