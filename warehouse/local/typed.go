package local

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"skewscope/model/doubt"
	"skewscope/model/infer"
	"skewscope/warehouse"
)

// rawColumn is a column of the table "raw", which holds text files as they are spelt, and each row's file_index.
type rawColumn struct {
	name    string
	text    string // the SQL for a value
	fixed   string // its type, if the file's own format settles that
	spare   bool   // it is no column unless it has a value
	strings bool   // it may be dates, but not numbers
	infer.Column
}

// rawField is what "raw" calls the column at a place.
func rawField(place int) string { return fmt.Sprint("c", place) }

func (c *rawColumn) isOpen() bool { return c.fixed == "" && !c.IsText() }

func (c *rawColumn) add(value string) {
	c.Add(value)
	if c.strings && c.IsFigures() {
		c.fixed = infer.Text
	}
}

// typeRaw makes "source" from "raw". Each column's type is guessed from its first values, and then checked against all.
func (e *Engine) typeRaw(ctx context.Context, t *warehouse.Table, columns []*rawColumn) error {
	for some := range slices.Chunk(columns, columnsAtOnce) {
		if err := e.guessTypes(ctx, some, "raw"); err != nil {
			return err
		}
	}
	if err := cmp.Or(e.guessSparse(ctx, columns), e.checkTypes(ctx, columns)); err != nil {
		return err
	}
	columns = slices.DeleteFunc(columns, func(c *rawColumn) bool { return c.spare && c.IsEmpty() })
	var list []string
	for _, c := range columns {
		if err := c.Ambiguity(); err != nil {
			return fmt.Errorf("in the column %q, %w", c.name, err)
		}
		list = append(list, c.cast(c.text))
	}
	_, err := e.Query(ctx, fmt.Sprintf("CREATE OR REPLACE TABLE source AS SELECT %s FROM raw; DROP TABLE raw", e.selectList(t, columns, list)))
	noteTypes(t, columns)
	return err
}

// typeAtOnce makes "source" in one pass, from rows with the fields of "raw", and returns their number.
// It reports false if the first values misled it, or anything else failed: typeRaw then finds out what.
func (e *Engine) typeAtOnce(ctx context.Context, t *warehouse.Table, columns []*rawColumn, from string) (int64, bool) {
	if e.guessTypes(ctx, columns, from) != nil {
		return 0, false
	}
	var texts, typed, list []string
	for place, c := range columns {
		field := rawField(place)
		texts = append(texts, c.text+" AS "+field)
		if !c.isOpen() {
			list = append(list, c.cast(field))
			continue
		}
		if c.IsEmpty() {
			return 0, false
		}
		typed = append(typed, c.TryCast(field)+" AS typed_"+field)
		list = append(list, c.CastOrFail(field, "typed_"+field))
	}
	made, err := e.Query(ctx, fmt.Sprintf("CREATE OR REPLACE TABLE source AS SELECT %s FROM (SELECT *, %s FROM (SELECT file_index, %s FROM %s))",
		e.selectList(t, columns, list), strings.Join(typed, ", "), strings.Join(texts, ", "), from))
	if err != nil {
		return 0, false
	}
	return whole(made.Rows[0], 0), true
}

func (c *rawColumn) cast(value string) string {
	if c.fixed != "" {
		return fmt.Sprintf("CAST(%s AS %s)", value, c.fixed)
	}
	return c.Cast(value)
}

// selectList names the columns' values, and adds those that folders give.
func (e *Engine) selectList(t *warehouse.Table, columns []*rawColumn, values []string) string {
	var names, list []string
	for i, c := range columns {
		names = append(names, c.name)
		list = append(list, values[i]+" AS "+dialect.Name(c.name))
	}
	return strings.Join(append(list, e.partitionColumns(t, names)...), ", ")
}

func noteTypes(t *warehouse.Table, columns []*rawColumn) {
	var gapped []string
	for _, c := range columns {
		if c.fixed != "" {
			continue
		}
		stored, sorted := c.Type()
		hintOrder(t, c.name, stored, sorted)
		if c.DropsGaps() {
			gapped = append(gapped, c.name)
		}
	}
	if len(gapped) > 0 {
		t.Warnings = append(t.Warnings, doubt.Warn(doubt.NullWords,
			"In %s, a blank or a word such as NULL or NA among numbers or dates was counted as NULL.", doubt.Words(someNames(gapped))))
	}
}

// columnsAtOnce is for statements with an expression for each column, whose cost to DuckDB grows as the square of their number.
const columnsAtOnce = 100

// oneRowOf selects some aggregates, a few to a statement.
func (e *Engine) oneRowOf(ctx context.Context, list []string, from string) (row warehouse.Row, err error) {
	for some := range slices.Chunk(list, columnsAtOnce) {
		found, err := e.Query(ctx, fmt.Sprintf("SELECT %s FROM %s", strings.Join(some, ", "), from))
		if err != nil {
			return nil, err
		}
		row = append(row, found.Rows[0]...)
	}
	return row, nil
}

func (e *Engine) guessTypes(ctx context.Context, columns []*rawColumn, from string) error {
	const cells, fewestRows = 20_000, 50
	list := make([]string, len(columns))
	for i, c := range columns {
		list[i] = c.text
	}
	sample, err := e.Query(ctx, fmt.Sprintf("SELECT %s FROM %s LIMIT %d", strings.Join(list, ", "), from, max(fewestRows, cells/len(columns))))
	for _, row := range sample.Rows {
		for i, cell := range row {
			if cell.Valid && columns[i].isOpen() {
				columns[i].add(cell.String)
			}
		}
	}
	return err
}

// guessSparse finds a value for each column that the first rows left empty, or each would take a statement of its own.
func (e *Engine) guessSparse(ctx context.Context, columns []*rawColumn) error {
	empty := slices.DeleteFunc(slices.Clone(columns), func(c *rawColumn) bool { return !c.isOpen() || !c.IsEmpty() })
	list := make([]string, len(empty))
	for i, c := range empty {
		list[i] = "any_value(" + c.text + ")"
	}
	found, err := e.oneRowOf(ctx, list, "raw")
	for i, cell := range found {
		if cell.Valid {
			empty[i].add(cell.String)
		}
	}
	return err
}

// checkTypes tests every guess in one pass. A column that fails is judged again from all its values.
func (e *Engine) checkTypes(ctx context.Context, columns []*rawColumn) error {
	open := slices.DeleteFunc(slices.Clone(columns), func(c *rawColumn) bool { return !c.isOpen() })
	checks := make([]string, len(open))
	for i, c := range open {
		checks[i] = c.Check(c.text)
	}
	found, err := e.oneRowOf(ctx, checks, "raw")
	if err != nil {
		return err
	}
	for i, c := range open {
		switch whole(found, i) {
		case infer.Gap:
			c.Gaps = true
		case infer.Surprise:
			if err := e.addEveryValue(ctx, c); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *Engine) addEveryValue(ctx context.Context, c *rawColumn) error {
	rows, err := e.db.QueryContext(ctx, fmt.Sprintf("SELECT DISTINCT %[1]s FROM raw WHERE %[1]s IS NOT NULL", c.text))
	if err != nil {
		return e.explain(err)
	}
	defer rows.Close()
	for c.isOpen() && rows.Next() {
		var value string
		if err := rows.Scan(&value); err != nil {
			return err
		}
		c.add(value)
	}
	return rows.Err()
}
