package local

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"skewscope/model"
	"skewscope/warehouse"
)

func parquetReader(paths []string) string {
	return fmt.Sprintf("read_parquet(%s, hive_partitioning = false, union_by_name = %t)", pathList(paths...), len(paths) > 1)
}

// mixedUnits lists the timestamps that are in nanoseconds in only some files.
func (s parquetSchemas) mixedUnits(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		fields := s.of(name)
		has := func(typeName string) bool {
			return slices.ContainsFunc(fields, func(f parquetField) bool { return f.typeName == typeName })
		}
		return !differByUnit(fields) || !has("TIMESTAMP") || !has("TIMESTAMP_NS")
	})
}

// inMicroseconds reads files whose timestamps differ in unit. DuckDB would take the finest, which can't hold 9999-12-31.
// So the files are read in groups, by which columns they have in nanoseconds, and any time that is cut is a doubt.
func (e *Engine) inMicroseconds(ctx context.Context, t *warehouse.Table, paths, mixed []string) (from string, err error) {
	listed, err := e.Query(ctx, fmt.Sprintf("SELECT file_name, lower(name) FROM parquet_schema(%s) WHERE duckdb_type = 'TIMESTAMP_NS'", pathList(paths...)))
	if err != nil {
		return "", err
	}
	inNanoseconds := make(map[[2]string]bool)
	for _, row := range listed.Rows {
		inNanoseconds[[2]string{row[0].String, row[1].String}] = true
	}
	type group struct{ columns, paths, indexes []string }
	groups := make(map[string]*group)
	for i, path := range paths {
		columns := slices.DeleteFunc(slices.Clone(mixed), func(name string) bool { return !inNanoseconds[[2]string{path, strings.ToLower(name)}] })
		id := strings.Join(columns, "\x00")
		g := cmp.Or(groups[id], &group{columns: columns})
		g.paths = append(g.paths, path)
		g.indexes = append(g.indexes, strconv.Itoa(i))
		groups[id] = g
	}
	var selects []string
	for _, id := range slices.Sorted(maps.Keys(groups)) {
		g := groups[id]
		reader := parquetReader(g.paths)
		list := "*"
		var casts []string
		for _, name := range g.columns {
			casts = append(casts, fmt.Sprintf("CAST(%[1]s AS TIMESTAMP) AS %[1]s", dialect.Name(name)))
			e.doubtNanoseconds(ctx, t, reader, name, nanosecondTest("TIMESTAMP_NS", ""))
		}
		if len(casts) > 0 {
			list += " REPLACE (" + strings.Join(casts, ", ") + ")"
		}
		if len(e.set.keys) > 0 {
			list += fmt.Sprintf(", [%s][CAST(file_index AS BIGINT) + 1] AS file_index", strings.Join(g.indexes, ", "))
		}
		selects = append(selects, "SELECT "+list+" FROM "+reader)
	}
	return "(" + strings.Join(selects, " UNION ALL BY NAME ") + ")", nil
}

// doubtNanoseconds notes a column if any of its values passes the test. One that can't be read fails alone, when it is counted.
func (e *Engine) doubtNanoseconds(ctx context.Context, t *warehouse.Table, from, name, test string) {
	found, err := e.Query(ctx, "SELECT 1 FROM "+from+" WHERE "+fmt.Sprintf(test, dialect.Name(name))+" LIMIT 1")
	if err != nil || len(found.Rows) == 0 {
		return
	}
	hint := t.Hints[name]
	hint.Doubts = cmp.Or(hint.Doubts, new(model.Doubts))
	hint.Doubts.Nanoseconds = true
	t.Hints[name] = hint
}
