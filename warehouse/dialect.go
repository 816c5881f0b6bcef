package warehouse

import (
	"fmt"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/model/sqltext"
)

// dialect adds the counting SQL to an engine's own way of writing names and strings.
type dialect struct{ sqltext.Dialect }

func dialectOf(e model.Engine) dialect { return dialect{sqltext.DialectOf(e)} }

func (d dialect) isDuckDB() bool { return d.Dialect == sqltext.DuckDB }

// hash mixes columns into one number that is never NULL.
func (d dialect) hash(columns []string) string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = d.Name(c)
	}
	if d.isDuckDB() {
		return "hash(" + strings.Join(names, ", ") + ")"
	}
	return "xxhash64(" + strings.Join(names, ", ") + ")"
}

// bucket deals a hash into buckets numbered from 0.
func (d dialect) bucket(hash, buckets string) string {
	if d.isDuckDB() { // its hashes are unsigned
		return fmt.Sprintf("CAST(%s %% CAST(%s AS UBIGINT) AS BIGINT)", hash, buckets)
	}
	return fmt.Sprintf("pmod(%s, %s)", hash, buckets)
}

// without removes every match of a pattern from text.
func (d dialect) without(text, pattern string) string {
	if d.isDuckDB() {
		return fmt.Sprintf("regexp_replace(%s, %s, '', 'g')", text, d.Text(pattern))
	}
	return fmt.Sprintf("regexp_replace(%s, %s, '')", text, d.Text(pattern))
}

// structMaker is the function that packs columns into a struct.
func (d dialect) structMaker() string {
	if d.isDuckDB() {
		return "struct_pack"
	}
	return "struct"
}

// daysBefore counts the days from a date that is SQL to a fixed one.
func (d dialect) daysBefore(fixed time.Time, date string) string {
	literal := "DATE '" + fixed.Format(time.DateOnly) + "'"
	if d.isDuckDB() {
		return fmt.Sprintf("CASE WHEN isfinite(%[2]s) THEN %[1]s - %[2]s END", literal, date)
	}
	return fmt.Sprintf("datediff(%s, %s)", literal, date)
}

// unpivot gives a row to each of some texts, with its place, counted from 0, and its label. The first select list
// packs them, and the second reads that. In one step, DuckDB's cost grows as the square of their number.
func (d dialect) unpivot(texts []string) (pack, unpack string) {
	list := strings.Join(texts, ", ")
	switch {
	case len(texts) == 0:
		return "", ""
	case d.isDuckDB():
		return "[" + list + "] AS labels", fmt.Sprintf("unnest(range(%d)) AS place, unnest(labels) AS label", len(texts))
	}
	return "array(" + list + ") AS labels", "posexplode(labels) AS (place, label)"
}
