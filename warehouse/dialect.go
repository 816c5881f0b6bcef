package warehouse

import (
	"fmt"
	"strings"
	"unicode"

	"skewscope/model"
)

// Dialect is the SQL that an engine speaks.
type Dialect int

// The dialects.
const (
	Databricks Dialect = iota
	DuckDB
)

// dialectOf gives imported and synthetic counts the tile's own dialect.
func dialectOf(e model.Engine) Dialect {
	if e == model.DuckDB {
		return DuckDB
	}
	return Databricks
}

// Name quotes an identifier of one or more parts.
func (d Dialect) Name(parts ...string) string {
	quote := "`"
	if d == DuckDB {
		quote = `"`
	}
	quoted := make([]string, len(parts))
	for i, part := range parts {
		quoted[i] = quote + strings.ReplaceAll(part, quote, quote+quote) + quote
	}
	name := strings.Join(quoted, ".")
	// Spark substitutes ${x}, and the SQL editor {{x}}, even inside backticks.
	// Only a string can escape those.
	if d == Databricks && (strings.Contains(name, "${") || strings.Contains(name, "{{") || strings.ContainsFunc(name, unicode.IsControl)) {
		return "IDENTIFIER(" + d.Text(name) + ")"
	}
	return name
}

// Text quotes a string.
func (d Dialect) Text(s string) string {
	if d == DuckDB {
		quoted := "'" + strings.ReplaceAll(s, "'", "''") + "'"
		if strings.Contains(s, "\x00") { // it would end the statement
			return "(" + strings.ReplaceAll(quoted, "\x00", "' || chr(0) || '") + ")"
		}
		return quoted
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case unicode.IsControl(r):
			fmt.Fprintf(&b, `\u%04X`, r)
		case r == '\\' || r == '\'' || r == '{':
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return "'" + b.String() + "'"
}

// hash mixes columns into one number that is never NULL.
func (d Dialect) hash(columns []string) string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = d.Name(c)
	}
	if d == DuckDB {
		return "hash(" + strings.Join(names, ", ") + ")"
	}
	return "xxhash64(" + strings.Join(names, ", ") + ")"
}

// bucket deals a hash into buckets numbered from 0.
func (d Dialect) bucket(hash, buckets string) string {
	if d == DuckDB { // its hashes are unsigned
		return fmt.Sprintf("CAST(%s %% CAST(%s AS UBIGINT) AS BIGINT)", hash, buckets)
	}
	return fmt.Sprintf("pmod(%s, %s)", hash, buckets)
}

// without removes every match of a pattern from text.
func (d Dialect) without(text, pattern string) string {
	if d == DuckDB {
		return fmt.Sprintf("regexp_replace(%s, %s, '', 'g')", text, d.Text(pattern))
	}
	return fmt.Sprintf("regexp_replace(%s, %s, '')", text, d.Text(pattern))
}

// structMaker is the function that packs columns into a struct.
func (d Dialect) structMaker() string {
	if d == DuckDB {
		return "struct_pack"
	}
	return "struct"
}
