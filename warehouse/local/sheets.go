package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/infer"
	"skewscope/warehouse"
)

// sheetColumns is what is learned of sheets while they are copied.
type sheetColumns struct {
	names    []string
	types    []infer.Column
	warnings []model.Warning
}

func (e *Engine) loadSheets(ctx context.Context, t *warehouse.Table) error {
	var found sheetColumns
	c, err := e.copyFiles(func(c *cleanCopy, index int) error { return e.copySheet(ctx, c, index, &found) })
	if err != nil {
		return err
	}
	t.Warnings = append(t.Warnings, found.warnings...)
	reader := copyReader{"read_csv", `auto_detect = false, header = false, delim = ',', quote = '"', escape = '"', new_line = '\n'`, "max_line_size"}
	return e.loadCopy(ctx, t, c, reader, found.names, func(i int) (string, string) { return found.types[i].Type() })
}

func (e *Engine) copySheet(ctx context.Context, c *cleanCopy, index int, found *sheetColumns) error {
	sheet, err := e.opts.OpenSheet(e.set.files[index].path)
	if err != nil {
		return err
	}
	defer sheet.Close()
	header := sheet.Header()
	if index == 0 {
		found.names, found.types = header, make([]infer.Column, len(header))
	}
	places := make([]int, len(found.names))
	for i, name := range found.names {
		if places[i] = indexFold(header, name); places[i] < 0 || len(header) != len(places) {
			return fmt.Errorf("its columns differ from those of %s; open files of one table at a time", e.set.files[0].name)
		}
	}
	start := fmt.Sprint(index)
	for ctx.Err() == nil {
		cells, err := sheet.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		line := append(c.out.AvailableBuffer(), start...)
		for i, place := range places {
			if line = append(line, ','); !e.isNull(cells[place]) {
				found.types[i].Add(cells[place])
				line = append(append(append(line, '"'), strings.ReplaceAll(cells[place], `"`, `""`)...), '"')
			}
		}
		c.write(line)
	}
	for _, w := range sheet.Warnings() {
		if !slices.ContainsFunc(found.warnings, func(o model.Warning) bool { return o.Code == w.Code }) {
			found.warnings = append(found.warnings, w)
		}
	}
	return ctx.Err()
}
