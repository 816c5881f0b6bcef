//go:build cgo

package warehouse_test

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"

	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/warehouse"
)

// shapes has columns on both sides of model.MaxOrdered, and on it.
const shapes = `SELECT i AS id, i % 100000 AS most, i % 100001 AS over, i % 70 AS few, NULL::INTEGER AS none,
	CASE WHEN i < 900 THEN '' WHEN i < 1500 THEN 'NULL' WHEN i < 2100 THEN 'giant' WHEN i % 9 > 0 THEN 'v' || i END AS huge,
	['', 'NA', 'x', NULL][1 + i % 4] AS words FROM range(250000) t(i)`

func TestEveryShapeGivesTheSameCounts(t *testing.T) {
	path := parquet(t, shapes)
	whole, _ := scanned(t, path, answer.Spec{})
	for _, estimate := range []bool{true, false} {
		engine := engineFor(t, path)
		s, err := warehouse.Open(t.Context(), engine, answer.Spec{})
		must(t, err)
		s.AsOnSpark(estimate)
		must(t, s.Scan(t.Context()))
		if got := engine.scans.Load(); estimate && got > 1+7+2+1 { // a glance, the counts, two samples, and one of the two on the limit
			t.Errorf("took %d statements", got)
		}
		var names []string
		for _, v := range s.Profile().Column("huge").Heaviest {
			names = append(names, v.Label)
		}
		if want := []string{"", "NULL", "giant", "v10000"}; !slices.Equal(names, want) {
			t.Errorf("%q stand out, want %q", names, want)
		}
		for _, name := range []string{"id", "over", "huge"} {
			must(t, s.Measure(t.Context(), ask.Names{Key: name}, warehouse.Occasion{}))
		}
		for _, want := range whole.Profile().Columns {
			got := *s.Profile().Column(want.Name)
			got.Spread = want.Spread // which is no count
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s differs, with an estimate: %v (%s)", want.Name, estimate, got.Failure)
			}
		}
	}
}

// cutting is an engine that loses the end of every count.
type cutting struct {
	warehouse.Engine
	keep func(rows int) int
}

func (c cutting) Query(ctx context.Context, statement string) (warehouse.Result, error) {
	result, err := c.Engine.Query(ctx, statement)
	if strings.Contains(statement, "GROUP BY") && len(result.Rows) > 0 {
		result.Rows = result.Rows[:c.keep(len(result.Rows))]
	}
	return result, err
}

func TestNoShapeHidesACutResult(t *testing.T) {
	path := parquet(t, shapes)
	for _, keep := range []func(int) int{func(int) int { return 0 }, func(rows int) int { return max(0, rows-2) }} {
		s, err := warehouse.Open(t.Context(), cutting{engineFor(t, path), keep}, answer.Spec{})
		must(t, err)
		must(t, s.Pick([]string{"few", "huge", "none"}))
		s.AsOnSpark(true)
		must(t, s.Scan(t.Context()))
		wantStates(t, s, "failed failed failed")
	}
}
