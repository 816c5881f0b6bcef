// Package editor profiles a table for someone with no token: it writes one statement for the
// Databricks SQL editor, and reads the downloaded result. docs/stored-formats.md describes that result.
package editor

import (
	"fmt"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
)

const dialect = sqltext.Databricks

// What the SQL editor and Excel let through, with some to spare.
const (
	cellChars     = 32_000
	downloadBytes = 9_000_000
	maxCells      = 8
	separators    = 9 // between the parts that are measured apart
)

// Statement returns one statement, with instructions, whose result holds
// the whole profile of the spec's table in one row for each column.
func Statement(spec answer.Spec, weigh bool) (string, error) {
	s, err := subjectOf(spec)
	if err != nil {
		return "", err
	}
	var rows []string
	for i, c := range s.columns {
		name := groupsName(i + 1)
		rows = append(rows, rowSQL(name, i+1, c.Name, s.about(i), s.tiesSQL(&c), weightsOf(name, weigh)))
	}
	cells := max(1, min(maxCells, downloadBytes/cellChars/len(s.columns)))
	fill := strings.NewReplacer(
		"$groups", groupsSQL(s, weigh), "$rows", strings.Join(rows, "\nUNION ALL\n"), "$source", sourceSQL(s, weigh),
		"$parts", partsSQL(cells), "$room", fmt.Sprint(cells*cellChars-separators),
	)
	return instructions(s) + fill.Replace(`WITH
$groups,
skewscope_rows AS (
$rows),
skewscope_source AS ($source)
SELECT 4 AS skewscope_result, column_name, total_rows, null_rows, concat('c', crc32(packed)) AS checksum,
  $parts
FROM (SELECT *, concat_ws('/', core, if(length(counts) < room, counts, ''), kept_labels, source, weights,
    if(length(counts) + length(kept_labels) + length(by_weight) < room, by_weight, '/'), ties) AS packed
  FROM (SELECT *, if(length(counts) + length(labels) < room, labels, '') AS kept_labels
    FROM (SELECT *, $room - length(core) - length(source) - length(weights) - length(ties) AS room FROM skewscope_rows, skewscope_source)))
ORDER BY place
`), nil
}

// partsSQL cuts the packed text into cells.
func partsSQL(cells int) string {
	var parts []string
	for i := range cells {
		length := fmt.Sprintf(", %d", cellChars)
		if i == cells-1 {
			length = "" // the last takes whatever is left
		}
		parts = append(parts, fmt.Sprintf("concat('p', substr(packed, %d%s)) AS part_%d", 1+i*cellChars, length, i+1))
	}
	return strings.Join(parts, ",\n  ")
}

// labelSQL spells a value. Its type is unknown here, so the statement itself tells binary from text.
func labelSQL(value string) string {
	return fmt.Sprintf("url_encode(substr(if(typeof(%[1]s) = 'binary', hex(CAST(%[1]s AS STRING)), CAST(%[1]s AS STRING)), 1, %[2]d))", value, model.MaxLabel)
}

// rowSQL packs one column's groups into text that no spreadsheet will reinterpret.
func rowSQL(groups string, place int, name, about, ties string, weights weightsSQL) string {
	const text = "if(typeof(k) = 'binary', NULL, CAST(k AS STRING))"
	return strings.NewReplacer(
		"$place", fmt.Sprint(place), "$name", dialect.Text(name), "$about", about, "$ties", ties, "$groups", groups, "$bins", warehouse.BinsSQL(dialect, groups, text),
		"$lo", labelSQL("min(lo)"), "$hi", labelSQL("max(hi)"), "$label", labelSQL("v.k"),
		"$sections", weights.sections, "$field", weights.field, "$join", weights.join,
		"$MaxHeaviest", fmt.Sprint(model.MaxHeaviest), "$MaxOrdered", fmt.Sprint(model.MaxOrdered), "$MaxLabelled", fmt.Sprint(model.MaxLabelled),
	).Replace(`  SELECT $place AS place, $name AS column_name, total_rows, null_rows,
    concat_ws('/', '$about', facts, bins, ends, array_join(transform(slice(heavy, 1, $MaxHeaviest), v -> concat(-v.n, '!', $label)), '~')) AS core,
    if(size(sorted) <= $MaxOrdered, array_join(sorted.n, '~'), '') AS counts,
    if(size(sorted) <= $MaxLabelled, array_join(transform(sorted, v -> concat('!', $label)), '~'), '') AS labels,
    $ties AS ties,
    $sections
  FROM (SELECT coalesce(sum(n * c), 0) AS total_rows, coalesce(sum(if(z, n, 0)), 0) AS null_rows,
      concat_ws('!', url_encode(typeof(max(hi))), unix_timestamp(), coalesce(sum(n * e), 0), coalesce(sum(n * w), 0)) AS facts,
      array_join(collect_list(if(z, NULL, concat(n, '!', c))), '~') AS bins,
      coalesce(concat(min_by(n, lo), '!', $lo, '~', max_by(n, hi), '!', $hi), '') AS ends
    FROM ($bins)),
    (SELECT sort_array(collect_list(if(k IS NULL, NULL, named_struct('n', -n, 'k', k)))) AS heavy FROM (SELECT * FROM $groups ORDER BY n DESC, k LIMIT $MaxHeaviest + 1)),
    (SELECT sort_array(collect_list(if(k IS NULL, NULL, struct(k, n$field)))) AS sorted FROM (SELECT * FROM $groups ORDER BY k NULLS LAST LIMIT $MaxOrdered + 1))$join`)
}

func instructions(s subject) string {
	lines := []string{
		"1. Run this in the Databricks SQL editor. It only reads, and returns one row for each column.",
		"2. Download the result as CSV, TSV or Excel.",
		"3. Find the table's size, the sizeInBytes of:  DESCRIBE DETAIL " + say.Safe(dialect.Name(s.table...)),
	}
	sizeFlag := "--size"
	if s.query.Text != "" {
		sizeFlag = "--table-size"
	}
	lines = append(lines, "4. Open the download:  skewscope result.csv "+sizeFlag+" BYTES")
	for _, w := range s.query.Warnings() {
		lines = append(lines, "Warning: "+w.Message)
	}
	return "-- " + strings.Join(lines, "\n-- ") + "\n"
}
