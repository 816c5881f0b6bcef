package local

import (
	"bufio"
	"context"
	"errors"
	"fmt"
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

// cleanCopy gathers text files into one that leaves DuckDB nothing to guess.
type cleanCopy struct {
	file    *os.File
	out     *bufio.Writer
	rows    int64
	longest int
}

// copyFiles writes each file to a clean copy.
func (e *Engine) copyFiles(copyFile func(c *cleanCopy, index int) error) (*cleanCopy, error) {
	file, err := os.Create(filepath.Join(e.scratch, "clean"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	c := &cleanCopy{file: file, out: bufio.NewWriterSize(file, 1<<20)}
	for i, f := range e.set.files {
		if err := copyFile(c, i); err != nil && len(e.set.files) > 1 {
			return nil, fmt.Errorf("%s: %w", f.name, err)
		} else if err != nil {
			return nil, err
		}
	}
	if err := c.out.Flush(); err != nil {
		return nil, fmt.Errorf("the temporary folder has no room for a working copy; set TMPDIR to another: %w", err)
	}
	return c, nil
}

// write adds a row. A failed write is reported by Flush.
func (c *cleanCopy) write(line []byte) {
	_, _ = c.out.Write(append(line, '\n'))
	c.rows, c.longest = c.rows+1, max(c.longest, len(line))
}

// copyField is what a clean copy calls the column at a place.
func copyField(place int) string { return fmt.Sprint("c", place) }

// copyReader is the DuckDB function that reads one format of clean copy.
type copyReader struct{ function, options, lineLimitOption string }

// loadCopy makes "source" from the copy, and checks that every row arrived.
// types gives the stored and the sorted type of the column at a place in names.
func (e *Engine) loadCopy(ctx context.Context, t *warehouse.Table, c *cleanCopy, r copyReader, names []string, types func(place int) (stored, sorted string)) error {
	defer os.Remove(c.file.Name())
	fields, list := []string{"'file_index': 'INTEGER'"}, []string(nil)
	for i, name := range names {
		stored, sorted := types(i)
		hintOrder(t, name, stored, sorted)
		fields = append(fields, fmt.Sprintf("'%s': '%s'", copyField(i), stored))
		list = append(list, copyField(i)+" AS "+dialect.Name(name))
	}
	loaded, err := e.Query(ctx, fmt.Sprintf("CREATE TABLE source AS SELECT %s FROM %s(%s, columns = {%s}, hive_partitioning = false, %s, %s = %d)",
		strings.Join(append(list, e.partitionColumns(t, names)...), ", "),
		r.function, pathList(c.file.Name()), strings.Join(fields, ", "), r.options, r.lineLimitOption, max(2<<20, 2*c.longest)))
	if err == nil && (len(loaded.Rows) != 1 || loaded.Rows[0][0].String != strconv.FormatInt(c.rows, 10)) {
		err = errors.New("some rows were lost in loading; convert the file to Parquet")
	}
	return err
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

func (e *Engine) isNull(text string) bool { return text == "" || slices.Contains(e.opts.Nulls, text) }

// hintOrder notes how a column sorts, where that differs from how it is stored.
func hintOrder(t *warehouse.Table, name, stored, sorted string) {
	if stored != sorted {
		t.Hints[name] = warehouse.Hint{ReadAs: sorted}
	}
}
