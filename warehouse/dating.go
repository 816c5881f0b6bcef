package warehouse

import (
	"context"
	"fmt"
	"slices"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
)

// dating is a column that may date the rows, and how it does.
type dating struct {
	*model.Column
	unit model.TimeCount
}

// dateColumns finds the named clock or, with no name, every column that may be one.
func (s *Scanner) dateColumns(ctx context.Context, named string) (found []dating, err error) {
	candidates, err := s.clockCandidates(named)
	if err != nil {
		return nil, err
	}
	var untyped []*model.Column
	for _, c := range candidates {
		c.Kind = s.sortsAs(&c)
		c.Role = s.table.Hints[c.Name].Role
		switch {
		case c.Kind.Temporal():
			found = append(found, dating{Column: &c})
		case c.Kind.MayHoldDays():
			untyped = append(untyped, &c)
		}
	}
	samples, err := s.firstValues(ctx, untyped)
	if err != nil {
		return nil, err
	}
	for i, c := range untyped {
		unit, holdsDays := model.DaysIn(samples[i])
		if holdsDays && (named != "" || unit == "" || worthCounting(c.Name, unit, samples[i])) {
			found = append(found, dating{c, unit})
		}
	}
	return found, nil
}

func (s *Scanner) clockCandidates(named string) ([]model.Column, error) {
	if named != "" {
		c, err := s.clockColumn(named)
		if err != nil {
			return nil, err
		}
		return []model.Column{*c}, nil
	}
	computed := slices.DeleteFunc(slices.Clone(s.Profile().Columns), func(c model.Column) bool { return c.Expr == "" || !c.Measured() })
	all := slices.DeleteFunc(slices.Concat(s.schema, computed), func(c model.Column) bool { return c.Stability.Changes() })
	var parts []string
	for _, c := range all {
		if kind := s.sortsAs(&c); c.Expr == "" && kind.MayHoldDays() && !kind.Temporal() {
			parts = append(parts, c.Name)
		}
	}
	for _, name := range model.SplitDates(parts) {
		if c, err := s.clockColumn(name); err == nil { // a part's own name may hold a comma
			all = append(all, *c)
		}
	}
	return all, nil
}

// worthCounting spares the reading of ids and amounts that a few values already show to be no clock.
func worthCounting(name string, unit model.TimeCount, sample []string) bool {
	tomorrow := time.Now().AddDate(0, 0, 1).Format(time.DateOnly)
	ahead := slices.DeleteFunc(slices.Clone(sample), func(label string) bool { return unit.DayIn(label) <= tomorrow })
	return unit.NamedBy(name) || !unit.DeniedBy(name) && 2*len(ahead) <= len(sample)
}

// firstValues gives a few values of each column: its own if it was counted and has its names, and else those of the table's first rows.
func (s *Scanner) firstValues(ctx context.Context, columns []*model.Column) ([][]string, error) {
	samples := make([][]string, len(columns))
	for i, c := range columns {
		if counted := s.Profile().Column(c.Name); counted != nil && counted.Measured() && counted.Withheld == nil {
			samples[i] = counted.LeadingLabels()
			continue
		}
		if err := s.glance(ctx); err != nil {
			return nil, err
		}
		samples[i] = s.glimpseOf(c).starts
	}
	return samples, nil
}

// sortsAs is a column's kind, where text may sort as something else.
func (s *Scanner) sortsAs(c *model.Column) model.Kind {
	if readAs := s.keyOf(c).readAs; readAs != "" {
		return model.KindOf(readAs)
	}
	return c.Kind
}

// clockColumn is [Scanner.column], but also makes one date of a year, a month and a day.
func (s *Scanner) clockColumn(name string) (*model.Column, error) {
	parts := s.Profile().DateParts(name)
	if parts == nil {
		return s.column(name)
	}
	var numbers []any
	for _, part := range parts {
		c, err := s.column(part)
		if err != nil {
			return nil, err
		}
		if kind := s.sortsAs(c); !kind.MayHoldDays() || kind.Temporal() {
			return nil, fmt.Errorf("--clock: %q is %s, so it is no year, month or day", c.Name, c.Type)
		}
		numbers = append(numbers, "TRY_CAST("+s.keyOf(c).Expr+" AS INTEGER)")
	}
	expr := fmt.Sprintf("CASE WHEN %[1]s BETWEEN 1000 AND 9999 THEN "+
		"TRY_CAST(CAST(%[1]s AS STRING) || '-' || CAST(%[2]s AS STRING) || '-' || CAST(%[3]s AS STRING) AS DATE) END", numbers...)
	return &model.Column{Name: name, Type: "DATE", Kind: model.KindDate, Expr: expr}, nil
}

func (s *Scanner) notAClock(name string) error {
	if c, err := s.column(name); err == nil {
		return answer.NotAClock(c)
	}
	return fmt.Errorf("--clock: %q makes no dates; name the year, the month and the day in that order", name)
}

// asCounted dates the rows by a column just as its days were counted.
func (s *Scanner) asCounted(c *model.Column) dating {
	if days := s.Profile().DaysOf(c.Name); days != nil {
		return dating{c, days.Unit}
	}
	return dating{Column: c}
}

// dayOf is the SQL for a row's date. It is NULL where a number or text stands for none, as [model.TimeCount.DayIn] reads them.
func (s *Scanner) dayOf(c dating) string {
	k := s.keyOf(c.Column)
	value := k.Expr
	switch {
	case k.zoned:
		return s.dialect.UTCDay(value)
	case s.sortsAs(c.Column).Temporal():
		return "CAST(" + value + " AS DATE)"
	case c.unit != "":
		perDay, at1970 := c.unit.Scale()
		steps := fmt.Sprintf("TRY_CAST(%s AS DOUBLE) / %e", value, perDay)
		return fmt.Sprintf("CASE WHEN %[1]s >= %[2]d AND %[1]s < %[3]d THEN DATE '1970-01-01' + TRY_CAST(floor(%[1]s) - %[4]d AS INTEGER) END",
			steps, model.FirstCountedDay+at1970, model.LastCountedDay+at1970+1, at1970)
	}
	digits := fmt.Sprintf("replace(replace(CAST(%s AS STRING), '-', ''), '/', '')", value)
	return fmt.Sprintf("TRY_CAST(substr(%[1]s, 1, 4) || '-' || substr(%[1]s, 5, 2) || '-' || substr(%[1]s, 7, 2) AS DATE)", digits)
}
