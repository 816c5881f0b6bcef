package model_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"skewscope/model"
	"skewscope/model/doubt"
)

func column(name string, nulls int64, counts ...int64) model.Column {
	values := make([]model.Value, len(counts))
	for i, n := range counts {
		values[i] = model.Value{Label: strconv.Itoa(i), Rows: n}
	}
	return model.Tally(name, model.KindInteger, values, nulls)
}

func given(bytes int64) model.Size { return model.Size{Bytes: bytes, Origin: model.SizeFromUser} }

type wantSplit struct {
	Loads          int64 `json:"loads"`
	ValuesPerBatch int64 `json:"values_per_batch"`
	Batches        int64 `json:"batches"`
	WorstRows      int64 `json:"worst_rows"`
	KeyOrderRows   int64 `json:"key_order_rows"`
	Fits           bool  `json:"fits"`
}

type wantColumn struct {
	Verdict   model.Fitness `json:"verdict"`
	NullRows  int64         `json:"null_rows"`
	Distinct  int64         `json:"distinct"`
	MaxValues int64         `json:"max_values_per_batch"`
	MinLoads  int64         `json:"min_loads"`
	SafeBoth  bool          `json:"safe_both_readings"`
}

func TestWorkedCases(t *testing.T) {
	var cases []struct {
		Name    string      `json:"name"`
		Counts  []int64     `json:"counts_in_key_order"`
		Nulls   int64       `json:"null_rows"`
		Size    int64       `json:"size_bytes"`
		Cap     int64       `json:"cap_bytes"`
		Want    wantColumn  `json:"want"`
		Batches []wantSplit `json:"batches_reading"`
		Values  []wantSplit `json:"values_reading"`
	}
	data, err := os.ReadFile("testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases, error %v", len(cases), err)
	}
	for _, tc := range cases {
		t.Run(tc.Name, func(t *testing.T) {
			s := model.DefaultSettings()
			s.Cap = tc.Cap
			a := model.Assess(new(column("k", tc.Nulls, tc.Counts...)), given(tc.Size), s)
			if got := (wantColumn{a.Fitness, a.NullRows, a.Distinct, a.MaxValues, a.MinLoads, a.SafeBoth(a.MinLoads)}); got != tc.Want {
				t.Errorf("got %+v, want %+v", got, tc.Want)
			}
			check := func(r model.Reading, wants []wantSplit) {
				for _, want := range wants {
					sp := a.Under(r, want.Loads)
					got := wantSplit{sp.Loads, sp.ValuesPerBatch, sp.Batches, sp.WorstRows, slices.Max(append(a.KeyOrder(sp), 0)), sp.Fits}
					if got != want {
						t.Errorf("%s: got %+v, want %+v", r, got, want)
					}
				}
			}
			check(model.ReadBatches, tc.Batches)
			check(model.ReadValues, tc.Values)
		})
	}
}

func TestMain(m *testing.M) {
	seedRapid()
	os.Exit(m.Run())
}

// naiveWorst sorts and sums, as the guide's recipe does.
func naiveWorst(counts []int64, m int64) (rows int64) {
	sorted := slices.Sorted(slices.Values(counts))
	for _, n := range sorted[len(sorted)-int(m):] {
		rows += n
	}
	return rows
}

func naiveFits(n, size, limit, rows int64) bool {
	product := func(a, b int64) *big.Int { return new(big.Int).Mul(big.NewInt(a), big.NewInt(b)) }
	return product(n, size).Cmp(product(limit, rows)) < 0
}

func drawTable(t *rapid.T) ([]int64, int64, model.Candidate) {
	heaviest := rapid.SampledFrom([]int64{3, 100, 1e15}).Draw(t, "heaviest")
	counts := rapid.SliceOfN(rapid.Int64Range(1, heaviest), 1, 60).Draw(t, "counts")
	size := rapid.Int64Range(1, 100).Draw(t, "GB") * model.GB
	return counts, size, model.Assess(new(column("k", 0, counts...)), given(size), model.DefaultSettings())
}

func TestNoOrderBeatsTheWorstCase(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		counts, _, a := drawTable(t)
		reading := rapid.SampledFrom([]model.Reading{model.ReadBatches, model.ReadValues}).Draw(t, "reading")
		batching := a.Under(reading, rapid.Int64Range(1, 70).Draw(t, "loads"))
		want := naiveWorst(counts, batching.ValuesPerBatch)
		if running := a.Histogram.Running()(batching.ValuesPerBatch); batching.WorstRows != want || running != want {
			t.Fatalf("worst case %d, running total %d, want %d", batching.WorstRows, running, want)
		}
		for batch := range slices.Chunk(rapid.Permutation(counts).Draw(t, "order"), int(batching.ValuesPerBatch)) {
			if rows := naiveWorst(batch, int64(len(batch))); rows > batching.WorstRows {
				t.Fatalf("a batch of %d rows beats the worst case of %d", rows, batching.WorstRows)
			}
		}
	})
}

func TestMinimumFitsAndOneFewerDoesNot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		counts, size, a := drawTable(t)
		for loads := int64(1); loads <= a.Distinct+1; loads++ {
			want := naiveFits(naiveWorst(counts, (a.Distinct+loads-1)/loads), size, 4*model.GB, a.Rows)
			if byMinimum := a.MinLoads > 0 && loads >= a.MinLoads; a.At(loads).Fits != want || byMinimum != want {
				t.Fatalf("%d loads with a minimum of %d: fits = %v, want %v", loads, a.MinLoads, a.At(loads).Fits, want)
			}
			if both := want && a.Under(model.ReadValues, loads).Fits; a.SafeBoth(loads) != both {
				t.Fatalf("%d loads: safe under both = %v", loads, !both)
			}
		}
	})
}

func TestRecommendedIsTheMinimumOfABiggerTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, size, a := drawTable(t)
		grown := model.DefaultSettings()
		grown.Growth = 1.2
		want := model.Assess(a.Column, given(size), grown).MinLoads
		warned := slices.ContainsFunc(a.Cautions(), func(w doubt.Warning) bool { return w.Code == doubt.NoHeadroom })
		if warned != (want == 0 && a.MinLoads > 0) {
			t.Fatalf("warned = %v with minimum %d and grown minimum %d", warned, a.MinLoads, want)
		}
		if want > 0 && a.Roomy != want || a.Roomy < a.MinLoads {
			t.Fatalf("recommended %d, want %d", a.Roomy, want)
		}
	})
}

func TestGrowthIsExactAtTheCap(t *testing.T) {
	// 0.7 has no exact binary form, and its nearest is below it: 10 × 0.7 would squeeze under 7.
	s := model.Settings{Cap: 7, Growth: 0.7, Reading: model.ReadBatches}
	if a := model.Assess(new(column("k", 0, 5)), given(10), s); a.Fitness != model.ValueOverCap {
		t.Errorf("a batch exactly at the cap is %s", a.Fitness)
	}
}

func TestValuesReadingMovesOnlyTheRecommendation(t *testing.T) {
	s := model.DefaultSettings()
	s.Reading = model.ReadValues
	a := model.Assess(new(column("k", 0, slices.Repeat([]int64{1}, 1000)...)), given(40*model.GB), s)
	if got := fmt.Sprint(a.MinLoads, a.Edge(), a.Roomy); got != "11 99 83" {
		t.Errorf("minimum, edge and recommended = %s", got)
	}
}
