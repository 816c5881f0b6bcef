package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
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

func (e *Engine) loadParquet(ctx context.Context, t *warehouse.Table) error {
	var paths []string
	for _, f := range e.set.files {
		paths = append(paths, f.path)
	}
	files := pathList(paths...)
	reader := fmt.Sprintf("read_parquet(%s, hive_partitioning = false, union_by_name = %t)", files, len(paths) > 1)
	footers, err := e.Query(ctx, fmt.Sprintf(`SELECT path_in_schema, CAST(sum(total_uncompressed_size) AS BIGINT),
  coalesce(sum(stats_null_count), 0) > 0 FROM parquet_metadata(%s) GROUP BY 1`, files))
	if err != nil {
		return fmt.Errorf("it is not whole Parquet: %w", err)
	}
	for _, row := range footers.Rows {
		bytes, _ := strconv.ParseInt(row[1].String, 10, 64) // only a hint
		t.Hints[row[0].String] = warehouse.Hint{Bytes: bytes, Nulls: row[2].String == "true"}
	}
	return e.create(ctx, t, "VIEW", reader)
}

// loadJSON reads the text once, with types from every row and not from a sample.
func (e *Engine) loadJSON(ctx context.Context, t *warehouse.Table) error {
	var paths []string
	for i, f := range e.set.files {
		paths = append(paths, filepath.Join(e.scratch, fmt.Sprintf("%d-%s", i+1, strings.TrimSuffix(filepath.Base(f.path), ".gz"))))
		if err := e.copyText(f.path, paths[i]); err != nil {
			return e.set.blame(f, err)
		}
	}
	return e.create(ctx, t, "TABLE", fmt.Sprintf(`read_json(%s, records = true, sample_size = -1, maximum_sample_files = -1,
  compression = 'uncompressed', map_inference_threshold = -1, field_appearance_threshold = 0,
  dateformat = 'iso', timestampformat = 'iso', hive_partitioning = false, union_by_name = true)`, pathList(paths...)))
}

func (e *Engine) copyText(from, to string) error {
	text, err := e.opts.OpenText(from)
	if err != nil {
		return err
	}
	defer text.Close()
	out, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, text)
	return errors.Join(err, out.Close())
}

// blame names the file at fault when there are several.
func (s *fileSet) blame(f file, err error) error {
	if len(s.files) == 1 {
		return err
	}
	return fmt.Errorf("%s: %w", f.name, err)
}

// create defines "source" over a reader: its columns with NULL markers applied, then the partition keys.
func (e *Engine) create(ctx context.Context, t *warehouse.Table, object, reader string) error {
	described, err := e.Query(ctx, "DESCRIBE SELECT * FROM "+reader)
	if err != nil {
		return err
	}
	var names, list []string
	for _, row := range described.Rows {
		name, value, kind := row[0].String, dialect.Name(row[0].String), row[1].String
		if kind == "JSON" && e.set.format == formatJSON { // values of mixed types
			value, kind = "("+value+" ->> '$')", infer.Text
		}
		for _, marker := range e.opts.Nulls {
			if kind == infer.Text {
				value = fmt.Sprintf("nullif(%s, %s)", value, dialect.Text(marker))
			}
		}
		names, list = append(names, name), append(list, value+" AS "+dialect.Name(name))
	}
	for _, key := range e.set.keysBeside(names) {
		if indexFold(names, "file_index") >= 0 {
			return errors.New("a column named file_index hides which folder a row is from; open one partition at a time")
		}
		list = append(list, e.partitionColumn(t, key))
	}
	_, err = e.Query(ctx, fmt.Sprintf("CREATE %s source AS SELECT %s FROM %s", object, strings.Join(list, ", "), reader))
	return err
}

func (e *Engine) partitionColumn(t *warehouse.Table, key string) string {
	var column infer.Column
	values := make([]string, len(e.set.files))
	for i, f := range e.set.files {
		if values[i] = "NULL"; !e.isNull(f.values[key]) {
			column.Add(f.values[key])
			values[i] = dialect.Text(f.values[key])
		}
	}
	return fmt.Sprintf("CAST([%s] AS %s[])[CAST(file_index AS BIGINT) + 1] AS %s", strings.Join(values, ", "), hintType(t, key, &column), dialect.Name(key))
}

func (e *Engine) isNull(text string) bool { return text == "" || slices.Contains(e.opts.Nulls, text) }

// hintType returns the type to store a column of text as, and notes how it sorts if that differs.
func hintType(t *warehouse.Table, name string, column *infer.Column) string {
	stored, sorted := column.Type()
	if stored != sorted {
		t.Hints[name] = warehouse.Hint{ReadAs: sorted}
	}
	return stored
}
