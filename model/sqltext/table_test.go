package sqltext_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"skewscope/model/sqltext"
)

var tableNames = map[string][]string{
	"main.sales.orders":      {"main", "sales", "orders"},
	"orders":                 {"orders"},
	" my-cat . 売上 .a b ":     {"my-cat", "売上", "a b"},
	"`a.b`.`c``d`.` e `":     {"a.b", "c`d", " e "},
	"a.b.c; DROP TABLE x --": {"a", "b", "c; DROP TABLE x --"},
	"":                       nil,
	"a..b":                   nil,
	"a.":                     nil,
	"a. .b":                  nil,
	"a.b.c.d":                nil,
	"`a":                     nil,
	"`a`b":                   nil,
	"a.``":                   nil,
	"a.\xff":                 nil,
}

func TestParseTable(t *testing.T) {
	for name, want := range tableNames {
		if got, err := sqltext.ParseTable(name); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("ParseTable(%q) = %q, %v", name, got, err)
		}
	}
}

func checkTableName(t *testing.T, name string) {
	parts, err := sqltext.ParseTable(name)
	if err != nil {
		return
	}
	if again, err := sqltext.ParseTable(sqltext.FormatTable(parts)); !slices.Equal(again, parts) || slices.Contains(parts, "") {
		t.Errorf("%q gives %q, and then %q (%v)", name, parts, again, err)
	}
	if quoted := sqltext.Databricks.Name(parts...); strings.Contains(quoted, "${") || strings.Contains(quoted, "{{") || strings.Contains(quoted, "\n") {
		t.Errorf("%q is quoted as %q, which Databricks would rewrite", name, quoted)
	}
}

func FuzzTableName(f *testing.F) {
	for name := range tableNames {
		f.Add(name)
	}
	f.Fuzz(checkTableName)
}

func TestRandomTableNames(t *testing.T) {
	r, alphabet := rand.New(rand.NewPCG(1, 1)), []rune("``..a ${'\\\n日\u00a0")
	for range 20_000 {
		name := make([]rune, r.IntN(10))
		for i := range name {
			name[i] = alphabet[r.IntN(len(alphabet))]
		}
		checkTableName(t, string(name))
	}
}

func TestQuoting(t *testing.T) {
	for _, c := range [][2]string{
		{sqltext.Databricks.Name("a.b", "c`d"), "`a.b`.`c``d`"},
		{sqltext.Databricks.Name("${x}"), "IDENTIFIER('`$\\{x}`')"},
		{sqltext.Databricks.Text("it's\\\n"), `'it\'s\\\u000A'`},
		{sqltext.DuckDB.Name(`a"b`), `"a""b"`},
		{sqltext.DuckDB.Text(`it's\`), `'it''s\'`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
