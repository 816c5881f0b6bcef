package warehouse

import (
	"strings"

	"skewscope/model"
)

// countSteps are what the statements that count a key have in common.
//
//   - groups is the guide's step 7: each value, and its rows.
//   - bins has a line for each number of rows, with NULL's apart. The empty one carries the total of an empty table.
//   - bin_lines is the part of a result that every verdict rests on.
const countSteps = `
{{- define "groups"}}{{if .IsUnique}}
  SELECT {{.Key.Expr}} AS key_value, 1 AS value_rows FROM {{.From}}
{{else}}
  SELECT {{.Key.Sorted "stored_value"}} AS key_value, count(*) AS value_rows
  FROM (SELECT {{.Key.Expr}} AS stored_value FROM {{.From}}) AS key_rows GROUP BY stored_value
{{end}}{{end}}
{{- define "bins"}}{{$words := .Key.Words "key_value"}}
  SELECT key_value IS NULL AS is_null, value_rows, count(*) AS members, min(key_value) AS least_value, max(key_value) AS greatest_value,
  {{- if $words}}
    count(CASE WHEN {{$words}} = '' THEN 1 END) AS empty_members,
    count(CASE WHEN {{$words}} <> '' AND trim({{$words}}) IN ('', {{.NullWords}}) THEN 1 END) AS null_word_members
  {{- else}} 0 AS empty_members, 0 AS null_word_members{{end}}
  FROM value_groups GROUP BY 1, 2
  UNION ALL SELECT true, 0, 0, NULL, NULL, 0, 0
{{end}}
{{- define "bin_lines" -}}
SELECT CASE WHEN is_null THEN 'null' ELSE 'bin' END AS part, value_rows, members, {{.Key.Label "least_value"}} AS label,
  CAST(sum(value_rows * members) OVER () AS BIGINT) AS total_rows, empty_members, null_word_members, {{.Key.Label "greatest_value"}} AS greatest_label,
  least_value = min(least_value) OVER () AS has_least, greatest_value = max(greatest_value) OVER () AS has_greatest
FROM bins
{{- end}}`

// wholeCount is for an engine that can hold a key's groups, and so read them several ways in one pass. Beside the bins, it has these parts,
// in which members is a place in a list:
//
//   - heavy, the heaviest values.
//   - order, every value in key order, if there are few enough. Its LIMIT needs no order: it keeps every group, or too many to be listed.
//   - sample, an even sample of values that are too many to be labelled.
var wholeCount = newStatement[countFields](countSteps, `WITH value_groups AS {{if .IsUnique}}NOT {{end}}MATERIALIZED ({{template "groups" .}}), bins AS MATERIALIZED ({{template "bins" .}})
{{template "bin_lines" .}}
UNION ALL BY NAME
SELECT 'heavy' AS part, value_rows, row_number() OVER (ORDER BY key_value IS NULL, value_rows DESC, key_value) AS members, {{.Key.Label "key_value"}} AS label
FROM (SELECT * FROM value_groups ORDER BY {{if not .IsUnique}}value_rows DESC, {{end}}key_value LIMIT {{.MaxHeaviest}} + 1) AS heaviest
UNION ALL BY NAME
SELECT 'order' AS part, value_rows, row_number() OVER (ORDER BY key_value) AS members, CASE WHEN found <= {{.MaxLabelled}} THEN {{.Key.Label "key_value"}} END AS label
FROM (SELECT *, count(key_value) OVER () AS found FROM (SELECT * FROM value_groups LIMIT {{.MaxOrdered}} + 2) AS first_groups) AS counted
WHERE key_value IS NOT NULL AND found <= {{.MaxOrdered}}
{{- if .Sampled}}
UNION ALL BY NAME
SELECT 'sample' AS part, {{.Key.Label "key_value"}} AS label FROM (
  SELECT key_value FROM value_groups WHERE key_value IS NOT NULL AND (SELECT sum(members) FROM bins WHERE NOT is_null) > {{.MaxLabelled}}
  ORDER BY hash(key_value) LIMIT {{.Sampled}}) AS sampled
{{- end}}`)

// Spark would finish the aggregation once for each of those parts. So there a key gets one plain aggregation:
// its values if they are few, or else only its bins.
var (
	binsCount = newStatement[countFields](countSteps, `WITH value_groups AS ({{template "groups" .}}), bins AS ({{template "bins" .}})
{{template "bin_lines" .}}`)

	// valuesCount gives nothing if there are too many.
	valuesCount = newStatement[countFields](countSteps, `WITH value_groups AS ({{template "groups" .}}), counted AS (
  SELECT *, CAST(sum(value_rows) OVER () AS BIGINT) AS total_rows, count(key_value) OVER () AS found
  FROM (SELECT * FROM value_groups LIMIT {{.MaxOrdered}} + 2) AS first_groups
)
SELECT value_rows, total_rows, {{.Key.Label "key_value"}} AS label FROM counted WHERE found <= {{.MaxOrdered}} ORDER BY key_value`)

	heaviestCount = newStatement[countFields](countSteps, `WITH value_groups AS ({{template "groups" .}})
SELECT value_rows, {{.Key.Label "key_value"}} AS label FROM value_groups WHERE key_value IS NOT NULL ORDER BY value_rows DESC, key_value LIMIT {{.MaxHeaviest}}`)
)

// countFields fill in those statements.
type countFields struct {
	Key       key
	From      string
	NullWords string
	IsUnique  bool // each row is known to have a value of its own
	Sampled   int  // how many values to sample; may be 0

	MaxHeaviest, MaxLabelled, MaxOrdered int
}

func (s *Scanner) countFields(c *model.Column) countFields {
	var words []string
	for _, word := range model.NullWords() {
		words = append(words, s.dialect.Text(word))
	}
	return countFields{
		Key: s.keyOf(c), From: s.fromFor(c), NullWords: strings.Join(words, ", "),
		MaxHeaviest: model.MaxHeaviest, MaxLabelled: model.MaxLabelled, MaxOrdered: model.MaxOrdered,
	}
}

// fromFor is what a statement reads if it needs only one key.
func (s *Scanner) fromFor(c *model.Column) string {
	if s.table.Alone == nil || c.Expr != "" || s.from != s.table.Source.From {
		return s.from
	}
	return s.table.Alone(c.Name)
}
