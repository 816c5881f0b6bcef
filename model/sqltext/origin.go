package sqltext

import (
	"slices"
	"strings"

	"skewscope/model"
)

// Origin is what the text of a query says of one of its columns.
type Origin struct {
	Own       string   // the table's column that it passes on as it is; empty if it is computed
	Roots     []string // the columns that it is made from, in upper case
	GainsNull bool     // a join, a set operation or a subtotal may bring NULLs into it
	Volatile  bool     // it is built on the clock or on chance
	Zoned     bool     // it may go by the session's time zone
	Filtered  bool     // a filter reads what it is made from, or reads the clock
}

// Origins traces each selected column back to a table, given by its name and its columns.
func (q Query) Origins(selected []model.Column, table []string, columns []model.Column) []Origin {
	t := tracer{dialect: q.dialect, sourceName: table, source: relationOf(columns)}
	traced := t.query(q.tokens, scope{})
	origins := make([]Origin, len(selected))
	for i, c := range selected {
		l := traced.at(i, len(selected), c.Name)
		isNoRoot := func(c model.Column) bool { return !slices.Contains(l.roots, strings.ToUpper(c.Name)) }
		origins[i] = Origin{
			Zoned:     l.own == "" && q.dialect.GoesByZone(q.Text, slices.DeleteFunc(slices.Clone(columns), isNoRoot)),
			Own:       l.own,
			Roots:     l.roots,
			GainsNull: t.reshapes,
			Volatile:  l.volatile(),
			Filtered:  t.filters(l),
		}
	}
	return origins
}

// Filters is [Origin.Filtered] for one of the query's columns, where the table's own are not known.
func (q Query) Filters(column string) bool {
	t := tracer{dialect: q.dialect}
	return t.filters(t.query(q.tokens, scope{}).find(column))
}

func (t *tracer) filters(l lineage) bool {
	return t.filter.clock || slices.ContainsFunc(l.roots, func(root string) bool { return slices.Contains(t.filter.roots, root) })
}

// MayChooseRowsBy reports whether a column's values could decide which rows the query gives. It errs towards yes.
func (q Query) MayChooseRowsBy(column string) bool {
	has := func(words ...string) bool {
		return q.tokens.anywhere(func(i int) bool { return q.tokens.is(i, words...) })
	}
	comparesUnnamed := has("DISTINCT", "NATURAL", "INTERSECT", "MINUS", "UNION", "ALL", "PIVOT") ||
		q.tokens.anywhere(func(i int) bool { return q.tokens.is(i, "EXCEPT") && !q.tokens.is(i-1, "*") })
	named := slices.Contains(q.dialect.NamesIn(q.Text), strings.ToUpper(column))
	chooses := has("WHERE", "JOIN", "GROUP", "HAVING", "QUALIFY", "LATERAL", "EXPLODE")
	return comparesUnnamed || named && chooses
}
