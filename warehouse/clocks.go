package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/ask"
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

// daysStatement reads several columns in one scan. Each line is one day of one column, its rows with no day, or its NULLs.
var daysStatement = newStatement[daysFields](`WITH dated_rows AS (
  SELECT {{range $i, $c := .Clocks}}{{if $i}},
    {{end}}{{.Day}} AS day_{{$i}}, {{.Value}} IS NOT NULL AS filled_{{$i}}{{end}}
  FROM {{.From}}
), counted_days AS (
  SELECT CASE{{range $i, $c := .Clocks}} WHEN filled_{{$i}} IS NOT NULL THEN {{$i}}{{end}} END AS place,
    coalesce({{range $i, $c := .Clocks}}filled_{{$i}}, {{end}}false) AS is_filled,
    CAST(coalesce({{range $i, $c := .Clocks}}day_{{$i}}, {{end}}NULL) AS STRING) AS label, count(*) AS day_rows
  FROM dated_rows GROUP BY GROUPING SETS ({{range $i, $c := .Clocks}}{{if $i}}, {{end}}(day_{{$i}}, filled_{{$i}}){{end}})
)
SELECT *, count(*) OVER () AS line_count FROM counted_days`)

type daysFields struct {
	Clocks []clockFields
	From   string
}

type clockFields struct{ Value, Day string }

func (s *Scanner) countDays(ctx context.Context, columns []dating) error {
	fields := daysFields{From: s.from}
	for _, c := range columns {
		fields.Clocks = append(fields.Clocks, clockFields{Value: s.keyOf(c.Column).Expr, Day: s.dayOf(c)})
	}
	r, err := s.fetch(ctx, daysStatement.with(fields))
	if err != nil {
		return err
	}
	findings, rows := readDays(r, columns)
	if r.err != nil || rows == 0 && s.Profile().Rows > 0 {
		return cmp.Or(r.err, errCut)
	}
	s.update(func(p *model.Profile) {
		s.noteRows(p, rows)
		p.Findings = append(p.Findings, findings...)
	})
	return nil
}

// readDays leaves out a column that is not, after all, one of dates.
func readDays(r *reading, columns []dating) (findings []model.Finding, rows int64) {
	values := make([][]model.Value, len(columns))
	filled := make([]int64, len(columns))
	dated := make([]int64, len(columns))
	for _, l := range r.lines {
		place := l.index("place", len(columns))
		day := l.value("label", "day_rows")
		if place == 0 {
			rows += day.Rows
		}
		if l.flag("is_filled") {
			filled[place] += day.Rows
		}
		if l.has("label") {
			dated[place] += day.Rows
			values[place] = append(values[place], day)
		}
	}
	for i, c := range columns {
		if model.MostlyDated(dated[i], filled[i]) {
			days := model.TallyDays(c.Name, values[i], rows-dated[i])
			days.Role = c.Role
			findings = append(findings, model.Finding{Topic: model.Topic{Kind: model.ByDay, Columns: []string{c.Name}}, Days: &days, Of: c.Kind, Unit: c.unit})
		}
	}
	return findings, rows
}

// findDays counts one column's days unless they are at hand, and weighs them if the rows are uneven.
func (s *Scanner) findDays(ctx context.Context, q model.Topic, c *model.Column) error {
	if s.Profile().DaysOf(c.Name) == nil {
		clock := s.asCounted(c)
		days, err := s.measure(ctx, model.Column{Name: c.Name, Type: "DATE", Kind: model.KindDate, Role: s.table.Hints[c.Name].Role, Expr: s.dayOf(clock)})
		if err != nil {
			return err
		}
		s.update(func(p *model.Profile) {
			p.Record(model.Finding{Topic: q, Days: &days, Of: s.sortsAs(c), Unit: clock.unit})
		})
	}
	if !s.Profile().Widths.Uneven() {
		return nil
	}
	return s.weigh(ctx, ask.Pass{Clock: c.Name})
}
