package local

import (
	"cmp"
	"context"
	"fmt"
	"regexp"

	"skewscope/model"
	"skewscope/model/doubt"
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

// These give a value's text. A string with no escape is spared a parse.
const (
	inQuotes    = `WHEN contains(%[1]s, '\') THEN json_extract_string(%[1]s, '$') ELSE substr(%[1]s, 2, length(%[1]s) - 2) END`
	unquoted    = `CASE WHEN NOT prefix(%[1]s, '"') THEN %[1]s ` + inQuotes
	onlyStrings = `CASE WHEN NOT prefix(%[1]s, '"') THEN error('a surprise') ` + inQuotes
	onlyShort   = `CASE WHEN strlen(%[1]s) > 15 AND contains(%[1]s, '.') THEN error('a surprise') ELSE %[1]s END`
)

// kindsIn says what each column's values are, in rows with the fields of "raw".
func (e *Engine) kindsIn(ctx context.Context, from string, columns int) ([]int64, error) {
	list := make([]string, columns)
	for place := range list {
		list[place] = fmt.Sprintf(kindsSQL, rawField(place), hasString, hasNested, hasBare, hasLong)
	}
	found, err := e.oneRowOf(ctx, list, from)
	if err != nil {
		return nil, err
	}
	kinds := make([]int64, columns)
	for place := range kinds {
		kinds[place] = whole(found, place)
	}
	return kinds, nil
}

// jsonColumn lets JSON's own types settle what they can. It has a way to write numbers, but none for dates.
func (e *Engine) jsonColumn(place int, name string, kinds int64) *rawColumn {
	c := &rawColumn{name: cmp.Or(name, "unnamed"), text: rawField(place), strings: kinds == hasString, Column: e.newColumn()}
	c.Floating = true
	if kinds&hasNested != 0 {
		c.fixed = jsonType
		return c
	}
	if kinds&hasString != 0 {
		c.text = fmt.Sprintf(unquoted, c.text)
	}
	c.text = e.withoutMarkers(c.text)
	return c
}

func (e *Engine) jsonColumns(ctx context.Context, t *warehouse.Table, files jsonFiles, names []string) ([]*rawColumn, error) {
	kinds, err := e.kindsIn(ctx, "raw", len(names))
	if err != nil {
		return nil, err
	}
	var columns []*rawColumn
	var mixed []string
	for place, name := range names {
		c := e.jsonColumn(place, name, kinds[place])
		if c.strings && len(names) > columnsAtOnce { // then planning costs more than parsing
			c.text = e.withoutMarkers(fmt.Sprintf("json_extract_string(%s, '$')", rawField(place)))
		}
		columns = append(columns, c)
		if kinds[place]&^hasLong == hasString|hasBare {
			mixed = append(mixed, name)
		}
		if kinds[place]&hasLong != 0 {
			if err := e.doubtRounding(ctx, t, files, name); err != nil {
				return nil, err
			}
		}
	}
	if len(mixed) > 0 {
		t.Warnings = append(t.Warnings, doubt.Warn(doubt.MixedJSON,
			`In %s, the types differ: some values are strings and some are not. Quotes were set aside, so 1 and "1" are one key.`, doubt.Words(someNames(mixed))))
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
