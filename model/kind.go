package model

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// Kind groups the engines' many types by how they behave as keys.
type Kind string

// The kinds. All but KindNested can be keys.
const (
	KindInteger   Kind = "integer"
	KindDecimal   Kind = "decimal"
	KindFloat     Kind = "float"
	KindText      Kind = "text"
	KindDate      Kind = "date"
	KindTimestamp Kind = "timestamp"
	KindBoolean   Kind = "boolean"
	KindBinary    Kind = "binary"
	KindOther     Kind = "other"
	KindNested    Kind = "nested"
)

var typeKinds = []struct {
	pattern *regexp.Regexp
	kind    Kind
}{
	{regexp.MustCompile(`^(array|map|struct|union|tuple|variant|object|json|geometry|geography)\b|\]$`), KindNested},
	{regexp.MustCompile(`^(u?(tiny|small|big|huge)?int(eger)?|long|short|byte)$`), KindInteger},
	{regexp.MustCompile(`^(decimal|numeric)`), KindDecimal},
	{regexp.MustCompile(`^(float|double|real)`), KindFloat},
	{regexp.MustCompile(`^(string|varchar|char|text)`), KindText},
	{regexp.MustCompile(`^timestamp`), KindTimestamp},
	{regexp.MustCompile(`^date$`), KindDate},
	{regexp.MustCompile(`^boolean$`), KindBoolean},
	{regexp.MustCompile(`^(binary|blob)$`), KindBinary},
}

// KindOf classifies a type as Databricks or DuckDB spells it.
func KindOf(typeName string) Kind {
	typeName = strings.ToLower(strings.TrimSpace(typeName))
	for _, t := range typeKinds {
		if t.pattern.MatchString(typeName) {
			return t.kind
		}
	}
	return KindOther
}

// Numeric reports whether values of this kind sort as numbers.
func (k Kind) Numeric() bool { return k == KindInteger || k == KindDecimal || k == KindFloat }

// Temporal reports whether values of this kind are points in time.
func (k Kind) Temporal() bool { return k == KindDate || k == KindTimestamp }

// Compare orders two labels as keys: numbers by value with NaN last, and
// everything else by bytes, which suits ISO dates too.
func (k Kind) Compare(a, b string) int {
	if !k.Numeric() {
		return strings.Compare(a, b)
	}
	x, _ := strconv.ParseFloat(a, 64) // out of range gives an infinity, which sorts well
	y, _ := strconv.ParseFloat(b, 64)
	if math.IsNaN(x) || math.IsNaN(y) {
		return cmp.Compare(y, x) // cmp puts NaN first
	}
	if x != y {
		return cmp.Compare(x, y)
	}
	// Long ids can differ beyond a float64's 53 bits.
	const bits = 256
	bigX, _, errX := big.ParseFloat(a, 10, bits, big.ToZero)
	bigY, _, errY := big.ParseFloat(b, 10, bits, big.ToZero)
	if errX != nil || errY != nil {
		return 0
	}
	return bigX.Cmp(bigY)
}

// fixedWidths are the decoded bytes of each fixed-width type, as either engine spells it.
var fixedWidths = map[string]int64{
	"boolean": 1, "tinyint": 1, "utinyint": 1, "byte": 1,
	"smallint": 2, "usmallint": 2, "short": 2,
	"int": 4, "integer": 4, "uinteger": 4, "float": 4, "real": 4, "date": 4,
	"bigint": 8, "ubigint": 8, "long": 8, "double": 8, "time": 8,
	"hugeint": 16, "uhugeint": 16, "uuid": 16, "interval": 16,
}

var decimalPrecision = regexp.MustCompile(`\((\d+)`)

// FixedWidth is the bytes that every value of a type takes, NULL or not, or 0 if they vary.
func FixedWidth(typeName string) int64 {
	const longestShortDecimal = 18
	switch KindOf(typeName) {
	case KindTimestamp:
		return 8
	case KindDecimal:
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
