package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"skewscope/model"
	"skewscope/model/doubt"
	"skewscope/warehouse"
	"skewscope/warehouse/commits"
	"skewscope/warehouse/local/delta"
)

const formatDelta format = "Delta"

func isDeltaTable(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, delta.LogFolder))
	return err == nil && info.IsDir()
}

// loadDelta makes "source" a view of the rows in a Delta table's latest version.
func (e *Engine) loadDelta(ctx context.Context, t *warehouse.Table) error {
	snapshot, err := delta.Read(ctx, e.set.root, e.readCheckpoint)
	if err != nil {
		return err
	}
	history, err := delta.History(ctx, e.set.root, snapshot.Version)
	if err != nil {
		return err
	}
	t.Log = commits.ByDay(history)
	for _, f := range snapshot.Files {
		e.set.files = append(e.set.files, file{path: f.Path, name: f.Name, info: f.Info})
	}
	columns, warnings := deltaColumns(snapshot)
	if len(columns) == 0 {
		return errors.New("none of its columns has a type that can be read; open it as catalog.schema.table")
	}
	t.Warnings = append(t.Warnings, warnings...)
	e.describeDelta(t, snapshot, columns)
	t.Files = deltaFiles(snapshot, columns, t.Hints)
	rows := emptyDelta(columns)
	if len(snapshot.Files) > 0 {
		rows, err = e.selectDelta(ctx, t, snapshot, columns)
		if err != nil {
			return err
		}
	}
	_, err = e.Query(ctx, "CREATE VIEW source AS "+rows)
	return err
}

// describeDelta fills in what DESCRIBE DETAIL and the schema would say on Databricks.
func (e *Engine) describeDelta(t *warehouse.Table, snapshot *delta.Snapshot, columns []deltaColumn) {
	t.Text = false
	t.Size.Bytes = snapshot.Bytes()
	t.Source.Snapshot = strconv.FormatInt(snapshot.Version, 10)
	t.Layout = &model.Layout{Partitions: snapshot.Partitions}
	resized := 0
	for _, f := range snapshot.Files {
		t.Layout.Files = append(t.Layout.Files, model.File{Name: f.Name, Bytes: f.Bytes})
		if f.Bytes != f.Info.Size() {
			resized++
		}
	}
	if resized > 0 {
		t.Warnings = append(t.Warnings, doubt.Warn(doubt.DeltaFilesDiffer,
			"The Delta log gives another size for %s. What was rewritten since may hold other rows; copy the table again.",
			doubt.Count(resized, "data file")))
	}
	if snapshot.Disputed {
		t.Warnings = append(t.Warnings, doubt.Warn(doubt.DeltaChecksum,
			"The Delta log doesn't add up to the totals in its .crc file, so rows may be missing or extra; copy the table again."))
	}
	t.NotNull = make(map[string]bool)
	for _, c := range columns {
		t.NotNull[c.Name] = c.NotNull && !e.takesNullMarkers(c)
	}
	for _, name := range snapshot.Clustering {
		t.Hints[name] = warehouse.Hint{Role: model.RoleClustering}
	}
	for _, name := range snapshot.Partitions {
		t.Hints[name] = warehouse.Hint{Role: model.RolePartition}
	}
	for _, c := range columns {
		if c.Collated {
			hint := t.Hints[c.Name]
			hint.Doubts = &model.Doubts{Collation: true}
			t.Hints[c.Name] = hint
		}
	}
}

func emptyDelta(columns []deltaColumn) string {
	list := make([]string, len(columns))
	for i, c := range columns {
		list[i] = renamed(c.null(), c.Type, 0) + " AS " + dialect.Name(c.Name)
	}
	return "SELECT " + strings.Join(list, ", ") + " WHERE false"
}

// selectDelta writes the SELECT of a snapshot's rows, once it has checked the files and loaded what is deleted.
func (e *Engine) selectDelta(ctx context.Context, t *warehouse.Table, snapshot *delta.Snapshot, columns []deltaColumn) (string, error) {
	paths, err := e.parquetPaths()
	if err != nil {
		return "", err
	}
	if err := e.checkDeltaFiles(ctx, t, snapshot, columns, paths); err != nil {
		return "", err
	}
	var list []string
	for _, c := range columns {
		value := renamed(c.alias, c.Type, 0)
		if c.partition {
			value, err = e.partitionValue(ctx, c, snapshot.Files)
			if err != nil {
				return "", err
			}
		}
		list = append(list, e.withNullMarkers(c, value)+" AS "+dialect.Name(c.Name))
	}
	filter, err := e.loadDeleted(ctx, snapshot.Files, paths)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("SELECT %s FROM %s AS stored%s", strings.Join(list, ", "), deltaReader(snapshot, columns, paths), filter), nil
}

// deltaReader has DuckDB find each column in each file, widen it to the table's type, and give NULL where it is absent.
func deltaReader(snapshot *delta.Snapshot, columns []deltaColumn, paths []string) string {
	var schema []string
	for _, c := range columns {
		if c.partition {
			continue
		}
		key := dialect.Text(c.Physical)
		if snapshot.ByID {
			key = fmt.Sprint(c.ID)
		}
		schema = append(schema, schemaEntry(key, c.alias, c.sqlType))
	}
	if len(schema) == 0 { // the files still say how many rows there are
		schema = append(schema, schemaEntry("''", "nothing", "INTEGER"))
	}
	return readWithSchema(schema, paths...)
}

func schemaEntry(key, name, sqlType string) string {
	return fmt.Sprintf("%s: {name: %s, type: %s, default_value: NULL}", key, dialect.Text(name), dialect.Text(sqlType))
}

func readWithSchema(entries []string, paths ...string) string {
	return fmt.Sprintf("read_parquet(%s, hive_partitioning = false, schema = MAP {%s})", pathList(paths...), strings.Join(entries, ", "))
}

// partitionValue looks up a column's value by the reader's file_index.
func (e *Engine) partitionValue(ctx context.Context, c deltaColumn, files []delta.File) (string, error) {
	values := make([]string, len(files))
	for i, f := range files {
		value := f.Values[c.Name]
		switch {
		case value == "":
			values[i] = "NULL"
		case c.sqlType == "BLOB":
			values[i] = fmt.Sprintf("unhex('%x')", value)
		default:
			values[i] = dialect.Text(value)
		}
	}
	list := fmt.Sprintf("CAST([%s] AS %s[])", strings.Join(values, ", "), c.sqlType)
	if _, err := e.Query(ctx, "SELECT list_count("+list+")"); err != nil {
		return "", fmt.Errorf("its log has a bad value for the partition column %q: %w", c.Name, err)
	}
	return list + "[CAST(stored.file_index AS BIGINT) + 1]", nil
}

func (e *Engine) takesNullMarkers(c deltaColumn) bool {
	return c.sqlType == "VARCHAR" && len(e.spec.Nulls) > 0
}

func (e *Engine) withNullMarkers(c deltaColumn, value string) string {
	if !e.takesNullMarkers(c) {
		return value
	}
	for _, marker := range e.spec.Nulls {
		value = fmt.Sprintf("nullif(%s, %s)", value, dialect.Text(marker))
	}
	return value
}
