package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/say"
)

// clocksAtOnce keeps a statement within both engines' limits on grouping sets.
const clocksAtOnce = 32

// countClocks counts the days of one column or, if none is named, of every one that
// holds dates. It looks past --columns, so that the clock doesn't depend on the candidates.
func (s *Scanner) countClocks(ctx context.Context, named string) error {
	columns, err := s.dateColumns(ctx, named)
	if err != nil {
		return err
	}
	p := s.Profile()
	uncounted := slices.DeleteFunc(columns, func(c *model.Column) bool { return p.DaysOf(c.Name) != nil })
	for some := range slices.Chunk(uncounted, clocksAtOnce) {
		if err := s.countDays(ctx, some); err != nil {
			return fmt.Errorf("the rows could not be counted by day, so pass --clock none to go without a forecast: %w", err)
		}
	}
	if named != "" && s.Profile().DaysOf(named) == nil {
		return fmt.Errorf("--clock: %s holds no dates", say.Safe(named))
	}
	s.update(func(p *model.Profile) { p.Sought.Clocks = p.Sought.Clocks || named == "" })
	return nil
}

func (s *Scanner) dateColumns(ctx context.Context, named string) ([]*model.Column, error) {
	if named != "" {
		c, err := s.column(named)
		if err == nil && !c.Kind.Temporal() && !c.Kind.MaySpellDays() {
			err = fmt.Errorf("--clock: %s holds no dates", say.Safe(c.Name))
		}
		return []*model.Column{c}, err
	}
	var dates, others []*model.Column
	computed := slices.DeleteFunc(slices.Clone(s.Profile().Columns), func(c model.Column) bool { return c.Expr == "" || !c.Measured() })
	for _, c := range slices.Concat(s.schema, computed) {
		c.Kind = s.sortsAs(&c)
		c.Role = s.table.Hints[c.Name].Role
		switch {
		case c.Stability.Changes():
		case c.Kind.Temporal():
			dates = append(dates, &c)
		case c.Kind.MaySpellDays():
			others = append(others, &c)
		}
	}
	spelled, err := s.spellingDays(ctx, others)
	return append(dates, spelled...), err
}

// sortsAs is a column's kind, where text may sort as something else.
func (s *Scanner) sortsAs(c *model.Column) model.Kind {
	if readAs := s.keyOf(c).readAs; readAs != "" {
		return model.KindOf(readAs)
	}
	return c.Kind
}

// spellingDays keeps the columns of numbers or text that look like dates. One that
// was counted shows that by its own values, and any other by the table's first rows.
func (s *Scanner) spellingDays(ctx context.Context, columns []*model.Column) (spelled []*model.Column, err error) {
	const glance, longest = 200, 14
	p := s.Profile()
	var unseen []*model.Column
	var list []string
	for _, c := range columns {
		counted := p.Column(c.Name)
		switch {
		case counted == nil || !counted.Measured():
			unseen = append(unseen, c)
			list = append(list, fmt.Sprintf("substr(CAST(%s AS STRING), 1, %d) AS c%d", s.keyOf(c).expr, longest+1, len(list)))
		case counted.ShowsDays():
			spelled = append(spelled, c)
		}
	}
	if len(unseen) == 0 {
		return spelled, nil
	}
	result, err := s.query(ctx, fmt.Sprintf("SELECT %s FROM %s LIMIT %d", strings.Join(list, ", "), s.from, glance))
	for i, c := range unseen {
		if slices.ContainsFunc(result.Rows, func(row Row) bool { return model.DayIn(row[i].String) != "" }) {
			spelled = append(spelled, c)
		}
	}
	return spelled, err
}

// dayOf is the SQL for a column's date. It is NULL where a number or text spells none, as [model.DayIn] reads them.
func (s *Scanner) dayOf(c *model.Column) string {
	value := s.keyOf(c).expr
	if s.sortsAs(c).Temporal() {
		return "CAST(" + value + " AS DATE)"
	}
	digits := fmt.Sprintf("replace(replace(CAST(%s AS STRING), '-', ''), '/', '')", value)
	return fmt.Sprintf("TRY_CAST(substr(%[1]s, 1, 4) || '-' || substr(%[1]s, 5, 2) || '-' || substr(%[1]s, 7, 2) AS DATE)", digits)
}

