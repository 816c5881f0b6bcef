package tui

import (
	"context"

	"skewscope/model/say"
	"skewscope/tui/report"
)

func (e *explorer) askFilter() {
	e.shell.ask(prompt{Label: "Filter", Example: "part of a column's name", Changed: e.setFilter, Submit: func(string) error { return nil }})
}

func (e *explorer) askExpression() {
	e.shell.ask(prompt{Label: "Add a key", Example: "bucket=order_id % 1000", Text: e.expression, Submit: func(definition string) error {
		e.expression = definition
		e.derive(definition)
		return nil
	}})
}

// derive measures a computed key beside any scan, and moves to it.
func (e *explorer) derive(definition string) {
	var name string
	derive := func(ctx context.Context) (err error) {
		name, err = e.work.source.Derive(ctx, definition)
		return err
	}
	moveToIt := func() {
		e.expression = ""
		e.list.filter = ""
		e.point(name)
	}
	e.shell.confirm(e.work.source.CostOfDeriving(e.session.request, definition), func() { e.shell.await("Measuring", derive, moveToIt) })
}

func (e *explorer) saveBinding() binding {
	return bindKey("W", "save a capture", func() { e.askSave(false) }).For(takeAway)
}

func (e *explorer) askSave(redact bool) {
	label := "Save a capture as"
	if redact {
		label = "Save a redacted capture as"
	}
	e.shell.ask(prompt{Label: label, Example: "capture.json", Default: "capture.json", Submit: func(path string) error {
		capture := e.session.asked.Capture()
		if err := e.shell.host.Save(path, capture, redact); err != nil {
			return err
		}
		if left := capture.Waiting(); left > 0 {
			path += ", without the " + say.N(left, "column") + " not yet scanned"
		}
		e.shell.tell("Saved " + path + ".")
		return nil
	}})
}

func (e *explorer) showDrift() {
	title := report.DriftTitle(e.session.shown.Drift)
	e.shell.push(newPager(e.shell, title, func(width int) []string { return driftLines(e.session.shown, width) }))
}
