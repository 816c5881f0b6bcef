//go:build cgo

package warehouse_test

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
)

// weighed opens a file, and weighs every key if its rows are uneven.
func weighed(t *testing.T, path string, spec answer.Spec) (*warehouse.Scanner, *metered) {
	t.Helper()
	s, engine := scanned(t, path, spec)
	must(t, s.Measure(t.Context(), ask.Widths{}, warehouse.Occasion{}))
	for _, c := range s.Profile().Columns {
		if c.State == model.StateDone && s.Profile().Unweighed(&c) {
			must(t, s.Measure(t.Context(), ask.Weights{Key: c.Name}, warehouse.Occasion{}))
		}
	}
	must(t, s.Profile().Validate())
	return s, engine
}

// literalRow is a row's keys, and its width as Go counts it.
type literalRow struct {
	keys  [3]int64
	width int64
}

// readLiterally reads every row of id, day, tenant and payload.
func readLiterally(t *testing.T, path string) (all []literalRow) {
	const fixed = 3 * 8
	db, err := sql.Open("duckdb", "")
	must(t, err)
	defer db.Close()
	rows, err := db.QueryContext(t.Context(), "SELECT id, day, tenant, CAST(payload AS VARCHAR) FROM "+sqltext.DuckDB.Text(path))
	must(t, err)
	defer rows.Close()
	for rows.Next() {
		var r literalRow
		var payload sql.NullString
		must(t, rows.Scan(&r.keys[0], &r.keys[1], &r.keys[2], &payload))
		r.width = fixed + int64(len(payload.String))
		all = append(all, r)
	}
	must(t, rows.Err())
	return all
}

// literalWorst is the share of the table in the m heaviest values of a key, by rows and by weight.
func literalWorst(rows []literalRow, key int, m int64) (byRows, byWeight float64) {
	share := func(amount func(literalRow) int64) float64 {
		sums := make(map[int64]int64)
		var total, worst int64
		for _, r := range rows {
			sums[r.keys[key]] += amount(r)
			total += amount(r)
		}
		var sorted []int64
		for _, sum := range sums {
			sorted = append(sorted, sum)
		}
		slices.Sort(sorted)
		for _, sum := range sorted[len(sorted)-int(m):] {
			worst += sum
		}
		return float64(worst) / float64(total)
	}
	return share(func(literalRow) int64 { return 1 }), share(func(r literalRow) int64 { return r.width })
}

func TestTheWorstCaseBoundsALiteralSum(t *testing.T) {
	const size = 300 * model.GB
	for name, payload := range map[string]string{
		"wide days":     "repeat('x', CASE WHEN day % 50 < $few THEN $wide ELSE 10 END)",
		"wide tenants":  "repeat('é', CASE WHEN tenant <= $few THEN $wide ELSE 3 END)",
		"drift":         "repeat('x', 1 + id * $wide // $rows)",
		"nested":        "{'tags': range(CASE WHEN tenant = $few THEN $wide // 4 ELSE id % 3 END)}",
		"NULL payloads": "CASE WHEN hash(id, $seed) % 20 < $few THEN repeat('x', CAST(hash(id) % $wide AS BIGINT)) END",
		"nearly even":   "repeat('x', 100 + CAST(day < 10 * $few AS BIGINT) * 5)",
	} {
		for seed, rows := range []int{3000, 9000, model.MaxOrdered + 500} {
			t.Run(fmt.Sprint(name, " ", rows), func(t *testing.T) {
				random := rand.New(rand.NewPCG(uint64(seed), uint64(len(name))))
				query := strings.NewReplacer(
					"$rows", fmt.Sprint(rows), "$seed", fmt.Sprint(seed), "$few", fmt.Sprint(1+random.IntN(4)), "$wide", fmt.Sprint(20+random.IntN(200)),
				).Replace(`SELECT *, ` + payload + ` AS payload FROM (SELECT CASE WHEN i % 1000 = $few THEN 0 ELSE i END AS id, i * 200 // $rows AS day,
					CAST(floor(pow(90, hash(i, $seed) % 1000 / 1000)) AS BIGINT) AS tenant FROM range($rows) t(i))`)
				path := parquet(t, query)
				s, _ := weighed(t, path, answer.Spec{Columns: []string{"id", "day", "tenant"}})
				plan := model.Judge(s.Profile().WithSize(size), model.DefaultSettings())
				if even := plan.Profile.Widths.Even(); even != (name == "nearly even") {
					t.Fatalf("even = %v", even)
				}
				literal := readLiterally(t, path)
				for key, column := range []string{"id", "day", "tenant"} {
					for range 3 {
						batching := plan.Find(column).At(1 + random.Int64N(300))
						byRows, byWeight := literalWorst(literal, key, batching.ValuesPerBatch)
						floor := byWeight * (1 - 1e-9)
						if plan.Profile.Widths.Even() {
							floor = byWeight * 0.95
						}
						if got := batching.WorstBytes / float64(size); got < floor || got > 1.02*max(byRows, byWeight) {
							t.Errorf("%s at %d loads: %g of the table, against %g by rows and %g by weight", column, batching.Loads, got, byRows, byWeight)
						}
					}
				}
			})
		}
	}
}

func TestEachTypeHasItsWidth(t *testing.T) {
	path := parquet(t, `SELECT true, 1::TINYINT, 1::SMALLINT, NULL::INTEGER, 1::BIGINT, 1::FLOAT, 1::DOUBLE, DATE '2024-01-01', TIMESTAMP '2024-01-01',
		1::DECIMAL(18, 2), 1::DECIMAL(19, 2), 'né', NULL::VARCHAR, '\x00\xFF'::BLOB, [1, 22]`)
	s, _ := weighed(t, path, answer.Spec{})
	if got, want := s.Profile().Widths.Max, int64(1+1+2+4+8+4+8+4+8+8+16+3+0+2+len("[1, 22]")); got != want {
		t.Errorf("the row is %d wide, want %d", got, want)
	}
}

func TestAnEvenTableCostsAtMostOneCheck(t *testing.T) {
	for query, want := range map[string]int64{
		"SELECT i FROM range(10) t(i)":                    1,
		"SELECT md5(i::VARCHAR) AS h FROM range(10) t(i)": 2,
	} {
		s, engine := weighed(t, parquet(t, query), answer.Spec{})
		if got := engine.scans.Load(); got != want || !s.Profile().Widths.Even() {
			t.Errorf("%s took %d statements, want %d; its widths are %+v", query, got, want, s.Profile().Widths)
		}
	}
}

func TestAQueryIsSizedColumnByColumn(t *testing.T) {
	// The filler is nearly all of the width, and nearly none of the file.
	path := parquet(t, "SELECT hash(i) AS id, repeat('x', 500) AS filler FROM range(50000) t(i)")
	s, _ := weighed(t, path, answer.Spec{Query: "SELECT id FROM source"})
	must(t, s.Measure(t.Context(), ask.Share{}, warehouse.Occasion{}))
	if share := s.Profile().Share; share.ByWidth < 0.95 || share.Rough {
		t.Errorf("got %+v, want nearly the whole file", share)
	}
}
