package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"skewscope/fixtures/sheet"
	"skewscope/model"
	"skewscope/model/say"
	"skewscope/warehouse"
)

type sheetColumn struct {
	name  string
	files int // how many have it
}

// sheetColumns is what is learned of sheets while they are copied.
type sheetColumns struct {
	columns  []sheetColumn
	places   map[string]int // by the name in lower case
	widest   string         // the last file to add a column
	empty    int            // files that unpack to nothing
	warnings []model.Warning
}

func (e *Engine) loadSheets(ctx context.Context, t *warehouse.Table) error {
	found := sheetColumns{places: make(map[string]int)}
	c, err := e.copyFiles(ctx, func(ctx context.Context, f file, rows *rowQueue) error {
		return e.readSheet(ctx, f, rows, &found)
	})
	if err != nil {
		return err
	}
	var columns []textColumn
	var partial []string
	for place, column := range found.columns {
		columns = append(columns, c.column(place, column.name))
		if column.files < len(e.set.files)-found.empty {
			partial = append(partial, column.name)
		}
	}
	t.Warnings = append(t.Warnings, found.warnings...)
	if len(partial) > 0 {
		t.Warnings = append(t.Warnings, model.Warn("columns_differ",
			"Some files lack %s, so their rows were counted as NULL there. If they are not one table, open them apart.", someNames(partial)))
	}
	joinPoints(t, columns)
	return e.loadCopy(ctx, t, c, columns)
}

func (e *Engine) readSheet(ctx context.Context, f file, rows *rowQueue, found *sheetColumns) error {
	part, err := e.openSheet(f.path)
	othersRemain := found.empty+1 < len(e.set.files)
	if errors.Is(err, sheet.ErrEmpty) && othersRemain { // writers compress an empty partition too
		found.empty++
		return nil
	} else if err != nil {
		return err
	}
	defer part.Close()
	if err := found.checkSameTable(part.Header()); err != nil {
		return err
	}
	places, err := found.place(nil, part.Header(), f.name)
	if err != nil {
		return err
	}
	var row []cell
	for {
		cells, err := part.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if len(cells) > len(places) { // an unnamed column is filled at last
			places, err = found.place(places, part.Header(), f.name)
			if err != nil {
				return err
			}
		}
		row = padded(row[:0], len(found.columns))
		for i, text := range cells {
			if !e.isNull(text) {
				row[places[i]] = cell{text: text, valid: true}
			}
		}
		if err := rows.add(ctx, row); err != nil {
			return err
		}
	}
	found.warn(part.Warnings())
	_, err = found.place(places, part.Header(), f.name)
	return err
}

// checkSameTable lets a file add columns or lack some. One that does both has renamed a column, or is another table.
func (s *sheetColumns) checkSameTable(header []string) error {
	var added []string
	for _, name := range header {
		if _, known := s.places[strings.ToLower(name)]; !known {
			added = append(added, name)
		}
	}
	hasEveryColumn := len(header)-len(added) == len(s.columns)
	if len(added) == 0 || hasEveryColumn {
		return nil
	}
	lacked := slices.IndexFunc(s.columns, func(c sheetColumn) bool { return indexFold(header, c.name) < 0 })
	return fmt.Errorf("its columns differ from those of %s: it has %q, and lacks %q; open files of one table at a time, "+
		"or pass --no-header if they have no column names",
		s.widest, added[0], s.columns[lacked].name)
}

// place extends places to the whole of a file's header, and adds the columns that are new.
func (s *sheetColumns) place(places []int, header []string, file string) ([]int, error) {
	if len(header) > maxColumns {
		return nil, fmt.Errorf("it has %s, and the limit is %s; export only those that could be keys",
			say.N(len(header), "column"), say.N(maxColumns, "column"))
	}
	for _, name := range header[len(places):] {
		place, known := s.places[strings.ToLower(name)]
		if !known {
			place = len(s.columns)
			s.places[strings.ToLower(name)] = place
			s.columns = append(s.columns, sheetColumn{name: name})
			s.widest = file
		}
		s.columns[place].files++
		places = append(places, place)
	}
	return places, nil
}

// warn keeps the first warning of each kind.
func (s *sheetColumns) warn(warnings []model.Warning) {
	for _, w := range warnings {
		if !slices.ContainsFunc(s.warnings, func(o model.Warning) bool { return o.Code == w.Code }) {
			s.warnings = append(s.warnings, w)
		}
	}
}
