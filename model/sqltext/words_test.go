package sqltext_test

import (
	"strings"
	"testing"

	"skewscope/model/sqltext"
)

func TestWords(t *testing.T) {
	const spark, duck = sqltext.Databricks, sqltext.DuckDB
	for _, c := range []struct {
		dialect               sqltext.Dialect
		text, names, literals string
		whole                 bool
	}{
		{spark, "a, `b``c`, 'd' \"e\" r'f' -- 'g'", "a b`c", "d e f", true},
		{duck, `"a""b", नाम, e'c' /* d */`, `a"b नाम`, "c", true},
		{duck, `a '$' "$" -- $`, "a $", "$", true},
		{duck, "a $$b$$ c", "a", "", false},
		{duck, "a `b` c", "a b c", "", true},
		{duck, "a 'b", "a", "", false},
		{spark, "a ${b} c", "a", "", false},
		{spark, `a 'b\'c' d`, "a", "", false},
		{spark, "a /* /* */ */ b", "a", "", false},
		{spark, "a -- \\\nb\nc", "a", "", false},
	} {
		got := c.dialect.Words(c.text)
		if strings.Join(got.Names, " ") != c.names || strings.Join(got.Literals, " ") != c.literals || got.Whole != c.whole {
			t.Errorf("%s: got %+v", c.text, got)
		}
	}
}
