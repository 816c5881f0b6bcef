package warehouse

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"skewscope/model"
)

const (
	wideColumns = 50        // from which planning a statement for each takes longer than counting
	batchCells  = 2_000_000 // in the columns of one statement
)

// scanWide counts the columns of a wide, short table many to a statement.
// Any that it leaves waiting, even by a failure, are then counted one by one.
func (s *Scanner) scanWide(ctx context.Context) error {
	p := s.Profile()
	byType := make(map[string][]model.Column)
	var types []string
	for _, c := range p.Columns {
		if c.State != model.StateWaiting || c.Expr != "" || s.keyOf(&c).readAs != "" {
			continue
		}
		if byType[c.Type] == nil {
			types = append(types, c.Type)
		}
		byType[c.Type] = append(byType[c.Type], c)
	}
	if !s.holdsGroups || p.Source.Query != "" || len(p.Columns) < wideColumns || len(types) == 0 {
		return nil
	}
	rows, err := s.fetchCount(ctx, "SELECT count(*) FROM "+s.from)
	if err != nil || rows == 0 || rows > model.MaxLabelled {
		return err
	}
	for _, typeName := range types {
		for batch := range slices.Chunk(byType[typeName], int(batchCells/rows)) {
			if err := s.scanBatch(ctx, batch, rows); err != nil {
				return err
			}
		}
	}
	return nil
}

// batchCount gives each column's values as two JSON arrays, which cross from the engine much faster than a line for each.
var batchCount = newStatement[batchFields](`WITH cells AS (
  SELECT {{.Cells}} FROM (SELECT {{.Labels}} FROM {{.From}}) AS packed
), value_groups AS (
  SELECT place, label AS key_value, count(*) AS value_rows FROM cells WHERE label IS NOT NULL GROUP BY ALL
), sorted AS (
  SELECT place, list_sort(list({'key_value': key_value, 'value_rows': value_rows})) AS groups FROM value_groups GROUP BY place
)
SELECT place, CAST(to_json(list_transform(groups, lambda g: g.value_rows)) AS VARCHAR) AS counts,
  CAST(to_json(list_transform(groups, lambda g: {{.Key.Label "g.key_value"}})) AS VARCHAR) AS labels
FROM sorted`)

type batchFields struct {
	Key                 key
	Labels, Cells, From string
}

// scanBatch counts columns of one type, each of which has few enough values to fetch them all.
func (s *Scanner) scanBatch(ctx context.Context, batch []model.Column, rows int64) error {
	names := make([]string, len(batch))
	for i, c := range batch {
		names[i] = s.dialect.Name(c.Name)
	}
	fields := batchFields{Key: s.keyOf(&batch[0]), From: s.from}
	fields.Labels, fields.Cells = s.dialect.unpivot(names)
	r, err := s.fetch(ctx, batchCount.with(fields))
	if err != nil {
		return err
	}
	values := make([][]model.Value, len(batch))
	for _, l := range r.lines {
		values[l.index("place", len(batch))] = listedValues(l)
	}
	if r.err != nil {
		return r.err
	}
	counted := make(map[string]model.Column, len(batch))
	for i, c := range batch {
		c = uncounted(c)
		c.Rows = rows
		c.NullRows = rows
		for _, v := range values[i] {
			c.NullRows -= v.Rows
		}
		fillFromValues(&c, values[i])
		c.Spread = s.spreadOf(&c, nil)
		s.doubtWords(&c)
		if err := checkCounts(&c); err != nil {
			return err
		}
		counted[c.Name] = c
	}
	s.update(func(p *model.Profile) {
		s.noteRows(p, rows)
		for i, listed := range p.Columns {
			if c, ok := counted[listed.Name]; ok {
				p.Columns[i] = c
			}
		}
	})
	return nil
}

func listedValues(l line) []model.Value {
	var rows []int64
	var labels []string
	err := errors.Join(json.Unmarshal([]byte(l.text("counts")), &rows), json.Unmarshal([]byte(l.text("labels")), &labels))
	if err != nil || len(rows) != len(labels) {
		l.fail(errCut)
		return nil
	}
	values := make([]model.Value, len(rows))
	for i := range values {
		values[i] = model.Value{Label: labels[i], Rows: rows[i]}
	}
	return values
}
