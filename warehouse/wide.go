package warehouse

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	result, err := s.query(ctx, "SELECT count(*) FROM "+s.from)
	if err != nil {
		return err
	}
	rows, err := result.counts(1)
	if err != nil || rows[0] == 0 || rows[0] > model.MaxLabelled {
		return err
	}
	for _, typeName := range types {
		for batch := range slices.Chunk(byType[typeName], int(batchCells/rows[0])) {
			if err := s.scanBatch(ctx, batch, rows[0]); err != nil {
				return err
			}
		}
	}
	return nil
}

// scanBatch counts columns of one type, each of which has few enough values to fetch them all.
func (s *Scanner) scanBatch(ctx context.Context, batch []model.Column, rows int64) error {
	names := make([]string, len(batch))
	for i, c := range batch {
		names[i] = s.dialect.Name(c.Name)
	}
	k := s.keyOf(&batch[0])
	result, err := s.query(ctx, fmt.Sprintf(`SELECT CAST(to_json(list_transform(groups, lambda g: g.n)) AS VARCHAR),
  CAST(to_json(list_transform(groups, lambda g: %s)) AS VARCHAR), place
FROM (SELECT place, list_sort(list({'k': k, 'n': n})) AS groups
  FROM (SELECT place, k, count(*) AS n FROM (SELECT unnest(range(%d)) AS place, unnest(cells) AS k FROM (SELECT [%s] AS cells FROM %s)) WHERE k IS NOT NULL GROUP BY ALL)
  GROUP BY place)`, k.label("g.k"), len(batch), strings.Join(names, ", "), s.from))
	if err != nil {
		return err
	}
	values := make([][]model.Value, len(batch))
	for _, row := range result.Rows {
		place, err := row.counts(2, 1)
		if err != nil {
			return err
		}
		values[place[0]], err = listedValues(row[0].String, row[1].String)
		if err != nil {
			return err
		}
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

// listedValues pairs two JSON arrays, which cross from the engine much faster than a row for each value.
func listedValues(rowsJSON, labelsJSON string) ([]model.Value, error) {
	var rows []int64
	var labels []string
	err := errors.Join(json.Unmarshal([]byte(rowsJSON), &rows), json.Unmarshal([]byte(labelsJSON), &labels))
	if err != nil || len(rows) != len(labels) {
		return nil, errCut
	}
	values := make([]model.Value, len(rows))
	for i := range values {
		values[i] = model.Value{Label: labels[i], Rows: rows[i]}
	}
	return values, nil
}
