package warehouse_test

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}

// lines builds a result from lines of cells, with - for NULL.
func lines(text ...string) (result warehouse.Result) {
	for _, line := range text {
		var row warehouse.Row
		for cell := range strings.FieldsSeq(line) {
			if cell == "-" {
				row = append(row, sql.NullString{})
			} else {
				row = append(row, sql.NullString{String: cell, Valid: true})
			}
		}
		result.Rows = append(result.Rows, row)
	}
	return result
}

// counted is the count of a column with 2 NULLs, 1 row of 5 and the rest of 7.
func counted(rows int) warehouse.Result {
	result := lines(
		fmt.Sprintf("bin %d 1 7 %d 0 0 7 false true", rows-3, rows), fmt.Sprintf("bin 1 1 5 %d 0 0 5 true false", rows),
		fmt.Sprintf("null 2 1 - %d 0 0 - - -", rows), fmt.Sprintf("null 0 0 - %d 0 0 - - -", rows),
		"heavy 1 2 5", fmt.Sprintf("heavy %d 1 7", rows-3),
		fmt.Sprintf("order %d 2 7", rows-3), "order 1 1 5",
	)
	result.Names = strings.Fields("part value_rows members label total_rows empty_members null_word_members greatest_label has_least has_greatest")
	return result
}

// fake is an engine for a table of 10 rows, whose counts a test can replace.
type fake struct {
	table   warehouse.Table
	columns []string // each "name type"
	count   func(ctx context.Context, column string) (warehouse.Result, error)

	mu     sync.Mutex
	asked  []string // the columns counted, in turn
	closed bool
}

var countedColumn = regexp.MustCompile(`SELECT "(\w+)" AS stored_value`)

func (f *fake) Describe(context.Context) (warehouse.Table, error) {
	f.table.Source.Engine = model.DuckDB
	return f.table, nil
}

func (f *fake) Close() error {
	f.closed = true
	return nil
}

func (f *fake) Query(ctx context.Context, statement string) (warehouse.Result, error) {
	if strings.HasPrefix(statement, "DESCRIBE") {
		return lines(f.columns...), nil
	}
	m := countedColumn.FindStringSubmatch(statement)
	if m == nil {
		return warehouse.Result{}, fmt.Errorf("the fake only counts columns, and was sent %s", statement)
	}
	f.mu.Lock()
	f.asked = append(f.asked, m[1])
	f.mu.Unlock()
	if f.count != nil {
		return f.count(ctx, m[1])
	}
	return counted(10), nil
}

func (f *fake) open(t *testing.T) *warehouse.Scanner {
	t.Helper()
	if f.columns == nil {
		f.columns = []string{"a int", "b int", "c int"}
	}
	s, err := warehouse.Open(t.Context(), f, answer.Spec{})
	must(t, err)
	return s
}

func (f *fake) wantAsked(t *testing.T, columns ...string) {
	t.Helper()
	if !slices.Equal(f.asked, columns) {
		t.Errorf("counted %v, want %v", f.asked, columns)
	}
}

func wantStates(t *testing.T, s *warehouse.Scanner, want string) {
	t.Helper()
	var states []string
	for _, c := range s.Profile().Columns {
		states = append(states, string(c.State))
	}
	if got := strings.Join(states, " "); got != want {
		t.Errorf("the columns are %q, want %q", got, want)
	}
}
