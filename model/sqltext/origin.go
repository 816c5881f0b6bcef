package sqltext

import (
	"slices"

	"skewscope/model"
)

// Origin is what the text of a query says of one of its columns.
type Origin struct {
	Own       string // the table's column that it passes on as it is; empty if it is computed
	GainsNull bool   // a join, a set operation or a subtotal may bring NULLs into it
	Volatile  bool   // it is built on the clock or on chance
	Filtered  bool   // a filter reads what it is made from, or reads the clock
}

// Origins traces each selected column back to a table, given by its name and its columns.
func (q Query) Origins(selected []model.Column, table []string, columns []model.Column) []Origin {
	t := tracer{dialect: q.dialect, sourceName: table, source: relationOf(columns)}
	traced := t.query(q.tokens, scope{})
	isFiltered := func(root string) bool { return slices.Contains(t.filter.roots, root) }
	origins := make([]Origin, len(selected))
	for i, c := range selected {
		l := traced.at(i, len(selected), c.Name)
		origins[i] = Origin{
			Own:       l.own,
			GainsNull: t.reshapes,
			Volatile:  l.volatile(),
			Filtered:  t.filter.clock || slices.ContainsFunc(l.roots, isFiltered),
		}
	}
	return origins
}
