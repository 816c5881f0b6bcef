package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"skewscope/model"
)

// count measures one key. Where its spread needs them, it also gives an even sample of its values.
func (s *Scanner) count(ctx context.Context, c model.Column) (counted model.Column, sample []string, err error) {
	if s.holdsGroups {
		return s.countWhole(ctx, c)
	}
	counted, err = s.countPlainly(ctx, c)
	if err == nil && !counted.Labelled() && needsRanks(&c) {
		sample = s.sampleValues(ctx, &counted)
	}
	return counted, sample, err
}

func (s *Scanner) countWhole(ctx context.Context, c model.Column) (model.Column, []string, error) {
	if holdsIntegers(&c) && c.Ranged.Narrow() { // which a serial id would be
		if err := s.glance(ctx); err != nil {
			return c, nil, err
		}
	}
	serial, err := s.countSerial(ctx, c)
	if err != nil {
		return c, nil, err
	}
	fields := s.countFields(&c)
	fields.IsUnique = serial != nil
	if needsRanks(&c) {
		fields.Sampled = sampledValues
	}
	r, err := s.fetch(ctx, wholeCount.with(fields))
	if err != nil {
		return c, nil, err
	}
	counted, _ := readBins(c, r)
	sample := readLists(&counted, r)
	return counted, sample, cmp.Or(r.err, checkCounts(&counted))
}

// countPlainly starts with the statement that the first rows suggest. A wrong guess costs a second one, and changes no result.
func (s *Scanner) countPlainly(ctx context.Context, c model.Column) (model.Column, error) {
	serial, err := s.countSerial(ctx, c)
	switch {
	case err != nil:
		return c, err
	case serial != nil && serial.Rows > model.MaxOrdered:
		return *serial, nil
	case serial != nil || !s.glimpseOf(&c).many:
		counted, few, err := s.countValues(ctx, c)
		if err != nil || few {
			return counted, err
		}
	}
	r, err := s.fetch(ctx, binsCount.with(s.countFields(&c)))
	if err != nil {
		return c, err
	}
	counted, bins := readBins(c, r)
	if counted.Histogram.Distinct() > model.MaxOrdered {
		counted.Heaviest = standingOut(bins)
	}
	if err := cmp.Or(r.err, checkCounts(&counted)); err != nil || counted.Heaviest != nil || counted.Rows == 0 {
		return counted, err
	}
	counted, few, err := s.countValues(ctx, c)
	if err == nil && !few {
		return c, errCut
	}
	return counted, err
}

// countValues fetches the groups themselves. It reports false, having fetched none, if there are too many.
func (s *Scanner) countValues(ctx context.Context, c model.Column) (counted model.Column, few bool, err error) {
	r, err := s.fetch(ctx, valuesCount.with(s.countFields(&c)))
	if err != nil || len(r.lines) == 0 {
		return c, false, err
	}
	counted = readValues(c, r)
	return counted, true, cmp.Or(r.err, checkCounts(&counted))
}

// nameValues fetches the names that a counted key lacks: all that a cache withheld, and a huge key's heaviest.
func (s *Scanner) nameValues(ctx context.Context, name string) error {
	c := s.Profile().Key(name)
	if c == nil || !c.Measured() {
		return fmt.Errorf("%s has not been counted", name)
	}
	named := *c
	if c.Withheld != nil {
		again, _, err := s.count(ctx, *c)
		if err != nil {
			return err
		}
		named.TakeNames(&again)
	}
	if int64(len(named.Heaviest)) < min(named.Histogram.Distinct(), model.MaxHeaviest) {
		heaviest, err := s.fetchHeaviest(ctx, c)
		if err != nil {
			return err
		}
		named.Heaviest = heaviest
	}
	if named.Validate() != nil || len(named.Heaviest) < len(c.Heaviest) {
		return fmt.Errorf("the heaviest values of %s disagree with its counts, so the table has changed; open it again", name)
	}
	s.update(func(p *model.Profile) {
		if listed := p.Key(name); listed != nil {
			listed.TakeNames(&named)
		}
	})
	return nil
}

func (s *Scanner) fetchHeaviest(ctx context.Context, c *model.Column) (heaviest []model.Value, err error) {
	r, err := s.fetch(ctx, heaviestCount.with(s.countFields(c)))
	if err != nil {
		return nil, err
	}
	for _, l := range r.lines {
		heaviest = append(heaviest, l.value("label", "value_rows"))
	}
	return heaviest, r.err
}

// uncounted is a column that is done, with what the schema says of it and nothing else.
func uncounted(c model.Column) model.Column {
	return model.Column{
		Name: c.Name, Type: c.Type, Kind: c.Kind, Role: c.Role, Expr: c.Expr,
		NotNull: c.NotNull, Stability: c.Stability, Doubts: c.Doubts, Ranged: c.Ranged, State: model.StateDone,
	}
}

// checkCounts takes a column that doesn't add up for a result that was cut.
func checkCounts(c *model.Column) error {
	if err := c.Validate(); err != nil {
		return fmt.Errorf("%w (%w)", errCut, err)
	}
	return nil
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
