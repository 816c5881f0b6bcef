//go:build cgo

package warehouse_test

import (
	"context"
	"strings"
	"sync"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/warehouse"
)

// Each id is unique, each pair of rows shares a pair, and each pair's rows differ in half.
const paired = "SELECT i AS id, i // 2 AS pair, i % 2 AS half FROM range(200) t(i)"

func TestAWindowIsAKeyOnlyIfItsOrderHasNoTies(t *testing.T) {
	path := parquet(t, paired)
	for window, tied := range map[string]bool{
		"ntile(9) OVER (ORDER BY pair)":                                                             true,
		"ntile(9) OVER (ORDER BY id)":                                                               false,
		"ntile(9) OVER (ORDER BY pair DESC, half)":                                                  false,
		"ntile(9) OVER (ORDER BY nullif(id, 0) + nullif(id, 1))":                                    true, // two NULLs
		"ntile(9) OVER (PARTITION BY half)":                                                         true,
		"row_number() OVER (PARTITION BY half ORDER BY pair) // 10":                                 false,
		"'r' || row_number() OVER (ORDER BY pair) // 10":                                            true,
		"'r' || row_number() OVER (ORDER BY id) // 10":                                              false,
		"lag(id, 1, 0) OVER (ORDER BY pair)":                                                        true,
		"first_value(id IGNORE NULLS) OVER (PARTITION BY pair ORDER BY pair)":                       true,
		"count(*) FILTER (WHERE id > 0) OVER (ORDER BY pair ROWS UNBOUNDED PRECEDING)":              true,
		"count(*) OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)":              false,
		"max(id) OVER (PARTITION BY pair ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)": false,
		"count(*) OVER (ORDER BY pair)":                                                             false,
		"dense_rank() OVER (ORDER BY pair)":                                                         false,
	} {
		for route, spec := range map[string]answer.Spec{
			"--derive": {Derive: []string{"k=" + window}, Columns: []string{"id"}},
			"--query":  {Query: "SELECT *, " + window + " AS k FROM source", Columns: []string{"id", "k"}},
		} {
			s, _ := weighed(t, path, spec)
			p := s.Profile()
			k := p.Column("k")
			if !k.Measured() || k.Stability.Changes() != tied || p.Column("id").Stability != "" || p.Warnings.Has(doubt.TiedOrder) {
				t.Errorf("%s %s: it is %s and %q %s, with %v", route, window, k.State, k.Stability, k.Failure, p.Warnings)
			}
		}
	}
}

func TestTiesAreFollowedThroughAQuery(t *testing.T) {
	path := parquet(t, paired)
	// What is in doubt when $order has ties: the key k, or the rows. Nothing is when it has none.
	for query, want := range map[string]string{
		"SELECT id, n // 10 AS k FROM (SELECT *, row_number() OVER (ORDER BY $order) AS n FROM source)":                         "key",
		"SELECT id, ntile(9) OVER w AS k, FROM source -- why\n WINDOW w AS (ORDER BY $order) ORDER BY id":                       "key",
		"WITH a AS (SELECT * FROM source) SELECT ntile(9) OVER (ORDER BY $order) AS k FROM a":                                   "key",
		"SELECT id, ntile(9) OVER (ORDER BY id) AS k, ntile(9) OVER (ORDER BY $order) AS other FROM source":                     "",
		"SELECT id AS k FROM source QUALIFY row_number() OVER (PARTITION BY pair ORDER BY $order) = 1":                          "rows",
		"SELECT id AS k, n FROM (SELECT *, row_number() OVER (PARTITION BY pair ORDER BY $order) AS n FROM source) WHERE n = 1": "rows",
		"SELECT min(id) AS k, n FROM (SELECT *, ntile(9) OVER (ORDER BY $order) AS n FROM source) GROUP BY ALL":                 "rows",
		"SELECT 0 AS k UNION ALL SELECT ntile(9) OVER (ORDER BY $order) FROM source":                                            "key rows",
	} {
		for order, want := range map[string]string{"pair": want, "pair, id": ""} {
			s, _ := scanned(t, path, answer.Spec{Query: strings.ReplaceAll(query, "$order", order), Derive: []string{"next=k + 1"}})
			p := s.Profile()
			var got []string
			if p.Column("k").Stability == model.Tied && p.Column("next").Stability == model.Tied {
				got = append(got, "key")
			}
			if p.Warnings.Has(doubt.TiedOrder) {
				got = append(got, "rows")
			}
			if strings.Join(got, " ") != want || p.Unfinished() {
				t.Errorf("%s, by %s: in doubt are %v, want %q. %s", query, order, got, want, p.Column("k").Failure)
			}
		}
	}
}

// interleaved runs two statements at once, and lets a test hold either back.
type interleaved struct {
	warehouse.Engine
	before func(statement string)
}

func (e interleaved) Describe(ctx context.Context) (warehouse.Table, error) {
	table, err := e.Engine.Describe(ctx)
	table.InFlight = 2
	return table, err
}

func (e interleaved) Query(ctx context.Context, statement string) (warehouse.Result, error) {
	e.before(statement)
	return e.Engine.Query(ctx, statement)
}

func TestAnotherKeysChecksumLeavesATiedKeyTied(t *testing.T) {
	counting, summing, counted := make(chan struct{}), make(chan struct{}), make(chan struct{})
	startCounting, startSumming := sync.OnceFunc(func() { close(counting) }), sync.OnceFunc(func() { close(summing) })
	engine := interleaved{Engine: engineFor(t, parquet(t, paired)), before: func(statement string) {
		switch {
		case strings.Contains(statement, "checksum_"):
			startSumming()
			<-counted
		case strings.Contains(statement, "AS stored_value") && strings.Contains(statement, "ntile"):
			startCounting()
			<-summing
		}
	}}
	s, err := warehouse.Open(t.Context(), engine, answer.Spec{})
	must(t, err)
	go func() {
		defer close(counted)
		_, _ = s.Derive(t.Context(), "k=ntile(9) OVER (ORDER BY pair)") // a failure shows in its column
	}()
	<-counting
	_, err = s.Derive(t.Context(), "other=id + 1")
	must(t, err)
	if got := s.Profile().Column("k").Stability; got != model.Tied {
		t.Errorf("it is %q", got)
	}
}
