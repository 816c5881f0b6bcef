package warehouse

import (
	"cmp"
	"database/sql"
	"slices"
)

// line reads one row's cells by name. It keeps the first fault, so that a reader checks once.
type line struct {
	names []string
	row   Row
	err   error
}

func (r Result) line(row Row) *line { return &line{names: r.Names, row: row} }

func (l *line) cell(name string) sql.NullString {
	i := slices.Index(l.names, name)
	if i < 0 || i >= len(l.row) {
		l.err = cmp.Or(l.err, errCut)
		return sql.NullString{}
	}
	return l.row[i]
}

// count reads a whole number. NULL reads as 0.
func (l *line) count(name string) int64 {
	counts, err := Row{l.cell(name)}.counts(0, 1)
	if err != nil {
		l.err = cmp.Or(l.err, err)
		return 0
	}
	return counts[0]
}
