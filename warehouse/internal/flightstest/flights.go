// Package flightstest holds the right answer for the flights table of nycflights13, for each engine's tests.
package flightstest

import (
	_ "embed" // for the expected answer
	"encoding/json"
	"os"
	"slices"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
)

//go:embed flights.expected.json
var expected []byte

// Path is where the table is. It skips the test if that has not been set.
func Path(t *testing.T) string {
	t.Helper()
	path := os.Getenv("SKEWSCOPE_FLIGHTS")
	if path == "" {
		t.Skip("set SKEWSCOPE_FLIGHTS to the flights table of nycflights13, as Parquet")
	}
	return path
}

type expectedSplit struct {
	Loads          int64 `json:"loads"`
	ValuesPerBatch int64 `json:"values_per_batch"`
	Batches        int64 `json:"batches"`
	WorstRows      int64 `json:"worst_rows"`
	KeyOrderRows   int64 `json:"key_order_rows"`
	Fits           bool  `json:"fits"`
}

type expectedColumn struct {
	Name      string        `json:"name"`
	Verdict   model.Fitness `json:"verdict"`
	NullRows  int64         `json:"null_rows"`
	Distinct  int64         `json:"distinct"`
	MaxValues int64         `json:"max_values_per_batch"`
	MinLoads  int64         `json:"min_loads"`
	SafeBoth  bool          `json:"safe_both_readings"`
	At        expectedSplit `json:"at"`
}

// Check compares every column of a profile, which must be sized at 120 GB, with the expected answer.
func Check(t *testing.T, p *model.Profile) {
	t.Helper()
	var want struct {
		Rows    int64            `json:"rows"`
		BestKey string           `json:"best_key"`
		Columns []expectedColumn `json:"columns"`
	}
	if err := json.Unmarshal(expected, &want); err != nil {
		t.Fatal(err)
	}
	plan := model.Judge(p, model.DefaultSettings())
	best := answer.NewStudy(answer.Request{}, answer.Evidence{Profile: p}).Best()
	if p.Rows != want.Rows || len(p.Columns) != len(want.Columns) || best.Name != want.BestKey {
		t.Fatalf("got %d rows and %d columns, with %s the best", p.Rows, len(p.Columns), best.Name)
	}
	for _, c := range want.Columns {
		a := plan.Find(c.Name)
		at := a.At(c.At.Loads)
		got := expectedColumn{
			a.Name, a.Fitness, a.NullRows, a.Distinct, a.MaxValues, a.MinLoads, a.SafeBoth(a.MinLoads),
			expectedSplit{at.Loads, at.ValuesPerBatch, at.Batches, at.WorstRows, slices.Max(a.KeyOrder(at)), at.Fits},
		}
		if got != c {
			t.Errorf("\n got %+v\nwant %+v", got, c)
		}
	}
}
