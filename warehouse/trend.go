package warehouse

import (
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
// line of its own; the rest are added up by how long they lived, or not at all.
//
//   - A value's bulk runs from its first busy day to its last, or on until nine tenths of its rows had come.
//   - It has ended if it has been silent for a week and for ten times its usual gap; or has had only
//     stragglers for that long, and for as long as it lived.
//   - One that is as old as the table may have begun before it, so it says nothing of rows by age.
//   - Its score is the standard deviations by which some window exceeds its share of the table.
var trendStatement = template.Must(template.New("").Parse(`WITH dated_rows AS (
  SELECT {{.Key}} AS key_value, {{.Width}} AS width, {{.Ago}} AS days_ago FROM {{.From}}
), value_days AS (
  SELECT key_value, CASE WHEN days_ago >= 0 AND days_ago < {{.History}} THEN days_ago END AS ago,
    count(*) AS day_rows, sum(width) AS day_weight
  FROM dated_rows WHERE key_value IS NOT NULL GROUP BY 1, 2
), rated_days AS (
  SELECT *,
    10 * day_rows >= max(CASE WHEN ago IS NOT NULL THEN day_rows END) OVER (PARTITION BY key_value) AS is_busy,
    10 * (sum(day_rows) OVER (PARTITION BY key_value ORDER BY ago DESC NULLS FIRST) - day_rows)
      < 9 * sum(day_rows) OVER (PARTITION BY key_value) AS is_early
  FROM value_days
), aged_days AS (
  SELECT *, max(CASE WHEN is_busy THEN ago END) OVER (PARTITION BY key_value) - ago + 1 AS age_that_day FROM rated_days
), value_totals AS (
  SELECT key_value, sum(day_rows) AS value_rows, sum(day_weight) AS value_weight, max(ago) + 1 AS age, min(ago) AS idle,
    max(CASE WHEN is_busy THEN ago END) + 1 AS bulk_age, min(CASE WHEN is_busy OR is_early THEN ago END) AS bulk_idle
    {{- range .Weeks}},
    sum(CASE WHEN floor(ago / 7) = {{.}} THEN day_rows ELSE 0 END) AS rows_week_{{.}}{{end}}
    {{- range .Windows}},
    sum(CASE WHEN ago < 7 * {{.Weeks}} THEN day_weight ELSE 0 END) AS weight_last_{{.Weeks}}{{end}}
    {{- range .Ages}},
    sum(CASE WHEN age_that_day <= {{.}} THEN day_rows ELSE 0 END) AS rows_by_age_{{.}}{{end}}
  FROM aged_days GROUP BY key_value
), scored_values AS (
  SELECT *, bulk_age - bulk_idle AS life,
    (idle >= 7 AND idle > 10.0 * (age - idle) / value_rows)
      OR (bulk_idle >= greatest(7, bulk_age - bulk_idle) AND bulk_idle > 10.0 * (bulk_age - bulk_idle) / value_rows) AS has_ended,
    greatest({{range .Windows}}
      greatest(
        {{.Rows}} - value_rows * {{.RowShare}},
        {{.Rows}} * (1 - value_weight * {{.WeightShare}} / greatest(weight_last_{{.Weeks}}, 1)) * sign(weight_last_{{.Weeks}})
      ) / sqrt(greatest(1, value_rows * {{.RowShare}} * (1 - {{.RowShare}}))),{{end}}
      0) AS score
  FROM value_totals
), grouped_values AS (
  SELECT *, CASE WHEN score > {{.Sigmas}} THEN key_value END AS riser, CASE WHEN has_ended THEN floor(4 * log2(life)) END AS life_bin
  FROM scored_values
)
SELECT {{.Label}} AS label, max(score) AS top_score,
  CAST(sum(value_rows) AS BIGINT) AS line_rows, CAST(sum(sum(value_rows)) OVER () AS BIGINT) AS key_rows,
  CAST(max(value_rows) AS BIGINT) AS most_rows, CAST(max(value_weight) AS BIGINT) AS most_weight,
  max(age) AS age, max(idle) AS idle, max(bulk_age) AS bulk_age, max(bulk_idle) AS bulk_idle,
  max(CASE WHEN has_ended THEN life END) AS ended_after
  {{- range .Weeks}},
  CAST(max(rows_week_{{.}}) AS BIGINT) AS rows_week_{{.}}{{end}}
  {{- range .Windows}},
  CAST(max(weight_last_{{.Weeks}}) AS BIGINT) AS weight_last_{{.Weeks}}{{end}}
  {{- range .Ages}},
  CAST(sum(CASE WHEN age < {{$.History}} THEN rows_by_age_{{.}} END) AS BIGINT) AS rows_by_age_{{.}}{{end}}
FROM grouped_values GROUP BY riser, life_bin
ORDER BY label IS NULL DESC, top_score DESC, label LIMIT {{.Lines}}`))

// trendFields fill in trendStatement.
type trendFields struct {
	Key, Label, Ago, From string
	Width                 width
	History               int
	Weeks, Ages           []int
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
		weeks[i] = fmt.Sprint("rows_week_", i)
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
	clock, err := s.clockColumn(clockName)
	table := forecast.Of(p, forecast.Assumptions{Clock: clockName, Keep: 1}).Table // a window lets a query filter on the clock
	if err != nil || key == nil || !table.Clocked() {
		return nil, days, false
	}
	return key, tableDays{Table: table, ago: s.dialect.daysBefore(table.Newest, s.dayOf(s.asCounted(clock)))}, true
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
	if s.Profile().NeedsWeights(c) {
		f.Width = s.widthUnder(c, c.Expr)
	}
	for week := range model.RecentWeeks {
		f.Weeks = append(f.Weeks, week)
	}
	for step := range model.Ages {
		f.Ages = append(f.Ages, 1<<step)
	}
	double := func(share float64) string { return fmt.Sprintf("%.9e", share) } // with an exponent, neither engine takes it for a decimal
	byRows, byWeight := days.RecentShares()
	for i, weeks := range model.RiseWindows {
		f.Windows = append(f.Windows, window{Weeks: weeks, RowShare: double(byRows[i]), WeightShare: double(byWeight[i])})
	}
	return f
}

func readTrend(result Result) (trend model.Trend, err error) {
	var ended []model.Ended
	var rows, keyRows int64
	for _, row := range result.Rows {
		line := result.line(row)
		rows += line.count("line_rows")
		keyRows = line.count("key_rows")
		if line.cell("ended_after").Valid {
			ended = append(ended, readEnded(line))
		}
		if line.cell("label").Valid && len(trend.Risers) < model.MaxRisers {
			trend.Risers = append(trend.Risers, readRiser(line))
		}
		if line.err != nil {
			return trend, line.err
		}
	}
	stoppedAtLimit := len(result.Rows) == model.MaxRisers+mostLifetimes
	if rows == 0 || rows != keyRows && !stoppedAtLimit {
		return trend, errCut
	}
	trend.Summarize(ended, rows)
	return trend, nil
}

func readEnded(line *line) model.Ended {
	e := model.Ended{Rows: line.count("line_rows")}
	e.Longest = int(line.count("ended_after"))
	e.MostRows = line.count("most_rows")
	e.MostWeight = line.count("most_weight")
	for step := range e.RowsByAge {
		e.RowsByAge[step] = line.count(fmt.Sprint("rows_by_age_", 1<<step))
	}
	return e
}

func readRiser(line *line) model.Riser {
	r := model.Riser{
		Age:  int(line.count("age")),
		Idle: int(line.count("idle")),
		Bulk: model.Stretch{Age: int(line.count("bulk_age")), Idle: int(line.count("bulk_idle"))},
	}
	r.Value = valueOf(line.cell("label"), line.count("line_rows"))
	r.Weight = line.count("most_weight")
	for week := range r.Weeks {
		r.Weeks[week] = line.count(fmt.Sprint("rows_week_", week))
	}
	for i, weeks := range model.RiseWindows {
		r.Weights[i] = line.count(fmt.Sprint("weight_last_", weeks))
	}
	return r
}
