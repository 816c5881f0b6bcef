package warehouse

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"text/template"

	"skewscope/model"
)

// statement is a measurement's SQL, with named steps, for fields of one type.
type statement[Fields any] struct{ template *template.Template }

// newStatement also takes any definitions that the text uses.
func newStatement[Fields any](texts ...string) statement[Fields] {
	return statement[Fields]{template.Must(template.New("").Parse(strings.Join(texts, "")))}
}

// with fills the statement in. Only a mistake in its own text can fail that.
func (s statement[Fields]) with(fields Fields) string {
	var text strings.Builder
	if err := s.template.Execute(&text, fields); err != nil {
		panic(err)
	}
	return text.String()
}

// errCut is the answer to any result with rows missing.
var errCut = errors.New("the result was cut short on its way here; scan again")

// reading takes a result's cells by name. It keeps the first fault, so that a reader checks once.
type reading struct {
	lines  []line
	places map[string]int
	err    error
}

// line is one row of a reading.
type line struct {
	*reading
	row Row
}

// fetch runs a statement that reads data, once a slot is free. A result that says how many lines it has must have them.
func (s *Scanner) fetch(ctx context.Context, statement string) (*reading, error) {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	result, err := s.engine.Query(ctx, statement)
	if err != nil {
		return nil, err
	}
	r := readingOf(result)
	if _, counted := r.places["line_count"]; counted && len(r.lines) > 0 && r.lines[0].count("line_count") != int64(len(r.lines)) {
		return nil, errCut
	}
	return r, r.err
}

// fetchLine is fetch for a statement that gives exactly one line.
func (s *Scanner) fetchLine(ctx context.Context, statement string) (line, error) {
	r, err := s.fetch(ctx, statement)
	if err != nil || len(r.lines) != 1 {
		return line{}, cmp.Or(err, errCut)
	}
	return r.lines[0], nil
}

// fetchCount is fetch for a statement that gives one number.
func (s *Scanner) fetchCount(ctx context.Context, statement string) (int64, error) {
	l, err := s.fetchLine(ctx, "SELECT ("+statement+") AS found")
	if err != nil {
		return 0, err
	}
	found := l.count("found")
	return found, l.err
}

func readingOf(result Result) *reading {
	r := &reading{places: make(map[string]int, len(result.Names))}
	for i, name := range result.Names {
		r.places[name] = i
	}
	for _, row := range result.Rows {
		r.lines = append(r.lines, line{r, row})
	}
	return r
}

// fail records a fault, unless there is one already.
func (r *reading) fail(err error) { r.err = cmp.Or(r.err, err) }

func (l line) cell(name string) sql.NullString {
	i, found := l.places[name]
	if !found || i >= len(l.row) {
		l.fail(errCut)
		return sql.NullString{}
	}
	return l.row[i]
}

// has reports whether a cell is not NULL.
func (l line) has(name string) bool { return l.cell(name).Valid }

func (l line) text(name string) string { return strings.ToValidUTF8(l.cell(name).String, "\uFFFD") }

func (l line) flag(name string) bool { return l.cell(name).String == "true" }

// count reads a whole number. NULL reads as 0.
func (l line) count(name string) int64 {
	if !l.has(name) {
		return 0
	}
	return l.number(l.cell(name).String)
}

// counts reads so many whole numbers, which have spaces between them.
func (l line) counts(name string, into []int64) {
	numbers := strings.Fields(l.cell(name).String)
	if len(numbers) != len(into) {
		l.fail(errCut)
		return
	}
	for i, number := range numbers {
		into[i] = l.number(number)
	}
}

// index reads a place in a list of some length. It is 0 if the cell is none, which is a fault.
func (l line) index(name string, length int) int {
	i := l.count(name)
	if !l.has(name) || i < 0 || i >= int64(length) {
		l.fail(errCut)
		return 0
	}
	return int(i)
}

func (l line) number(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		l.fail(fmt.Errorf("the engine returned %q for a count", text))
	}
	return n
}

// value reads a label and its rows.
func (l line) value(label, rows string) model.Value {
	return model.Value{Label: l.text(label), Rows: l.count(rows)}
}

// numbered is the name of one of several cells of a kind.
func numbered(name string, place int) string { return fmt.Sprint(name, "_", place) }
