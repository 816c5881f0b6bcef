package warehouse

import (
	"context"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
)

// historyStatement groups before it tells the values apart, so that each row meets one test and not a hundred.
var historyStatement = newStatement[historyFields](`WITH dated_rows AS (
  SELECT {{.Key}} AS key_value, {{.Ago}} AS ago FROM {{.From}} WHERE {{.Listed}}
), value_periods AS (
  SELECT key_value, CAST(floor(ago * {{.Periods}} / {{.Days}}) AS INTEGER) AS periods_ago, count(*) AS period_rows
  FROM dated_rows WHERE ago >= 0 AND ago < {{.Days}} GROUP BY 1, 2
)
SELECT CASE{{range $i, $test := .Tests}} WHEN {{$test}} THEN {{$i}}{{end}} END AS place, periods_ago,
  CAST(sum(period_rows) AS BIGINT) AS period_rows, count(*) OVER () AS line_count
FROM value_periods GROUP BY 1, 2`)

// historyFields fill in historyStatement.
type historyFields struct {
	Key, Ago, From string
	Listed         string
	Tests          []string // of key_value, for each value that is listed
	Days, Periods  int
}

// measureHistory counts a key's leading values in each period of the table's days.
func (s *Scanner) measureHistory(ctx context.Context, name, clockName string) error {
	c := s.Profile().Key(name)
	days, _ := s.daysBy(clockName)
	if c == nil || !days.Clocked() {
		return fmt.Errorf("the values of %s have no trend before it and its clock are counted", say.Safe(name))
	}
	values := slices.DeleteFunc(c.Leading(), func(m model.Match) bool { return !m.Whole() })
	if len(values) == 0 {
		return nil
	}
	fields := historyFields{Key: s.keyOf(c).Expr, Ago: days.ago, From: s.from, Days: days.History, Periods: model.Periods}
	if err := fields.list(s.dialect, c, values); err != nil {
		return err
	}
	r, err := s.fetch(ctx, historyStatement.with(fields))
	if err != nil {
		return err
	}
	history := model.History{Key: c.Name, Clock: clockName, Values: readHistory(r, values)}
	if r.err != nil {
		return r.err
	}
	s.update(func(p *model.Profile) {
		p.Histories = slices.DeleteFunc(p.Histories, func(old model.History) bool { return old.Key == c.Name })
		p.Histories = append(p.Histories, history)
	})
	return nil
}

func (f *historyFields) list(d dialect, c *model.Column, values []model.Match) error {
	listed, err := d.Matching(c, values...)
	if err != nil {
		return err
	}
	f.Listed = listed.Has
	for _, m := range values {
		test, _ := d.Matching(&model.Column{Expr: "key_value", Type: c.Type}, m) // each was just written once
		f.Tests = append(f.Tests, test.Has)
	}
	return nil
}

func readHistory(r *reading, values []model.Match) []model.ValueHistory {
	all := make([]model.ValueHistory, len(values))
	for i, m := range values {
		all[i] = model.ValueHistory{Label: m.Label, Null: m.Null}
	}
	for _, l := range r.lines {
		period := model.Periods - 1 - l.index("periods_ago", model.Periods)
		all[l.index("place", len(all))].Rows[period] = l.count("period_rows")
	}
	return all
}
