package tui

import (
	"context"
	"errors"
	"fmt"

	"skewscope/fixtures/flows"
	"skewscope/model/say"
	"skewscope/tui/report"
)

func (e *explorer) askFilter() {
	e.shell.ask(prompt{Label: "Filter", Example: "part of a column's name", Changed: e.setFilter, Submit: func(string) error { return nil }})
}

func (e *explorer) askExpression() {
	e.shell.ask(prompt{Label: "Add a key", Example: "day=CAST(created_at AS DATE)", Submit: func(definition string) error {
		if e.work.busy() {
			return errors.New("a scan is running; press enter again when it ends")
		}
		var name string
		derive := func(ctx context.Context) (err error) {
			name, err = e.work.source.Derive(ctx, definition)
			return err
		}
		e.work.start("Measuring", derive, func() {
			e.list.filter = ""
			e.point(name)
		})
		return nil
	}})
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

// watch records the setting on show, for skewscope check.
func (e *explorer) watch() {
	flow, err := flows.Of(e.session.shown, e.work.source.Spec)
	if err != nil {
		e.shell.fail(err)
		return
	}
	recorded, err := e.shell.host.Watch(flow)
	if err != nil {
		e.shell.fail(err)
		return
	}
	setting := flow.Request.Key() + " at " + say.N(flow.Request.Loads, "load")
	text := fmt.Sprintf("Added %s in %s: %s.", recorded.Name, flows.DefaultFile, setting)
	if was := recorded.Was; was != nil {
		text = fmt.Sprintf("Updated %s: %s; it was %s at %s.", recorded.Name, setting, was.Request.Key(), say.Count(was.Request.Loads))
	}
	if r := e.session.request; r.NoWeigh || r.Settings().Growth != 1 {
		text += " check will weigh it, at no extra growth."
	}
	e.shell.tell(text)
}
