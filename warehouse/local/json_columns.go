package local

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"skewscope/model"
	"skewscope/warehouse"
)

// What a JSON column's values may be, as bits.
const (
	hasString = 1 << iota
	hasNested
	hasBare
	hasLong // a number that fills a DOUBLE, and may have had more digits
)

const kindsSQL = `bit_or(CASE WHEN prefix(%[1]s, '"') THEN %[2]d WHEN prefix(%[1]s, '{') OR prefix(%[1]s, '[') THEN %[3]d
  WHEN strlen(%[1]s) > 15 AND contains(%[1]s, '.') THEN %[4]d + %[5]d WHEN %[1]s IS NOT NULL THEN %[4]d END)`

// unquoted spares a parse to the strings that have no escape.
const unquoted = `CASE WHEN NOT prefix(%[1]s, '"') THEN %[1]s WHEN contains(%[1]s, '\') THEN json_extract_string(%[1]s, '$') ELSE %[1]s[2:-2] END`

// jsonColumns lets JSON's own types settle what they can. It has a way to write numbers, but none for dates.
func (e *Engine) jsonColumns(ctx context.Context, t *warehouse.Table, files jsonFiles, names []string) ([]*rawColumn, error) {
	list := make([]string, len(names))
	for place := range names {
		list[place] = fmt.Sprintf(kindsSQL, rawField(place), hasString, hasNested, hasBare, hasLong)
	}
	found, err := e.Query(ctx, fmt.Sprintf("SELECT %s FROM raw", strings.Join(list, ", ")))
	if err != nil {
		return nil, err
	}
	var columns []*rawColumn
	for place, name := range names {
		kinds := whole(found.Rows[0], place)
		c := &rawColumn{name: cmp.Or(name, "unnamed"), text: rawField(place), strings: kinds == hasString, Column: e.newColumn()}
		c.Floating = true
		columns = append(columns, c)
		if kinds&hasNested != 0 {
			c.fixed = jsonType
			continue
		}
		if kinds&hasString != 0 {
			c.text = fmt.Sprintf(unquoted, c.text)
		}
		c.text = e.withoutMarkers(c.text)
		if kinds&hasLong != 0 {
			if err := e.doubtRounding(ctx, t, files, name); err != nil {
				return nil, err
			}
		}
	}
	return columns, nil
}

// doubtRounding looks in the files' own text for a fraction with more digits than DuckDB's parser keeps.
func (e *Engine) doubtRounding(ctx context.Context, t *warehouse.Table, files jsonFiles, name string) error {
	const tooLong = `-?(\d{16,}\.|(0\.0*)?[1-9](\.?\d){16,}[1-9])`
	pattern := `"` + regexp.QuoteMeta(name) + `"\s*:\s*` + tooLong
	found, err := e.Query(ctx, fmt.Sprintf("SELECT 1 FROM read_json_objects(%s) WHERE regexp_matches(json, %s) LIMIT 1", files.arguments(), dialect.Text(pattern)))
	if len(found.Rows) > 0 {
		t.Hints[name] = warehouse.Hint{Doubts: &model.Doubts{LongDecimal: true}}
	}
	return err
}
