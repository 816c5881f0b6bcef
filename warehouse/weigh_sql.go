package warehouse

import (
	"fmt"
	"strings"

	"skewscope/model"
)

// weighStatement reads the rows' widths once, for any number of keys. Each key has a place, and two kinds of line:
//
//   - Its weights: a line for each value if they are few enough to keep in order, and else for each bin.
//   - Its trend, if it is followed: a line for each value that stands out, and for the rest by how long they lived.
//
// For a trend:
//
//   - A value's bulk runs from its first busy day to its last, or on until nine tenths of its rows had come.
//   - It has ended if it has been silent for a week and for ten times its usual gap; or has had only
//     stragglers for that long, and for as long as it lived.
//   - One that is as old as the table may have begun before it, so it says nothing of rows by age.
//   - Its score is the standard deviations by which some window exceeds its share of the table's rows.
var weighStatement = newStatement[weighFields](`WITH weighed_rows AS (
  SELECT {{range .Keys}}{{.Expr}} AS {{.Stored}}, {{end}}{{.Width}} AS width{{if .Follows}}, {{.Ago}} AS days_ago{{end}} FROM {{.From}}
{{- if .Follows}}
), dated_rows AS (
  SELECT *, CASE WHEN days_ago >= 0 AND days_ago < {{.History}} THEN days_ago END AS ago FROM weighed_rows
{{- end}}
), value_days AS (
  SELECT CASE{{range .Keys}} WHEN grouping({{.Stored}}) = 0 THEN {{.Place}}{{end}} END AS place,
    {{range .Keys}}{{.Stored}}, {{if .Collated}}CASE WHEN grouping({{.Stored}}) = 0 THEN {{.Sorted .Stored}} END AS spelling_{{.Place}}, {{end}}{{end}}
    {{- if .Follows}}ago, {{end}}count(*) AS day_rows,
    sum(width) + count(*) * CASE{{range .Keys}} WHEN grouping({{.Stored}}) = 0 THEN {{.Own}}{{end}} END AS day_weight
  FROM {{if .Follows}}dated_rows{{else}}weighed_rows{{end}}
  GROUP BY GROUPING SETS ({{range $i, $key := .Keys}}{{if $i}}, {{end}}({{.Stored}}{{if .Followed}}, ago{{end}}){{end}})
{{- if .Follows}}
), rated_days AS (
  SELECT *,
    10 * day_rows >= max(CASE WHEN ago IS NOT NULL THEN day_rows END) OVER (PARTITION BY {{.Value}}) AS is_busy,
    10 * (sum(day_rows) OVER (PARTITION BY {{.Value}} ORDER BY ago DESC NULLS FIRST) - day_rows)
      < 9 * sum(day_rows) OVER (PARTITION BY {{.Value}}) AS is_early
  FROM value_days
), aged_days AS (
  SELECT *, max(CASE WHEN is_busy THEN ago END) OVER (PARTITION BY {{.Value}}) - ago + 1 AS age_that_day FROM rated_days
), value_totals AS (
  SELECT place, {{.IsNull}} AS is_null, {{range .Keys}}{{if .Collated}}min(spelling_{{.Place}}){{else}}{{.Sorted .Stored}}{{end}} AS {{.Name}}, {{end}}
    sum(day_rows) AS value_rows, sum(day_weight) AS value_weight, max(ago) + 1 AS age, min(ago) AS idle,
    max(CASE WHEN is_busy THEN ago END) + 1 AS bulk_age, min(CASE WHEN is_busy OR is_early THEN ago END) AS bulk_idle
    {{- range .Weeks}},
    sum(CASE WHEN floor(ago / 7) = {{.}} THEN day_rows ELSE 0 END) AS rows_week_{{.}}{{end}}
    {{- range .Windows}},
    sum(CASE WHEN ago < 7 * {{.Weeks}} THEN day_weight ELSE 0 END) AS weight_last_{{.Weeks}}{{end}}
    {{- range .Ages}},
    sum(CASE WHEN age_that_day <= {{.}} THEN day_rows ELSE 0 END) AS rows_by_age_{{.}}{{end}}
  FROM aged_days GROUP BY {{.Value}}
), scored_values AS (
  SELECT *, bulk_age - bulk_idle AS life,
    (idle >= 7 AND idle > 10.0 * (age - idle) / value_rows)
      OR (bulk_idle >= greatest(7, bulk_age - bulk_idle) AND bulk_idle > 10.0 * (bulk_age - bulk_idle) / value_rows) AS has_ended,
    greatest({{range .Windows}}
      greatest(
        {{.Rows}} - value_rows * {{.Share}},
        {{.Rows}} * (1 - value_weight * {{.Share}} / greatest(weight_last_{{.Weeks}}, 1)) * sign(weight_last_{{.Weeks}})
      ) / sqrt(greatest(1, value_rows * {{.Share}} * (1 - {{.Share}}))),{{end}}
      0) AS score
  FROM value_totals
{{- else}}
), scored_values AS (
  SELECT place, {{.IsNull}} AS is_null, {{range .Keys}}{{if .Collated}}spelling_{{.Place}}{{else}}{{.Sorted .Stored}}{{end}} AS {{.Name}}, {{end}}
    day_rows AS value_rows, day_weight AS value_weight
  FROM value_days
{{- end}}
), binned_values AS (
  SELECT *, {{.Members}} AS members, {{.MemberWeight}} AS member_weight, {{.WeightBin}} AS weight_bin{{if .Follows}},
    CASE WHEN score > {{.Sigmas}} THEN CASE place{{range .Keys}}{{if .Followed}} WHEN {{.Place}} THEN {{.Label .Name}}{{end}}{{end}} END END AS riser,
    CASE WHEN has_ended THEN floor(4 * log2(life)) END AS life_bin{{end}}
  FROM scored_values
), key_lines AS (
  SELECT place, is_null, {{range .Listed}}{{.Name}}, {{end}}{{if .Follows}}grouping(riser) = 0{{else}}false{{end}} AS is_trend,
    CAST(sum(members) AS BIGINT) AS members, CAST(sum(value_rows) AS BIGINT) AS line_rows,
    CAST(sum(value_weight) AS BIGINT) AS line_weight, CAST(max(member_weight) AS BIGINT) AS most_weight
  {{- if .Follows}}, riser,
    CASE WHEN riser IS NOT NULL THEN max(score) END AS top_score, CAST(max(value_rows) AS BIGINT) AS most_rows,
    max(CASE WHEN has_ended THEN life END) AS ended_after,
    CASE WHEN riser IS NOT NULL THEN concat_ws(' ', max(age), max(idle), max(bulk_age), max(bulk_idle)) END AS ages,
    CASE WHEN riser IS NOT NULL THEN concat_ws(' '{{range .Weeks}}, max(rows_week_{{.}}){{end}}) END AS rows_by_week,
    CASE WHEN riser IS NOT NULL THEN concat_ws(' '{{range .Windows}}, max(weight_last_{{.Weeks}}){{end}}) END AS weight_by_window,
    CASE WHEN life_bin IS NOT NULL THEN concat_ws(' '{{range .Ages}},
      sum(CASE WHEN age < {{$.History}} THEN rows_by_age_{{.}} ELSE 0 END){{end}}) END AS rows_by_age
  {{- end}}
  FROM binned_values
  GROUP BY GROUPING SETS ((place, is_null, weight_bin{{range .Listed}}, {{.Name}}{{end}}){{if .Follows}}, (place, is_null, riser, life_bin){{end}})
), ranked_lines AS (
  SELECT *, row_number() OVER (PARTITION BY place, is_trend ORDER BY is_null{{range .Listed}}, {{.Name}}{{end}}) AS key_order,
    row_number() OVER (PARTITION BY place, is_trend ORDER BY is_null,
      {{if .Follows}}top_score DESC NULLS FIRST, riser, {{end}}line_weight DESC{{range .Listed}}, {{.Name}}{{end}}) AS standing
  FROM key_lines
)
SELECT place, is_null, is_trend, members, line_rows, line_weight, most_weight, key_order, standing, count(*) OVER () AS line_count,
  CASE WHEN standing > {{.MaxHeaviest}} THEN CAST(NULL AS STRING){{range .Listed}} WHEN place = {{.Place}} THEN {{.Label .Name}}{{end}} END AS label
  {{- if .Follows}},
  riser, most_rows, ended_after, ages, rows_by_week, weight_by_window, rows_by_age{{end}}
FROM ranked_lines WHERE NOT is_trend OR standing <= {{.TrendLines}}`)

