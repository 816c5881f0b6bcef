package local

import (
	"context"
	"database/sql"
	"fmt"
	"strconv"

	"skewscope/model"
	"skewscope/warehouse"
)

// footers reads the ranges that Parquet files keep for their row groups, each of which stands for a file.
type footers struct {
	engine     *Engine
	paths      []string
	columnOf   func(stored string) string // empty for what is not a column
	partitions []string
	folders    []map[string]string // beside paths: each file's partition values, without the NULLs
}

func (e *Engine) parquetFooters(paths, names []string) footers {
	f := footers{engine: e, paths: paths, partitions: e.set.keysBeside(names)}
	for _, file := range e.set.files {
		f.folders = append(f.folders, file.values)
	}
	exact := make(map[string]bool)
	for _, name := range names {
		exact[name] = true
	}
	f.columnOf = func(stored string) string {
		if exact[stored] {
			return stored
		}
		if i := indexFold(names, stored); i >= 0 {
			return names[i]
		}
		return ""
	}
	return f
}

// statement gives a row for each column of each sampled row group.
func (f footers) statement() string {
	return fmt.Sprintf(`SELECT file_name, row_group_id, total, bytes, priority, unnest(chunks, recursive := true) FROM (
  SELECT *, count(*) OVER () AS total, %s AS priority FROM (
    SELECT file_name, row_group_id, CAST(sum(total_compressed_size) AS BIGINT) AS bytes,
      list({'stored': path_in_schema, 'least': coalesce(stats_min_value, stats_min), 'greatest': coalesce(stats_max_value, stats_max),
        'null_only': stats_null_count = num_values}) AS chunks
    FROM parquet_metadata(%s) WHERE row_group_num_rows > 0 GROUP BY ALL)
  ORDER BY priority DESC LIMIT %d)`,
		warehouse.PrioritySQL(dialect, "bytes", "file_name", "row_group_id"), pathList(f.paths...), warehouse.SampleLimit)
}

func (f footers) sample(ctx context.Context) (warehouse.FileSample, error) {
	result, err := f.engine.Query(ctx, f.statement())
	if err != nil {
		return warehouse.FileSample{}, err
	}
	folderOf := make(map[string]map[string]string, len(f.paths))
	for i, path := range f.paths {
		folderOf[path] = f.folders[i]
	}
	groups := make(map[rowGroup]warehouse.SampledFile)
	sample := warehouse.FileSample{Columns: make(map[string]bool)}
	for _, row := range result.Rows {
		number := func(name string) float64 {
			n, _ := strconv.ParseFloat(result.Get(row, name), 64) // the statement gives a number
			return n
		}
		id := rowGroup{row[0].String, row[1].String}
		group, seen := groups[id]
		if !seen {
			group = warehouse.SampledFile{Bytes: number("bytes"), Priority: number("priority"), Ranges: f.partitionRanges(folderOf[id.path])}
			groups[id] = group
			sample.Files = append(sample.Files, group)
			sample.Total = int64(number("total"))
		}
		const chunk = 5 // where its cells start
		if name := f.columnOf(row[chunk].String); name != "" {
			group.Ranges[name] = chunkRange(row[chunk+1], row[chunk+2], row[chunk+3].String == "true")
			sample.Columns[name] = true
		}
	}
	for _, name := range f.partitions {
		sample.Columns[name] = true
	}
	return sample, nil
}

// rowGroup is a file's path, and a place in it.
type rowGroup struct{ path, id string }

func (f footers) partitionRanges(folder map[string]string) map[string]warehouse.Range {
	ranges := make(map[string]warehouse.Range)
	for _, name := range f.partitions {
		ranges[name] = partitionRange(folder[name])
	}
	return ranges
}

// partitionRange takes an empty value for NULL.
func partitionRange(value string) warehouse.Range {
	return warehouse.Range{Least: value, Greatest: value, HasValues: value != ""}
}

func chunkRange(least, greatest sql.NullString, nullOnly bool) warehouse.Range {
	switch {
	case nullOnly:
		return warehouse.Range{}
	case !least.Valid || !greatest.Valid:
		return warehouse.Range{Unbounded: true}
	}
	return warehouse.Range{Least: model.Cut(least.String, model.MaxLabel), Greatest: model.Cut(greatest.String, model.MaxLabel), HasValues: true}
}
