package warehouse

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"skewscope/model"
)

// sampledValues is about how many values stand for a column that has too many to know by name.
const sampledValues = 4096

// needsRanks reports whether a column's own values could say more of its spread than the files' ranges have.
func needsRanks(c *model.Column) bool {
	const shuffled = 0.9
	return c.Expr == "" && c.Ranged != nil && c.Ranged.Span < shuffled
}

// sampleValues picks values by their hash, so a heavy one is no likelier than any other. Without them, the ranges alone will do.
func (s *Scanner) sampleValues(ctx context.Context, c *model.Column) (sample []string) {
	k := s.keyOf(c)
	oneIn := model.CeilDiv(c.Histogram.Distinct(), sampledValues)
	picked := s.dialect.bucket(s.dialect.hash([]string{c.Name}), fmt.Sprint(oneIn)) + " = 0"
	r, err := s.fetch(ctx, fmt.Sprintf("SELECT DISTINCT %s AS label FROM %s WHERE %s AND %s IS NOT NULL", k.Spelling(k.Expr), s.from, picked, k.Expr))
	if err != nil {
		return nil
	}
	for _, l := range r.lines {
		sample = append(sample, l.text("label"))
	}
	return sample
}

// fetchRanges takes one statement, however many columns there are.
func (s *Scanner) fetchRanges(ctx context.Context, columns []*model.Column) (sample FileSample, err error) {
	switch files := s.table.Files; {
	case files.Footers != nil:
		sample, err = files.Footers(ctx)
	case len(columns) == 0 && files.Count > 0: // every batch reads every file, so there is nothing to ask
		return FileSample{Total: files.Count}, nil
	default:
		sample, err = s.rangesFromRows(ctx, columns)
	}
	if err != nil {
		return sample, err
	}
	if sample.Total == 0 || int64(len(sample.Files)) != min(sample.Total, SampleLimit) {
		return sample, errCut
	}
	return sample.standingForAll(), nil
}

// rangesStatement gives a line to each sampled file, with the least and the greatest of every column.
// It reads every file, since Delta skips none by a filter on its name.
var rangesStatement = newStatement[rangesFields](`WITH listed_files AS (
  SELECT {{.Files.NameSQL}} AS name, CAST({{.Files.BytesSQL}} AS BIGINT) AS bytes, {{.Ends}} AS ends FROM {{.From}} GROUP BY 1
)
SELECT count(*) OVER () AS files, bytes, {{.Priority}} AS priority, ends FROM listed_files ORDER BY priority DESC LIMIT {{.Limit}}`)

type rangesFields struct {
	Files                Files
	Ends, Priority, From string
	Limit                int
}

func (s *Scanner) rangesFromRows(ctx context.Context, columns []*model.Column) (sample FileSample, err error) {
	ends := make([]string, len(columns))
	for i, c := range columns {
		k := s.keyOf(c)
		ends[i] = s.dialect.array(k.Spelling("min("+k.Expr+")"), k.Spelling("max("+k.Expr+")"))
	}
	r, err := s.fetch(ctx, rangesStatement.with(rangesFields{
		Files: s.table.Files, Ends: s.dialect.json(ends), Priority: PrioritySQL(s.dialect.Dialect, "bytes", "name"),
		From: cmp.Or(s.origin.from, s.from), Limit: SampleLimit,
	}))
	if err != nil {
		return sample, err
	}
	for _, l := range r.lines {
		var lists [][]*string
		priority, err := strconv.ParseFloat(l.text("priority"), 64)
		r.fail(errors.Join(err, json.Unmarshal([]byte(l.text("ends")), &lists)))
		r.fail(sample.readFile(SampledFile{Bytes: float64(l.count("bytes")), Priority: priority}, lists, columns))
		sample.Total = l.count("files")
	}
	return sample, r.err
}

func (f *FileSample) readFile(file SampledFile, ends [][]*string, columns []*model.Column) error {
	if len(ends) != len(columns) {
		return errCut
	}
	if f.Columns == nil {
		f.Columns = make(map[string]bool)
	}
	file.Ranges = make(map[string]Range, len(columns))
	for i, c := range columns {
		if len(ends[i]) != 2 {
			return errCut
		}
		f.Columns[c.Name] = true
		if least, greatest := ends[i][0], ends[i][1]; least != nil {
			file.Ranges[c.Name] = Range{Least: *least, Greatest: *cmp.Or(greatest, least), HasValues: true}
		}
	}
	f.Files = append(f.Files, file)
	return nil
}

func (d dialect) array(items ...string) string {
	if d.isDuckDB() {
		return "[" + strings.Join(items, ", ") + "]"
	}
	return "array(" + strings.Join(items, ", ") + ")"
}

// json packs lists into one cell, so that rows of different shapes can share a statement.
func (d dialect) json(lists []string) string {
	return "CAST(to_json(" + d.array(lists...) + ") AS STRING)"
}
