package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"skewscope/model"
)

// countBins fetches only how many values have each row count, with the least and greatest of them.
func (s *Scanner) countBins(ctx context.Context, c model.Column, k key) (model.Column, error) {
	result, err := s.query(ctx, fmt.Sprintf(`SELECT CASE WHEN z THEN 0 ELSE c END, n, CAST(sum(n * c) OVER () AS BIGINT), e, w,
  CASE WHEN lo = min(lo) OVER () THEN 1 END, CASE WHEN hi = max(hi) OVER () THEN 1 END, %s, %s FROM (%s) AS h`,
		k.label("lo"), k.label("hi"), BinsSQL(s.dialect.Dialect, "("+k.groups(s.from)+") AS g", k.wordsIn("k"))))
	if err != nil {
		return c, err
	}
	if len(result.Rows) == 0 { // an empty table, or an answer that was lost whole
		return s.countNothing(ctx, c)
	}
	return readBins(c, result)
}

func (s *Scanner) countNothing(ctx context.Context, c model.Column) (model.Column, error) {
	result, err := s.query(ctx, "SELECT count(*) FROM "+s.from)
	if err != nil {
		return c, err
	}
	rows, err := result.counts(1)
	if err != nil || rows[0] > 0 {
		return c, cmp.Or(err, errCut)
	}
	return uncounted(c), nil
}

// namedBin is a bin with the two of its values that are known.
type namedBin struct {
	model.Bin
	least, greatest model.Value
}

func readBins(c model.Column, result Result) (model.Column, error) {
	const figures = 7
	c = uncounted(c)
	var named []namedBin
	var bins []model.Bin
	for _, row := range result.Rows {
		cells, err := row.counts(0, figures)
		if err != nil || len(row) < figures+2 {
			return c, cmp.Or(err, errCut)
		}
		bin := namedBin{Bin: model.Bin{Values: cells[0], Rows: cells[1]}}
		c.Rows = cells[2]
		if bin.Values == 0 {
			c.NullRows = bin.Rows
			continue
		}
		bin.least = valueOf(row[figures], bin.Rows)
		bin.greatest = valueOf(row[figures+1], bin.Rows)
		c.EmptyRows += bin.Rows * cells[3]
		c.NullWordRows += bin.Rows * cells[4]
		if cells[5] > 0 {
			c.Least = &bin.least
		}
		if cells[6] > 0 {
			c.Greatest = &bin.greatest
		}
		named = append(named, bin)
		bins = append(bins, bin.Bin)
	}
	c.Histogram = model.NewHistogram(bins)
	if c.Histogram.Distinct() > model.MaxOrdered {
		c.Heaviest = standingOut(named)
	}
	return c, checkCounts(&c)
}

// standingOut names the heaviest values down to the first bin of more than two, which are those that stand out.
func standingOut(bins []namedBin) (heaviest []model.Value) {
	slices.SortFunc(bins, func(a, b namedBin) int { return cmp.Compare(b.Rows, a.Rows) })
	for _, bin := range bins {
		heaviest = append(heaviest, bin.least)
		if bin.Values > 2 {
			break
		}
		if bin.Values == 2 {
			heaviest = append(heaviest, bin.greatest)
		}
	}
	return heaviest[:min(len(heaviest), model.MaxHeaviest)]
}

// nameHeaviest fetches the whole list, for someone who asks.
func (s *Scanner) nameHeaviest(ctx context.Context, name string) error {
	c := s.Profile().Key(name)
	if c == nil || c.State != model.StateDone {
		return fmt.Errorf("%s has not been counted", name)
	}
	k := s.keyOf(c)
	result, err := s.query(ctx, fmt.Sprintf("SELECT n, %s FROM (%s) AS g WHERE k IS NOT NULL ORDER BY n DESC, k LIMIT %d",
		k.label("k"), k.groups(s.from), model.MaxHeaviest))
	if err != nil {
		return err
	}
	named := *c
	named.Heaviest = nil
	for _, row := range result.Rows {
		rows, err := row.counts(0, 1)
		if err != nil {
			return err
		}
		named.Heaviest = append(named.Heaviest, valueOf(row[len(row)-1], rows[0]))
	}
	if named.Validate() != nil || len(named.Heaviest) < len(c.Heaviest) {
		return fmt.Errorf("the heaviest values of %s disagree with its counts, so the table has changed; open it again", name)
	}
	s.update(func(p *model.Profile) {
		if listed := p.Key(name); listed != nil {
			listed.Heaviest = named.Heaviest
		}
	})
	return nil
}
