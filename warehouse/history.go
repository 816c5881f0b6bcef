package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"skewscope/model"
	"skewscope/model/say"
)

// historyStatement groups before it tells the values apart, so that each row meets one test and not a hundred.
var historyStatement = template.Must(template.New("").Parse(`SELECT place, period, CAST(sum(n) AS BIGINT) AS n, count(*) OVER () AS lines FROM (
  SELECT CASE{{range $i, $test := .Tests}} WHEN {{$test}} THEN {{$i}}{{end}} END AS place, period, n FROM (
    SELECT k, CAST(floor(ago * {{.Periods}} / {{.Days}}) AS INTEGER) AS period, count(*) AS n
    FROM (SELECT {{.Key}} AS k, {{.Ago}} AS ago FROM {{.From}} WHERE {{.Listed}}) AS dated
    WHERE ago >= 0 AND ago < {{.Days}} GROUP BY 1, 2
  ) AS counted
) AS placed GROUP BY 1, 2`))

// historyFields fill in historyStatement.
type historyFields struct {
	Key, Ago, From string
	Listed         string
	Tests          []string // of k, for each value that is listed
	Days, Periods  int
}

// measureHistory counts a key's leading values in each period of the table's days.
func (s *Scanner) measureHistory(ctx context.Context, name, clockName string) error {
	c, days, counted := s.keyInTime(name, clockName)
	if !counted {
		return fmt.Errorf("the values of %s have no trend before it and its clock are counted", say.Safe(name))
	}
	values := slices.DeleteFunc(c.Leading(), func(m model.Match) bool { return !m.Whole() })
	if len(values) == 0 {
		return nil
	}
	fields := historyFields{Key: s.keyOf(c).expr, Ago: days.ago, From: s.from, Days: days.History, Periods: model.Periods}
	if err := fields.list(s.dialect, c, values); err != nil {
		return err
	}
	var statement strings.Builder
	if err := historyStatement.Execute(&statement, fields); err != nil {
		return err
	}
	result, err := s.query(ctx, statement.String())
	if err != nil {
		return err
	}
	history := model.History{Key: c.Name, Clock: clockName}
	if history.Values, err = readHistory(result, values); err != nil {
		return err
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
		test, _ := d.Matching(&model.Column{Expr: "k", Type: c.Type}, m) // each was just written once
		f.Tests = append(f.Tests, test.Has)
	}
	return nil
}

func readHistory(result Result, values []model.Match) ([]model.ValueHistory, error) {
	all := make([]model.ValueHistory, len(values))
	for i, m := range values {
		all[i] = model.ValueHistory{Label: m.Label, Null: m.Null}
	}
	for _, row := range result.Rows {
		cells, err := row.counts(0, 4)
		if err != nil || cells[3] != int64(len(result.Rows)) {
			return nil, cmp.Or(err, errCut)
		}
		place, periodsAgo, rows := cells[0], cells[1], cells[2]
		if !row[0].Valid || place < 0 || place >= int64(len(all)) || periodsAgo < 0 || periodsAgo >= model.Periods {
			return nil, errCut
		}
		all[place].Rows[model.Periods-1-periodsAgo] = rows
	}
	return all, nil
}
