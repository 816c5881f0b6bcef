package warehouse

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"skewscope/model"
)

// fixedWidths are the decoded bytes of each fixed-width type, as either engine spells it.
var fixedWidths = map[string]int64{
	"boolean": 1, "tinyint": 1, "utinyint": 1, "byte": 1,
	"smallint": 2, "usmallint": 2, "short": 2,
	"int": 4, "integer": 4, "uinteger": 4, "float": 4, "real": 4, "date": 4,
	"bigint": 8, "ubigint": 8, "long": 8, "double": 8, "time": 8,
	"hugeint": 16, "uhugeint": 16, "uuid": 16, "interval": 16,
}

var decimalPrecision = regexp.MustCompile(`\((\d+)`)

// fixedWidth is the bytes that every value of a type takes, NULL or not, or 0 if they vary.
func fixedWidth(typeName string) int64 {
	const longestShortDecimal = 18
	switch model.KindOf(typeName) {
	case model.KindTimestamp:
		return 8
	case model.KindDecimal:
		digits := 0
		if m := decimalPrecision.FindStringSubmatch(typeName); m != nil {
			digits, _ = strconv.Atoi(m[1]) // the pattern admits only digits
		}
		if digits > longestShortDecimal {
			return 16
		}
		return 8
	default:
		return fixedWidths[strings.ToLower(typeName)]
	}
}

// width is the SQL for a row's decoded bytes: a constant, and a term for each column that varies.
type width struct {
	fixed int64
	terms []string
}

func (d dialect) widthOf(columns ...model.Column) (w width) {
	for _, c := range columns {
		if bytes := fixedWidth(c.Type); bytes > 0 {
			w.fixed += bytes
		} else {
			w.terms = append(w.terms, "coalesce("+d.length(d.Name(c.Name), c.Type)+", 0)")
		}
	}
	return w
}

// SpatialType matches a GEOMETRY or a GEOGRAPHY in a type as Databricks spells it, at any depth.
const SpatialType = `(?i)(^|[<:,])geo(metry|graphy)\(`

var spatialType = regexp.MustCompile(SpatialType)

// isShape reports whether a type is one that Databricks can neither write as text nor hash, but only give as binary.
func (d dialect) isShape(typeName string) bool {
	return !d.isDuckDB() && strings.HasPrefix(strings.ToLower(typeName), "geo")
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
