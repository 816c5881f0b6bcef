package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"skewscope/model"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

// trendStatement reads a key and a clock once, at any cardinality. Each value that stands out is a
// line of its own; the rest are added up by how long they took to stop gaining, or not at all.
//
// A value has stopped if it has been silent for a week, and for ten times its usual gap.
// Its score is the standard deviations by which some window exceeds its share of the table.
var trendStatement = template.Must(template.New("").Parse(`SELECT CAST(sum(n) AS BIGINT) AS n, CAST(sum(sum(n)) OVER () AS BIGINT) AS total,
  max(span) AS span, CAST(sum(CASE WHEN stopped THEN n ELSE 0 END) AS BIGINT) AS ended, max(w) AS w, max(oldest) + 1 AS age, max(newest) AS idle,
  {{range .Weeks}}max(n{{.}}) AS n{{.}}, {{end}}{{range .Windows}}max(w{{.Weeks}}) AS w{{.Weeks}}, {{end}}{{.Label}} AS label, max(score) AS standing
FROM (
  SELECT *, CASE WHEN score > {{.Sigmas}} THEN k END AS riser, CASE WHEN stopped THEN floor(4 * log2(span)) END AS lifetime FROM (
    SELECT *, oldest - newest + 1 AS span, newest >= 7 AND newest > 10.0 * (oldest - newest + 1) / n AS stopped,
      greatest({{range .Windows}}
        greatest({{.Rows}} - n * {{.RowShare}}, {{.Rows}} * (1 - w * {{.WeightShare}} / greatest(w{{.Weeks}}, 1)) * sign(w{{.Weeks}}))
          / sqrt(greatest(1, n * {{.RowShare}} * (1 - {{.RowShare}}))),{{end}} 0) AS score
    FROM (
      SELECT k, CAST(sum(c) AS BIGINT) AS n, CAST(sum(x) AS BIGINT) AS w, min(lo) AS newest, max(hi) AS oldest
        {{- range .Weeks}}, max(CASE WHEN week = {{.}} THEN c ELSE 0 END) AS n{{.}}{{end}}
        {{- range .Windows}}, CAST(sum(CASE WHEN week < {{.Weeks}} THEN x ELSE 0 END) AS BIGINT) AS w{{.Weeks}}{{end}}
      FROM (
        SELECT k, CASE WHEN ago < {{len .Weeks}} * 7 THEN CAST(floor(ago / 7) AS INTEGER) END AS week, count(*) AS c, sum(width) AS x, min(ago) AS lo, max(ago) AS hi
        FROM (
          SELECT k, width, CASE WHEN ago >= 0 AND ago < {{.History}} THEN ago END AS ago
          FROM (SELECT {{.Key}} AS k, {{.Width}} AS width, {{.Ago}} AS ago FROM {{.From}}) AS dated
        ) AS aged WHERE k IS NOT NULL GROUP BY 1, 2
      ) AS weekly GROUP BY k
    ) AS each_value
  ) AS scored
) AS marked GROUP BY riser, lifetime ORDER BY label IS NULL DESC, standing DESC, label LIMIT {{.Lines}}`))

// trendFields fill in trendStatement.
type trendFields struct {
	Key, Label, Ago, From string
	Width                 width
	History               int
	Weeks                 []int
	Windows               []window
	Sigmas, Lines         int
}

// window is the last so many weeks, and the table's share in them.
type window struct {
	Weeks                 int
	RowShare, WeightShare string
}

// Rows is the SQL for a value's rows in the window.
func (w window) Rows() string {
	weeks := make([]string, w.Weeks)
	for i := range weeks {
		weeks[i] = fmt.Sprintf("n%d", i)
	}
	return "(" + strings.Join(weeks, " + ") + ")"
}

// mostLifetimes is more than the lines that the values which don't rise can take.
const mostLifetimes = 64

// tableDays is a table's past by one clock.
type tableDays struct {
	*forecast.Table
	ago string // the SQL for a row's days before the newest
}

