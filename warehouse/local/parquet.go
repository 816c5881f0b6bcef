package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"skewscope/fixtures/sheet"
	"skewscope/model/infer"
	"skewscope/warehouse"
)

var errHiddenIndex = errors.New("a column named file_index hides which folder a row is from; open one partition at a time")

// loadParquet makes "source" a view, so that each count reads only its own column.
func (e *Engine) loadParquet(ctx context.Context, t *warehouse.Table) error {
	paths, err := e.parquetPaths()
	if err != nil {
		return err
	}
	schemas, err := e.readSchemas(ctx, paths)
	if err != nil {
		return fmt.Errorf("it is not whole Parquet: %w", err)
	}
	if err := cmp.Or(sheet.CheckWidth(len(schemas.fields)), checkOneTable(schemas.headers, sharesMost)); err != nil {
		return err
	}
	footers, err := e.Query(ctx, fmt.Sprintf(`SELECT path_in_schema, CAST(sum(total_uncompressed_size) AS BIGINT),
  CAST(sum(stats_null_count) AS BIGINT), CAST(sum(total_compressed_size) AS BIGINT) FROM parquet_metadata(%s) GROUP BY 1`, pathList(paths...)))
	if err != nil {
		return fmt.Errorf("it is not whole Parquet: %w", err)
	}
	reader := parquetReader(paths)
	described, err := e.Query(ctx, "DESCRIBE SELECT * FROM "+reader)
	if err != nil {
		return err
	}
	t.NotNull = make(map[string]bool)
	var names, list []string
	for _, row := range described.Rows {
		name, value := row[0].String, dialect.Name(row[0].String)
		t.NotNull[name] = schemas.required(name)
		if schemas.int96(name) {
			value = "make_timestamptz(epoch_us(" + value + "))"
		}
		if row[1].String == infer.Text {
			for _, marker := range e.spec.Nulls {
				t.NotNull[name] = false
				value = fmt.Sprintf("nullif(%s, %s)", value, dialect.Text(marker))
			}
		}
		names, list = append(names, name), append(list, value+" AS "+dialect.Name(name))
	}
	hintFromFooters(t, footers, names)
	for _, name := range names {
		hint := t.Hints[name]
		hint.Doubts = doubtsOf(schemas.of(name))
		t.Hints[name] = hint
	}
	t.Files.Footers = e.parquetFooters(paths, names).sample
	partitions := e.partitionColumns(t, names)
	if len(partitions) > 0 && indexFold(names, "file_index") >= 0 {
		return errHiddenIndex
	}
	if mixed := schemas.mixedUnits(names); len(mixed) > 0 {
		if reader, err = e.inMicroseconds(ctx, t, paths, mixed); err != nil {
			return err
		}
	}
	if len(names) > columnsAtOnce {
		t.Alone = func(column string) string {
			if i := slices.Index(names, column); i >= 0 {
				return fmt.Sprintf("(SELECT %s FROM %s) AS source", list[i], reader)
			}
			return t.Source.From
		}
	}
	_, err = e.Query(ctx, fmt.Sprintf("CREATE VIEW source AS SELECT %s FROM %s", strings.Join(append(list, partitions...), ", "), reader))
	return err
}

// hintFromFooters notes each column's sizes and NULLs. A nested column has a line for each of its leaves.
func hintFromFooters(t *warehouse.Table, footers warehouse.Result, names []string) {
	for _, name := range names {
		t.Hints[name] = warehouse.Hint{}
	}
	for _, row := range footers.Rows {
		figure := func(cell int) int64 {
			n, _ := strconv.ParseInt(row[cell].String, 10, 64) // only hints
			return n
		}
		name := row[0].String
		if _, isColumn := t.Hints[name]; !isColumn {
			name, _, _ = strings.Cut(name, ", ")
		}
		hint := t.Hints[name]
		hint.Bytes += figure(1)
		hint.Nulls = hint.Nulls || figure(2) > 0
		hint.Stored += figure(3)
		t.Hints[name] = hint
	}
}

// isAwkward reports whether DuckDB can't be given a path: its globs take a backslash for a separator, and its SQL must be UTF-8.
func isAwkward(path string) bool {
	return strings.Contains(filepath.ToSlash(path), `\`) || !utf8.ValidString(path)
}

// parquetPaths links to any file whose path is awkward.
func (e *Engine) parquetPaths() ([]string, error) {
	paths := make([]string, len(e.set.files))
	for i, f := range e.set.files {
		if paths[i] = f.path; isAwkward(f.path) {
			paths[i] = filepath.Join(e.scratch, strconv.Itoa(i)+".parquet")
			if err := os.Symlink(f.path, paths[i]); err != nil {
				return nil, err
			}
		}
	}
	return paths, nil
}
