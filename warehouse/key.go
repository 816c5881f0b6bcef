package warehouse

import (
	"fmt"

	"skewscope/model"
	"skewscope/model/sqltext"
)

// key is something to group by. Its exported parts are for the statements' templates.
type key struct {
	Expr string
	// Collated text is grouped by its collation, as the tile's own filter would match it, but is named and sorted by its bytes.
	Collated bool

	kind   model.Kind
	readAs string // see Hint
	zoned  bool   // an instant that the engine would spell in the session's time zone, where two can share a label
}

func (s *Scanner) keyOf(c *model.Column) key {
	k := key{Expr: c.Expr, kind: c.Kind}
	if !s.dialect.isDuckDB() { // whose session is ours, and in UTC
		k.Collated = c.Collated()
		k.zoned = s.dialect.IsInstant(c.Type)
	}
	if c.Expr == "" {
		k.Expr = s.dialect.Name(c.Name)
		k.readAs = s.table.Hints[c.Name].ReadAs
	}
	return k
}

// Sorted is what a group is sorted and named by, given the column that it is grouped on.
func (k key) Sorted(grouped string) string {
	switch {
	case k.Collated: // the least spelling, since any other would differ from one statement to the next
		return "min(" + k.Text(grouped) + ")"
	case k.readAs != "": // a pair that sorts by meaning, and still differs by spelling
		return fmt.Sprintf("CASE WHEN %[1]s IS NOT NULL THEN {'meaning': TRY_CAST(%[1]s AS %[2]s), 'spelling': %[1]s} END", grouped, k.readAs)
	}
	return grouped
}

// Label spells a value from [key.Sorted]. The engine does it, since a driver would move dates between zones.
func (k key) Label(sorted string) string {
	if k.readAs != "" {
		sorted += ".spelling"
	}
	return k.Spelling(sorted)
}

// Spelling is the label of a value as it is stored.
func (k key) Spelling(value string) string {
	return fmt.Sprintf("substr(%s, 1, %d)", k.Text(value), model.MaxLabel)
}

// Text is a value's whole spelling.
func (k key) Text(value string) string {
	switch {
	case k.Collated: // on Databricks a cast keeps the collation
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
	if k.Collated {
		return k.Expr
	}
	return k.Text(k.Expr)
}

// Words is the text of a sorted value to test for blanks and words for NULL. It is empty unless the key is text.
func (k key) Words(sorted string) string {
	switch {
	case k.kind == model.KindFloat && k.readAs != "": // a NaN among a sheet's numbers
		return sorted + ".spelling"
	case k.kind == model.KindText:
		return sorted
	}
	return ""
}
