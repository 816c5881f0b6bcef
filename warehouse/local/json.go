package local

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/infer"
	"skewscope/warehouse"
)

const (
	maxJSONColumns = 10_000 // past this, the names are data
	doubleDigits   = 15     // a DOUBLE tells apart every whole number this long
)

// jsonColumn is what is learned of one name. DuckDB's own guesses would merge
// long ids, dates and UUIDs, and it accepts an array that is cut short.
type jsonColumn struct {
	field   string // its name in the clean copy
	values  infer.Column
	lastRow int64

	quoted, nested, longID bool // whether any value is
}

type jsonColumns struct {
	names   []string
	columns []*jsonColumn
	byName  map[string]*jsonColumn // by the name as it is written, in quotes
}

func (e *Engine) loadJSON(ctx context.Context, t *warehouse.Table) error {
	found := jsonColumns{byName: make(map[string]*jsonColumn)}
	c, err := e.copyFiles(func(c *cleanCopy, index int) error { return e.copyJSON(ctx, c, index, &found) })
	if err != nil {
		return err
	} else if len(found.names) == 0 {
		return errNotRecords
	}
	reader := copyReader{"read_json", "format = 'newline_delimited'", "maximum_object_size"}
	return e.loadCopy(ctx, t, c, reader, found.names, func(i int) (string, string) { return found.columns[i].types() })
}

func (e *Engine) copyJSON(ctx context.Context, c *cleanCopy, index int, found *jsonColumns) error {
	text, err := e.opts.OpenText(e.set.files[index].path)
	if err != nil {
		return err
	}
	defer text.Close()
	start := fmt.Sprintf(`{"file_index":%d`, index)
	return readRecords(text, func(object []byte) error {
		line := append(c.out.AvailableBuffer(), start...)
		for name, value := range members(object) {
			column, err := found.column(name)
			if err != nil {
				return err
			} else if column.lastRow == c.rows {
				return fmt.Errorf("an object names %s twice; give each column its own name", name)
			}
			column.lastRow, line = c.rows, column.add(line, value, e.opts.Nulls)
		}
		c.write(append(line, '}'))
		return ctx.Err()
	})
}

// column finds or adds the column with a quoted name.
func (j *jsonColumns) column(quoted []byte) (*jsonColumn, error) {
	if known := j.byName[string(quoted)]; known != nil {
		return known, nil
	}
	name := cmp.Or(unquote(quoted), "unnamed")
	i := indexFold(j.names, name)
	switch {
	case i >= 0 && j.names[i] != name:
		return nil, fmt.Errorf("the names %q and %q differ only in letter case; rename one", j.names[i], name)
	case len(j.names) == maxJSONColumns:
		return nil, errNotRecords
	case i < 0:
		i = len(j.names)
		j.names, j.columns = append(j.names, name), append(j.columns, &jsonColumn{field: copyField(i), lastRow: -1})
	}
	j.byName[string(quoted)] = j.columns[i]
	return j.columns[i], nil
}

// add notes a value, and appends it to a line. Every scalar goes as text, to keep all its digits.
func (c *jsonColumn) add(line, value []byte, nulls []string) []byte {
	quote := ""
	switch value[0] {
	case 'n':
		return line
	case '{', '[': // white space inside it would break the line
		c.nested, value = true, bytes.ReplaceAll(value, []byte("\n"), nil)
	case '"':
		text := unquote(value)
		if slices.Contains(nulls, text) {
			return line
		}
		c.quoted = true
		c.values.Add(text)
	default:
		if slices.Contains(nulls, string(value)) {
			return line
		}
		c.longID = c.longID || len(value) > doubleDigits && !bytes.ContainsAny(value, ".eE")
		c.values.Add(string(value))
		quote = `"`
	}
	line = append(append(append(line, `,"`...), c.field...), `":`...)
	return append(append(append(line, quote...), value...), quote...)
}

func (c *jsonColumn) types() (stored, sorted string) {
	stored, sorted = c.values.Type()
	switch kind := model.KindOf(sorted); {
	case c.nested:
		return "JSON", "JSON"
	case c.quoted && !kind.Temporal(): // JSON has a way to write numbers, but none for dates
		return infer.Text, infer.Text
	case kind == model.KindFloat && !c.longID: // 1.5 and 1.50 are one number
		return sorted, sorted
	}
	return stored, sorted
}
