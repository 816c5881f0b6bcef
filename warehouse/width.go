package warehouse

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"skewscope/model"
)

// width is the SQL for a row's decoded bytes: a constant, and a term for each column that varies.
type width struct {
	fixed int64
	terms []string
}

func (d dialect) widthOf(columns ...model.Column) (w width) {
	for _, c := range columns {
		w = d.widened(w, d.Name(c.Name), c.Type)
	}
	return w
}

// widened is a row's width with one more value in it.
func (d dialect) widened(w width, value, typeName string) width {
	if bytes := model.FixedWidth(typeName); bytes > 0 {
		return width{fixed: w.fixed + bytes, terms: w.terms}
	}
	term := "coalesce(" + d.length(value, typeName) + ", 0)"
	return width{fixed: w.fixed, terms: append(slices.Clip(w.terms), term)}
}

// SpatialType matches a GEOMETRY or a GEOGRAPHY in a type as Databricks spells it, at any depth.
const SpatialType = `(?i)(^|[<:,])geo(metry|graphy)\(`

var spatialType = regexp.MustCompile(SpatialType)

// isShape reports whether a type is one that Databricks can neither write as text nor hash, but only give as binary.
func (d dialect) isShape(typeName string) bool {
	return !d.isDuckDB() && strings.HasPrefix(strings.ToLower(typeName), "geo")
}

// nestsShapes reports whether a type has such shapes inside it. As text they are only an address in memory.
func (d dialect) nestsShapes(typeName string) bool {
	return !d.isDuckDB() && !d.isShape(typeName) && spatialType.MatchString(typeName)
}

// length is the bytes of text, binary or a shape, or of anything else once it is written as text.
func (d dialect) length(value, typeName string) string {
	if d.isShape(typeName) {
		return "octet_length(st_asbinary(" + value + "))"
	}
	kind := model.KindOf(typeName)
	if kind != model.KindText && kind != model.KindBinary {
		value = "CAST(" + value + " AS STRING)"
	}
	if d.isDuckDB() && kind != model.KindBinary {
		return "strlen(" + value + ")"
	}
	return "octet_length(" + value + ")"
}

func (w width) varies() bool { return len(w.terms) > 0 }

func (w width) isZero() bool { return w.fixed == 0 && !w.varies() }

// ofRows is the widths of a table whose rows don't vary.
func (w width) ofRows(rows int64) *model.Widths {
	return &model.Widths{State: model.StateDone, Rows: rows, Total: rows * w.fixed, Max: min(1, rows) * w.fixed}
}

func (w width) String() string {
	return sumOf(append([]string{fmt.Sprintf("CAST(%d AS BIGINT)", w.fixed)}, w.terms...))
}

// sumOf adds by halves, since a chain of a thousand terms is too deep for either engine.
func sumOf(terms []string) string {
	if len(terms) == 1 {
		return terms[0]
	}
	half := len(terms) / 2
	return "(" + sumOf(terms[:half]) + " + " + sumOf(terms[half:]) + ")"
}

// WeightBinSQL numbers a weight's bin, as [model.NewWeightBins] does.
func WeightBinSQL(weight string) string {
	return fmt.Sprintf("floor(log2(CAST(%s AS DOUBLE) + 0.5) * %d)", weight, model.BinsPerDoubling)
}
