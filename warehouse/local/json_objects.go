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

// loadObjects makes "raw", with each value as JSON, since DuckDB's own types would merge long ids, dates and UUIDs.
// Most files show all their names early. DuckDB refuses a later one, but only if it has found the others itself.
func (e *Engine) loadObjects(ctx context.Context, files jsonFiles) ([]string, error) {
	names, all, err := e.namesIn(ctx, files, fmt.Sprint("LIMIT ", sampleObjects))
	if err != nil {
		return nil, err
	}
	if !all {
		reader := fmt.Sprintf("read_json(%s, records = true, maximum_depth = 1, sample_size = %d, map_inference_threshold = -1, field_appearance_threshold = 0)",
			files.arguments(), sampleObjects)
		described, err := e.Query(ctx, "DESCRIBE FROM "+reader)
		isSame := func(row warehouse.Row, name string) bool { return row[0].String == name && row[1].String == jsonType }
		if err == nil && slices.EqualFunc(described.Rows, names, isSame) && e.makeRaw(ctx, files, reader, names) == nil {
			return names, nil
		}
		names, _, err = e.namesIn(ctx, files, "")
		if err != nil {
			return nil, err
		}
	}
	if len(names) == 0 {
		return nil, errNotRecords
	}
	types := make([]string, len(names))
	for i, name := range names {
		types[i] = dialect.Text(name) + ": 'JSON'"
	}
	return names, e.makeRaw(ctx, files, fmt.Sprintf("read_json(%s, records = true, columns = {%s})", files.arguments(), strings.Join(types, ", ")), names)
}

func (e *Engine) makeRaw(ctx context.Context, files jsonFiles, reader string, names []string) error {
	list := []string{"file_index"}
	if len(files.paths) == 1 || indexFold(names, "file_index") >= 0 {
		list[0] = "0 AS file_index"
	}
	if list[0] != "file_index" && len(files.paths) > 1 && len(e.set.keys) > 0 {
		return errHiddenIndex
	}
	for place := range names {
		list = append(list, fmt.Sprintf("CAST(#%d AS VARCHAR) AS %s", place+1, rawField(place)))
	}
	_, err := e.Query(ctx, fmt.Sprintf("CREATE OR REPLACE TABLE raw AS SELECT %s FROM %s", strings.Join(list, ", "), reader))
	return err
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
