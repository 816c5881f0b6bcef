package sqltext

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"skewscope/model"
)

// Where is the SELECT of those of a source's rows that meet a condition.
func Where(source model.Source, condition string) string {
	query, err := DialectOf(source.Engine).ParseQuery(source.Query)
	if err == nil && query.tokens.endsInFilter() {
		return query.Text + "\n  AND " + condition
	}
	return "SELECT *\nFROM " + source.From + "\nWHERE " + condition
}

// filterWords are all that Matching writes outside brackets, but for names and values.
var filterWords = strings.Fields("AND IS NOT NULL IN = < > ( ) CAST HEX TIMESTAMP TIMESTAMPTZ TRUE FALSE - . '")

// endsInFilter reports whether p is a SELECT * to whose WHERE one more AND can be added.
func (p phrase) endsInFilter() bool {
	clauses := p.cut(func(i int) bool { return p.is(i, clauseWords...) })
	if len(clauses) != 3 || len(clauses[0]) != 2 || !p.is(1, "*") || !clauses[2].is(0, "WHERE") {
		return false
	}
	isUnknown := func(t token) bool {
		return t.depth == 0 && !slices.Contains(filterWords, t.text) && !plainNumber.MatchString(t.text)
	}
	return !slices.ContainsFunc(clauses[2][1:], isUnknown)
}

// WithKey is the SELECT that adds a computed key to the rows of a FROM.
func (d Dialect) WithKey(name, expr, from string) string {
	return fmt.Sprintf("SELECT *, %s AS %s\nFROM %s", expr, d.Name(name), cmp.Or(from, model.AnyTable))
}

// TileFrom is what follows FROM in the tile's SELECT of a source's rows.
func TileFrom(source model.Source) string {
	if source.Engine != model.DuckDB {
		return source.From
	}
	return DuckDB.ForTile(source.From)
}

// Joined is an expression that has one value for each combination of some columns' values, and is never NULL.
func (d Dialect) Joined(columns []*model.Column) string {
	var parts []string
	for _, c := range columns {
		value := cmp.Or(c.Expr, d.Name(c.Name))
		text := "CAST(" + value + " AS STRING)"
		switch {
		case c.Kind == model.KindBinary:
			text = "hex(" + value + ")"
		case d.IsInstant(c.Type):
			text = "CAST(" + d.micros(value) + " AS STRING)"
		}
		parts = append(parts, "COALESCE("+text+", '(null)')")
	}
	return strings.Join(parts, " || '|' || ")
}

var startsAsSelect = regexp.MustCompile(`(?is)^(?:\s|\(|--[^\r\n]*[\r\n]|/\*.*?\*/)*(?:SELECT|WITH)[\s*(].*\bFROM\b`)

// IsSelect tells a statement from the name of a file or a table.
func IsSelect(text string) bool { return startsAsSelect.MatchString(text) }

// Table names, in lower case, the table that the query's FROM starts with. It is nil if that is no plain table.
func (q Query) Table() []string {
	var parts []string
	for _, part := range q.tokens.firstTable() {
		parts = append(parts, strings.ToLower(part))
	}
	return parts
}

func (p phrase) firstTable() []string {
	if p.is(0, "(") {
		return p.inside(0).firstTable()
	}
	for i := 0; i < len(p); i = p.after(i) {
		if !p.is(i, "FROM") || p.is(i-1, "DISTINCT", ".") {
			continue
		}
		if p.is(i+1, "(") {
			return p[i+1:].firstTable()
		}
		path, end := p.path(i + 1)
		if p.is(end, "(") { // a function
			return nil
		}
		return path
	}
	return nil
}

// SameTable reports whether two names could be one table's. Either may lack its first parts.
func SameTable(name, table []string) bool {
	shared := min(len(name), len(table))
	return shared > 0 && slices.EqualFunc(name[len(name)-shared:], table[len(table)-shared:], strings.EqualFold)
}
