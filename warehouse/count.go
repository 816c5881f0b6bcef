package warehouse

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/sqltext"
)

// key is something to group by.
type key struct {
	expr   string
	kind   model.Kind
	readAs string // see Hint
	// collated text is grouped by its collation, as the tile's own filter would match it, but is named and sorted by its bytes.
	collated bool
	// zoned is an instant that the engine would spell in the session's time zone, where two can share a label.
	zoned    bool
	windowed bool // it must be computed before it is grouped
}

// grouped is what the aggregates of [key.groupsWith] call the key.
func (k key) grouped() string {
	if k.windowed {
		return "skewscope_key"
	}
	return k.expr
}

// groups is the guide's step 7: each value k and its rows n.
func (k key) groups(from string) string { return k.groupsWith(from, "") }

// GroupsSQL gives each value k of a key, and its rows n.
func GroupsSQL(d sqltext.Dialect, expr, from string) string {
	return key{expr: expr, windowed: d.HasWindow(expr)}.groups(from)
}

// groupsWith adds more aggregates, which start with a comma.
func (k key) groupsWith(from, more string) string {
	if k.windowed {
		from = fmt.Sprintf("(SELECT *, %s AS %s FROM %s) AS keyed", k.expr, k.grouped(), from)
		k.expr = k.grouped()
	}
	if k.collated { // the least spelling, since any other would differ from one statement to the next
		return fmt.Sprintf("SELECT min(%s) AS k, count(*) AS n%s FROM %s GROUP BY %s", k.text(k.expr), more, from, k.expr)
	}
	if k.readAs == "" {
		return fmt.Sprintf("SELECT %s AS k, count(*) AS n%s FROM %s GROUP BY 1", k.expr, more, from)
	}
	// A pair that sorts by meaning, and still differs by spelling.
	pair := fmt.Sprintf("CASE WHEN %[1]s IS NOT NULL THEN {'meaning': TRY_CAST(%[1]s AS %[2]s), 'spelling': %[1]s} END", k.expr, k.readAs)
	return fmt.Sprintf("SELECT %s AS k, count(*) AS n%s FROM %s GROUP BY %s", pair, more, from, k.expr)
}

// label spells a value of groups. The engine does it, since a driver would move dates between zones.
func (k key) label(value string) string {
	if k.readAs != "" {
		value += ".spelling"
	}
	return fmt.Sprintf("substr(%s, 1, %d)", k.text(value), model.MaxLabel)
}

func (k key) text(value string) string {
	switch {
	case k.collated: // on Databricks a cast keeps the collation
		return "(" + value + " COLLATE UTF8_BINARY)"
	case k.zoned:
		return "CAST(" + sqltext.UTCTime(value) + " AS STRING)"
	case k.kind == model.KindBinary:
		return "hex(" + value + ")"
	case k.kind == model.KindFloat && k.readAs == "": // -0.0 shares a group with 0.0, and must not name it
		return fmt.Sprintf("CASE WHEN %[1]s = 0 THEN '0.0' ELSE CAST(%[1]s AS STRING) END", value)
	}
	return "CAST(" + value + " AS STRING)"
}

// comparable is the key as text that equals the spelling of any of its own values.
func (k key) comparable() string {
	if k.collated {
		return k.expr
	}
	return k.text(k.expr)
}

// wordsIn is the text to test for empty values and words for NULL, if the key is text.
func (k key) wordsIn(value string) string {
	if k.kind == model.KindFloat && k.readAs != "" { // a NaN among a sheet's numbers
		return value + ".spelling"
	}
	if k.kind != model.KindText {
		return ""
	}
	return value
}

// BinsSQL reduces groups to one row for each row count, with NULL's group apart.
// It counts the values that are empty text or a word for NULL when given text to test.
func BinsSQL(d sqltext.Dialect, groups, text string) string {
	empty, words := "0", "0"
	if text != "" {
		var quoted []string
		for _, word := range model.NullWords() {
			quoted = append(quoted, d.Text(word))
		}
		empty = fmt.Sprintf("count(CASE WHEN %s = '' THEN 1 END)", text)
		words = fmt.Sprintf("count(CASE WHEN %[1]s <> '' AND trim(%[1]s) IN ('', %[2]s) THEN 1 END)", text, strings.Join(quoted, ", "))
	}
	return fmt.Sprintf("SELECT k IS NULL AS z, n, count(*) AS c, min(k) AS lo, max(k) AS hi, %s AS e, %s AS w FROM %s GROUP BY 1, 2",
		empty, words, groups)
}

