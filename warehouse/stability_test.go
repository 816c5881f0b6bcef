//go:build cgo

package warehouse_test

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
)

// live is a DuckDB table that a test can write to. Its macro coin() is on no list of names.
type live struct {
	db        *sql.DB
	between   string // run after each first checksum
	checksums int
}

func newLive(t *testing.T) *live {
	t.Helper()
	db, err := sql.Open("duckdb", "?autoinstall_known_extensions=false")
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	_, err = db.ExecContext(t.Context(), `CREATE MACRO coin() AS random(); CREATE SEQUENCE turns; CREATE MACRO turn() AS nextval('turns');
CREATE TABLE other AS SELECT 1 AS id;
CREATE TABLE source AS SELECT i AS id, DATE '2024-01-01' + CAST(i AS INT) AS d, TIMESTAMP '2024-01-01' AS ts,
  'x' AS uuid, 1 AS "localtime", MAP {i: i} AS m FROM range(100) t(i)`)
	must(t, err)
	return &live{db: db}
}

func (l *live) Describe(context.Context) (warehouse.Table, error) {
	return warehouse.Table{Source: model.Source{Name: "t", Engine: model.DuckDB, From: "source"}, NotNull: map[string]bool{"id": true}}, nil
}

func (l *live) Close() error { return nil }

func (l *live) Query(ctx context.Context, statement string) (warehouse.Result, error) {
	result, err := warehouse.Collect(l.db.QueryContext(ctx, statement)) //nolint:rowserrcheck // Collect does
	if err != nil || !strings.Contains(statement, "checksum_0") {
		return result, err
	}
	l.checksums++
	if l.between != "" && l.checksums%2 == 1 {
		_, err = l.db.ExecContext(ctx, l.between)
	}
	return result, err
}

func (l *live) open(t *testing.T, spec answer.Spec) *warehouse.Scanner {
	t.Helper()
	s, err := warehouse.Open(t.Context(), l, spec)
	must(t, err)
	return s
}

// marks has a letter for each column: y where the test holds.
func marks(p *model.Profile, test func(*model.Column) bool) (all string) {
	for i := range p.Columns {
		if test(&p.Columns[i]) {
			all += "y"
		} else {
			all += "-"
		}
	}
	return all
}

