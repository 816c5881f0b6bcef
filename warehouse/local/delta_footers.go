package local

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"skewscope/model"
	"skewscope/warehouse"
	"skewscope/warehouse/local/delta"
)

// storedField is a field in the schema of some data files.
type storedField struct {
	file    string // one of them
	name    string
	id      string // empty if it has none
	sqlType string
	nested  bool // it lies inside a column
}

// checkDeltaFiles refuses data files that DuckDB would bend to the table's schema in silence, and notes each column's sizes.
func (e *Engine) checkDeltaFiles(ctx context.Context, t *warehouse.Table, snapshot *delta.Snapshot, columns []deltaColumn, paths []string) error {
	fields, err := e.storedFields(ctx, paths)
	if err != nil {
		return fmt.Errorf("a data file is not whole Parquet: %w", err)
	}
	byKey := make(map[string]deltaColumn)
	innerNames := make(map[string]string)
	for _, c := range columns {
		if !c.partition {
			byKey[fieldKey(snapshot, c.Physical, fmt.Sprint(c.ID))] = c
			noteInnerNames(innerNames, c.Type)
		}
	}
	columnOf := make(map[string]string) // by a name in the files
	for _, f := range fields {
		if snapshot.ByID {
			if err := checkFieldID(f, innerNames); err != nil {
				return err
			}
		}
		c, isColumn := byKey[fieldKey(snapshot, f.name, f.id)]
		if f.nested || !isColumn {
			continue
		}
		if !widens(f.sqlType, c.sqlType) {
			return fmt.Errorf("%q holds the column %q as %s, where the table has %s; export the table to plain Parquet", f.file, c.Name, f.sqlType, c.sqlType)
		}
		columnOf[f.name] = c.Name
	}
	return e.hintDeltaSizes(ctx, t, columnOf, paths)
}

func fieldKey(snapshot *delta.Snapshot, name, id string) string {
	if snapshot.ByID {
		return id
	}
	return strings.ToLower(name)
}

// noteInnerNames lists the physical names of the fields inside a type, by id.
func noteInnerNames(names map[string]string, t delta.Type) {
	for _, field := range t.Fields {
		names[fmt.Sprint(field.ID)] = field.Physical
		noteInnerNames(names, field.Type)
	}
	for _, inner := range t.Inner {
		noteInnerNames(names, inner)
	}
}

// writersOwn are columns that a writer adds to data files for its change feed, outside the table's schema.
var writersOwn = []string{"_change_type", "__is_cdc"}

// checkFieldID guards a table that maps by id. DuckDB follows ids for whole columns, but names inside them.
func checkFieldID(f storedField, innerNames map[string]string) error {
	if !f.nested && f.id == "" && !slices.Contains(writersOwn, f.name) {
		return fmt.Errorf("the table maps its columns by id, and %q has none for %q; export the table to plain Parquet", f.file, f.name)
	}
	physical, isInner := innerNames[f.id]
	if f.nested && isInner && !strings.EqualFold(physical, f.name) {
		return fmt.Errorf("%q calls a nested field %q, where the log has %q; export the table to plain Parquet", f.file, f.name, physical)
	}
	return nil
}

// storedFields lists each different schema among the files once, as a tree in pre-order.
func (e *Engine) storedFields(ctx context.Context, paths []string) ([]storedField, error) {
	result, err := e.Query(ctx, fmt.Sprintf(`SELECT file, f.name, f.id, f.type, f.children FROM (
  SELECT file, unnest(fields) AS f FROM (SELECT min(file_name) AS file, fields FROM (
    SELECT file_name, list_sort(list({'place': column_id, 'name': name, 'id': field_id, 'type': duckdb_type, 'children': coalesce(num_children, 0)})) AS fields
    FROM parquet_schema(%s) WHERE column_id > 0 GROUP BY file_name) GROUP BY fields))
ORDER BY file, f.place`, pathList(paths...)))
	if err != nil {
		return nil, err
	}
	var fields []storedField
	inside := 0 // fields still to come in the current column
	for _, row := range result.Rows {
		f := storedField{file: filepath.Base(row[0].String), name: row[1].String, id: row[2].String, sqlType: row[3].String, nested: inside > 0}
		children, _ := strconv.Atoi(row[4].String) // the statement gives a number
		inside = max(inside-1, 0) + children
		fields = append(fields, f)
	}
	return fields, nil
}

var decimalDigits = regexp.MustCompile(`^DECIMAL\(\d+, ?(\d+)\)$`)

func scaleOf(sqlType string) int {
	match := decimalDigits.FindStringSubmatch(sqlType)
	if match == nil {
		return 0
	}
	scale, _ := strconv.Atoi(match[1]) // the pattern admits only digits
	return scale
}

// widens reports whether a cast from a file's type to the table's keeps values apart. One that overflows fails by itself.
func widens(stored, wanted string) bool {
	from := model.KindOf(stored)
	to := model.KindOf(wanted)
	switch {
	case stored == wanted || stored == `"NULL"`:
		return true
	case to == model.KindInteger || to == model.KindDecimal:
		return (from == model.KindInteger || from == model.KindDecimal) && scaleOf(stored) <= scaleOf(wanted)
	case wanted == "DOUBLE":
		return slices.Contains([]string{"FLOAT", "TINYINT", "SMALLINT", "INTEGER"}, stored)
	case to == model.KindTimestamp: // Delta keeps microseconds, whatever the file does
		return from.Temporal()
	case to == model.KindNested:
		return from == model.KindNested
	}
	return stored == "JSON" && wanted == "VARCHAR"
}

// hintDeltaSizes adds up each column's bytes. A nested column has a line for each of its leaves.
func (e *Engine) hintDeltaSizes(ctx context.Context, t *warehouse.Table, columnOf map[string]string, paths []string) error {
	footers, err := e.Query(ctx, fmt.Sprintf(`SELECT path_in_schema, CAST(sum(total_uncompressed_size) AS BIGINT),
  CAST(sum(total_compressed_size) AS BIGINT) FROM parquet_metadata(%s) GROUP BY 1`, pathList(paths...)))
	if err != nil {
		return err
	}
	for _, row := range footers.Rows {
		outermost, _, _ := strings.Cut(row[0].String, ", ")
		name := cmp.Or(columnOf[row[0].String], columnOf[outermost])
		if name == "" { // a column that was dropped
			continue
		}
		bytes, _ := strconv.ParseInt(row[1].String, 10, 64) // only hints
		stored, _ := strconv.ParseInt(row[2].String, 10, 64)
		hint := t.Hints[name]
		hint.Bytes += bytes
		hint.Stored += stored
		t.Hints[name] = hint
	}
	return nil
}
