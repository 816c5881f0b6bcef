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

	p := scanWith(t, "t", answer.Spec{Derive: []string{`day=CAST("at" AS DATE)`}}).Profile()
	var worst float64
	for _, reading := range []model.Reading{model.ReadBatches, model.ReadValues} {
		for _, key := range model.Judge(p, answer.Request{Reading: reading}.Settings()).Candidates {
			expr := key.Expr
			if expr == "" {
				expr = `"` + key.Name + `"`
			}
			for _, loads := range []int64{7, 50, 400} {
				got := key.Reads(loads).Times
				want := exactReads(t, db, expr, key.At(loads).ValuesPerBatch)
				off := math.Abs(got/want - 1)
				worst = max(worst, off)
				if off > 0.25 {
					t.Errorf("%s at %d loads of %s reads %.2f times, want %.2f", key.Name, loads, reading, got, want)
				}
			}
		}
	}
	t.Logf("at worst %.1f%% off", 100*worst)
	for name, want := range map[string]bool{"part": true, "sorted_many": true, "some_nulls": true, "day": true, "shuffled_few": false, "null_files": false} {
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
		{"computed keys", "t.parquet", answer.Spec{Derive: []string{"a=ts::DATE", "b=date_trunc('day', ts)", "h=hash(k) % 50", "c=CAST(ts AS DATE) + k::INT % 9"}},
			"k 0.04 ts 0.04 a 0.04 b 0.04 h 1.00 c 1.00 "},
	} {
		if got := spans(scanWith(t, c.source, c.spec).Profile()); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
	s := scanWith(t, "t.parquet", answer.Spec{})
	_, err := s.Derive(t.Context(), "later=CAST(ts AS DATE)")
	must(t, err)
	if got := spans(s.Profile()); got != "k 0.04 ts 0.04 later 0.04 " {
		t.Errorf("after the scan, got %s", got)
	}
	scantest.Suggest(t, s, model.Judge(s.Profile().WithSize(50*model.GB), model.DefaultSettings()))
	var suggested model.Profile
	for _, r := range s.Profile().Suggestions {
		suggested.Columns = append(suggested.Columns, r.Key)
	}
	if got := spans(&suggested); got != "load_key 1.00 ts_day 0.04 " {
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

func TestDeltaHasRangesThatFootersLack(t *testing.T) {
	rows := func(from int) string {
		return fmt.Sprintf("SELECT CAST(i + %d AS HUGEINT) AS k FROM range(100) t(i)", from)
	} // written with no statistics
	enterDelta(t, plainTable(dt.Field("k", "double"))+dt.Add("a.parquet")+dt.Add("b.parquet"), files{"a.parquet": rows(0), "b.parquet": rows(100)})
	if got := spans(mustScan(t, "t")); got != "k 0.50 " {
		t.Errorf("as Delta, got %s", got)
	}
	must(t, os.RemoveAll("t/_delta_log"))
	if got := spans(mustScan(t, "t")); got != "k 1.00 " {
		t.Errorf("as plain Parquet, got %s", got)
	}
}

func TestDeltaKeepsRangesOfItsFirstColumns(t *testing.T) {
	fields := []string{dt.Field("p", "long")}
	list := "i AS c1"
	for i := 1; i <= 33; i++ {
		fields = append(fields, dt.Field(fmt.Sprint("c", i), "long"))
		list += fmt.Sprint(", i AS c", i+1)
	}
	commit := dt.Protocol() + dt.Metadata(dt.Struct(fields...), "", "p") + dt.Add("a", `"partitionValues":{"p":"1"}`) + dt.Add("b", `"partitionValues":{"p":"2"}`)
	enterDelta(t, commit, files{"a": "SELECT " + list + " FROM range(100) t(i)", "b": "SELECT " + list + " FROM range(100, 200) t(i)"})
	last := func() string {
		return spans(mustScan(t, "t").Keep(func(c *model.Column) bool { return c.Name == "p" || c.Name == "c32" || c.Name == "c33" }))
	}
	if got := last(); got != "p 0.00 c32 0.50 c33 1.00 " {
		t.Errorf("by default, got %s", got)
	}
	named := dt.Metadata(dt.Struct(fields...), "", "p")
	named = named[:len(named)-len("}}}\n")] + `,"delta.dataSkippingStatsColumns":"c1, C33"}}}`
	must(t, os.WriteFile("t/"+dt.Commit(1), []byte(named), 0o600))
	if got := last(); got != "p 0.00 c32 1.00 c33 0.50 " {
		t.Errorf("with columns named, got %s", got)
	}
}
