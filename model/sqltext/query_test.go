package sqltext

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestQueryRefusals(t *testing.T) {
	for _, d := range []Dialect{Databricks, DuckDB} {
		for text, want := range map[string]string{
			"":                           "something else",
			"-- SELECT 1":                "something else",
			"DROP TABLE t":               "something else",
			"/* SELECT */ DELETE FROM t": "something else",
			"SELECT 1; SELECT 2":         "more than one",
			"SELECT 1) AS q, (SELECT 2":  "don't balance",
			"SELECT [1), (2]":            "don't balance",
			"SELECT (1":                  "don't balance",
			"SELECT 'a":                  "never closed",
			"SELECT 1 /* /* */":          "never closed",
			"WITH a AS (SELECT 1) INSERT INTO t SELECT 1":           "writes",
			"WITH a AS (DELETE FROM t RETURNING *) SELECT 1 FROM a": "writes",
		} {
			if _, err := d.ParseQuery(text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", text, err, want)
			}
		}
	}
}

func TestEachDialectQuotesItsOwnWay(t *testing.T) {
	for text, only := range map[string]Dialect{
		`SELECT 'it\'s;'`: Databricks, `SELECT 'a\'`: DuckDB, "SELECT $x$;$x$": DuckDB,
	} {
		for _, d := range []Dialect{Databricks, DuckDB} {
			if _, err := d.ParseQuery(text); (err == nil) != (d == only) {
				t.Errorf("%q in dialect %d: %v", text, d, err)
			}
		}
	}
}

func TestQueryTraits(t *testing.T) {
	for _, d := range []Dialect{Databricks, DuckDB} {
		for text, want := range map[string]string{
			"select a, update, uuid, 'rand(); with' from t order by a, b": "",
			"SELECT extract(day FROM d), e FROM t WHERE d > current_date": "",
			"SELECT CAST(a AS TIMESTAMP WITH TIME ZONE) FROM t":           "",
			"(SELECT a FROM t) UNION ALL (SELECT a FROM u)":               "",
			"SELECT * FROM t JOIN u USING (a)":                            "joins",
			"SELECT * FROM (SELECT 1) t, u":                               "joins",
			"WITH a AS (SELECT 1) SELECT * FROM a":                        "query_cte",
			"SELECT * FROM (with a AS (SELECT 1) SELECT * FROM a)":        "query_cte",
			"SELECT a, offset, now() FROM t WHERE offset > 1":             "",
			"SELECT a FROM t LIMIT 5":                                     "unstable_order",
			"SELECT a FROM t OFFSET 5":                                    "unstable_order",
			"SELECT a FROM t FETCH FIRST 5 ROWS ONLY":                     "unstable_order",
			"SELECT DISTINCT ON (a) b FROM t":                             "unstable_order",
			"SELECT rand /* */ () FROM t":                                 "volatile",
			"SELECT * FROM t TABLESAMPLE (1 PERCENT)":                     "volatile",
		} {
			q, err := d.ParseQuery(" " + text + " ;; -- done")
			var traits []string
			if q.Joins {
				traits = append(traits, "joins")
			}
			for _, w := range q.Warnings() {
				traits = append(traits, w.Code.String())
			}
			if got := strings.Join(traits, " "); err != nil || q.Text != text || got != want {
				t.Errorf("%q: got %q with %q (%v), want %q", text, q.Text, got, err, want)
			}
		}
	}
}

func TestDerived(t *testing.T) {
	for definition, want := range map[string]string{
		" k = a = 1 -- why":   "(a = 1)",
		"k=concat(a, ';')":    "(concat(a, ';'))",
		"k=hash(uuid) % 9":    "(hash(uuid) % 9)",
		"k":                   "is not name=EXPR",
		"=a":                  "is not name=EXPR",
		"k=a, b":              "single expression",
		"k=a; SELECT 1":       "single expression",
		"k=a) FROM u --":      "don't balance",
		"k=DATE 'today' - d":  "from one load to the next",
		"k=unix_timestamp()":  "from one load to the next",
		"k=unix_timestamp(d)": "(unix_timestamp(d))",
		"k=uuid()":            "from one load to the next",
		"k=current_date - d":  "from one load to the next",
	} {
		name, got, err := Databricks.UnknownSchema().ParseDerived(definition)
		if err != nil {
			name, got = "k", err.Error()
		}
		if name != "k" || !strings.Contains(got, want) {
			t.Errorf("%q: got %s as %s, want %s", definition, got, name, want)
		}
	}
}

// The editor's route traces a query that no engine has checked.
func TestTracingFindsNothingVolatileInNonsense(t *testing.T) {
	words := strings.Fields(`SELECT SELECT FROM FROM WITH WHERE AS ON JOIN USING UNION EXCEPT REPLACE RENAME VALUES DISTINCT COLUMNS IS NULL
		( ( ) ) () , , . * * : a b t 1 '' ""`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := "SELECT"
		for range random.IntN(12) {
			text += " " + words[random.IntN(len(words))]
		}
		q, err := DuckDB.ParseQuery(text)
		if err == nil && q.Schema().columns.at(0, 2, "a").volatile() {
			t.Errorf("%s is volatile", text)
		}
	}
}

func TestFault(t *testing.T) {
	for text, want := range map[string]string{
		"SELECT *, uuid() AS u FROM t WHERE a > 1":                                          "",
		"SELECT * FROM (SELECT *, rand() r FROM t) ORDER BY r":                              "",
		"SELECT * FROM t QUALIFY row_number() OVER (PARTITION BY a ORDER BY b) = 1":         "",
		"WITH a AS (SELECT 1) SELECT * FROM a":                                              "CTE",
		"SELECT *, rand() r FROM t WHERE r < 0.5":                                           "sample",
		"SELECT * FROM t WHERE a IN (SELECT rand() FROM u)":                                 "sample",
		"SELECT * FROM t JOIN (SELECT rand() a) USING (a)":                                  "sample",
		"SELECT * FROM t QUALIFY row_number() OVER () <= 5":                                 "no set order",
		"SELECT DISTINCT ON (a) * FROM t":                                                   "no set order",
		"SELECT * FROM (SELECT * FROM t ORDER BY a LIMIT 5)":                                "LIMIT",
		"SELECT * FROM t TABLESAMPLE (1 PERCENT)":                                           "sample",
		"SELECT * FROM t WHERE a > 1 AND (round(rand(), 1) < 0.5)":                          "sample",
		"SELECT * FROM t QUALIFY row_number() OVER (PARTITION BY a ORDER BY rand()) = 1":    "sample",
		"SELECT * FROM (SELECT r * 2 AS s FROM (SELECT 2 * (rand()) r FROM t)) WHERE s < 1": "sample",
		"SELECT * FROM (SELECT *, rand() AS r, 1 FROM t) WHERE R < 0.5":                     "sample",
	} {
		q, err := Databricks.ParseQuery(text)
		if got := q.Fault(); err != nil || !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q (%v), want %q", text, got, err, want)
		}
	}
}