// countDays reads several columns in one scan. Each line of the result is one day of one column, and carries the total of all lines.
func (s *Scanner) countDays(ctx context.Context, columns []*model.Column) error {
	var days, names, sets, which []string
	for i, c := range columns {
		name := fmt.Sprintf("d%d", i)
		days = append(days, fmt.Sprintf("%s AS %s, %s IS NOT NULL AS filled_%[2]s", s.dayOf(c), name, s.keyOf(c).expr))
		names = append(names, name)
		sets = append(sets, fmt.Sprintf("(%s, filled_%[1]s)", name))
		which = append(which, fmt.Sprintf("WHEN filled_%s THEN %d", name, i+1))
	}
	result, err := s.query(ctx, fmt.Sprintf(`SELECT place, n, CAST(sum(n) OVER () AS BIGINT) AS total, day FROM (
  SELECT CASE %s END AS place, count(*) AS n, CAST(coalesce(%s, NULL) AS STRING) AS day
  FROM (SELECT %s FROM %s) AS t GROUP BY GROUPING SETS (%s)) AS g`,
		strings.Join(which, " "), strings.Join(names, ", "), strings.Join(days, ", "), s.from, strings.Join(sets, ", ")))
	if err != nil {
		return err
	}
	findings, rows, err := readDays(result, columns)
	if err != nil || rows == 0 && s.Profile().Rows > 0 {
		return cmp.Or(err, errCut)
	}
	s.update(func(p *model.Profile) {
		s.noteRows(p, rows)
		p.Findings = append(p.Findings, findings...)
	})
	return nil
}

// readDays leaves out a column that is not, after all, one of dates.
func readDays(result Result, columns []*model.Column) (findings []model.Finding, rows int64, err error) {
	const figures = 3
	values := make([][]model.Value, len(columns))
	filled := make([]int64, len(columns))
	dated := make([]int64, len(columns))
	var sum, total int64
	for _, row := range result.Rows {
		cells, err := row.counts(0, figures)
		if err != nil || len(row) <= figures || cells[0] > int64(len(columns)) {
			return nil, 0, cmp.Or(err, errCut)
		}
		place, n := cells[0]-1, cells[1]
		sum += n
		total = cells[2]
		if place < 0 { // some column's NULLs
			continue
		}
		filled[place] += n
		if row[figures].Valid {
			dated[place] += n
			values[place] = append(values[place], valueOf(row[figures], n))
		}
	}
	if sum != total {
		return nil, 0, errCut
	}
	rows = total / int64(len(columns))
	for i, c := range columns {
		if model.MostlyDated(dated[i], filled[i]) {
			days := model.Tally(c.Name, model.KindDate, values[i], rows-dated[i])
			days.Role = c.Role
			findings = append(findings, model.Finding{Topic: model.Topic{Kind: model.ByDay, Columns: []string{c.Name}}, Days: &days, Of: c.Kind})
		}
	}
	return findings, rows, nil
}

// byDay counts one column's days unless they are at hand, and weighs them if the rows are uneven.
func (s *Scanner) byDay(ctx context.Context, f *model.Finding, c *model.Column) (err error) {
	p := s.Profile()
	f.Of = s.sortsAs(c)
	days := model.Column{Name: c.Name, Type: "DATE", Kind: model.KindDate, Role: s.table.Hints[c.Name].Role, Expr: s.dayOf(c)}
	if counted := p.DaysOf(c.Name); counted != nil {
		days = *counted.Days
		days.Expr = s.dayOf(c)
	} else {
		days, err = s.measure(ctx, days)
	}
	if err == nil && p.Widths.Uneven() {
		days.Weights, err = s.weigh(ctx, &days, s.width)
	}
	f.Days = &days
	return err
}
