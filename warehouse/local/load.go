package local

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"skewscope/model/infer"
	"skewscope/warehouse"
)

// DuckDB reads every path as a glob.
var unglob = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

func pathList(paths ...string) string {
	quoted := make([]string, len(paths))
	for i, path := range paths {
		quoted[i] = dialect.Text(unglob.Replace(path))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// textColumn is a column of a clean copy, once all its values are known.
type textColumn struct {
	name           string
	stored, sorted string // its types
	pointZero      bool   // whether a value ends in .0
	pointsByFile   bool   // whether they are whole numbers, with .0 in some files only
	dropsPoint     bool   // whether that .0 is dropped in loading
}

// loadCopy makes "source" from the copy, and checks that every row arrived.
func (e *Engine) loadCopy(ctx context.Context, t *warehouse.Table, c *cleanCopy, columns []textColumn) error {
	defer c.remove()
	var names, list []string
	for place, column := range columns {
		hintOrder(t, column.name, column.stored, column.sorted)
		names = append(names, column.name)
		list = append(list, column.value(place)+" AS "+dialect.Name(column.name))
	}
	list = append(list, e.partitionColumns(t, names)...)

	into := "CREATE TABLE source AS"
	for _, part := range c.parts {
		loaded, err := e.Query(ctx, fmt.Sprintf("%s SELECT %s FROM %s", into, strings.Join(list, ", "), part.reader(columns)))
		if err != nil {
			return err
		}
		if len(loaded.Rows) != 1 || loaded.Rows[0][0].String != strconv.FormatInt(part.rows, 10) {
			return errors.New("some rows were lost in loading; convert the file to Parquet")
		}
		into = "INSERT INTO source"
	}
	return e.warnOfSpellings(ctx, t, columns)
}

// fieldType is the type that the column's field in the copy is read as.
func (c textColumn) fieldType() string {
	if c.stored == jsonType || c.dropsPoint {
		return infer.Text
	}
	return c.stored
}

// value is the SQL for the column, given its field in the copy.
func (c textColumn) value(place int) string {
	field := copyField(place)
	switch {
	case c.dropsPoint:
		return fmt.Sprintf("CAST(split_part(%s, '.', 1) AS %s)", field, c.stored)
	case c.stored == jsonType:
		return fmt.Sprintf("CASE WHEN starts_with(%[1]s, %[2]s) THEN CAST(%[1]s[2:] AS JSON) ELSE to_json(%[1]s) END", field, dialect.Text(nestedMark))
	}
	return field
}

// partitionColumns looks up, by the reader's file_index, each folder key that is not also a column.
func (e *Engine) partitionColumns(t *warehouse.Table, columns []string) (list []string) {
	for _, key := range e.set.keysBeside(columns) {
		var column infer.Column
		values := make([]string, len(e.set.files))
		for i, f := range e.set.files {
			if values[i] = "NULL"; !e.isNull(f.values[key]) {
				column.Add(f.values[key])
				values[i] = dialect.Text(f.values[key])
			}
		}
		stored, sorted := column.Type()
		hintOrder(t, key, stored, sorted)
		list = append(list, fmt.Sprintf("CAST([%s] AS %s[])[CAST(file_index AS BIGINT) + 1] AS %s", strings.Join(values, ", "), stored, dialect.Name(key)))
	}
	return list
}

func (e *Engine) isNull(text string) bool { return text == "" || slices.Contains(e.spec.Nulls, text) }

// hintOrder notes how a column sorts, where that differs from how it is stored.
func hintOrder(t *warehouse.Table, name, stored, sorted string) {
	if stored != sorted {
		t.Hints[name] = warehouse.Hint{ReadAs: sorted}
	}
}
