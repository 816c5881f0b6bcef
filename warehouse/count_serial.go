package warehouse

import (
	"context"
	"fmt"

	"skewscope/model"
)

// A serial id is often the best key, and the dearest to count: grouping it takes a hash table as big as the column.
// Taken 64 to a bitmap, such ids are shown to be unique at an eighth of that, and then need no grouping.

var serialStatement = newStatement[serialFields](`WITH blocks AS (
  SELECT count(*) AS block_rows, bit_count(bit_or(CAST(1 AS UBIGINT) << CAST(id & 63 AS UBIGINT))) AS block_ids
  FROM (SELECT {{.Key.Expr}} AS id FROM {{.From}}{{.Limit}}) AS ids GROUP BY id >> 6
)
SELECT count(*) AS blocks, CAST(sum(block_rows) AS BIGINT) AS total_rows, CAST(sum(block_ids) AS BIGINT) AS distinct_ids FROM blocks`)

type serialFields struct {
	Key         key
	From, Limit string
}

// isSerial reports whether a column has many whole numbers, close together, and each in one row. It asks only DuckDB.
func (s *Scanner) isSerial(ctx context.Context, c *model.Column) (bool, error) {
	isWhole := c.Kind == model.KindInteger && model.FixedWidth(c.Type) > 0
	if !isWhole || !c.Ranged.Narrow() {
		return false, nil
	}
	const idsToABlock = 8 // with fewer, bitmaps save little

	// The first rows come first, so that most other columns cost nothing here.
	for _, limit := range []string{fmt.Sprint(" LIMIT ", model.MaxOrdered), ""} {
		l, err := s.fetchLine(ctx, serialStatement.with(serialFields{Key: s.keyOf(c), From: s.fromFor(c), Limit: limit}))
		if err != nil {
			return false, err
		}
		rows := l.count("total_rows")
		isUnique := l.count("distinct_ids") == rows
		isDense := l.count("blocks")*idsToABlock <= rows
		if l.err != nil || rows < model.MaxOrdered || !isUnique || !isDense {
			return false, l.err
		}
	}
	return true, nil
}
