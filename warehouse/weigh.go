package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/doubt"
)

// checkWidths finds out whether the rows are even. A table of fixed-width columns needs no statement.
func (s *Scanner) checkWidths(ctx context.Context) error {
	rows := s.Profile().Rows
	found := weighing{rows: rows, total: rows * s.width.fixed}
	if s.width.varies() {
		each := fmt.Sprintf("SELECT false AS z, count(*) AS c, count(*) AS n, w * count(*) AS s, w FROM (SELECT %s AS w FROM %s) AS t GROUP BY w", s.width, s.from)
		var err error
		found, err = s.binned(ctx, each, rows)
		if err != nil {
			return fmt.Errorf("the rows' widths could not be checked, so pass --no-weigh to take them as even: %w", err)
		}
	}
	widths := &model.Widths{State: model.StateDone, Rows: found.rows, Total: found.total, Max: min(s.width.fixed, found.total), Bins: found.bins}
	if len(found.bins) > 0 {
		widths.Max = found.bins[0].Greatest
	}
	s.update(func(p *model.Profile) {
		s.noteRows(p, found.rows)
		s.noteWidths(p, widths)
		for i := range p.Columns {
			if c := &p.Columns[i]; widths.Uneven() && weighsAsRows(c, widths) {
				c.Weights = &model.Weights{Total: widths.Total, Bins: widths.Bins}
			}
		}
	})
	return nil
}

// noteWidths records the rows' widths, and doubts them if they leave something out. The caller holds the lock.
func (s *Scanner) noteWidths(p *model.Profile, widths *model.Widths) {
	p.Widths = widths
	s.noteDecoding(p)
	i := slices.IndexFunc(s.schema, func(c model.Column) bool { return s.dialect.nestsShapes(c.Type) })
	if i >= 0 && !p.Warnings.Has(doubt.NestedShapes) {
		p.Warnings = append(p.Warnings, doubt.Warn(doubt.NestedShapes, "The shapes inside %s can't be weighed, so a batch may be far bigger than shown. "+
			"Give them as st_asbinary in a --query, or pass --no-weigh to take rows as even.", doubt.Words(s.schema[i].Name)))
	}
}

// noteDecoding records how much bigger the rows are once decoded. The caller holds the lock.
func (s *Scanner) noteDecoding(p *model.Profile) {
	if !p.Widths.Known() || !p.Size.Known() || s.table.Text {
		return
	}
	widths := *p.Widths
	widths.Decodes = float64(widths.Total) / float64(p.Size.Bytes)
	p.Widths = &widths
}

// weighsAsRows reports whether a key's weights are the rows' own widths: each row is a value, and no order is kept.
func weighsAsRows(c *model.Column, widths *model.Widths) bool {
	return c.Rows == widths.Rows && c.Rows > model.MaxOrdered && c.Histogram.Distinct() == c.Rows
}

// weighByName weighs a column or a suggestion.
func (s *Scanner) weighByName(ctx context.Context, name string) error {
	c := s.Profile().Key(name)
	if c == nil || c.State != model.StateDone {
		return fmt.Errorf("%s can't be weighed before it is counted", name)
	}
	if !s.Profile().Widths.Known() {
		if err := s.checkWidthsWith(ctx, c); err != nil {
			return err
		}
		if p := s.Profile(); !p.Unweighed(p.Key(name)) {
			return nil
		}
	}
	weights, err := s.weighKey(ctx, c)
	if err != nil {
		return fmt.Errorf("%s could not be weighed, so pass --no-weigh to take rows as even: %w", name, err)
	}
	s.update(func(p *model.Profile) {
		if listed := p.Key(name); listed != nil {
			listed.Weights = weights
		}
	})
	return nil
}

// weighKey weighs a key's values as the tile would load them.
func (s *Scanner) weighKey(ctx context.Context, key *model.Column) (*model.Weights, error) {
	weights, err := s.weigh(ctx, key, s.widthUnder(key, s.keyOf(key).grouped()))
	if err != nil {
		return nil, err
	}
	weights.WithKey = key.Expr != ""
	return weights, nil
}

// weigh sums the widths of each value's rows, for a column that has been counted.
func (s *Scanner) weigh(ctx context.Context, c *model.Column, rowWidth width) (*model.Weights, error) {
	read := s.weighBinned
	if len(c.Ordered) > 0 {
		read = s.weighInOrder
	}
	k := s.keyOf(c)
	weights, err := read(ctx, c, k, k.groupsWith(s.from, fmt.Sprintf(", CAST(sum(%s) AS BIGINT) AS w", rowWidth)))
	if err != nil {
		return nil, err
	}
	if !weights.Covers(c) {
		s.update(noteChanged)
	}
	return weights, nil
}