// keyInTime finds a key and the table's days, once both are counted.
func (s *Scanner) keyInTime(name, clockName string) (key *model.Column, days tableDays, counted bool) {
	p := s.Profile()
	key = p.Key(name)
	clock, err := s.column(clockName)
	table := forecast.Of(p, forecast.Assumptions{Clock: clockName, Keep: 1}).Table // a window lets a query filter on the clock
	if err != nil || key == nil || table == nil {
		return nil, days, false
	}
	return key, tableDays{Table: table, ago: s.dialect.daysBefore(table.Newest, s.dayOf(clock))}, true
}

// measureTrend finds a key's rising values by a clock.
func (s *Scanner) measureTrend(ctx context.Context, name, clockName string) error {
	key, days, counted := s.keyInTime(name, clockName)
	if !counted {
		return fmt.Errorf("the values of %s can't be followed before it and its clock are counted", say.Safe(name))
	}
	var statement strings.Builder
	if err := trendStatement.Execute(&statement, s.trendFields(key, days)); err != nil {
		return err
	}
	result, err := s.query(ctx, statement.String())
	if err != nil {
		return fmt.Errorf("the values of %s could not be followed, so pass --clock none to go without a forecast: %w", say.Safe(name), err)
	}
	trend, err := readTrend(result)
	if err != nil {
		return err
	}
	trend.Clock = clockName
	s.update(func(p *model.Profile) {
		if listed := p.Key(name); listed != nil && listed.Expr == key.Expr {
			listed.Trends = slices.DeleteFunc(slices.Clone(listed.Trends), func(t model.Trend) bool { return t.Clock == clockName })
			listed.Trends = append(listed.Trends, trend)
		}
	})
	return nil
}

func (s *Scanner) trendFields(c *model.Column, days tableDays) trendFields {
	k := s.keyOf(c)
	if k.readAs != "" { // nothing is sorted here, so its spelling will do
		k = key{expr: k.expr, kind: model.KindText}
	}
	f := trendFields{
		Key: k.expr, Label: k.label("riser"), Ago: days.ago, From: s.from,
		History: days.History, Sigmas: model.RiseSigmas, Lines: model.MaxRisers + mostLifetimes,
	}
	if s.Profile().Widths.Uneven() {
		f.Width = s.width
	}
	for week := range model.RecentWeeks {
		f.Weeks = append(f.Weeks, week)
	}
	double := func(share float64) string { return fmt.Sprintf("%.9e", share) } // with an exponent, neither engine takes it for a decimal
	byRows, byWeight := days.RecentShares()
	for i, weeks := range model.RiseWindows {
		f.Windows = append(f.Windows, window{Weeks: weeks, RowShare: double(byRows[i]), WeightShare: double(byWeight[i])})
	}
	return f
}

func readTrend(result Result) (trend model.Trend, err error) {
	const leading = 7
	const figures = leading + model.RecentWeeks + len(model.RiseWindows)
	var ended []model.Ended
	var rows, total int64
	for _, row := range result.Rows {
		cells, err := row.counts(0, figures)
		if err != nil || len(row) <= figures {
			return trend, cmp.Or(err, errCut)
		}
		rows += cells[0]
		total = cells[1]
		ended = append(ended, model.Ended{Days: int(cells[2]), Rows: cells[3]})
		if label := row[figures]; label.Valid && len(trend.Risers) < model.MaxRisers {
			r := model.Riser{Age: int(cells[5]), Idle: int(cells[6])}
			r.Value = valueOf(label, cells[0])
			r.Weight = cells[4]
			copy(r.Weeks[:], cells[leading:])
			copy(r.Weights[:], cells[leading+model.RecentWeeks:])
			trend.Risers = append(trend.Risers, r)
		}
	}
	stoppedAtLimit := len(result.Rows) == model.MaxRisers+mostLifetimes
	if rows == 0 || rows != total && !stoppedAtLimit {
		return trend, errCut
	}
	trend.Life = model.LifeOf(ended, rows)
	return trend, nil
}
