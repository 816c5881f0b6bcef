package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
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
	uncounted := slices.DeleteFunc(columns, func(c dating) bool { return p.DaysOf(c.Name) != nil })
	for some := range slices.Chunk(uncounted, clocksAtOnce) {
		if err := s.countDays(ctx, some); err != nil {
			return fmt.Errorf("the rows could not be counted by day, so pass --clock none to go without a forecast: %w", err)
		}
	}
	if named != "" && s.Profile().DaysOf(named) == nil {
		return s.notAClock(named)
	}
	s.update(func(p *model.Profile) { p.Sought.Clocks = p.Sought.Clocks || named == "" })
	return nil
}

// countDays reads several columns in one scan. Each line of the result is one day of one column, and carries the total of all lines.
func (s *Scanner) countDays(ctx context.Context, columns []dating) error {
	var days, names, sets, which []string
	for i, c := range columns {
		name := fmt.Sprintf("d%d", i)
		days = append(days, fmt.Sprintf("%s AS %s, %s IS NOT NULL AS filled_%[2]s", s.dayOf(c), name, s.keyOf(c.Column).expr))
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
func readDays(result Result, columns []dating) (findings []model.Finding, rows int64, err error) {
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
			findings = append(findings, model.Finding{Topic: model.Topic{Kind: model.ByDay, Columns: []string{c.Name}}, Days: &days, Of: c.Kind, Unit: c.unit})
		}
	}
	return findings, rows, nil
}

// byDay counts one column's days unless they are at hand, and weighs them if the rows are uneven.
func (s *Scanner) byDay(ctx context.Context, f *model.Finding, c *model.Column) (err error) {
	p := s.Profile()
	f.Of = s.sortsAs(c)
	clock := s.asCounted(c)
	f.Unit = clock.unit
	days := model.Column{Name: c.Name, Type: "DATE", Kind: model.KindDate, Role: s.table.Hints[c.Name].Role, Expr: s.dayOf(clock)}
	if counted := p.DaysOf(c.Name); counted != nil {
		days = *counted.Days
		days.Expr = s.dayOf(clock)
	} else {
		days, err = s.measure(ctx, days)
	}
	if err == nil && p.Widths.Uneven() {
		days.Weights, err = s.weigh(ctx, &days, s.width)
	}
	f.Days = &days
	return err
}
