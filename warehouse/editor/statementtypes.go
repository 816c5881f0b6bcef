package editor

import (
	"fmt"
	"slices"
)

// nestedType matches the types that can't be keys, as typeof spells them.
const nestedType = `^(array|map|struct|variant|object|geo)`

// deepestType is how far a column's type may nest.
const deepestType = 12

// fixedWidth is the decoded bytes of the types that match a pattern.
type fixedWidth struct {
	Types string
	Bytes int
}

// fixedWidths are tried in order.
var fixedWidths = []fixedWidth{
	{`boolean|tinyint`, 1},
	{`smallint`, 2},
	{`int|float|date`, 4},
	{`decimal\((19|[23]\d),\d+\)`, 16},
	{`bigint|double|timestamp\w*|decimal\(\d+,\d+\)`, 8},
}

// rewrite replaces each match of a pattern.
type rewrite struct{ Pattern, With string }

// typeRewrites turn a row's type, such as struct<a:int,b:array<date>>, into struct<a:4,b:array, with a comma after each column.
func typeRewrites() []rewrite {
	all := []rewrite{{`>\z`, ","}}
	innermost := rewrite{`(?<=array|map|struct)<[^<>]*>`, ""} // the row's own struct has lost its end, and so stays
	all = append(all, slices.Repeat([]rewrite{innermost}, deepestType)...)
	for _, fixed := range fixedWidths {
		all = append(all, rewrite{":(" + fixed.Types + "),", fmt.Sprintf(":%d,", fixed.Bytes)})
	}
	return all
}
