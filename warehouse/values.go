package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
)

// countValues fetches the groups themselves, in key order. It reports false, having fetched none, if there are too many.
func (s *Scanner) countValues(ctx context.Context, c model.Column, k key) (counted model.Column, few bool, err error) {
	result, err := s.query(ctx, fmt.Sprintf(`SELECT n, total, %s
FROM (SELECT k, n, CAST(sum(n) OVER () AS BIGINT) AS total, count(k) OVER () AS found FROM (%s LIMIT %d) AS g) AS t
WHERE found <= %d ORDER BY k`, k.label("k"), k.groups(s.from), model.MaxOrdered+2, model.MaxOrdered))
	if err != nil || len(result.Rows) == 0 {
		return c, false, err
	}
	counted, err = readValues(c, result)
	return counted, true, err
}

func readValues(c model.Column, result Result) (model.Column, error) {
	const figures = 2
	c = uncounted(c)
	values := make([]model.Value, 0, len(result.Rows))
	for _, row := range result.Rows {
		cells, err := row.counts(0, figures)
		if err != nil || len(row) <= figures {
			return c, cmp.Or(err, errCut)
		}
		c.Rows = cells[1]
		if row[figures].Valid {
			values = append(values, valueOf(row[figures], cells[0]))
		} else {
			c.NullRows = cells[0]
		}
	}
	fillFromValues(&c, values)
	return c, checkCounts(&c)
}

// fillFromValues works out all else from every value, in key order.
func fillFromValues(c *model.Column, values []model.Value) {
	if len(values) == 0 {
		return
	}
	words := model.NullWords()
	for _, v := range values {
		c.Ordered = append(c.Ordered, v.Rows)
		if len(values) <= model.MaxLabelled {
			c.Labels = append(c.Labels, v.Label)
		}
		switch {
		case c.Kind != model.KindText:
		case v.Label == "":
			c.EmptyRows += v.Rows
		case strings.Trim(v.Label, " ") == "" || slices.Contains(words, strings.Trim(v.Label, " ")):
			c.NullWordRows += v.Rows
		}
	}
	c.Histogram = model.HistogramOf(c.Ordered)
	c.Least = new(values[0])
	c.Greatest = new(values[len(values)-1])
	slices.SortStableFunc(values, func(a, b model.Value) int { return cmp.Compare(b.Rows, a.Rows) })
	c.Heaviest = slices.Clone(values[:min(len(values), model.MaxHeaviest)])
}
