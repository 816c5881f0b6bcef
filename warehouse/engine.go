// Package warehouse measures a table by sending SQL to an [Engine]. It holds
// all the counting SQL, and checks that every result adds up.
package warehouse

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/doubt"
)

// Engine is a connection to one table.
type Engine interface {
	// Describe says what the table is, reading as little of it as it can.
	Describe(ctx context.Context) (Table, error)
	// Query runs one statement. It is called from several goroutines at once.
	Query(ctx context.Context, statement string) (Result, error)
	Close() error
}

// Table is what an engine knows before anything is counted.
type Table struct {
	Source   model.Source
	ID       string // differs between tables that have had one name; may be empty
	Pinned   string // Source.From at one snapshot, if the table has snapshots
	Size     model.Size
	SizeRows int64           // the rows that had that size, if it is from statistics that say
	Hints    map[string]Hint // by column name
	NotNull  map[string]bool // the columns that the schema declares so; nil if there is none to ask
	Layout   *model.Layout
	Log      *model.Log
	Files    Files
	Warnings doubt.List
	Text     bool // the size is of text, such as CSV, and not of a stored format
	Untyped  bool // a word such as NA may be text, or may stand for NULL
	// Alone is Source.From with just one of its columns. It is set where the planning of the rest would cost more than the count.
	Alone    func(column string) string
	InFlight int // statements worth running at once
}

// Hint is what an engine knows about a column beyond its type.
type Hint struct {
	Role   model.Role
	ReadAs string // for text that keeps its spelling: the type that it sorts as
	Bytes  int64  // size before compression, a guide to what a scan of it costs
	Stored int64  // size on disk
	Nulls  bool   // known to hold NULLs
	Doubts *model.Doubts
}

// SourceError is a failure of the source as a whole, not of one statement: a
// lost connection, a refused token, a file that changed.
type SourceError struct{ Err error }

func (e *SourceError) Error() string { return e.Err.Error() }
func (e *SourceError) Unwrap() error { return e.Err }

// ErrExpired is a refusal to go on reading the snapshot in [Table.Pinned].
var ErrExpired = errors.New("the table's version expired during the scan; scan again")

// Result is a statement's rows, as text.
type Result struct {
	Names []string
	Rows  []Row
}

// Row is one line of a Result.
type Row []sql.NullString

// Get returns a row's cell by column name, or "" when there is none.
func (r Result) Get(row Row, name string) string {
	if i := slices.IndexFunc(r.Names, func(n string) bool { return strings.EqualFold(n, name) }); i >= 0 {
		return row[i].String
	}
	return ""
}

// Collect reads and closes the rows of a QueryContext call.
func Collect(rows *sql.Rows, err error) (Result, error) {
	if err != nil {
		return Result{}, err
	}
	defer rows.Close()
	var result Result
	if result.Names, err = rows.Columns(); err != nil {
		return Result{}, err
	}
	cells := make([]any, len(result.Names))
	for rows.Next() {
		row := make(Row, len(cells))
		for i := range row {
			cells[i] = &row[i]
		}
		if err := rows.Scan(cells...); err != nil {
			return Result{}, err
		}
		result.Rows = append(result.Rows, row)
	}
	return result, rows.Err()
}
