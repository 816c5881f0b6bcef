{{- /* What --clock adds. The clock's days are counted as one more column, and each other column's values are followed as a live scan follows them. */ -}}

{{define "clock text" -}}
{{if eq (len .Parts) 1}}{{template "spelling" "clock_0"}}{{else -}}
CASE WHEN {{template "date part" 0}} BETWEEN 1000 AND 9999 THEN CAST(try_cast(concat(
      {{template "date part" 0}}, '-',
      {{template "date part" 1}}, '-',
      {{template "date part" 2}}) AS DATE) AS STRING) END
{{- end}}
{{- end}}

{{define "date part"}}try_cast(try_cast(CAST(clock_{{.}} AS STRING) AS DOUBLE) AS INT){{end}}

{{define "dated rows"}}
), timed_rows AS (
  SELECT *, try_cast(regexp_replace(rpad(translate(clock_text, '-/', ''), 8, '?'), '(....)(..)(..)', '$1-$2-$3') AS DATE) AS spelled_day,
    CASE WHEN clock_text RLIKE '^[\\d.E+]+$' THEN try_cast(clock_text AS DOUBLE) END AS clock_number
  FROM scalar_rows

), dated_rows AS (
  -- What spells no likely date may count time. No number is a likely day in two units.
  SELECT *,
    CASE WHEN year(spelled_day) BETWEEN 1900 AND 2199 THEN ''
  {{- range .Units}}
      WHEN {{template "counts in" .}} THEN '{{.Name}}'
  {{- end}}
      WHEN clock_text IS NOT NULL THEN '' END AS time_unit,
    CASE WHEN year(spelled_day) BETWEEN 1900 AND 2199 THEN spelled_day
  {{- range .Units}}
      WHEN {{template "counts in" .}} THEN date_from_unix_date(CAST(clock_number / {{.PerDay}}D AS INT){{with .At1970}} - {{.}}{{end}})
  {{- end}}
      ELSE spelled_day END AS day
  FROM timed_rows
{{end}}

{{define "counts in"}}clock_number >= {{.From}}D AND clock_number < {{.Before}}D{{end}}

{{- /* value_days is the one step that is used twice. Spark shares its work only while both uses need the same
aggregates of the same rows, so neither may filter it.

The history is found as model/forecast finds it. The reader checks that, and drops the rising values if the two differ. */ -}}
{{define "history"}}
), value_days AS (
  SELECT place, key_value, day, time_unit, count(*) AS day_rows,
    {{if .Weigh}}sum(width) AS day_weight, max(width) AS widest{{else}}0L AS day_weight, 0L AS widest{{end}}
  FROM keyed_rows GROUP BY place, key_value, day, time_unit

), table_days AS (
  SELECT day, day > DATE '1970-01-01' AND unix_date(day) <= CAST(unix_timestamp() DIV 86400L AS INT) + 1 AS is_past,
    sum(if(place = 1, day_rows, 0L)) AS day_rows, sum(if(place = 1, day_weight, 0L)) AS day_weight, max(widest) AS widest,
    sum(if(place = 1 AND time_unit IS NOT NULL, day_rows, 0L)) AS filled_rows, min(time_unit) AS least_unit, max(time_unit) AS greatest_unit
  FROM value_days GROUP BY day

), neighboured_days AS (
  SELECT *, lag(day) OVER (PARTITION BY is_past ORDER BY day) AS previous_day, lead(day) OVER (PARTITION BY is_past ORDER BY day) AS next_day,
    500L * sum(day_rows) OVER (PARTITION BY is_past ORDER BY day DESC) <= sum(day_rows) OVER (PARTITION BY is_past) AS is_among_last_few,
    lead(day, 3) OVER (PARTITION BY is_past ORDER BY day) IS NOT NULL
      AND day_rows > sum(day_rows) OVER (PARTITION BY is_past ORDER BY day ROWS BETWEEN 1 FOLLOWING AND 28 FOLLOWING) AS outweighs_a_month
  FROM table_days

), bounded_days AS (
  -- The history ends before a few rows that are dated well after the rest. It starts after any gap of over a year, and after a big first load.
  SELECT *,
    min(CASE WHEN is_past AND is_among_last_few AND datediff(day, previous_day) > 14 THEN previous_day
      WHEN is_past AND next_day IS NULL THEN day END) OVER () AS newest,
    max(CASE WHEN is_past AND (previous_day IS NULL OR datediff(day, previous_day) > 371 AND NOT is_among_last_few)
      THEN if(outweighs_a_month, next_day, day) END) OVER () AS oldest
  FROM neighboured_days

), table_history AS (
  SELECT newest, oldest, sum(filled_rows) AS filled_rows,
    min(least_unit) FILTER (WHERE day IS NOT NULL) AS least_unit, max(greatest_unit) FILTER (WHERE day IS NOT NULL) AS greatest_unit,
    max(widest) > sum(day_weight) / sum(day_rows) * (1D + {{.EvenWithin}}D) AS is_uneven
    {{- range .Windows}},
    sum(if(day >= oldest AND datediff(newest, day) BETWEEN 0 AND 7 * {{.}} - 1, day_rows, 0L)) / sum(day_rows) AS row_share_{{.}},
    sum(if(day >= oldest AND datediff(newest, day) BETWEEN 0 AND 7 * {{.}} - 1, day_weight, 0L)) / greatest(sum(day_weight), 1L) AS weight_share_{{.}}{{end}}
  FROM bounded_days GROUP BY newest, oldest
{{end}}

{{define "value days"}}
), placed_days AS (
  SELECT *, CASE WHEN day >= oldest AND day <= newest THEN datediff(newest, day) END AS ago FROM value_days CROSS JOIN table_history

), rated_days AS (
  -- The bulk of a value runs from its first busy day to its last, or on until nine tenths of its rows had come.
  SELECT *, 10L * day_rows >= max(CASE WHEN ago IS NOT NULL THEN day_rows END) OVER (PARTITION BY place, key_value) AS is_busy,
    10L * (sum(day_rows) OVER (PARTITION BY place, key_value ORDER BY ago DESC NULLS FIRST) - day_rows)
      < 9L * sum(day_rows) OVER (PARTITION BY place, key_value) AS is_early
  FROM placed_days

), aged_days AS (
  SELECT *, max(CASE WHEN is_busy THEN ago END) OVER (PARTITION BY place, key_value) - ago + 1 AS age_that_day FROM rated_days
{{end}}

{{define "values in time"}}
    max(ago) + 1 AS age, min(ago) AS idle,
    max(CASE WHEN is_busy THEN ago END) + 1 AS bulk_age, min(CASE WHEN is_busy OR is_early THEN ago END) AS bulk_idle,
    max(datediff(newest, oldest)) + 1 AS history, max(is_uneven) AS is_uneven,
    max(CASE WHEN place = {{len .Lines}} AND newest IS NOT NULL
      THEN concat_ws('!', string(newest), string(oldest), string(is_uneven), string(filled_rows), least_unit, greatest_unit) END) AS calendar
    {{- range .Windows}},
    sum(if(ago < 7 * {{.}}, day_rows, 0L)) AS rows_last_{{.}}, sum(if(ago < 7 * {{.}}, day_weight, 0L)) AS stored_last_{{.}},
    max(row_share_{{.}}) AS row_share_{{.}}, max(weight_share_{{.}}) AS weight_share_{{.}}{{end}}
    {{- range .Weeks}},
    sum(if(ago - 7 * {{.}} BETWEEN 0 AND 6, day_rows, 0L)) AS rows_week_{{.}}{{end}}
    {{- range .Ages}},
    sum(if(age_that_day <= {{.}}, day_rows, 0L)) AS rows_by_age_{{.}}{{end}}
{{- end}}

{{define "score"}},
    -- A value has ended if it has been silent for a week and for ten times its usual gap, or has had only stragglers for as long as it lived.
    CASE WHEN key_text IS NOT NULL AND (idle >= 7 AND idle * value_rows > 10 * (age - idle)
      OR bulk_idle >= greatest(7, bulk_age - bulk_idle) AND bulk_idle * value_rows > 10 * (bulk_age - bulk_idle))
      THEN floor(4D * log2(double(bulk_age - bulk_idle))) END AS life_bin,
    -- Its score is the standard deviations by which some of its last weeks exceed their share of the table, in rows or in weight.
    greatest({{range .Windows}}
      greatest(
        double(rows_last_{{.}}) - double(value_rows) * row_share_{{.}},
        if(is_uneven AND stored_last_{{.}} > 0L, double(rows_last_{{.}}) * (1D - double(stored_weight + value_rows * key_width) * weight_share_{{.}}
          / double(stored_last_{{.}} + rows_last_{{.}} * key_width)), 0D)
      ) / sqrt(greatest(1D, double(value_rows) * row_share_{{.}} * (1D - row_share_{{.}}))),{{end}}
      0D) AS score
{{- end}}

{{- /* A value that is as old as the table may have begun before it, so it says nothing of rows by age. */ -}}
{{define "tallies in time"}},
    life_bin, bigint(max(bulk_age - bulk_idle)) AS longest, max(calendar) AS calendar
    {{- range .Ages}},
    sum(if(age < history, rows_by_age_{{.}}, 0L)) AS rows_by_age_{{.}}{{end}},
    collect_list(struct(-score AS rank, label, array(value_rows, value_weight, bigint(age), bigint(idle), bigint(bulk_age), bigint(bulk_idle)
      {{- range .Weeks}}, rows_week_{{.}}{{end}}
      {{- range .Windows}},
      stored_last_{{.}} + rows_last_{{.}} * key_width{{end}}) AS figures)) FILTER (WHERE is_rising) AS risers
{{- end}}

{{define "life record"}},
    array(sum(tally_rows) OVER same_life, max(longest) OVER same_life, max(value_rows) OVER same_life, max(most_weight) OVER same_life
    {{- range .Ages}},
      sum(rows_by_age_{{.}}) OVER same_life{{end}}) AS life_record
{{- end}}

{{define "totals in time"}},
    max(calendar) AS calendar, collect_set(life_record) FILTER (WHERE life_bin IS NOT NULL) AS lives,
    slice(sort_array(flatten(collect_list(risers))), 1, {{.MaxRisers}}) AS risers
{{- end}}

{{define "sections in time" -}}
if(place = {{len .Lines}}, concat('clock!', coalesce(calendar, '')), '') AS calendar,
    if(place = {{len .Lines}}, '//', concat_ws('/', 'followed', {{template "records" "lives"}},
      array_join(transform(risers, v -> concat(array_join(v.figures, '!'), '!', url_encode(v.label))), '~'))) AS trend
{{- end}}
