package local

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"skewscope/fixtures/sheet"
	"skewscope/model/say"
	"skewscope/warehouse"
)

var sampleLimit = fmt.Sprint("LIMIT ", sampleObjects)

// loadPlainObjects tries one pass, for files whose first objects show what each name holds.
func (e *Engine) loadPlainObjects(ctx context.Context, t *warehouse.Table, files jsonFiles) bool {
	files.objectBytes = 4 << 20
	names, all, err := e.namesIn(ctx, files, sampleLimit)
	if err != nil || all || len(names) > columnsAtOnce {
		return false
	}
	from, ok := e.strictObjects(ctx, files, names)
	if !ok {
		if from, names, err = e.everyName(ctx, files); err != nil || len(names) > columnsAtOnce {
			return false
		}
	}
	kinds, err := e.kindsIn(ctx, fmt.Sprintf("(FROM %s %s)", from, sampleLimit), len(names))
	if err != nil {
		return false
	}
	var columns []*rawColumn
	for place, name := range names {
		c := e.jsonColumn(place, name, kinds[place])
		switch kinds[place] {
		case hasString:
			c.text = e.withoutMarkers(fmt.Sprintf(onlyStrings, rawField(place)))
		case hasBare:
			c.text = e.withoutMarkers(fmt.Sprintf(onlyShort, rawField(place)))
		case hasNested:
		default:
			return false
		}
		columns = append(columns, c)
	}
	if _, ok = e.typeAtOnce(ctx, t, columns, from); ok {
		noteTypes(t, columns)
	}
	return ok
}

// loadObjects makes "raw", with each value as JSON, since DuckDB's own types would merge long ids, dates and UUIDs.
func (e *Engine) loadObjects(ctx context.Context, files jsonFiles) ([]string, error) {
	makeRaw := func(from string) error {
		_, err := e.Query(ctx, "CREATE OR REPLACE TABLE raw AS FROM "+from)
		return err
	}
	names, all, err := e.namesIn(ctx, files, sampleLimit)
	if err != nil {
		return nil, err
	}
	if !all && len(names) <= columnsAtOnce { // with more, late names are likely, and listing them costs less than a failed load
		if from, ok := e.strictObjects(ctx, files, names); ok && makeRaw(from) == nil {
			return names, nil
		}
	}
	from, names, err := e.everyName(ctx, files)
	if err != nil {
		return nil, err
	}
	return names, makeRaw(from)
}

// everyName takes a pass to list the names in all the objects, and gives the reader of those.
func (e *Engine) everyName(ctx context.Context, files jsonFiles) (from string, names []string, err error) {
	names, _, err = e.namesIn(ctx, files, "")
	switch {
	case err != nil:
		return "", nil, err
	case len(names) == 0:
		return "", nil, errNotRecords
	case indexFold(names, "file_index") >= 0 && len(e.set.keys) > 0:
		return "", nil, errHiddenIndex
	}
	types := make([]string, len(names))
	for i, name := range names {
		types[i] = dialect.Text(name) + ": 'JSON'"
	}
	return rawObjects(fmt.Sprintf("read_json(%s, records = true, columns = {%s})", files.arguments(), strings.Join(types, ", ")), names), names, nil
}

// strictObjects reads objects with those names, and fails at any other.
// DuckDB does so only if it finds the names itself, in a lone file. Among several, it drops a late name silently.
func (e *Engine) strictObjects(ctx context.Context, files jsonFiles, names []string) (from string, ok bool) {
	if len(files.paths) > 1 {
		return "", false
	}
	reader := fmt.Sprintf("read_json(%s, records = true, maximum_depth = 1, sample_size = %d, map_inference_threshold = -1, field_appearance_threshold = 0)",
		files.arguments(), sampleObjects)
	described, err := e.Query(ctx, "DESCRIBE FROM "+reader)
	isSame := func(row warehouse.Row, name string) bool {
		return row[0].String == name && row[1].String == jsonType && !strings.EqualFold(name, "file_index")
	}
	return rawObjects(reader, names), err == nil && slices.EqualFunc(described.Rows, names, isSame)
}

// rawObjects gives a reader's columns the fields of "raw".
func rawObjects(reader string, names []string) string {
	list := []string{"file_index"}
	for place := range names {
		list = append(list, fmt.Sprintf("CAST(#%d AS VARCHAR) AS %s", place+1, rawField(place)))
	}
	return fmt.Sprintf("(SELECT %s FROM %s)", strings.Join(list, ", "), reader)
}

// namesIn lists the names in some objects, as they first appear, and reports whether those were all the objects.
func (e *Engine) namesIn(ctx context.Context, files jsonFiles, limit string) (names []string, all bool, err error) {
	found, err := e.Query(ctx, fmt.Sprintf(`WITH shapes AS MATERIALIZED (
  SELECT file_index, json_keys(json) AS names, starts_with(json, '{') AS is_object, count(*) AS objects, min(place) AS place
  FROM (SELECT file_index, json, row_number() OVER () AS place FROM read_json_objects(%s) %s) GROUP BY ALL)
SELECT NULL, NULL, CAST(sum(objects) AS BIGINT), bool_and(is_object), NULL AS first FROM shapes
UNION ALL
SELECT name, CAST(to_json(list(DISTINCT file_index)) AS VARCHAR), NULL, NULL, min(place * %[3]d + inner_place) FROM
  (SELECT file_index, place, unnest(names) AS name, generate_subscripts(names, 1) AS inner_place FROM shapes) GROUP BY name
ORDER BY first NULLS FIRST LIMIT %[3]d + 2`, files.arguments(), limit, sheet.MaxColumns))
	switch {
	case err != nil:
		return nil, false, err
	case found.Rows[0][3].String != "true":
		return nil, false, errNotRecords
	case len(found.Rows)-1 > sheet.MaxColumns:
		return nil, false, fmt.Errorf("its objects have too many different names: the limit is %s; if the names are data, such as ids, write them as values",
			say.N(sheet.MaxColumns, "column"))
	}
	headers := make([]header, len(files.paths))
	byLower := make(map[string]string)
	for _, row := range found.Rows[1:] {
		name := row[0].String
		if other, taken := byLower[strings.ToLower(name)]; taken {
			return nil, false, fmt.Errorf("the names %q and %q differ only in letter case; rename one", other, name)
		}
		byLower[strings.ToLower(name)] = name
		names = append(names, name)
		var indexes []int
		if err := json.Unmarshal([]byte(row[1].String), &indexes); err != nil {
			return nil, false, err
		}
		for _, i := range indexes {
			headers[i] = header{e.set.files[i].name, append(headers[i].names, name)}
		}
	}
	all = limit == "" || whole(found.Rows[0], 2) < sampleObjects
	return names, all, checkOneTable(headers, sharesMost)
}
