package warehouse

import (
	"context"
	"slices"
	"strconv"

	"skewscope/model"
)

// A serial id is often the best key, and the dearest to count: grouping it takes a hash table, or a shuffle, as big as the column.
// Taken 64 to a bitmap, such ids are shown to be unique at a fraction of that.

var serialStatement = newStatement[serialFields](`WITH blocks AS (
  SELECT count(*) AS block_rows, bit_count(bit_or({{.Bit}})) AS block_ids, min(id) AS least_id, max(id) AS greatest_id
  FROM (SELECT {{.Key.Expr}} AS id FROM {{.From}}) AS ids GROUP BY {{.Block}}
)
SELECT CAST(sum(block_rows) AS BIGINT) AS total_rows, CAST(sum(block_ids) AS BIGINT) AS distinct_ids,
  {{.Key.Spelling "min(least_id)"}} AS least_label, {{.Key.Spelling "max(greatest_id)"}} AS greatest_label
FROM blocks`)

type serialFields struct {
	Key              key
	From, Block, Bit string
}

// countSerial gives a counted column if it is a serial id, with no list of its values. It is nil for any other.
func (s *Scanner) countSerial(ctx context.Context, c model.Column) (*model.Column, error) {
	isInEveryFile := c.Ranged != nil && !needsRanks(&c) // as the ids of a daily snapshot are
	if !holdsIntegers(&c) || isInEveryFile || !s.glimpseOf(&c).looksSerial() {
		return nil, nil
	}
	fields := serialFields{Key: s.keyOf(&c), From: s.fromFor(&c), Block: "shiftright(id, 6)", Bit: "shiftleft(1L, CAST(id & 63 AS INT))"}
	if s.dialect.isDuckDB() {
		fields.Block, fields.Bit = "id >> 6", "CAST(1 AS UBIGINT) << CAST(id & 63 AS UBIGINT)"
	}
	l, err := s.fetchLine(ctx, serialStatement.with(fields))
	if err != nil {
		return nil, err
	}
	rows := l.count("total_rows")
	if rows == 0 || l.count("distinct_ids") != rows {
		return nil, l.err
	}
	c = uncounted(c)
	c.Rows = rows
	c.Histogram = model.Histogram{{Rows: 1, Values: rows}}
	c.Least = &model.Value{Label: l.text("least_label"), Rows: 1}
	c.Greatest = &model.Value{Label: l.text("greatest_label"), Rows: 1}
	c.Heaviest = []model.Value{*c.Least}
	return &c, l.err
}

func holdsIntegers(c *model.Column) bool {
	return c.Kind == model.KindInteger && model.FixedWidth(c.Type) > 0
}

// looksSerial reports whether a whole number's first values are nearly all different, and close together.
func (g glimpse) looksSerial() bool {
	const widestStep = 8 // beyond which bitmaps save little
	var ids []int64
	for _, start := range g.starts {
		if id, err := strconv.ParseInt(start, 10, 64); err == nil {
			ids = append(ids, id)
		}
	}
	if !g.many || len(ids) == 0 {
		return false
	}
	step := float64(slices.Max(ids)-slices.Min(ids)) / float64(len(ids))
	return step > 0 && step < widestStep
}
