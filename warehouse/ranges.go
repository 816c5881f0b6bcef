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

// countAndSample is count. Where a column's spread needs them, it also gives an even sample of its values.
func (s *Scanner) countAndSample(ctx context.Context, c model.Column) (counted model.Column, sample []string, err error) {
	k := s.keyOf(&c)
	if !s.holdsGroups || !s.needsRanks(&c) {
		counted, err = s.count(ctx, c)
		if err == nil && !counted.Labelled() && s.needsRanks(&c) {
			sample = s.sampleValues(ctx, &counted)
		}
		return counted, sample, err
	}
	result, err := s.query(ctx, s.dialect.countStatement(k, s.fromFor(c))+samplePart(k))
	if err != nil {
		return c, nil, err
	}
	for _, row := range result.Rows {
		if len(row) == countCells && row[0].String == "sample" {
			sample = append(sample, row[labelCell].String)
		}
	}
	counted, err = readCounts(c, result)
	return counted, sample, err
}

// needsRanks reports whether a column's own values could say more of its spread than the files' ranges have.
func (s *Scanner) needsRanks(c *model.Column) bool {
	const shuffled = 0.9
	return c.Expr == "" && c.Ranged != nil && c.Ranged.Span < shuffled
}

// sampleValues picks values by their hash, so a heavy one is no likelier than any other. Without them, the ranges alone will do.
func (s *Scanner) sampleValues(ctx context.Context, c *model.Column) (sample []string) {
	k := s.keyOf(c)
	oneIn := model.CeilDiv(c.Histogram.Distinct(), sampledValues)
	picked := s.dialect.bucket(s.dialect.hash([]string{c.Name}), fmt.Sprint(oneIn)) + " = 0"
	result, _ := s.query(ctx, fmt.Sprintf("SELECT DISTINCT %s AS label FROM %s WHERE %s AND %s IS NOT NULL", k.label(k.expr), s.from, picked, k.expr))
	for _, row := range result.Rows {
		sample = append(sample, row[0].String)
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

func (s *Scanner) rangesFromRows(ctx context.Context, columns []*model.Column) (sample FileSample, err error) {
	result, err := s.query(ctx, s.rangesSQL(columns))
	if err != nil {
		return sample, err
	}
	err = sample.read(result, columns)
	return sample, err
}

// rangesSQL gives a row for each sampled file, which ends with the least and the greatest of every column.
// It reads every file, since Delta skips none by a filter on its name.
func (s *Scanner) rangesSQL(columns []*model.Column) string {
	ends := make([]string, len(columns))
	for i, c := range columns {
		k := s.keyOf(c)
		ends[i] = s.dialect.array(k.label("min("+k.expr+")"), k.label("max("+k.expr+")"))
	}
	files := s.table.Files
	return strings.NewReplacer(
		"$priority", PrioritySQL(s.dialect.Dialect, "bytes", "name"), "$name", files.NameSQL, "$bytes", files.BytesSQL,
		"$ends", s.dialect.json(ends), "$from", cmp.Or(s.origin.from, s.from), "$limit", fmt.Sprint(SampleLimit),
	).Replace(`SELECT files, bytes, priority, lists FROM (
  SELECT count(*) OVER () AS files, bytes, $priority AS priority, lists
  FROM (SELECT $name AS name, CAST($bytes AS BIGINT) AS bytes, $ends AS lists FROM $from GROUP BY 1) AS f
  ORDER BY priority DESC LIMIT $limit) AS sampled`)
}

func (f *FileSample) read(result Result, columns []*model.Column) error {
	const cells = 4
	for _, row := range result.Rows {
		if len(row) != cells {
			return errCut
		}
		var lists [][]*string
		counts, countsErr := row.counts(0, 2)
		priority, priorityErr := strconv.ParseFloat(row[2].String, 64)
		if err := errors.Join(countsErr, priorityErr, json.Unmarshal([]byte(row[3].String), &lists)); err != nil {
			return err
		}
		f.Total = counts[0]
		if err := f.readFile(SampledFile{Bytes: float64(counts[1]), Priority: priority}, lists, columns); err != nil {
			return err
		}
	}
	return nil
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
