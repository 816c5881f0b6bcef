package local

import (
	"io"

	"skewscope/fixtures/sheet"
)

// TextUse says which parts of the spec's text format have come into play so far. It is whole once Describe returns.
func (e *Engine) TextUse() sheet.Use { return e.textUse }

// openSheet stands in for DuckDB's own reader, which guesses types and
// dialects from a sample, and so can merge keys or drop rows.
func (e *Engine) openSheet(path string) (*sheet.Sheet, error) {
	e.textUse = e.textUse.With(path)
	return sheet.Open(path, e.spec.Text)
}

func (e *Engine) openText(path string) (io.ReadCloser, error) {
	e.textUse.Encoding = true
	return sheet.Text(path, e.spec.Text)
}
