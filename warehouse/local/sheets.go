package local

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skewscope/model"
	"skewscope/model/infer"
	"skewscope/warehouse"
)

// cleanCopy gathers sheets into one CSV file that leaves DuckDB nothing to guess.
type cleanCopy struct {
	out      *bufio.Writer
	header   []string // the sheets' columns, then the partition keys
	width    int      // of the sheets alone
	types    []infer.Column
	rows     int64
	longest  int
	warnings []model.Warning
}

func (e *Engine) loadSheets(ctx context.Context, t *warehouse.Table) error {
	path := filepath.Join(e.scratch, "clean.csv")
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	defer os.Remove(path)
	defer out.Close()
	c := &cleanCopy{out: bufio.NewWriterSize(out, 1<<20)}
	for _, f := range e.set.files {
		if err := e.copySheet(ctx, c, f); err != nil {
			return e.set.blame(f, err)
		}
	}
	if err := c.out.Flush(); err != nil {
		return fmt.Errorf("the temporary folder has no room for a working copy; set TMPDIR to another: %w", err)
	}
	t.Warnings = append(t.Warnings, c.warnings...)

	// The first field numbers nothing; it keeps a row of one NULL from being a blank line.
	columns, list := []string{"'c': 'VARCHAR'"}, []string(nil)
	for i, name := range c.header {
		columns = append(columns, fmt.Sprintf("'c%d': '%s'", i, hintType(t, name, &c.types[i])))
		list = append(list, fmt.Sprintf("c%d AS %s", i, dialect.Name(name)))
	}
	loaded, err := e.Query(ctx, fmt.Sprintf(`CREATE TABLE source AS SELECT %s FROM read_csv(%s, columns = {%s}, auto_detect = false,
  header = false, delim = ',', quote = '"', escape = '"', new_line = '\n', hive_partitioning = false, max_line_size = %d)`,
		strings.Join(list, ", "), pathList(path), strings.Join(columns, ", "), max(2<<20, 2*c.longest)))
	if err == nil && (len(loaded.Rows) != 1 || loaded.Rows[0][0].String != strconv.FormatInt(c.rows, 10)) {
		err = errors.New("some rows were lost in loading; convert the file to Parquet")
	}
	return err
}

func (e *Engine) copySheet(ctx context.Context, c *cleanCopy, f file) error {
	sheet, err := e.opts.OpenSheet(f.path)
	if err != nil {
		return err
	}
	defer sheet.Close()
	header := sheet.Header()
	if c.header == nil {
		c.header, c.width = slices.Concat(header, e.set.keysBeside(header)), len(header)
		c.types = make([]infer.Column, len(c.header))
	}
	places := make([]int, len(header))
	for i, name := range header {
		if places[i] = indexFold(c.header[:c.width], name); places[i] < 0 || len(header) != c.width {
			return fmt.Errorf("its columns differ from those of %s; open files of one table at a time", e.set.files[0].name)
		}
	}
	row := make([]string, len(c.header))
	for i := c.width; i < len(row); i++ {
		row[i] = f.values[c.header[i]]
	}
	for ctx.Err() == nil {
		cells, err := sheet.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		for i, cell := range cells {
			row[places[i]] = cell
		}
		c.write(row, e.isNull)
	}
	for _, w := range sheet.Warnings() {
		if !slices.ContainsFunc(c.warnings, func(o model.Warning) bool { return o.Code == w.Code }) {
			c.warnings = append(c.warnings, w)
		}
	}
	return ctx.Err()
}

// write adds a row. A failed write is reported by Flush.
func (c *cleanCopy) write(row []string, isNull func(string) bool) {
	line := append(c.out.AvailableBuffer(), '0')
	for i, cell := range row {
		if line = append(line, ','); !isNull(cell) {
			c.types[i].Add(cell)
			line = append(append(append(line, '"'), strings.ReplaceAll(cell, `"`, `""`)...), '"')
		}
	}
	_, _ = c.out.Write(append(line, '\n'))
	c.rows, c.longest = c.rows+1, max(c.longest, len(line))
}
