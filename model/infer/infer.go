// Package infer finds what a column of text means, from every value: numbers, dates or only text.
// It reads a value in Go, for small tables, and gives the SQL with which DuckDB reads it alike.
package infer

import (
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/sqltext"
)

// The types that a column may be stored as, besides a DECIMAL.
const (
	Text      = "VARCHAR"
	Double    = "DOUBLE"
	bigint    = "BIGINT"
	boolean   = "BOOLEAN"
	date      = "DATE"
	timestamp = "TIMESTAMP"
)

const dialect = sqltext.DuckDB

// Rules are what the user has said of a table's text.
type Rules struct {
	Nulls []string // with "" among them, nothing else is NULL
	Dates DateOrder
}

// Settled reports whether every word for NULL has been named.
func (r Rules) Settled() bool { return slices.Contains(r.Nulls, "") }

// gaps stand for no value among numbers or dates, in any letter case.
var gaps = func() []string {
	words := []string{"", "."}
	for _, word := range model.NullWords() {
		words = append(words, strings.ToLower(word))
	}
	return slices.Compact(slices.Sorted(slices.Values(words)))
}()

// IsGap reports whether a value is blank, or a word for NULL.
func IsGap(value string) bool {
	_, found := slices.BinarySearch(gaps, strings.ToLower(strings.Trim(value, " ")))
	return found
}

// Column narrows a column's meaning as its values arrive.
type Column struct {
	Rules
	Gaps     bool // some value is blank, or a word for NULL
	Floating bool // its fractions are floating point, however many places they have

	filled     bool // some value is no gap
	notBoolean bool
	notFigures bool
	numbers    numbers
	dates      dates
}

// Add takes one value that is not NULL.
func (c *Column) Add(value string) {
	switch {
	case c.IsText():
	case c.isGap(value):
		c.Gaps = true
	default:
		value = strings.Trim(value, " ")
		c.filled = true
		c.notBoolean = c.notBoolean || value != "true" && value != "false"
		c.notFigures = c.notFigures || !figure.MatchString(value)
		c.numbers.add(value)
		c.dates.add(value)
	}
}

func (c *Column) isGap(value string) bool { return value == "" || !c.Settled() && IsGap(value) }

// IsText reports whether no further value can make the column anything but plain text.
func (c *Column) IsText() bool {
	return c.notBoolean && c.notFigures && c.numbers.ruledOut && c.dates.ruledOut
}

// IsEmpty reports whether the column has had no value.
func (c *Column) IsEmpty() bool { return !c.filled && !c.Gaps }

// IsFigures reports whether the values so far are numbers, however they are written, and not dates.
func (c *Column) IsFigures() bool { return c.filled && c.notBoolean && c.dates.ruledOut && !c.IsText() }

// DropsGaps reports whether the column has gaps, and they are NULL.
func (c *Column) DropsGaps() bool { return c.Gaps && c.filled && !c.IsText() }

// meaning is one way to read a column.
type meaning interface {
	types() (stored, sorted string)
	label(value string) string
	cast(value string) string
	test(value, typed string) string // passes only values that change nothing; typed is their TRY_CAST
}

func (c *Column) meaning() meaning {
	switch {
	case !c.filled || c.IsText():
		return plain(Text)
	case !c.notBoolean:
		return plain(boolean)
	case !c.numbers.ruledOut:
		n := c.numbers
		n.mixedScales = n.mixedScales || c.Floating
		return n
	case c.dates.ruledOut:
		return figures{Text}
	case c.Ambiguity() != nil || c.dates.hasZeros && c.dates.layouts == nil:
		return plain(Text)
	case c.dates.hasZeros:
		return zeroed{c.dates.read(c.Dates)}
	}
	return c.dates.read(c.Dates)
}

// Type returns the type to store the values as, and the type that they sort as.
// The two differ for keys such as 01 and 1, which must stay text to stay apart.
func (c *Column) Type() (stored, sorted string) { return c.meaning().types() }

// Label spells a value that was added as every equal one is spelt. It reports false for NULL.
func (c *Column) Label(value string) (string, bool) {
	if c.DropsGaps() && c.isGap(value) {
		return "", false
	}
	return c.meaning().label(value), true
}

// Exact is the type that writes back each of some values as it is, empty ones aside.
func Exact(values []string) string {
	c := Column{Rules: Rules{Nulls: []string{""}}}
	for _, value := range values {
		c.Add(value)
	}
	changes := func(value string) bool {
		label, _ := c.Label(value)
		return label != value
	}
	if slices.ContainsFunc(values, changes) {
		return Text
	}
	stored, _ := c.Type()
	return stored
}

// Cast is the SQL that makes a value of the stored type from its text.
func (c *Column) Cast(value string) string {
	if !c.DropsGaps() {
		return c.meaning().cast(value)
	}
	return fmt.Sprintf("CASE WHEN NOT %s THEN %s END", c.gapTest(value), c.meaning().cast(value))
}

// The results of [Column.Check].
const (
	Fits = iota
	Gap
	Surprise
)

// Check is the SQL that says whether adding the rest of a column could change how it is read.
// It may see a Surprise where there is none.
func (c *Column) Check(value string) string {
	return fmt.Sprintf("max(CASE WHEN %[1]s IS NULL THEN %[2]d WHEN %[3]s THEN %[2]d WHEN %[4]s THEN %[5]d ELSE %[6]d END)",
		value, Fits, c.meaning().test(value, c.TryCast(value)), c.gapTest(value), Gap, Surprise)
}

// TryCast is the SQL for DuckDB's own reading of a value as the stored type, or NULL.
func (c *Column) TryCast(value string) string {
	stored, _ := c.Type()
	return "TRY_" + castAs(value, stored)
}

// CastOrFail is [Column.Cast] for a column of which only some values were added. The statement fails
// at any value that could change how it is read. typed names the value's [Column.TryCast], to spare a second one.
func (c *Column) CastOrFail(value, typed string) string {
	m := c.meaning()
	cast := m.cast(value)
	if "TRY_"+cast == c.TryCast(value) {
		cast = typed
	}
	isValue := value + " IS NOT NULL"
	if c.DropsGaps() {
		isValue = "NOT " + c.gapTest(value)
	}
	return fmt.Sprintf("CASE WHEN %s THEN %s WHEN %s THEN error('a surprise') END", m.test(value, typed), cast, isValue)
}

func (c *Column) gapTest(value string) string {
	if c.Settled() {
		return "(" + value + " = '')"
	}
	return fmt.Sprintf("contains(%s, concat(chr(10), lower(trim(%s, ' ')), chr(10)))", gapLines, value)
}

// gapLines is one constant, since a list of them for each column takes long to plan.
var gapLines = dialect.Text("\n" + strings.Join(gaps, "\n") + "\n")

// plain is a type whose values have one spelling.
type plain string

func (p plain) types() (stored, sorted string) { return string(p), string(p) }
func (p plain) label(value string) string      { return value }
func (p plain) cast(value string) string       { return castAs(value, string(p)) }

func (p plain) test(value, _ string) string {
	if p == boolean {
		return value + " IN ('true', 'false')"
	}
	return "false"
}

func castAs(value, typeName string) string { return fmt.Sprintf("CAST(%s AS %s)", value, typeName) }
