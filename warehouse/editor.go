package warehouse

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/model/sqltext"
)

// What the SQL editor and Excel let through, with some to spare.
const (
	cellChars     = 32_000
	downloadBytes = 9_000_000
	maxCells      = 8
	separators    = 8 // between the parts that are measured apart
)

// EditorStatement returns one Databricks statement, with instructions, whose
// result holds a table's whole profile in one row for each column.
// docs/formats.md describes that result; package fixtures reads it.
func EditorStatement(table []string, spec answer.Spec, weigh bool) (string, error) {
	d, name := sqltext.Databricks, sqltext.FormatTable(table)
	from, q := d.Name(table...), sqltext.Query{}
	traced := d.UnknownSchema()
	if spec.Query != "" {
		var err error
		if q, err = d.ParseQuery(spec.Query); err != nil {
			return "", err
		}
		from = q.From()
		traced = q.Schema()
	}
	var columns []model.Column
	for _, name := range spec.Columns {
		name = strings.TrimSpace(name)
		if err := traced.RefuseVolatile(name); err != nil {
			return "", err
		}
		columns = append(columns, model.Column{Name: name})
	}
	for _, definition := range spec.Derive {
		name, expr, err := traced.ParseDerived(definition)
		if err != nil {
			return "", err
		}
		columns = append(columns, model.Column{Name: name, Expr: expr})
	}
	if len(columns) == 0 {
		return "", errors.New("name the columns to count, such as --columns order_date,store_id")
	}

	var groups, rows []string
	for i, c := range columns {
		if c.Name == "" || slices.ContainsFunc(columns[:i], func(o model.Column) bool { return strings.EqualFold(o.Name, c.Name) }) {
			return "", fmt.Errorf("the column name %q is empty or given twice", c.Name)
		}
		k, g := key{expr: c.Expr}, fmt.Sprintf("skewscope_%d", i+1)
		if k.expr == "" {
			k.expr = d.Name(c.Name)
		}
		groups = append(groups, fmt.Sprintf("%s AS (%s)", g, editorGroups(k, from, weigh)))
		about := []string{fmt.Sprint(i + 1), fmt.Sprint(len(columns)), name, from, q.Text, c.Name, c.Expr}
		for j := range about {
			about[j] = strings.ReplaceAll(url.QueryEscape(about[j]), "~", "%7E")
		}
		rows = append(rows, editorRow(g, i+1, c.Name, strings.Join(about, "!"), weightsOf(g, weigh)))
	}

	cells := max(1, min(maxCells, downloadBytes/cellChars/len(columns)))
	var parts []string
	for i := range cells {
		length := fmt.Sprintf(", %d", cellChars)
		if i == cells-1 {
			length = "" // the last takes whatever is left
		}
		parts = append(parts, fmt.Sprintf("concat('p', substr(packed, %d%s)) AS part_%d", 1+i*cellChars, length, i+1))
	}
	return editorComments(table, q) + fmt.Sprintf(`WITH
%s,
skewscope_rows AS (
%s),
skewscope_source AS (%s)
SELECT 2 AS skewscope_result, column_name, total_rows, null_rows, concat('c', crc32(packed)) AS checksum,
  %s
FROM (SELECT *, concat_ws('/', core, if(length(counts) < room, counts, ''), kept_labels, source, weights,
    if(length(counts) + length(kept_labels) + length(by_weight) < room, by_weight, '/')) AS packed
  FROM (SELECT *, if(length(counts) + length(labels) < room, labels, '') AS kept_labels
    FROM (SELECT *, %d - length(core) - length(source) - length(weights) AS room FROM skewscope_rows, skewscope_source)))
ORDER BY place
`, strings.Join(groups, ",\n"), strings.Join(rows, "\nUNION ALL\n"), editorSource(d.Name(table...), q, weigh),
		strings.Join(parts, ",\n  "), cells*cellChars-separators), nil
}

// editorLabel spells a value. Its type is unknown here, so the statement itself tells binary from text.
func editorLabel(value string) string {
	return fmt.Sprintf("url_encode(substr(if(typeof(%[1]s) = 'binary', hex(CAST(%[1]s AS STRING)), CAST(%[1]s AS STRING)), 1, %[2]d))", value, model.MaxLabel)
}

// editorRow packs one column's groups into text that no spreadsheet will reinterpret.
func editorRow(groups string, place int, name, about string, weights editorWeights) string {
	d := dialect{sqltext.Databricks}
	const text = "if(typeof(k) = 'binary', NULL, CAST(k AS STRING))"
	return strings.NewReplacer(
		"$place", fmt.Sprint(place), "$name", d.Text(name), "$about", about, "$groups", groups, "$bins", d.binsOf(groups, text),
		"$lo", editorLabel("min(lo)"), "$hi", editorLabel("max(hi)"), "$label", editorLabel("v.k"),
		"$sections", weights.sections, "$field", weights.field, "$join", weights.join,
		"$MaxHeaviest", fmt.Sprint(model.MaxHeaviest), "$MaxOrdered", fmt.Sprint(model.MaxOrdered), "$MaxLabelled", fmt.Sprint(model.MaxLabelled),
	).Replace(`  SELECT $place AS place, $name AS column_name, total_rows, null_rows,
    concat_ws('/', '$about', facts, bins, ends, array_join(transform(slice(heavy, 1, $MaxHeaviest), v -> concat(-v.n, '!', $label)), '~')) AS core,
    if(size(sorted) <= $MaxOrdered, array_join(sorted.n, '~'), '') AS counts,
    if(size(sorted) <= $MaxLabelled, array_join(transform(sorted, v -> concat('!', $label)), '~'), '') AS labels,
    $sections
  FROM (SELECT coalesce(sum(n * c), 0) AS total_rows, coalesce(sum(if(z, n, 0)), 0) AS null_rows,
      concat_ws('!', url_encode(typeof(max(hi))), unix_timestamp(), coalesce(sum(n * e), 0), coalesce(sum(n * w), 0)) AS facts,
      array_join(collect_list(if(z, NULL, concat(n, '!', c))), '~') AS bins,
      coalesce(concat(min_by(n, lo), '!', $lo, '~', max_by(n, hi), '!', $hi), '') AS ends
    FROM ($bins)),
    (SELECT sort_array(collect_list(if(k IS NULL, NULL, named_struct('n', -n, 'k', k)))) AS heavy FROM (SELECT * FROM $groups ORDER BY n DESC, k LIMIT $MaxHeaviest + 1)),
    (SELECT sort_array(collect_list(if(k IS NULL, NULL, struct(k, n$field)))) AS sorted FROM (SELECT * FROM $groups ORDER BY k NULLS LAST LIMIT $MaxOrdered + 1))$join`)
}

func editorComments(table []string, q sqltext.Query) string {
	lines := []string{
		"1. Run this in the Databricks SQL editor. It only reads, and returns one row for each column.",
		"2. Download the result as CSV, TSV or Excel.",
		"3. Find the table's size, the sizeInBytes of:  DESCRIBE DETAIL " + say.Safe(sqltext.Databricks.Name(table...)),
	}
	sizeFlag := "--size"
	if q.Text != "" {
		sizeFlag = "--table-size"
	}
	lines = append(lines, "4. Open the download:  skewscope result.csv "+sizeFlag+" BYTES")
	for _, w := range q.Warnings() {
		lines = append(lines, "Warning: "+w.Message)
	}
	return "-- " + strings.Join(lines, "\n-- ") + "\n"
}
