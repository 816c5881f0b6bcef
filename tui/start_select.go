package tui

import (
	"context"

	"skewscope/model/sqltext"
	"skewscope/warehouse/source"
)

// takeSelect opens text that is a SELECT, and reports whether it was.
func (e entrance) takeSelect(text string) bool {
	if !sqltext.IsSelect(text) {
		return false
	}
	editor := newSelectEditor(e.shell, text, func(query string) (func(context.Context) error, func()) {
		spec, err := source.OfSelect(e.start.Spec, query)
		if err != nil {
			return func(context.Context) error { return err }, nil
		}
		return e.loader(spec)
	})
	e.shell.push(editor)
	return true
}