// trendLines leaves room for many more risers than are kept, since the table's own weight by week is not yet known.
const trendLines = 10 * model.MaxRisers

// weighFields fill in weighStatement.
type weighFields struct {
	Keys        []weighedKey
	From        string
	Width       width
	MaxHeaviest int
	TrendLines  int

	// Only if some key is followed.
	Ago         string
	History     int
	Weeks, Ages []int
	Windows     []window
	Sigmas      int
}

// role is what a pass weighs as if it were a key.
type role int

const (
	aKey      role = iota
	theDays        // of the clock
	theWidths      // of the rows, with each row as a value
)

// weighedKey is one thing that a pass groups by.
type weighedKey struct {
	key
	Place    int
	Own      width // what it adds to each row, if it is computed
	Followed bool

	role   role
	column *model.Column // as it was counted; nil for the widths
}

// Stored names the key as it is grouped.
func (k weighedKey) Stored() string { return numbered("stored", k.Place) }

// Name names it as it is sorted.
func (k weighedKey) Name() string { return numbered("key", k.Place) }

func (k weighedKey) isListed() bool { return k.role != theWidths && len(k.column.Ordered) > 0 }

// Listed is the keys that get a line for each value.
func (f weighFields) Listed() (listed []weighedKey) {
	for _, k := range f.Keys {
		if k.isListed() {
			listed = append(listed, k)
		}
	}
	return listed
}

