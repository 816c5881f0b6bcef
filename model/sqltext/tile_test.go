package sqltext

import (
	"slices"
	"testing"

	"skewscope/model"
)

func TestWhereAddsToAFilterOnlyWhereThatIsSafe(t *testing.T) {
	for query, appends := range map[string]bool{
		"SELECT *\nFROM t\nWHERE (`a` IS NULL OR `a` <> -1.5) AND `b` NOT IN ('x', 'y')": true,
		"SELECT * FROM (SELECT a FROM t LIMIT 1) AS q WHERE hex(`a`) = 'AB'":             true,
		"SELECT * FROM t WHERE `a` = TIMESTAMP '2024-11-29'":                             true,
		"SELECT * FROM t WHERE `a` = 1 OR `a` = 2":                                       false,
		"SELECT * FROM t WHERE `a` = 1 LIMIT 5":                                          false,
		"SELECT * FROM t WHERE `a` = 1 UNION ALL SELECT * FROM t WHERE `a` = 2":          false,
		"SELECT `a` + 1 AS `a` FROM t WHERE `a` = 1":                                     false,
		"SELECT * FROM t": false,
	} {
		q, err := Databricks.ParseQuery(query)
		if err != nil {
			t.Fatal(err)
		}
		want := "SELECT *\nFROM (\n" + query + "\n) AS q\nWHERE c"
		if appends {
			want = query + "\n  AND c"
		}
		if got := Where(model.Source{Query: q.Text, From: q.From()}, "c"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestForTileQuotesAsDatabricksDoes(t *testing.T) {
	got := DuckDB.ForTile(`SELECT * FROM source WHERE "a ""b"" ` + "`c`" + `" = 'it''s \ "${x}"' -- "kept"`)
	want := "SELECT * FROM source WHERE `a \"b\" ``c``` = " + `'it\'s \\ "$\{x}"' -- "kept"`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestForTileTranslatesHashesAndInstants(t *testing.T) {
	for duck, want := range map[string]string{
		`(CAST(hash("a", "b)") % CAST(49 AS UBIGINT) AS BIGINT))`: "(pmod(xxhash64(`a`, `b)`), 49))",
		`HASH(hash(a)) % 50 + 1`:                                  "pmod(xxhash64((xxhash64(a) & 9223372036854775807)), 50) + 1",
		`2 * hash(a) % 5::UBIGINT`:                                "2 * (xxhash64(a) & 9223372036854775807) % 5::BIGINT",
		`hash || 'hash(a) % 2' || ubigint`:                        "hash || 'hash(a) % 2' || ubigint",
		DuckDB.UTCDay(`"t"`):                                      Databricks.UTCDay("`t`"),
	} {
		if got := DuckDB.ForTile(duck); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if own := "hash(a) % 5"; Databricks.ForTile(own) != own {
		t.Errorf("Databricks' own hash became %s", Databricks.ForTile(own))
	}
}

func TestAQuerysTable(t *testing.T) {
	for query, want := range map[string][]string{
		"select extract(year FROM d), (SELECT 1 FROM other) from Main.`my sales`.orders o": {"main", "my sales", "orders"},
		"SELECT a IS DISTINCT FROM b FROM (SELECT * FROM (SELECT * FROM s.t) x) y JOIN u":  {"s", "t"},
		"SELECT * FROM range(10)": nil,
	} {
		q, err := Databricks.ParseQuery(query)
		if got := q.Table(); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", query, got, err)
		}
	}
}

func TestASelectIsToldFromAName(t *testing.T) {
	for text, want := range map[string]bool{
		"-- orders\r\n/* all */ (select*\rfrom t)": true,
		"WITH a AS (SELECT 1) SELECT * FROM a":     true,
		"selected from may.csv":                    false,
		"select.sales.from":                        false,
	} {
		if IsSelect(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestNamingSomeDaysIsNoRollingWindow(t *testing.T) {
	columns := []model.Column{{Name: "d"}, {Name: "e"}}
	for filter, rolls := range map[string]bool{
		"d IS NULL OR d <> '2024-11-29'": false,
		"d NOT IN ('2024-11-29', 'x')":   false,
		"d = '2024-11-29'":               false,
		"d <> TIMESTAMP '2024-11-29'":    false,
		"d <> `e`":                       true,
		"d >= '2024-11-29'":              true,
	} {
		q, err := Databricks.ParseQuery("SELECT * FROM t WHERE " + filter)
		if got := q.Origins(columns, []string{"t"}, columns)[0].Filtered; err != nil || got != rolls {
			t.Errorf("%s: got %v, %v", filter, got, err)
		}
	}
}
