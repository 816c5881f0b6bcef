package local

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"skewscope/fixtures/sheet"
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

// TextUse says which parts of the spec's text format have come into play so far. It is whole once Describe returns.
func (e *Engine) TextUse() sheet.Use { return e.textUse }

func (e *Engine) openText(path string) (io.ReadCloser, error) {
	e.textUse.Encoding = true
	return sheet.Text(path, e.spec.Text)
}

// workingCopy writes a file for DuckDB to read, and returns its path.
func (e *Engine) workingCopy(ctx context.Context, write func(io.Writer) error) (string, error) {
	file, err := os.CreateTemp(e.scratch, "copy-")
	if err != nil {
		return "", explainWrite(err)
	}
	if err := write(copyWriter{ctx.Err, file}); err != nil {
		_ = file.Close() // the first error is the one to report
		return "", err
	}
	return file.Name(), explainWrite(file.Close())
}

type copyWriter struct {
	cancelled func() error
	file      *os.File
}

func (w copyWriter) Write(p []byte) (int, error) {
	if err := w.cancelled(); err != nil {
		return 0, err
	}
	n, err := w.file.Write(p)
	return n, explainWrite(err)
}

func explainWrite(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the temporary folder has no room for a working copy; set TMPDIR to another: %w", err)
}

// inFile says which file an error is about, if there are several.
func (e *Engine) inFile(index int, err error) error {
	if err == nil || len(e.set.files) == 1 {
		return err
	}
	return fmt.Errorf("in %s, %w", e.set.files[index].name, err)
}

// whole reads a cell that DuckDB made from a whole number. NULL is 0.
func whole(row warehouse.Row, cell int) int64 {
	n, _ := strconv.ParseInt(row[cell].String, 10, 64)
	return n
}

func (e *Engine) newColumn() infer.Column {
	return infer.Column{Rules: e.spec.Rules()}
}

// withoutMarkers makes NULL of the text that --null names.
func (e *Engine) withoutMarkers(value string) string {
	var markers []string
	for _, marker := range e.spec.Nulls {
		markers = append(markers, dialect.Text(marker))
	}
	if len(markers) == 0 {
		return value
	}
	return fmt.Sprintf("CASE WHEN %[1]s NOT IN (%[2]s) THEN %[1]s END", value, strings.Join(markers, ", "))
}

// partitionColumns looks up, by the reader's file_index, each folder key that is not also a column.
func (e *Engine) partitionColumns(t *warehouse.Table, columns []string) (list []string) {
	for _, key := range e.set.keysBeside(columns) {
		column := e.newColumn()
		for _, f := range e.set.files {
			if !e.isNull(f.values[key]) {
				column.Add(f.values[key])
			}
		}
		values := make([]string, len(e.set.files))
		for i, f := range e.set.files {
			values[i] = "NULL"
			if label, ok := column.Label(f.values[key]); ok && !e.isNull(f.values[key]) {
				values[i] = dialect.Text(label)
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
		hint := t.Hints[name]
		hint.ReadAs = sorted
		t.Hints[name] = hint
	}
}

// someNames lists the first few columns.
func someNames(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
