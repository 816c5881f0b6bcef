{{- /* Each step reads the one before it, so one pass doesn't rest on what an engine makes of a step that is used twice.
The steps that hold the user's own SQL come first, where no other step's name can hide one of their tables.

Spark gives up on a statement after 100 rounds of analysis, the user's query included. A step takes two or three, and an implicit
cast inside a call takes another. So steps are not split further, and numbers are typed. A test keeps some rounds spare. */ -}}
WITH skewscope_rows AS (
  SELECT
  {{- range .Keys}}
    {{.Expr}} AS key_{{.Place}},
  {{- end}}
  {{- with .Clock}}{{range $i, $part := .Parts}}
    {{$part}} AS clock_{{$i}},
  {{- end}}{{end}}
    struct(*) AS whole_row,
    {{if .Weigh}}{{template "row width"}}{{else}}0L{{end}} AS width
  FROM {{.From}}

), skewscope_source AS (
{{- if .Source}}
  -- The table under the query, so that the query can be sized as a share of it.
  SELECT concat(totals, '!', if(startswith({{template "fields" .From}},
    {{template "fields" .Source}}), 0, 1)) AS source
  FROM (SELECT concat(count(*), '!', {{if .Weigh}}coalesce(sum({{template "row width"}}), 0){{else}}0{{end}}) AS totals FROM {{.Source}})
{{- else}}
  SELECT '' AS source
{{- end}}

), skewscope_columns AS (
  -- What each line of the result is about. The types take no rows to find.
  SELECT inline(columns) FROM (SELECT array(
  {{- range $i, $_ := .Lines}}{{if $i}},{{end}}
    named_struct('place', {{.Place}}, 'column_name', {{text .Name}}, 'column_type', {{.Type}}, 'about', '{{.About}}',
      'trust', concat({{.Ties}}, '!', {{if .Computed}}{{template "instants"}}{{else}}''{{end}}))
  {{- end}}) AS columns
  FROM (SELECT 1) LEFT JOIN (SELECT * FROM skewscope_rows LIMIT 0))

), scalar_rows AS (
  -- A nested value is no key, and some cannot be grouped, so it becomes NULL.
  SELECT
  {{- range .Keys}}
    {{template "scalar" print "key_" .Place}},
  {{- end}}
  {{- with .Clock}}
    {{template "clock text" .}} AS clock_text,
  {{- end}}
    width
  FROM skewscope_rows
{{if .Clock}}{{template "dated rows" .Clock}}{{end}}
), keyed_rows AS (
  -- Each row once for each column. The key has a field for each too, so that values keep their own type and order.
  SELECT place, width, {{if .Clock}}day, time_unit, {{end}}named_struct(
  {{- range $i, $_ := .Lines}}{{if $i}},{{end}}
    'key_{{.Place}}', CASE place WHEN {{.Place}} THEN {{.Value}} END
  {{- end}}) AS key_value
  FROM {{if .Clock}}dated_rows{{else}}scalar_rows{{end}} LATERAL VIEW explode(array({{range $i, $_ := .Lines}}{{if $i}}, {{end}}{{.Place}}{{end}})) AS place
{{if .Clock}}{{template "history" .}}{{template "value days" .}}{{end}}
), value_totals AS (
  -- The tile adds a computed key to every row, so the key has a width of its own.
  SELECT place, key_value, CAST(CASE place
  {{- range .Lines}}
      WHEN {{.Place}} THEN CAST({{template "spelling" print "key_value.key_" .Place}} AS BINARY)
  {{- end}} END AS STRING) AS key_text,
    {{range .Keys}}{{if and $.Weigh .Computed}}if(place = {{.Place}}, {{template "key width" print "key_value.key_" .Place}}, 0L) +
    {{end}}{{end}}0L AS key_width,
  {{- if .Clock}}
    sum(day_rows) AS value_rows, sum(day_weight) AS stored_weight, max(widest) AS widest, {{- template "values in time" .}}
  FROM aged_days
  {{- else}}
    count(*) AS value_rows, sum(width) AS stored_weight, max(width) AS widest
  FROM keyed_rows
  {{- end}} GROUP BY place, key_value

), labelled_values AS (
  SELECT *, key_text IS NULL AS is_null, substr(key_text, 1, {{.MaxLabel}}) AS label, pmod(xxhash64(key_text), {{.Shards}}L) AS shard,
    stored_weight + value_rows * key_width AS value_weight
    {{- if .Clock}}{{template "score" .}}{{end}}
  FROM value_totals

), listed_values AS (
  -- Values are ranked in shards, so that no one machine sorts them all. That lists the heaviest, and all of them if they are few.
  SELECT *, {{weightBin "value_weight"}} AS weight_bin, struct(key_value, label, value_rows, value_weight) AS entry,
    row_number() OVER (PARTITION BY place, shard ORDER BY value_rows DESC, key_value) <= {{.ListedInShard}} AND NOT is_null AS is_listed
    {{- if .Clock}},
    row_number() OVER (PARTITION BY place, shard ORDER BY is_null, score DESC, label) <= {{.MaxRisers}} AND score > {{.Sigmas}}D AND NOT is_null AS is_rising{{end}}
  FROM labelled_values

), tallies AS (
  -- Values that are alike are added up, which leaves few lines however big the table is.
  SELECT place, is_null, value_rows, weight_bin, count(*) AS tally_values, sum(value_rows) AS tally_rows,
    sum(value_weight) AS tally_weight, max(value_weight) AS most_weight, max(widest) AS widest, sum(value_rows * key_width) AS key_weight,
    sum(if(key_text = '', value_rows, 0L)) AS empty_rows,
    sum(if(key_text <> '' AND trim(key_text) IN (''{{range .NullWords}}, {{text .}}{{end}}), value_rows, 0L)) AS null_word_rows,
    min(entry) AS least_entry, max(entry) AS greatest_entry, collect_list(entry) FILTER (WHERE is_listed) AS entries
    {{- if .Clock}}{{template "tallies in time" .}}{{end}}
  FROM listed_values GROUP BY place, is_null, value_rows, weight_bin{{if .Clock}}, life_bin{{end}}

), binned_tallies AS (
  SELECT *, array(value_rows, sum(tally_values) OVER same_rows) AS rows_record,
    array(if(is_null, 0L, sum(tally_values) OVER same_weight), sum(tally_rows) OVER same_weight,
      sum(tally_weight) OVER same_weight, max(most_weight) OVER same_weight) AS weight_record
    {{- if .Clock}}{{template "life record" .}}{{end}}
  FROM tallies
  WINDOW same_rows AS (PARTITION BY place, is_null, value_rows), same_weight AS (PARTITION BY place, is_null, weight_bin)
    {{- if .Clock}}, same_life AS (PARTITION BY place, life_bin){{end}}

), column_totals AS (
  SELECT place, column_name, about, trust,
    coalesce(sum(tally_rows), 0L) AS total_rows, coalesce(sum(if(is_null, tally_rows, 0L)), 0L) AS null_rows,
    concat_ws('!', url_encode(column_type), unix_timestamp(), coalesce(sum(empty_rows), 0L), coalesce(sum(null_word_rows), 0L)) AS facts,
    concat_ws('!', coalesce(sum(tally_weight), 0L), coalesce(max(widest), 0L), coalesce(sum(key_weight), 0L)) AS widths,
    collect_set(rows_record) FILTER (WHERE NOT is_null) AS histogram, collect_set(weight_record) AS weight_bins,
    array(min(least_entry) FILTER (WHERE NOT is_null), max(greatest_entry) FILTER (WHERE NOT is_null)) AS ends,
    sort_array(flatten(collect_list(entries))) AS listed,
    sum(if(is_null, 0L, tally_values)) <= least(sum(size(entries)), {{.MaxOrdered}}L) AS is_ordered
    {{- if .Clock}}{{template "totals in time" .}}{{end}}
  FROM skewscope_columns LEFT JOIN binned_tallies USING (place)
  GROUP BY place, column_name, column_type, about, trust

), sections AS (
  -- Each line becomes text that no spreadsheet will reinterpret.
  SELECT place, column_name, total_rows, null_rows, source, trust,
    concat_ws('/', about, facts, {{template "records" "histogram"}},
      array_join(transform(ends, v -> concat(v.value_rows, '!', url_encode(v.label))), '~'),
      array_join(transform(slice(sort_array(transform(listed, v -> struct(-v.value_rows AS rank, v AS entry))), 1, {{.MaxHeaviest}}),
        v -> concat(v.entry.value_rows, '!', url_encode(v.entry.label))), '~')) AS core,
    if(is_ordered, array_join(listed.value_rows, '~'), '') AS counts,
    if(is_ordered AND size(listed) <= {{.MaxLabelled}}, array_join(transform(listed, v -> concat('!', url_encode(v.label))), '~'), '') AS labels,
    {{- if .Weigh}}
    concat(widths, '/', {{template "records" "weight_bins"}}) AS weights,
    if(is_ordered, concat(array_join(listed.value_weight, '~'), '/',
      array_join(transform(slice(sort_array(transform(listed, v -> struct(-v.value_weight AS rank, v AS entry))), 1, {{.MaxHeaviest}}),
        v -> concat(v.entry.value_weight, '!', v.entry.value_rows, '!', url_encode(v.entry.label))), '~')), '/') AS by_weight,
    {{- else}}
    '/' AS weights, '/' AS by_weight,
    {{- end}}
    {{if .Clock}}{{template "sections in time" .}}{{else}}'' AS calendar, '//' AS trend{{end}}
  FROM column_totals, skewscope_source

), packed_lines AS (
  -- What verdicts do not need is kept only while the cells have room for it.
  {{- $room := print .Room " - length(concat(core, source, weights, trust, calendar, trend))"}}
  SELECT place, column_name, total_rows, null_rows, concat_ws('/', core,
    if(length(counts) < {{$room}}, counts, ''),
    if(length(concat(counts, labels)) < {{$room}}, labels, ''), source, weights,
    if(length(concat(counts, by_weight, if(length(concat(counts, labels)) < {{$room}}, labels, '')))
      < {{$room}}, by_weight, '/'), trust, calendar,
    if(0 < {{$room}}, trend, '//')) AS packed
  FROM sections
)
SELECT 4 AS skewscope_result, column_name, total_rows, null_rows, concat('c', crc32(packed)) AS checksum
{{- range .Cells}},
  concat('p', substr(packed, {{.Start}}{{with .Length}}, {{.}}{{end}})) AS part_{{.Number}}
{{- end}}
FROM packed_lines ORDER BY place
{{define "records"}}array_join(transform({{.}}, figures -> array_join(figures, '!')), '~'){{end -}}
