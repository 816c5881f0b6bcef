package model

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Stability says whether a computed key is the same on every load. Each load runs the SELECT again.
type Stability string

// What is known of a key. A column of the table itself has none of these.
const (
	Stable   Stability = "stable"   // two statements agreed on it
	Unproven Stability = "unproven" // they disagreed, but on the other columns too
	Volatile Stability = "volatile" // it is built on the clock or on chance
	Differed Stability = "differed" // two statements disagreed on it alone
	Tied     Stability = "tied"     // it goes by its row's place in an order that has ties
)

// Changes reports whether the key is known to change from one load to the next.
func (s Stability) Changes() bool { return s == Volatile || s == Differed || s == Tied }

func (s Stability) known() bool {
	return slices.Contains([]Stability{"", Stable, Unproven, Volatile, Differed, Tied}, s)
}

// Guaranteed reports whether the schema declares the column NOT NULL.
func (c *Column) Guaranteed() bool { return c.NotNull != nil && *c.NotNull }

var (
	wordStart   = regexp.MustCompile(`(\p{Ll}|\d)(\p{Lu})`)
	updatedWord = regexp.MustCompile(`(^|[^\pL])((last|date|time)?(updated?|upd|modified|changed|edited|mtime)|last[^\pL]?(mod|change|seen|login|access(ed)?|active|activity))(at|on|date|time)?($|[^\pL])`)
)

// UpdatedInPlace reports whether a column's name says that rows change their value of it.
func UpdatedInPlace(name string) bool {
	lower := strings.ToLower(name)
	mayMatch := slices.ContainsFunc([]string{"upd", "mod", "chang", "edit", "mtime", "last"}, func(stem string) bool { return strings.Contains(lower, stem) })
	return mayMatch && updatedWord.MatchString(wordsOf(name)) // the patterns are too slow for every column
}

// wordsOf writes any name as order_date is written.
func wordsOf(name string) string {
	isBetween := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.ToLower(strings.Join(strings.FieldsFunc(wordStart.ReplaceAllString(name, "${1}_$2"), isBetween), "_"))
}

// IsMeasure reports whether a column holds amounts with a fraction, such as money, and not codes.
func (c *Column) IsMeasure() bool {
	hasFraction := func(v Value) bool {
		_, fraction, _ := strings.Cut(v.Label, ".")
		return strings.Trim(fraction, "0") != ""
	}
	switch {
	case c.Kind != KindDecimal:
		return false
	case c.Withheld != nil:
		return c.Withheld.Amounts
	case len(c.Heaviest) > 1: // an id may come as DECIMAL(38,10)
		return slices.ContainsFunc(c.Heaviest, hasFraction) || centsType.MatchString(c.Type)
	}
	return fractionalType.MatchString(c.Type)
}

var (
	fractionalType = regexp.MustCompile(`,\s*[1-9]\d*\)$`)
	centsType      = regexp.MustCompile(`,\s*[1-4]\)$`) // whose commonest amounts may all be round
)

// LongText is the bytes past which text is a payload, and not a code or an id.
const LongText = 100

// HoldsLongText reports whether the column is a payload, and not a code or an id.
func (c *Column) HoldsLongText() bool {
	if c.Withheld != nil {
		return c.Withheld.LongText
	}
	return c.Kind == KindText && slices.ContainsFunc(c.Heaviest, func(v Value) bool { return len(v.Label) > LongText })
}