// countStatement is for an engine that holds groups. It reads the table once, and returns rows of three parts:
//
//	bin, null   c values have n rows each; with the total, and the least and greatest value
//	heavy       the value at place c, heaviest first
//	order       the value at place c in key order, if the column has few enough
//
// The extra empty bin carries the total of an empty table. The last LIMIT
// needs no order: it keeps either every group, or too many to be listed.
func (d dialect) countStatement(k key, from string) string {
	return strings.NewReplacer(
		"$groups", k.groups(from), "$bins", BinsSQL(d.Dialect, "g", k.wordsIn("k")),
		"$label", k.label("k"), "$lo", k.label("lo"), "$hi", k.label("hi"),
		"$MaxHeaviest", fmt.Sprint(model.MaxHeaviest), "$MaxOrdered", fmt.Sprint(model.MaxOrdered), "$MaxLabelled", fmt.Sprint(model.MaxLabelled),
	).Replace(`WITH g AS MATERIALIZED ($groups),
h AS MATERIALIZED ($bins)
SELECT CASE WHEN z THEN 'null' ELSE 'bin' END AS part, n, c, CAST(sum(n * c) OVER () AS BIGINT) AS total, e, w,
  CASE WHEN lo = min(lo) OVER () THEN $lo END AS lo, CASE WHEN hi = max(hi) OVER () THEN $hi END AS hi
FROM (SELECT * FROM h UNION ALL SELECT true, 0, 0, NULL, NULL, 0, 0) AS b
UNION ALL
SELECT 'heavy', n, row_number() OVER (ORDER BY k IS NULL, n DESC, k), 0, 0, 0, $label, NULL
FROM (SELECT k, n FROM g ORDER BY n DESC, k LIMIT $MaxHeaviest + 1) AS t
UNION ALL
SELECT 'order', n, row_number() OVER (ORDER BY k), 0, 0, 0, CASE WHEN found <= $MaxLabelled THEN $label END, NULL
FROM (SELECT k, n, count(k) OVER () AS found FROM (SELECT k, n FROM g LIMIT $MaxOrdered + 2) AS s) AS o
WHERE k IS NOT NULL AND found <= $MaxOrdered`)
}

// samplePart adds rows of a fourth part to countStatement: an even sample of the values, if they are too many to be labelled.
// The groups are at hand there, so it costs far less than to read the column again.
func samplePart(k key) string {
	return fmt.Sprintf(`
UNION ALL
SELECT 'sample', 0, 0, 0, 0, 0, %s, NULL
FROM (SELECT k FROM g WHERE k IS NOT NULL AND (SELECT sum(c) FROM h WHERE NOT z) > %d ORDER BY hash(k) LIMIT %d) AS e`,
		k.label("k"), model.MaxLabelled, sampledValues)
}

// placed is a value at a place in a list. A UNION ALL keeps no order of its own.
type placed struct {
	place int64
	model.Value
}

func inOrder(list []placed) []placed {
	slices.SortFunc(list, func(a, b placed) int { return cmp.Compare(a.place, b.place) })
	return list
}

// In each row of countStatement.
const (
	countCells = 8
	labelCell  = 6
)

// readCounts fills in c from the result of countStatement, and checks that nothing is missing.
func readCounts(c model.Column, result Result) (model.Column, error) {
	c = uncounted(c)
	c.Rows = -1
	var bins []model.Bin
	var heavy, ordered []placed
	for _, row := range result.Rows {
		if len(row) != countCells {
			return c, errCut
		}
		cells, err := row.counts(1, 5)
		if err != nil {
			return c, err
		}
		n, count, total, empty, words := cells[0], cells[1], cells[2], cells[3], cells[4]
		lo, hi := row[labelCell], row[labelCell+1]
		value := valueOf(lo, n)
		switch row[0].String {
		case "null":
			c.Rows, c.NullRows = total, c.NullRows+n
		case "bin":
			c.Rows, c.EmptyRows, c.NullWordRows = total, c.EmptyRows+n*empty, c.NullWordRows+n*words
			bins = append(bins, model.Bin{Rows: n, Values: count})
			if lo.Valid {
				c.Least = &value
			}
			if hi.Valid {
				c.Greatest = new(valueOf(hi, n))
			}
		case "heavy":
			if lo.Valid && count <= model.MaxHeaviest {
				heavy = append(heavy, placed{count, value})
			}
		case "order":
			ordered = append(ordered, placed{count, value})
		}
	}
	c.Histogram = model.NewHistogram(bins)
	distinct := c.Histogram.Distinct()
	for _, v := range inOrder(heavy) {
		c.Heaviest = append(c.Heaviest, v.Value)
	}
	for _, v := range inOrder(ordered) {
		c.Ordered = append(c.Ordered, v.Rows)
		if distinct <= model.MaxLabelled {
			c.Labels = append(c.Labels, v.Label)
		}
	}
	if c.Rows < 0 || distinct > 0 && (int64(len(heavy)) < min(distinct, model.MaxHeaviest) || distinct <= model.MaxOrdered && len(ordered) == 0) {
		return c, errCut
	}
	return c, checkCounts(&c)
}

// uncounted is a column that is done, with what the schema says of it and nothing else.
func uncounted(c model.Column) model.Column {
	return model.Column{
		Name: c.Name, Type: c.Type, Kind: c.Kind, Role: c.Role, Expr: c.Expr,
		NotNull: c.NotNull, Stability: c.Stability, Doubts: c.Doubts, Ranged: c.Ranged, State: model.StateDone,
	}
}

func valueOf(label sql.NullString, rows int64) model.Value {
	return model.Value{Label: strings.ToValidUTF8(label.String, "\uFFFD"), Rows: rows}
}

// checkCounts takes a column that doesn't add up for a result that was cut.
func checkCounts(c *model.Column) error {
	if err := c.Validate(); err != nil {
		return fmt.Errorf("%w (%w)", errCut, err)
	}
	return nil
}
