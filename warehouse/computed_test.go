//go:build cgo

package warehouse_test

import (
	"fmt"
	"math"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/warehouse"
	"skewscope/warehouse/internal/scantest"
)

// The reference is a table that stores the key, at the size that the key's bytes give it.
func TestAComputedKeyWeighsAsAStoredOneDoes(t *testing.T) {
	const size = 100 * model.GB
	for rows, payload := range map[string]string{"even": "'xxxx'", "uneven": "repeat('x', CASE WHEN i % 50 = 1 THEN 90 ELSE 4 END)"} {
		for _, expr := range []string{"id % 200", "lpad(CAST(id % 200 AS VARCHAR), 30, '0')", "repeat('y', CASE WHEN id % 200 < 3 THEN 200 ELSE 1 END) || id % 200"} {
			t.Run(rows+" "+expr, func(t *testing.T) {
				table := fmt.Sprintf("SELECT i AS id, %s AS payload FROM range(4000) t(i)", payload)
				computed, _ := weighed(t, parquet(t, table), answer.Spec{Derive: []string{"k=" + expr}})
				stored, _ := weighed(t, parquet(t, fmt.Sprintf("SELECT *, %s AS k FROM (%s)", expr, table)), answer.Spec{})
				factor := float64(stored.Profile().Widths.Total) / float64(computed.Profile().Widths.Total)
				want := model.Judge(stored.Profile().WithSize(int64(float64(size)*factor)), model.DefaultSettings()).Find("k")
				p := computed.Profile().WithSize(size)
				plan := model.Judge(p, model.DefaultSettings())
				got := plan.Find("k")
				for _, loads := range []int64{30, 70, 200} {
					if ratio := got.At(loads).WorstBytes / want.At(loads).WorstBytes; math.Abs(ratio-1) > 0.011 || got.Unweighed {
						t.Errorf("at %d loads the worst batch is %.3f of what it should be; unweighed: %v", loads, ratio, got.Unweighed)
					}
				}
				if id := plan.Find("id"); id.OwnShare != 0 || id.Scale != plan.Scale {
					t.Errorf("the key's bytes count against another column: %+v", id.Scale)
				}
				guide := model.Judge(p.AsEven(), model.DefaultSettings()).Find("k")
				if guide.MinLoads != 29 || got.GuideLoads() != 29 { // 7 of 200 equal values fit in a 25th
					t.Errorf("the guide's loads are %d unweighed and %d weighed, want 29", guide.MinLoads, got.GuideLoads())
				}
			})
		}
	}
}

func TestComputedTextIsUnweighedUntilItsOwnBytesAreCounted(t *testing.T) {
	s, _ := scanned(t, parquet(t, "SELECT i AS id FROM range(900) t(i)"), answer.Spec{Derive: []string{"text='k' || id", "number=id + 1"}})
	must(t, s.Measure(t.Context(), ask.Widths{}, warehouse.Occasion{}))
	p := s.Profile().Clone()
	if !p.Unweighed(p.Column("text")) || p.Unweighed(p.Column("number")) {
		t.Error("in an even table, only the text should need a statement")
	}
	p.Column("text").Weights = &model.Weights{Total: p.Widths.Total}
	if !p.Unweighed(p.Column("text")) {
		t.Error("an older capture's weights, which leave out the key, count as whole")
	}
}

func TestSuggestionsAllowForTheirOwnBytes(t *testing.T) {
	const size = 40 * model.GB
	s, _ := weighed(t, parquet(t, `SELECT i AS id, TIMESTAMP '2024-01-01' + to_minutes(10 * i) AS seen,
		CASE WHEN i % 500 > 0 THEN lpad(CAST(i % 500 AS VARCHAR), 6, '0') END AS code FROM range(100000) t(i)`), answer.Spec{})
	judge := func() *model.Plan { return model.Judge(s.Profile().WithSize(size), model.DefaultSettings()) }
	scantest.Suggest(t, s, judge())
	must(t, s.Measure(t.Context(), ask.Weights{Key: "code_filled"}, warehouse.Occasion{}))
	for name, added := range map[string]float64{"load_key": 8, "seen_day": 4, "code_filled": 6} {
		key := judge().Find(name)
		if want := added / 22; math.Abs(key.OwnShare-want) > 0.005 || key.Unweighed {
			t.Errorf("%s adds %.3f to the table, want %.3f; unweighed: %v", name, key.OwnShare, want, key.Unweighed)
		}
	}
	if hash := judge().Find("load_key"); hash.Roomy != hash.Suggestion.Loads || hash.Roomy < 17 { // 10 × 1.2 × 30 ÷ 22
		t.Errorf("the hash was built for %d loads, and needs %d", hash.Suggestion.Loads, hash.Roomy)
	}
}
