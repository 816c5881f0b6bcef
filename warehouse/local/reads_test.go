//go:build cgo

package local_test

import (
	"database/sql"
	"fmt"
	"math"
	"os"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse"
	"skewscope/warehouse/internal/scantest"
	"skewscope/warehouse/local"
	dt "skewscope/warehouse/local/internal/deltatest"
)

// laidOut has keys that lie in every way among 60 files of consecutive rows.
const laidOut = `SELECT i // 2000 AS part,
  i AS sorted_many, i // 400 AS sorted_few, 'id-' || lpad(CAST(i AS VARCHAR), 6, '0') AS sorted_text,
  hash(i) % 1000003 AS shuffled_many, hash(i, 1) % 300 AS shuffled_few, md5(CAST(i AS VARCHAR)) AS shuffled_text,
  i + CAST(hash(i, 2) % 20000 AS BIGINT) AS rough_many, DATE '2020-01-01' + CAST(i // 200 + hash(i, 3) % 40 AS INTEGER) AS rough_few,
  exp(i / 3000) AS far_apart, CASE WHEN i % 2000 = 0 THEN 1e15 + i ELSE i END AS outliers,
  CASE WHEN i < 90000 THEN 0 ELSE i END AS one_heavy, CAST(pow(hash(i, 4) % 1000 / 1000, 6) * 5000 AS INTEGER) AS skewed,
  CASE WHEN i % 7 > 0 THEN i // 11 END AS some_nulls, CASE WHEN i >= 80000 THEN hash(i, 5) % 500 END AS null_files,
  TIMESTAMP '2020-01-01' + to_minutes(i * 5) AS at, CASE WHEN i < 6000 THEN repeat(md5(CAST(i AS VARCHAR)), 20) END AS padding
FROM range(120000) t(i)`

// exactReads is the definition: the bytes of the files that overlap each batch in key order, over all bytes.
func exactReads(t *testing.T, db *sql.DB, key string, valuesPerBatch int64) (reads float64) {
	t.Helper()
	must(t, db.QueryRow(fmt.Sprintf(`WITH
batches AS (SELECT min(k) AS lo, max(k) AS hi FROM (SELECT k, (row_number() OVER (ORDER BY k) - 1) // %[2]d AS batch
  FROM (SELECT DISTINCT %[1]s AS k FROM rows) WHERE k IS NOT NULL) GROUP BY batch),
files AS (SELECT filename, min(%[1]s) AS lo, max(%[1]s) AS hi FROM rows GROUP BY 1)
SELECT sum(size) / (SELECT sum(size) FROM sizes)
FROM files JOIN sizes USING (filename) JOIN batches ON files.lo <= batches.hi AND files.hi >= batches.lo`, key, valuesPerBatch)).Scan(&reads))
	return reads
}

func scanWith(t *testing.T, source string, spec answer.Spec) *warehouse.Scanner {
	t.Helper()
	engine, err := local.Open(source, spec, nil)
	must(t, err)
	s, err := warehouse.Open(t.Context(), engine, spec)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	must(t, s.Scan(t.Context()))
	must(t, s.Profile().Validate())
	return s
}

func TestReadsAreNearTheExactCount(t *testing.T) {
	t.Chdir(t.TempDir())
	execute(t, "COPY ("+laidOut+") TO 't' (FORMAT parquet, PARTITION_BY part)")
	db, err := sql.Open("duckdb", "")
	must(t, err)
	defer db.Close()
	_, err = db.Exec(`CREATE TABLE rows AS FROM read_parquet('t/*/*', filename = true); CREATE TABLE sizes AS SELECT filename, size FROM read_blob('t/*/*')`)
	must(t, err)

	p := scanWith(t, "t", answer.Spec{}).Profile()
	var worst float64
	for _, reading := range []model.Reading{model.ReadBatches, model.ReadValues} {
		for _, key := range model.Judge(p, answer.Request{Reading: reading}.Settings()).Candidates {
			for _, loads := range []int64{7, 50, 400} {
				got := key.Reads(loads).Times
				want := exactReads(t, db, `"`+key.Name+`"`, key.At(loads).ValuesPerBatch)
				off := math.Abs(got/want - 1)
				worst = max(worst, off)
				if off > 0.25 {
					t.Errorf("%s at %d loads of %s reads %.2f times, want %.2f", key.Name, loads, reading, got, want)
				}
			}
		}
	}
	t.Logf("at worst %.1f%% off", 100*worst)
	for name, want := range map[string]bool{"part": true, "sorted_many": true, "some_nulls": true, "at": true, "shuffled_few": false, "null_files": false} {
		if got := p.Column(name).FollowsLayout(); got != want {
			t.Errorf("%s follows the layout: %t", name, got)
		}
	}
}

