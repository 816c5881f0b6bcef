// Package sqltext reads and writes the text of SQL: it quotes names and strings,
// checks the user's own SELECT and expressions, and traces where columns come from.
package sqltext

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

// DialectOf gives imported and synthetic counts the tile's own dialect.
func DialectOf(e model.Engine) Dialect {
	if e == model.DuckDB {
		return DuckDB
	}
	return Databricks
}

func (d Dialect) nameQuote() string {
	if d == DuckDB {
		return `"`
	}
	return "`"
}

// Quote puts one part of a name in quotes, and does no more. A statement needs [Dialect.Name].
func (d Dialect) Quote(part string) string {
	quote := d.nameQuote()
	return quote + strings.ReplaceAll(part, quote, quote+quote) + quote
}

// isQuotedName allows for DuckDB taking backticks too, so the tile's own SELECT can be tried on a file.
func (d Dialect) isQuotedName(lexeme string) bool {
	return strings.HasPrefix(lexeme, d.nameQuote()) || strings.HasPrefix(lexeme, "`")
}

// unquote is the inverse of Quote.
func unquote(quoted string) string {
	quote := quoted[:1]
	return strings.ReplaceAll(quoted[1:len(quoted)-1], quote+quote, quote)
}

// Name writes an identifier of one or more parts for a statement.
func (d Dialect) Name(parts ...string) string {
	quoted := make([]string, len(parts))
	for i, part := range parts {
		quoted[i] = d.Quote(part)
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