func TestVolatileByName(t *testing.T) {
	engine := newLive(t)
	for query, want := range map[string]string{
		`SELECT uuid() k, hash(id, now()), "random"(), current_date, get_current_timestamp() AS g FROM source`: "yyyyy",
		`SELECT uuid, localtime, 'now()' AS s, id AS current_date, localtimestamp FROM source`:                 "----y",
		`SELECT localtime, "current_date" FROM other`:                                                          "y-",
		"SELECT *, current_date - d FROM source WHERE d < current_date":                                        "------y",
		"SELECT a, b + 1 FROM (VALUES (1, DATE '2024-01-01'), (2, current_date)) v(a, b)":                      "-y",
		"SELECT now(), *, today() FROM other":                                                                  "y-y",
		"SELECT b + 1, id FROM (SELECT a AS b, id FROM (SELECT today() a, id FROM source))":                    "y-",
		"WITH c(x, y) AS (SELECT id, today() FROM source), e AS (FROM c) SELECT e.* FROM e":                    "-y",
		"SELECT today() AS a, a + 1 AS b, d FROM source":                                                       "yy-",
		"SELECT today() AS d, d + 1 AS b FROM source":                                                          "y-",
		"SELECT s.d, c.d AS e FROM source s, (SELECT today() AS d) c":                                          "-y",
		"SELECT d FROM source WHERE d IN (SELECT today() AS d)":                                                "-",
		"SELECT id, d FROM source UNION ALL SELECT id, today() FROM source":                                    "-y",
		"SELECT * EXCLUDE (m, ts) REPLACE (today() AS d) FROM source":                                          "-y--",
		"SELECT age(ts), age(ts, ts), k: today(), (SELECT now()) FROM source":                                  "y-yy",
		"SELECT CASE WHEN d < current_date THEN 1 END, id * 2 FROM source":                                     "y-",
	} {
		p := engine.open(t, answer.Spec{Query: query}).Profile()
		got := marks(p, func(c *model.Column) bool { return c.Stability == model.Volatile })
		if got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}

func TestDeriveRefusesWhatDuckDBCallsUnstable(t *testing.T) {
	engine := newLive(t)
	functions, err := engine.Query(t.Context(), `SELECT DISTINCT function_name FROM duckdb_functions() WHERE internal AND stability <> 'CONSISTENT'
AND function_name NOT IN ('current_database', 'current_schema', 'current_schemas', 'in_search_path', 'error', 'setseed', 'stats', 'sleep_ms', 'write_log', 'vector_type',
  'current_setting', 'getvariable')`)
	must(t, err)
	expressions := []string{"current_date", "localtimestamp", `"current_time"`, "k + 1"}
	for _, row := range functions.Rows {
		expressions = append(expressions, sqltext.DuckDB.Name(row[0].String)+"()")
	}
	s := engine.open(t, answer.Spec{Query: "SELECT *, today() AS k FROM source"})
	for _, expr := range expressions {
		_, err := s.Derive(t.Context(), "x="+expr)
		wantError(t, fmt.Errorf("%s: %w", expr, err), "from one load to the next")
	}
	_, err = s.Derive(t.Context(), "x=localtime || uuid")
	must(t, err)
}

func TestStabilityByChecksum(t *testing.T) {
	for _, c := range []struct {
		query, between string
		derive         []string
		want           string
		checksums      int
	}{
		{want: ""},
		{query: "SELECT id, d AS day FROM source WHERE d < today()", want: ""},
		{derive: []string{"a=id % 7", "b=coin()"}, want: "a:stable b:differed", checksums: 2},
		{query: "SELECT *, now() AS n, id % 7 AS a, coin() AS b FROM source", want: "n:volatile a:stable b:differed", checksums: 2},
		{query: "SELECT coin() AS b FROM source", want: "b:differed", checksums: 2},
		// The same values each time, on other rows.
		{derive: []string{"a=(id + (turn() - 1) // 100) % 100"}, want: "a:differed", checksums: 2},
		{derive: []string{"a=id % 7"}, between: "UPDATE source SET uuid = 'y' WHERE id = 3", want: "a:unproven", checksums: 2},
		{query: "SELECT id % 7 AS a FROM source", between: "DELETE FROM source WHERE id = 3", want: "a:unproven", checksums: 2},
		{derive: []string{"a=id % 7", "bad=CAST(uuid AS INT)", "b=coin()"}, want: "a:stable bad:failed b:differed", checksums: 4},
	} {
		engine := newLive(t)
		engine.between = c.between
		s := engine.open(t, answer.Spec{Query: c.query, Derive: c.derive})
		must(t, s.Scan(t.Context()))
		var found []string
		for _, column := range s.Profile().Columns {
			if column.State == model.StateFailed {
				found = append(found, column.Name+":failed")
			} else if column.Stability != "" {
				found = append(found, column.Name+":"+string(column.Stability))
			}
		}
		got := strings.Join(found, " ")
		if got != c.want || engine.checksums != c.checksums {
			t.Errorf("%+v: got %q in %d statements", c, got, engine.checksums)
		}
	}
}

func TestDeriveChecksItsKey(t *testing.T) {
	s := newLive(t).open(t, answer.Spec{})
	name, err := s.Derive(t.Context(), "k=coin()")
	must(t, err)
	got := s.Profile().Column(name)
	if got.State != model.StateDone || got.Stability != model.Differed {
		t.Errorf("it is %s and %s", got.State, got.Stability)
	}
}

func TestNotNullThroughAQuery(t *testing.T) {
	engine := newLive(t)
	for query, want := range map[string]string{
		"": "y-----",
		"SELECT id, id AS k, id + 1, d FROM source WHERE id > 3":     "yy--",
		"SELECT k FROM (SELECT s.id k FROM source s)":                "y",
		"SELECT d AS id FROM source":                                 "-",
		"SELECT id FROM other":                                       "-",
		"SELECT s.id FROM other LEFT JOIN source s ON false":         "-",
		"SELECT id FROM source UNION ALL SELECT NULL":                "-",
		"SELECT id FROM source GROUP BY ROLLUP (id)":                 "-",
		"WITH source AS (SELECT NULL::INT id) SELECT id FROM source": "-",
	} {
		s := engine.open(t, answer.Spec{Query: query})
		must(t, s.Scan(t.Context()))
		got := marks(s.Profile(), (*model.Column).Guaranteed)
		if got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}

func TestFiltered(t *testing.T) {
	engine := newLive(t)
	for query, want := range map[string]string{
		"SELECT * FROM source WHERE id > 3":                                     "",
		"SELECT * FROM source WHERE (d IS NOT NULL AND id > 3)":                 "",
		"SELECT d + 1 AS next FROM source WHERE id > 1":                         "",
		"SELECT d, now() AS n FROM source":                                      "",
		"SELECT * FROM source WHERE d > DATE '2024-02-01'":                      "d",
		"SELECT * FROM source WHERE id < year(current_date)":                    "d ts",
		"SELECT d + 1 AS next, ts FROM source WHERE d > '2024-02-01'":           "next",
		"SELECT * FROM (SELECT d AS e, ts FROM source) WHERE year(e) = 2024":    "e",
		"SELECT d, max(ts) AS t FROM source GROUP BY 1 HAVING t > '2024-01-01'": "t",
		"SELECT d, ts FROM source QUALIFY rank() OVER (ORDER BY d DESC) < 9":    "d",
		"SELECT d, ts FROM source s JOIN other o ON year(s.ts) > o.id":          "ts",
		"SELECT d, ts FROM source, (SELECT today() AS n) WHERE d < n":           "d ts",
	} {
		p := engine.open(t, answer.Spec{Query: query}).Profile()
		isUntyped := func(name string) bool { return !p.Column(name).Kind.Temporal() }
		got := strings.Join(slices.DeleteFunc(p.Source.Filtered, isUntyped), " ")
		if got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

func TestSuggestionOfAnUnstableColumnIsUnstable(t *testing.T) {
	s := newLive(t).open(t, answer.Spec{Query: "SELECT coin() AS k FROM source"})
	must(t, s.Scan(t.Context()))
	suggestion := model.Suggestion{Key: model.Column{Name: "load_key", Kind: model.KindInteger, Expr: `hash("k") % 9`}}
	must(t, s.Remeasure(t.Context(), suggestion, model.Source{}))
	got := s.Profile().Suggestions[0].Key.Stability
	if got != model.Differed {
		t.Errorf("its key is %q", got)
	}
}
