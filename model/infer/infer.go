// Package infer finds the type of a column of text, from every value and not
// from a sample. It never picks a type that would merge two spellings.
package infer

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Text is the type of a column that has no better one.
const Text = "VARCHAR"

// candidate is a SQL type that a column may yet turn out to have.
type candidate struct {
	name  string
	exact bool // the type writes back just what was read
	holds func(string) bool
}

var (
	wholeNumber = regexp.MustCompile(`^ *[+-]?\d{1,38} *$`)
	anyNumber   = regexp.MustCompile(`^ *(?:[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?|NaN|-?Infinity|-?inf) *$`)
	anyMoment   = regexp.MustCompile(`^\d{4}-\d\d-\d\d(?:[ T](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,9})?(?:Z|[+-][01]\d(?::?[0-5]\d)?)?)?)?$`)
)

// candidates lists the types that a column's first value allows, best first.
func candidates(first string) []candidate {
	_, fraction, _ := strings.Cut(first, ".")
	return []candidate{
		{"BIGINT", true, isInteger},
		{"DOUBLE", true, isDouble},
		{fmt.Sprintf("DECIMAL(18,%d)", len(fraction)), true, func(s string) bool { return isDecimal(s, len(fraction)) }},
		{"DATE", true, func(s string) bool { return isMoment(s, time.DateOnly) }},
		{"TIMESTAMP", true, func(s string) bool { return isMoment(s, time.DateTime) }},
		{"BOOLEAN", true, func(s string) bool { return s == "true" || s == "false" }},
		{"HUGEINT", false, func(s string) bool { return isInteger(s) || wholeNumber.MatchString(s) }},
		{"DOUBLE", false, func(s string) bool { return isInteger(s) || anyNumber.MatchString(s) }},
		{"TIMESTAMPTZ", false, func(s string) bool { return anyMoment.MatchString(s) && isMoment(s[:10], time.DateOnly) }},
	}
}

// Column narrows a column's type as its values arrive. The zero value is ready to use.
type Column struct {
	seen bool
	last string
	left []candidate
}

// Add takes one value that is not NULL.
func (c *Column) Add(value string) {
	if !c.seen {
		c.seen, c.left = true, candidates(value)
	} else if value == c.last {
		return
	}
	c.last = value
	c.left = slices.DeleteFunc(c.left, func(t candidate) bool { return !t.holds(value) })
}

// Type returns the type to store the values as, and the type that they sort as.
// The two differ for keys such as 01 and 1, which must stay text to stay apart.
func (c *Column) Type() (stored, sorted string) {
	switch {
	case len(c.left) == 0:
		return Text, Text
	case c.left[0].exact:
		return c.left[0].name, c.left[0].name
	}
	return Text, c.left[0].name
}

func isInteger(s string) bool {
	digits := strings.TrimPrefix(s, "-")
	return s == "0" || len(digits) <= 18 && isDigits(digits) && digits[0] != '0'
}

func isDigits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

func isDecimal(s string, scale int) bool {
	whole, fraction, _ := strings.Cut(s, ".")
	negative := whole == "-0" && strings.Trim(fraction, "0") != ""
	return len(fraction) == scale && isDigits(fraction) && len(whole)+scale <= 18 && (negative || isInteger(whole))
}

// isDouble keeps to the range that every engine writes without an exponent.
func isDouble(s string) bool {
	x, err := strconv.ParseFloat(s, 64)
	if err != nil || !(math.Abs(x) >= 1e-3 && math.Abs(x) < 1e15) {
		return s == "0.0"
	}
	if x == math.Trunc(x) {
		return s == strconv.FormatFloat(x, 'f', 1, 64)
	}
	return s == strconv.FormatFloat(x, 'f', -1, 64)
}

func isMoment(s, layout string) bool {
	if len(s) != len(layout) || strings.Contains(s, "  ") {
		return false
	}
	t, err := time.Parse(layout, s)
	return err == nil && t.Year() > 0
}