func (s *Scanner) weighBinned(ctx context.Context, c *model.Column, _ key, groups string) (*model.Weights, error) {
	found, err := s.binned(ctx, fmt.Sprintf("SELECT k IS NULL AS z, 1 AS c, n, w AS s, w FROM (%s) AS g", groups), c.Rows)
	return &model.Weights{Total: found.total, Bins: found.bins}, err
}

// weighing is some values in bins, and the totals of all rows.
type weighing struct {
	bins        model.WeightBins
	rows, total int64
}

// binned reduces parts to bins. A part is c values of weight w each, with n rows
// and a weight of s in all; z marks NULL's. Every line of the result carries the totals.
func (s *Scanner) binned(ctx context.Context, parts string, expectedRows int64) (weighing, error) {
	result, err := s.query(ctx, fmt.Sprintf(`SELECT CASE WHEN z THEN 0 ELSE c END, n, s, w, CAST(sum(n) OVER () AS BIGINT), CAST(sum(s) OVER () AS BIGINT)
FROM (SELECT z, CAST(sum(c) AS BIGINT) AS c, CAST(sum(n) AS BIGINT) AS n, CAST(sum(s) AS BIGINT) AS s, max(w) AS w
  FROM (%s) AS parts GROUP BY z, %s) AS bins`, parts, WeightBinSQL("w")))
	if err != nil {
		return weighing{}, err
	}
	var found weighing
	var bins []model.WeightBin
	var rows int64
	for _, row := range result.Rows {
		cells, err := row.counts(0, 6)
		if err != nil {
			return weighing{}, err
		}
		bin := model.WeightBin{Values: cells[0], Rows: cells[1], Sum: cells[2], Greatest: cells[3]}
		if bin.Values > 0 {
			bins = append(bins, bin)
		}
		rows += bin.Rows
		found.rows = cells[4]
		found.total = cells[5]
	}
	if rows != found.rows || rows == 0 && expectedRows > 0 {
		return weighing{}, errCut
	}
	found.bins = model.NewWeightBins(bins)
	return found, nil
}

// weighedPlace is a value at its place in key order, and at its rank by weight.
type weighedPlace struct {
	model.WeighedValue
	place, rank int64
}

// weighInOrder fetches every value's weight, with the labels of the heaviest.
func (s *Scanner) weighInOrder(ctx context.Context, c *model.Column, k key, groups string) (*model.Weights, error) {
	result, err := s.query(ctx, fmt.Sprintf(`SELECT n, w, total, CASE WHEN k IS NOT NULL THEN place END, heavy, CASE WHEN heavy <= %d THEN %s END
FROM (SELECT k, n, w, CAST(sum(n) OVER () AS BIGINT) AS total, row_number() OVER (ORDER BY k) AS place,
  row_number() OVER (ORDER BY k IS NULL, w DESC, k) AS heavy FROM (%s) AS g) AS ranked`, model.MaxHeaviest, k.label("k"), groups))
	if err != nil {
		return nil, err
	}
	values, total, err := readWeighedPlaces(result)
	if err != nil {
		return nil, err
	}
	weights := &model.Weights{Total: total}
	var counts []int64
	slices.SortFunc(values, func(a, b weighedPlace) int { return cmp.Compare(a.place, b.place) })
	for _, v := range values {
		counts = append(counts, v.Rows)
		weights.Ordered = append(weights.Ordered, v.Weight)
	}
	weights.Bins = model.WeightBinsOf(counts, weights.Ordered)
	if !slices.Equal(counts, c.Ordered) { // the table has changed, so the two orders don't line up
		weights.Ordered = nil
	}
	slices.SortFunc(values, func(a, b weighedPlace) int { return cmp.Compare(a.rank, b.rank) })
	for _, v := range values[:min(len(values), model.MaxHeaviest)] {
		weights.Heaviest = append(weights.Heaviest, v.WeighedValue)
	}
	return weights, nil
}

func readWeighedPlaces(result Result) (values []weighedPlace, weight int64, err error) {
	const figures = 5
	var rows, total int64
	for _, row := range result.Rows {
		cells, err := row.counts(0, figures)
		if err != nil || len(row) <= figures {
			return nil, 0, cmp.Or(err, errCut)
		}
		v := weighedPlace{place: cells[3], rank: cells[4]}
		v.Rows = cells[0]
		v.Weight = cells[1]
		v.Label = strings.ToValidUTF8(row[figures].String, "\uFFFD")
		if v.place > 0 {
			values = append(values, v)
		}
		rows += v.Rows
		weight += v.Weight
		total = cells[2]
	}
	if rows == 0 || rows != total {
		return nil, 0, errCut
	}
	return values, weight, nil
}
