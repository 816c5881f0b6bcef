package editor

import (
	"strings"

	"skewscope/warehouse"
)

// deepestType is how far a column's type may nest.
const deepestType = 12

// rowWidth is a row's decoded bytes, as a live scan would find them.
var rowWidth = widthSQL("struct(*)")

// widthSQL is the decoded bytes of a struct's fields. The statement is written with no schema
// at hand, so it pairs each value, by way of JSON, with its type from typeof, which the engine works out once.
// No shape can be written as JSON, so a row that has one weighs 0, which the reader takes as not weighed.
func widthSQL(row string) string {
	return strings.NewReplacer("$row", row, "$spatial", dialect.Text(warehouse.SpatialType), "$types", typesSQL(row), "$width", valueWidthSQL()).Replace(
		`if(typeof($row) RLIKE $spatial, 0L, aggregate(zip_with($types,
    map_entries(from_json(to_json($row, map('ignoreNullFields', 'false')), 'map<string,string>')),
    (skewscope_type, skewscope_field) -> $width), 0L, (skewscope_sum, skewscope_width) -> skewscope_sum + skewscope_width,
    skewscope_sum -> coalesce(skewscope_sum, raise_error('A row could not be weighed; run skewscope sql again with --no-weigh'))))`)
}

// typesSQL lists the columns' types in order, each as its fixed width or else as its first word.
func typesSQL(row string) string {
	replace := func(text, pattern, with string) string {
		return "regexp_replace(" + text + ", " + dialect.Text(pattern) + ", " + dialect.Text(with) + ")"
	}
	types := replace("typeof("+row+")", `>\z`, ",")
	for range deepestType { // innermost first; the row's own struct has lost its end, and so stays
		types = replace(types, `(?<=array|map|struct)<[^<>]*>`, "")
	}
	for _, fixed := range []struct{ types, bytes string }{
		{`boolean|tinyint`, "1"},
		{`smallint`, "2"},
		{`int|float|date`, "4"},
		{`decimal\((19|[23]\d),\d+\)`, "16"},
		{`bigint|double|timestamp\w*|decimal\(\d+,\d+\)`, "8"},
	} {
		types = replace(types, ":("+fixed.types+"),", ":"+fixed.bytes+",")
	}
	return "regexp_extract_all(" + types + ", " + dialect.Text(`:(\w+)[^:,]*,`) + ", 1)"
}

// valueWidthSQL is the bytes of one value v of type t. A nested one loses what JSON adds to its plain text.
// It is NULL if the types and the values don't pair off, as when a column's name reads like a type.
func valueWidthSQL() string {
	return strings.NewReplacer("$t", "skewscope_type", "$v", "skewscope_field.value").Replace(`CASE
      WHEN $t IS NULL OR skewscope_field IS NULL THEN NULL
      WHEN $t IN ('1', '2', '4', '8', '16') THEN CAST($t AS INT)
      WHEN $v IS NULL THEN 0
      WHEN $t = 'binary' THEN octet_length(unbase64($v))
      WHEN $t IN ('array', 'struct') THEN octet_length(replace(regexp_replace($v, '"[^"]*":|"', ''), ',', ', '))
      WHEN $t = 'map' THEN octet_length(replace(replace(replace($v, '":', ' -> '), '"', ''), ',', ', '))
      ELSE octet_length($v) END`)
}
