//go:build cgo

package warehouse_test

import (
	"context"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/discreet"
	"skewscope/model/forecast"
	"skewscope/warehouse"
	"skewscope/warehouse/internal/scantest"
)

// resumed opens a file again, with what a cache would hold of an earlier scan.
func resumed(t *testing.T, path string, spec answer.Spec, earlier *warehouse.Scanner) *warehouse.Scanner {
	t.Helper()
	kept := discreet.Profile(earlier.Known(), discreet.Needs{})
	kept.Sought = earlier.Known().Sought
	s, err := warehouse.Open(t.Context(), engineFor(t, path), spec)
	must(t, err)
	s.Resume(kept)
	must(t, s.Scan(t.Context()))
	return s
}

// clockOf counts the days only if the forecast asks, as an answer does.
func clockOf(t *testing.T, s *warehouse.Scanner) string {
	t.Helper()
	if q := forecast.Of(s.Profile(), forecast.Assumptions{}).Uncounted; q != nil {
		must(t, s.Measure(t.Context(), q, warehouse.Occasion{}))
	}
	return forecast.Of(s.Profile(), forecast.Assumptions{}).Clock
}

func TestAResumedScanFindsTheSameClock(t *testing.T) {
	counted := parquet(t, "SELECT 1700000000 + i * 300 AS created_at FROM range(20000) t(i)")
	first, _ := scanned(t, counted, answer.Spec{})
	if clock := clockOf(t, resumed(t, counted, answer.Spec{}, first)); clock != "created_at" {
		t.Errorf("once its values have lost their names, the clock is %q", clock)
	}

	plain := parquet(t, "SELECT i AS n FROM range(20000) t(i)")
	first, _ = scanned(t, plain, answer.Spec{})
	clockOf(t, first)
	derived := answer.Spec{Derive: []string{"seen=TIMESTAMP '2024-01-01' + to_minutes(5 * n)"}}
	if clock := clockOf(t, resumed(t, plain, derived, first)); clock != "seen" {
		t.Errorf("with a new computed column, the clock is %q", clock)
	}
}

func TestTrendsOfEvenRowsGiveWayToWeights(t *testing.T) {
	path := parquet(t, `SELECT DATE '2024-01-01' + CAST(i // 100 AS INTEGER) AS day, i % 50 AS shop, nullif(i % 60, 0) AS tenant,
		repeat('x', i % 99) AS note FROM range(20000) t(i)`)
	suggest := func(s *warehouse.Scanner) {
		scantest.Suggest(t, s, model.Judge(s.Profile().WithSize(40*model.GB), model.DefaultSettings()))
	}
	first, _ := scanned(t, path, answer.Spec{})
	suggest(first)
	asEven := ask.Pass{Clock: "day", Followed: []string{"shop", "tenant_filled"}, AsEven: true}
	must(t, first.Measure(t.Context(), ask.Widths{}, warehouse.Occasion{Along: asEven}))
	for _, suggestsFirst := range []bool{true, false} {
		s := resumed(t, path, answer.Spec{}, first)
		if suggestsFirst {
			suggest(s)
		}
		must(t, s.Measure(t.Context(), ask.Widths{}, warehouse.Occasion{}))
		if !suggestsFirst {
			suggest(s)
		}
		for _, name := range asEven.Followed {
			if first.Profile().Key(name).Trends == nil || s.Profile().Key(name).Trends != nil {
				t.Errorf("%s keeps a trend that took the rows as even", name)
			}
		}
	}
}

func TestABatchOfAComputedKeyIsExplainedOnce(t *testing.T) {
	path := parquet(t, lateTenant)
	spec := answer.Spec{Derive: []string{"slot=tenant + 1"}}
	q := ask.Explanation{Of: model.Match{Column: "slot", Batch: model.Batch{Values: 1}}}
	first, _ := scanned(t, path, spec)
	must(t, first.Measure(t.Context(), q, warehouse.Occasion{}))
	between := resumed(t, path, answer.Spec{}, first) // as check's search is, which has no such key

	stopped, stop := context.WithCancel(t.Context())
	stop() // so that any statement fails
	same := resumed(t, path, spec, between)
	if _, cost := same.Estimate([]ask.Question{q}, nil); cost > 0 {
		t.Errorf("it would read the table %v times", cost)
	}
	must(t, same.Explain(stopped, warehouse.Explaining{Of: q.Of}))
	if e := same.Profile().Explanation(q.Of); e.Rows != 2000 || len(e.Traits) == 0 {
		t.Errorf("got %+v", e)
	}
	other := resumed(t, path, answer.Spec{Derive: []string{"slot=id + 1"}}, between)
	if err := other.Explain(stopped, warehouse.Explaining{Of: q.Of}); err == nil {
		t.Error("it took over the explanation of another expression")
	}
}
