package local

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/infer"
	"skewscope/model/say"
	"skewscope/warehouse"
)

const (
	jsonType   = "JSON"
	nestedMark = "\x1e" // starts an object or an array in the clean copy, to tell it from a string

	doubleDigits  = 15 // a DOUBLE tells apart every whole number this long
	printedDigits = 17 // no DOUBLE needs more to be written
)

// jsonColumn is what is learned of one name. DuckDB's own guesses would merge
// long ids, dates and UUIDs, and it accepts an array that is cut short.
type jsonColumn struct {
	name    string
	written string // the name as it was first written, in quotes
	place   int
	lastRow int64

	quoted, bare, nested, long bool // whether any value is
}

type jsonColumns struct {
	columns []*jsonColumn
	byName  map[string]*jsonColumn // by the name as it is written, in quotes
	byLower map[string]*jsonColumn
	rows    int64
}

func (e *Engine) loadJSON(ctx context.Context, t *warehouse.Table) error {
	found := jsonColumns{byName: make(map[string]*jsonColumn), byLower: make(map[string]*jsonColumn)}
	c, err := e.copyFiles(ctx, func(ctx context.Context, f file, rows *rowQueue) error {
		return e.readJSON(ctx, f, rows, &found)
	})
	if err != nil {
		return err
	} else if len(found.columns) == 0 {
		return errNotRecords
	}
	var columns []textColumn
	var mixed []string
	for _, column := range found.columns {
		columns = append(columns, column.typed(c.column(column.place, column.name)))
		if column.quoted && column.bare && !column.nested {
			mixed = append(mixed, column.name)
		}
	}
	if len(mixed) > 0 {
		t.Warnings = append(t.Warnings, model.Warn("mixed_types",
			`In %s, the types differ: some values are strings and some are not. All were counted as text, so 1 and "1" are one key. `+
				"If a string stands for NULL, pass it to --null.", someNames(mixed)))
	}
	return e.loadCopy(ctx, t, c, columns)
}

func (e *Engine) readJSON(ctx context.Context, f file, rows *rowQueue, found *jsonColumns) error {
	text, err := e.openText(f.path)
	if err != nil {
		return err
	}
	defer text.Close()
	var row []cell
	return readRecords(ctx, text, func(object []member) error {
		found.rows++
		clear(row)
		next := 0
		for _, m := range object {
			column, err := found.column(m.name, next)
			if err != nil {
				return err
			} else if column.lastRow == found.rows {
				return fmt.Errorf("an object names %s twice; give each column its own name", m.name)
			}
			column.lastRow = found.rows
			row = padded(row, column.place+1)
			row[column.place], err = column.add(m, e.spec.Nulls)
			if err != nil {
				return err
			}
			next = column.place + 1
		}
		return rows.add(ctx, row)
	})
}

// column finds or adds the column with a quoted name. Most objects keep one order, so it tries the likely place first.
func (j *jsonColumns) column(quoted string, likely int) (*jsonColumn, error) {
	if likely < len(j.columns) && j.columns[likely].written == quoted {
		return j.columns[likely], nil
	}
	if known := j.byName[quoted]; known != nil {
		return known, nil
	}
	quoted = strings.Clone(quoted) // or it would hold on to the text around it
	name, err := unquote(quoted)
	if err != nil {
		return nil, err
	}
	name = cmp.Or(name, "unnamed")
	column := j.byLower[strings.ToLower(name)]
	switch {
	case column != nil && column.name != name:
		return nil, fmt.Errorf("the names %q and %q differ only in letter case; rename one", column.name, name)
	case column == nil && len(j.columns) == maxColumns:
		return nil, fmt.Errorf("its objects have too many different names: the limit is %s; if the names are data, such as ids, write them as values",
			say.N(maxColumns, "column"))
	case column == nil:
		column = &jsonColumn{name: name, written: quoted, place: len(j.columns)}
		j.columns = append(j.columns, column)
		j.byLower[strings.ToLower(name)] = column
	}
	j.byName[quoted] = column
	return column, nil
}

// add notes a value. Every scalar goes to the copy as text, to keep all its digits.
func (c *jsonColumn) add(m member, nulls []string) (cell, error) {
	text := m.value
	isString := text[0] == '"'
	switch {
	case text[0] == 'n':
		return cell{}, nil
	case text[0] == '{' || text[0] == '[':
		c.nested = true
		return cell{text: nestedMark + strings.ReplaceAll(text, "\n", ""), valid: true}, nil
	case m.escaped:
		unquoted, err := unquote(text)
		if err != nil {
			return cell{}, err
		}
		text = unquoted
	case isString:
		text = text[1 : len(text)-1]
	}
	if slices.Contains(nulls, text) {
		return cell{}, nil
	}
	if isString {
		c.quoted = true
	} else {
		c.bare = true
		c.long = c.long || len(text) > doubleDigits && outgrowsDouble(text)
	}
	return cell{text: text, valid: true}, nil
}

// outgrowsDouble reports whether a DOUBLE might merge a number with its neighbours.
func outgrowsDouble(number string) bool {
	mantissa, _, _ := strings.Cut(strings.ToLower(number), "e")
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(mantissa, "-"), ".")
	return len(whole) > doubleDigits || len(strings.Trim(whole+fraction, "0")) > printedDigits
}

// typed corrects what a column's text suggests by what JSON itself says.
func (c *jsonColumn) typed(column textColumn) textColumn {
	kind := model.KindOf(column.sorted)
	switch {
	case c.nested:
		column.stored = jsonType
		column.sorted = jsonType
	case c.quoted && !kind.Temporal(): // JSON has a way to write numbers, but none for dates
		column.stored = infer.Text
		column.sorted = infer.Text
	case kind == model.KindFloat && !c.long: // 1.5 and 1.50 are one number
		column.stored = column.sorted
	}
	return column
}