// Follows reports whether some key is followed.
func (f weighFields) Follows() bool { return f.Ago != "" }

// Value lists the columns that tell one key's value from any other.
func (f weighFields) Value() string { return "place, " + f.eachKey(", ", "") }

// IsNull is true of a key's NULLs, since the other keys' columns are NULL on its lines too.
func (f weighFields) IsNull() string { return f.eachKey(" AND ", " IS NULL") }

func (f weighFields) eachKey(separator, suffix string) string {
	parts := make([]string, len(f.Keys))
	for i, k := range f.Keys {
		parts[i] = k.Stored() + suffix
	}
	return strings.Join(parts, separator)
}

// Members is how many values a group stands for: one, or for a width, each row that has it.
func (f weighFields) Members() string {
	return f.ofWidths(func(weighedKey) string { return "value_rows" }, "1")
}

// MemberWeight is what each of those weighs.
func (f weighFields) MemberWeight() string { return f.ofWidths(weighedKey.Name, "value_weight") }

// WeightBin numbers the bin of that weight.
func (f weighFields) WeightBin() string { return WeightBinSQL(f.MemberWeight()) }

func (f weighFields) ofWidths(then func(weighedKey) string, otherwise string) string {
	for _, k := range f.Keys {
		if k.role == theWidths {
			return fmt.Sprintf("CASE WHEN place = %d THEN %s ELSE %s END", k.Place, then(k), otherwise)
		}
	}
	return otherwise
}

// window is the last so many weeks, and the share of the table's rows in them.
type window struct {
	Weeks int
	Share string
}

// Rows is the SQL for a value's rows in the window.
func (w window) Rows() string {
	weeks := make([]string, w.Weeks)
	for i := range weeks {
		weeks[i] = numbered("rows_week", i)
	}
	return "(" + strings.Join(weeks, " + ") + ")"
}

// follow fills in what a trend needs.
func (f *weighFields) follow(days tableDays) {
	f.Ago = days.ago
	f.History = days.History
	f.Sigmas = model.RiseSigmas
	for week := range model.RecentWeeks {
		f.Weeks = append(f.Weeks, week)
	}
	for step := range model.Ages {
		f.Ages = append(f.Ages, 1<<step)
	}
	byRows, _ := days.RecentShares()
	for i, weeks := range model.RiseWindows {
		share := fmt.Sprintf("%.9e", byRows[i]) // with an exponent, neither engine takes it for a decimal
		f.Windows = append(f.Windows, window{Weeks: weeks, Share: share})
	}
}
