package warehouse

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"skewscope/model"
)

// sampledValues is about how many values stand for a column that has too many to know by name.
const sampledValues = 4096

// ranges is what is known of a table's files.
type ranges struct {
	FileSample
	asked   int                 // columns; a later scan may count more
	samples map[string][]string // an even sample of the distinct values of each column that is not labelled
}

// countAndSample is count, for an engine that holds groups, and also keeps a sample of the values.
func (s *Scanner) countAndSample(ctx context.Context, c model.Column) (model.Column, error) {
	k := s.keyOf(&c)
	result, err := s.query(ctx, s.dialect.countStatement(k, s.from)+samplePart(k))
	if err != nil {
		return c, err
	}
	var sample []string
	for _, row := range result.Rows {
		if len(row) == countCells && row[0].String == "sample" {
			sample = append(sample, row[labelCell].String)
		}
	}
	s.mu.Lock()
	s.samples[c.Name] = sample
	s.mu.Unlock()
	return readCounts(c, result)
}

// fetchRanges takes one statement, however many columns there are.
func (s *Scanner) fetchRanges(ctx context.Context, columns []*model.Column) (r ranges, err error) {
	if footers := s.table.Files.Footers; footers != nil {
		r.FileSample, err = footers(ctx)
	} else {
		r, err = s.rangesFromRows(ctx, columns)
	}
	if err != nil {
		return r, err
	}
	if r.Total == 0 || int64(len(r.Files)) != min(r.Total, SampleLimit) {
		return r, errCut
	}
	r.FileSample = r.standingForAll()
	r.asked = len(columns)
	if s.holdsGroups {
		s.mu.Lock()
		defer s.mu.Unlock()
		r.samples = maps.Clone(s.samples)
	}
	return r, nil
}

func (s *Scanner) rangesFromRows(ctx context.Context, columns []*model.Column) (r ranges, err error) {
	var unsampled []*model.Column
	for _, c := range columns {
		if c.Measured() && !c.Labelled() && !s.holdsGroups {
			unsampled = append(unsampled, c)
		}
	}
	statement := s.rangesSQL(columns)
	if len(unsampled) > 0 {
		statement += "\nUNION ALL\n" + s.valuesSQL(unsampled)
	}
	result, err := s.query(ctx, statement)
	if err != nil {
		return r, err
	}
	err = r.read(result, columns, unsampled)
	return r, err
}

// rangesSQL gives a row for each sampled file, which ends with the least and the greatest of every column.
func (s *Scanner) rangesSQL(columns []*model.Column) string {
	ends := make([]string, len(columns))
	for i, c := range columns {
		k := s.keyOf(c)
		ends[i] = s.dialect.array(k.label("min("+k.expr+")"), k.label("max("+k.expr+")"))
	}
	files := s.table.Files
	return strings.NewReplacer(
		"$priority", PrioritySQL(s.dialect.Dialect, "bytes", "name"), "$name", files.NameSQL, "$bytes", files.BytesSQL,
		"$ends", s.dialect.json(ends), "$from", cmp.Or(s.origin.from, s.from), "$drawn", cmp.Or(files.DrawnSQL, "true"), "$limit", fmt.Sprint(SampleLimit),
	).Replace(`SELECT files, bytes, priority, lists FROM (
  SELECT count(*) OVER () AS files, bytes, $priority AS priority, lists
  FROM (SELECT $name AS name, CAST($bytes AS BIGINT) AS bytes, $ends AS lists FROM $from WHERE $drawn GROUP BY 1) AS f
  ORDER BY priority DESC LIMIT $limit) AS sampled`)
}

// valuesSQL is for Databricks, and gives one row. A value is picked by its hash, so a heavy one is no likelier than any other.
func (s *Scanner) valuesSQL(columns []*model.Column) string {
	lists := make([]string, len(columns))
	for i, c := range columns {
		k := s.keyOf(c)
		oneIn := model.CeilDiv(c.Histogram.Distinct(), sampledValues)
		picked := s.dialect.bucket(s.dialect.hash([]string{c.Name}), fmt.Sprint(oneIn)) + " = 0"
		lists[i] = fmt.Sprintf("collect_set(CASE WHEN %s THEN %s END)", picked, k.label(k.expr))
	}
	return fmt.Sprintf("SELECT 0 AS files, 0 AS bytes, 0 AS priority, %s AS lists FROM %s", s.dialect.json(lists), s.from)
}

func (r *ranges) read(result Result, columns, unsampled []*model.Column) error {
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
		var err error
		if files, bytes := counts[0], counts[1]; files == 0 {
			err = r.readValues(lists, unsampled)
		} else {
			r.Total = files
			err = r.readFile(SampledFile{Bytes: float64(bytes), Priority: priority}, lists, columns)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *ranges) readValues(lists [][]*string, columns []*model.Column) error {
	if len(lists) != len(columns) {
		return errCut
	}
	r.samples = make(map[string][]string)
	for i, c := range columns {
		var values []string
		for _, label := range lists[i] {
			if label != nil {
				values = append(values, *label)
			}
		}
		r.samples[c.Name] = values
	}
	return nil
}

func (r *ranges) readFile(f SampledFile, ends [][]*string, columns []*model.Column) error {
	if len(ends) != len(columns) {
		return errCut
	}
	if r.Columns == nil {
		r.Columns = make(map[string]bool)
	}
	f.Ranges = make(map[string]Range, len(columns))
	for i, c := range columns {
		if len(ends[i]) != 2 {
			return errCut
		}
		r.Columns[c.Name] = true
		if least, greatest := ends[i][0], ends[i][1]; least != nil {
			f.Ranges[c.Name] = Range{Least: *least, Greatest: *cmp.Or(greatest, least), HasValues: true}
		}
	}
	r.Files = append(r.Files, f)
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
