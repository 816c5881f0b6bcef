// Package watch reads and writes the file of deployed settings, and judges each of them.
package watch

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"skewscope/fixtures/sheet"
	"skewscope/model"
	spec "skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/internal/request"
)

// DefaultFile is where flows are kept unless another is named.
const DefaultFile = "skewscope.yaml"

// Flow is one deployed setting, and all that it is judged by. It holds no secret.
type Flow struct {
	Name string
	Origin
	Key    string
	Loads  int64
	Derive []string

	Size, TableSize int64
	SizeRows        int64 // how many rows had that size
	Cap             int64
	Reading         model.Reading
	Clock           string
}

// Origin is where a flow's rows come from, and how they are read.
type Origin struct {
	Source  string
	Query   string
	Nulls   []string
	Sheet   spec.TextFormat
	Profile string
}

// field is one line of a flow. It holds no texts when it is not set.
type field struct {
	name     string
	required bool
	many     bool // it may be a list
	get      func() []string
	set      func(text string) error
}

// fields binds the file's names to a flow, in the order that they are written.
func (f *Flow) fields() []field {
	return []field{
		text("name", &f.Name).require(),
		text("source", &f.Source).require(),
		text("key", &f.Key).require(),
		parsed("loads", &f.Loads, parseCount, decimal).require(),
		text("query", &f.Query),
		texts("derive", &f.Derive),
		parsed("size", &f.Size, request.ParseSize, sizeText),
		parsed("table_size", &f.TableSize, request.ParseSize, sizeText),
		parsed("size_rows", &f.SizeRows, parseCount, decimal),
		parsed("cap", &f.Cap, request.ParseSize, sizeText),
		text("reading", &f.Reading).checked(func() error { return checkReading(f.Reading) }),
		text("clock", &f.Clock),
		texts("null", &f.Nulls),
		text("encoding", &f.Sheet.Encoding).checked(func() error { return sheet.Validate(f.Sheet) }),
		parsed("separator", &f.Sheet.Separator, request.ParseSeparator, plainCharacter),
		parsed("quote", &f.Sheet.Quote, request.ParseQuote, request.QuoteText),
		parsed("escape", &f.Sheet.Escape, request.ParseEscape, plainCharacter),
		parsed("no_header", &f.Sheet.NoHeader, parseTruth, strconv.FormatBool),
		text("profile", &f.Profile),
	}
}

func text[T ~string](name string, value *T) field {
	get := func() []string { return unlessZero(*value, string(*value)) }
	set := func(text string) error {
		*value = T(text)
		if strings.TrimSpace(text) == "" {
			return errors.New("it is empty")
		}
		return nil
	}
	return field{name: name, get: get, set: set}
}

func texts(name string, values *[]string) field {
	set := func(text string) error {
		*values = append(*values, text)
		return nil
	}
	return field{name: name, many: true, get: func() []string { return *values }, set: set}
}

func parsed[T comparable](name string, value *T, parse func(string) (T, error), spell func(T) string) field {
	set := func(text string) (err error) {
		*value, err = parse(text)
		return err
	}
	return field{name: name, get: func() []string { return unlessZero(*value, spell(*value)) }, set: set}
}

func unlessZero[T comparable](value T, text string) []string {
	var zero T
	if value == zero {
		return nil
	}
	return []string{text}
}

func (f field) require() field {
	f.required = true
	return f
}

// checked adds a test that runs once the field is set.
func (f field) checked(check func() error) field {
	set := f.set
	f.set = func(text string) error {
		if err := set(text); err != nil {
			return err
		}
		return check()
	}
	return f
}

func checkReading(r model.Reading) error {
	s := model.DefaultSettings()
	s.Reading = r
	return s.Validate()
}

func parseCount(text string) (int64, error) {
	n, err := say.ParseCount(text)
	if err == nil && n == 0 {
		return 0, errors.New("it must be 1 or more")
	}
	return n, err
}

func parseTruth(text string) (bool, error) {
	truth, err := strconv.ParseBool(text)
	if err != nil {
		return false, errors.New("it must be true or false")
	}
	return truth, nil
}

func plainCharacter(r rune) string { return string(r) }

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

// sizeText is exact, and in GB where that is.
func sizeText(bytes int64) string {
	if bytes%model.GB == 0 {
		return fmt.Sprintf("%dGB", bytes/model.GB)
	}
	return decimal(bytes)
}

// check refuses fields that contradict each other.
func (f *Flow) check() error {
	switch {
	case f.Size > 0 && f.TableSize > 0:
		return errors.New("it has both size and table_size; keep one")
	case f.SizeRows > 0 && f.Size == 0 && f.TableSize == 0:
		return errors.New("size_rows goes with a size")
	}
	return sheet.Validate(f.Sheet)
}