// spans gives each column's span to two places, or "-" for none.
func spans(p *model.Profile) (text string) {
	for _, c := range p.Columns {
		if c.Spread == nil {
			text += c.Name + " - "
		} else {
			text += fmt.Sprintf("%s %.2f ", c.Name, c.Spread.Span)
		}
	}
	return text
}

func TestWhichKeysHaveASpread(t *testing.T) {
	t.Chdir(t.TempDir())
	const rows = "SELECT i // 64 AS k, TIMESTAMP '2020-01-01' + to_hours(i) AS ts FROM range(51200) t(i)"
	execute(t, "COPY ("+rows+") TO 't.parquet' (ROW_GROUP_SIZE 2048); COPY ("+rows+") TO 't.csv'")
	for _, c := range []struct {
		name, source string
		spec         answer.Spec
		want         string
	}{
		{"row groups stand for files", "t.parquet", answer.Spec{}, "k 0.04 ts 0.04 "},
		{"text", "t.csv", answer.Spec{}, "k - ts - "},
		{"a filter", "t.parquet", answer.Spec{Query: "SELECT * FROM source WHERE k < 99"}, "k - ts - "},
		{"computed keys", "t.parquet", answer.Spec{Derive: []string{"a=ts::DATE", "h=hash(k) % 50"}},
			"k 0.04 ts 0.04 a 1.00 h 1.00 "},
	} {
		if got := spans(scanWith(t, c.source, c.spec).Profile()); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
	s := scanWith(t, "t.parquet", answer.Spec{})
	_, err := s.Derive(t.Context(), "later=CAST(ts AS DATE)")
	must(t, err)
	if got := spans(s.Profile()); got != "k 0.04 ts 0.04 later 1.00 " {
		t.Errorf("after the scan, got %s", got)
	}
	scantest.Suggest(t, s, model.Judge(s.Profile().WithSize(50*model.GB), model.DefaultSettings()))
	var suggested model.Profile
	for _, r := range s.Profile().Suggestions {
		suggested.Columns = append(suggested.Columns, r.Key)
	}
	if got := spans(&suggested); got != "load_key 1.00 ts_day 1.00 " {
		t.Errorf("of the suggestions, got %s", got)
	}
}

func TestSpreadAmongMoreFilesThanAreSampled(t *testing.T) {
	t.Chdir(t.TempDir())
	// The first tenth of the row groups span every value, and hold most of the bytes.
	execute(t, `COPY (SELECT CASE WHEN i < 150 * 2048 THEN i % 1500 ELSE i // 2048 END AS k FROM range(1500 * 2048) t(i)) TO 't.parquet' (ROW_GROUP_SIZE 2048)`)
	db, err := sql.Open("duckdb", "")
	must(t, err)
	defer db.Close()
	var want float64
	must(t, db.QueryRow("SELECT sum(total_compressed_size) FILTER (row_group_id < 150) / sum(total_compressed_size) FROM parquet_metadata('t.parquet')").Scan(&want))
	got := mustScan(t, "t.parquet").Columns[0].Spread
	if got.Files != 1500 || math.Abs(got.Span-want) > 0.01 {
		t.Errorf("got %+v, want a span of %.3f", got, want)
	}
}

// logged is the member of an action that gives a file of 100 rows some statistics.
func logged(least, greatest, nulls string) string {
	return fmt.Sprintf(`"stats":%q`, fmt.Sprintf(`{"numRecords":100,"minValues":{%s},"maxValues":{%s},"nullCount":{%s}}`, least, greatest, nulls))
}

func TestDeltaGoesByTheRangesInItsLog(t *testing.T) {
	rows := func(from int) string {
		return fmt.Sprintf(`SELECT i AS k, i AS later, CASE WHEN i >= 100 THEN i END AS holed,
  TIMESTAMPTZ '2024-01-01' + to_minutes(i) AS ts FROM range(%d, %d) t(i)`, from, from+100)
	}
	commit := plainTable(dt.Field("k", "long"), dt.Field("later", "long"), dt.Field("holed", "long"), dt.Field("ts", "timestamp")) +
		dt.Add("a", logged(`"k":0,"ts":"2023-12-31T19:00:00.000-05:00"`, `"k":99,"ts":"2023-12-31T20:39:00.000-05:00"`, `"holed":100`)) +
		dt.Add("b", logged(`"k":100,"later":100,"holed":100,"ts":"2024-01-01T01:40:00Z"`, `"k":199,"later":199,"holed":199,"ts":"2024-01-01T03:19:00Z"`, ""))
	enterDelta(t, commit, files{"a": rows(0), "b": rows(100)})
	p := mustScan(t, "t")
	for name, want := range map[string]float64{"k": 0.5, "later": 0.75, "holed": 0.5, "ts": 0.5} {
		if got := p.Column(name).Spread; math.Abs(got.Span-want) > 0.06 || (got.NullOnly > 0) != (name == "holed") {
			t.Errorf("%s has %+v, want a span of %.2f", name, got, want)
		}
	}
}

func scanOnly(t *testing.T, source, column string) *model.Profile {
	t.Helper()
	engine, err := local.Open(source, answer.Spec{}, nil)
	must(t, err)
	s, err := warehouse.Open(t.Context(), engine, answer.Spec{})
	must(t, err)
	defer s.Close()
	must(t, s.Pick([]string{column}))
	must(t, s.Scan(t.Context()))
	return s.Profile()
}

func TestDeltaSkipsByItsFirstColumns(t *testing.T) {
	var inner []string
	for i := range 31 {
		inner = append(inner, dt.Field(fmt.Sprint("f", i), "long"))
	}
	schema := dt.Struct(dt.Field("p", "long"), dt.Field("s", dt.Struct(inner...)), dt.Field("c32", "long"), dt.Field("c33", "long"))
	commit := dt.Protocol() + dt.Metadata(schema, "", "p") +
		dt.Add("a", `"partitionValues":{"p":"1"}`, logged(`"c32":0,"c33":0`, `"c32":99,"c33":99`, "")) +
		dt.Add("b", `"partitionValues":{"p":"2"}`, logged(`"c32":100,"c33":100`, `"c32":199,"c33":199`, ""))
	enterDelta(t, commit, files{"a": "SELECT i AS c32, i AS c33 FROM range(100) t(i)", "b": "SELECT i AS c32, i AS c33 FROM range(100, 200) t(i)"})
	if got := spans(mustScan(t, "t")); got != "p 0.00 s - c32 0.50 c33 1.00 " {
		t.Errorf("by default, got %s", got)
	}
	if got := spans(scanOnly(t, "t", "c33")); got != "c33 1.00 " {
		t.Errorf("with no column that has a range, got %s", got)
	}
	named := dt.Metadata(schema, "", "p")
	named = named[:len(named)-len("}}}\n")] + `,"delta.dataSkippingStatsColumns":"s.c32, C33"}}}`
	must(t, os.WriteFile("t/"+dt.Commit(1), []byte(named), 0o600))
	if got := spans(mustScan(t, "t")); got != "p 0.00 s - c32 1.00 c33 0.50 " {
		t.Errorf("with columns named, got %s", got)
	}
}
