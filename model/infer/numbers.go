package infer

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

const (
	hugeDigits    = 38 // a HUGEINT holds every whole number this long
	bigDigits     = 18
	doubleDigits  = 15
	printedDigits = 17 // no DOUBLE needs more to be written
)

var (
	number   = regexp.MustCompile(`^([+-]?)(\d*)(\.\d*)?([eE][+-]?[0-2]?\d?\d)?$`)
	infinity = regexp.MustCompile(`^-?(?:Infinity|[iI]nf)$`)

	// idleZeros end a fraction, and add nothing to it. The groups hold what is left.
	idleZeros = regexp.MustCompile(`^([^.]*\d)\.0*$|^([^.]*\.\d*[1-9])0+$`)
)

// numbers is what a column's values have in common as numbers.
type numbers struct {
	ruledOut bool
	seen     bool

	padded      bool // some value has a plus or a leading zero, as codes do
	points      bool // some value has one
	fractions   bool
	exponents   bool
	fixedPlaces bool // some fraction ends in a zero, as money's do
	mixedScales bool

	scale, wholeDigits, significant int // the most of any value
}

func (n *numbers) add(value string) {
	if n.ruledOut {
		return
	}
	parts := number.FindStringSubmatch(value)
	if parts == nil {
		n.ruledOut = !infinity.MatchString(value)
		n.fractions = true
		n.exponents = true
		return
	}
	whole := parts[2]
	fraction := strings.TrimPrefix(parts[3], ".")
	n.ruledOut = whole+fraction == ""
	isCode := parts[3] == "" && strings.HasPrefix(parts[4], "E") && !strings.ContainsAny(parts[4], "+-") // such as 10E4
	n.padded = n.padded || isCode || parts[1] == "+" || len(whole) > 1 && whole[0] == '0'
	n.points = n.points || parts[3] != ""
	n.exponents = n.exponents || parts[4] != ""
	n.fractions = n.fractions || n.exponents || whole == "" || strings.Trim(fraction, "0") != ""
	n.fixedPlaces = n.fixedPlaces || len(fraction) > 1 && strings.HasSuffix(fraction, "0")
	n.mixedScales = n.mixedScales || n.seen && len(fraction) != n.scale
	n.scale = max(n.scale, len(fraction))
	n.wholeDigits = max(n.wholeDigits, len(whole))
	n.significant = max(n.significant, len(strings.Trim(whole+fraction, "0")))
	n.seen = true
}

func (n numbers) types() (stored, sorted string) {
	isMoney := n.fixedPlaces && !n.mixedScales && !n.exponents && !n.padded
	switch {
	case isMoney && n.wholeDigits+n.scale <= bigDigits:
		decimal := fmt.Sprintf("DECIMAL(%d,%d)", bigDigits, n.scale)
		return decimal, decimal
	case !n.fractions && !n.padded && n.wholeDigits <= bigDigits:
		return bigint, bigint
	case !n.fractions && n.wholeDigits <= hugeDigits:
		return Text, "HUGEINT"
	case n.padded:
	case n.wholeDigits <= doubleDigits && n.significant <= printedDigits:
		return Double, Double
	}
	return Text, Double
}

// isWrittenOut reports whether numbers too long for any type need one spelling, so that 1e3 and 1000 are one value.
func (n numbers) isWrittenOut() bool {
	stored, _ := n.types()
	return stored == Text && n.exponents && !n.padded
}

// writtenOut spells a number with every digit, no exponent and no idle zero.
func writtenOut(value string) string {
	exact, isFinite := new(big.Rat).SetString(value)
	if !isFinite {
		return value
	}
	places, _ := exact.FloatPrec() // it was written in decimal
	return exact.FloatString(places)
}

// writtenOutSQL is [writtenOut]. It pads the digits with zeros as far as the exponent reaches, and cuts them at the new point.
func writtenOutSQL(value string) string {
	exponent := fmt.Sprintf(`coalesce(TRY_CAST(regexp_extract(%s, '[eE](.*)', 1) AS INTEGER), 0)`, value)
	digits := fmt.Sprintf(`replace(regexp_extract(%s, '[\d.]+'), '.', '')`, value)
	padded := fmt.Sprintf(`(repeat('0', 1 + abs(%[1]s)) || %[2]s || repeat('0', %[1]s))`, exponent, digits)
	point := fmt.Sprintf(`1 + abs(%[1]s) + %[1]s + strlen(regexp_extract(%[2]s, '^[ -]*(\d*)', 1))`, exponent, value)
	moved := fmt.Sprintf(`regexp_extract(%[1]s, '^ *(-?)', 1) || %[2]s[:%[3]s] || '.' || %[2]s[%[3]s + 1:]`, value, padded, point)
	return fmt.Sprintf(`CASE WHEN %[1]s = '' THEN trim(%[2]s, ' ') WHEN trim(%[1]s, '0') = '' THEN '0'
  ELSE regexp_replace(%[3]s, '^(-?)0*(\d+)(?:\.0*|(\.\d*[1-9])0*)$', '\1\2\3') END`, digits, value, moved)
}

func (n numbers) label(value string) string {
	value = strings.Trim(value, " ")
	stored, _ := n.types()
	switch {
	case n.isWrittenOut():
		return writtenOut(value)
	case stored == Text || stored == bigint:
		return idleZeros.ReplaceAllString(value, "$1$2")
	case stored == Double:
		x, _ := strconv.ParseFloat(value, 64) // add has seen it
		label := strconv.FormatFloat(x, 'f', -1, 64)
		if !strings.ContainsAny(label, ".I") {
			label += ".0"
		}
		return label
	}
	return value
}

func (n numbers) cast(value string) string {
	stored, _ := n.types()
	switch {
	case n.isWrittenOut():
		return writtenOutSQL(value)
	case stored == Text && n.points:
		return fmt.Sprintf(`regexp_replace(trim(%s, ' '), %s, '\1\2')`, value, dialect.Text(idleZeros.String()))
	case stored == Text:
		return fmt.Sprintf("trim(%s, ' ')", value)
	case stored == bigint && n.points:
		return castAs(fmt.Sprintf("split_part(%s, '.', 1)", value), stored)
	}
	return castAs(value, stored)
}

// test mostly asks whether the type writes back what was read, since DuckDB's casts also round, and read 0x10.
func (n numbers) test(value, typed string) string {
	stored, sorted := n.types()
	written := castAs(typed, Text)
	switch {
	case stored == Text && sorted == Double:
		return "false"
	case stored == Text:
		return fmt.Sprintf(`regexp_full_match(%s, '\d{1,%d}')`, value, hugeDigits)
	case stored == Double:
		return fmt.Sprintf(`(strlen(%[1]s) <= %[2]d AND regexp_full_match(%[1]s, '-?(0|[1-9]\d*)(\.\d+)?') OR %[1]s = %[3]s AND NOT suffix(%[1]s, 'nan'))`,
			value, doubleDigits, written)
	case stored == bigint && n.points:
		return fmt.Sprintf("%[1]s IN (%[2]s, %[2]s || '.0')", value, written)
	}
	return value + " = " + written
}
