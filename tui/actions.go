package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/docker/go-units"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/report"
)

// ParseSize reads a size such as 120GB or 1.5 TB. GB and GiB both mean 2^30 bytes.
func ParseSize(text string) (int64, error) {
	text = strings.TrimSpace(text)
	if groups := strings.Split(text, ","); len(groups) > 1 && !slices.ContainsFunc(groups[1:], func(g string) bool {
		return len(g)-len(strings.TrimLeft(g, "0123456789")) != 3
	}) {
		text = strings.Join(groups, "")
	}
	bytes, err := units.RAMInBytes(text)
	if err != nil || bytes <= 0 || bytes > model.MaxRows {
		return 0, fmt.Errorf("%q is not a size; write 120GB, 1.5TB or plain bytes", text)
	}
	return bytes, nil
}

// change applies new settings, if they are valid.
func (d *dashboard) change(edit func(*model.Settings)) error {
	settings := d.settings
	edit(&settings)
	if err := settings.Validate(); err != nil {
		return err
	}
	d.settings = settings
	d.rejudge()
	return nil
}

func (d *dashboard) askNumber(label, example string, set func(*model.Settings, float64)) {
	d.app.ask(label, example, func(text string) error {
		n, err := strconv.ParseFloat(strings.Trim(text, "x×% "), 64)
		if err != nil {
			return fmt.Errorf("%q is not a number", text)
		}
		return d.change(func(s *model.Settings) { set(s, n) })
	})
}

func (d *dashboard) assumptionBindings() []binding {
	return []binding{
		bind("w", "w", "read the warnings", d.showWarnings),
		bind("b", "b", "read # of Loads as batches, or as values per batch", func() {
			d.loads = d.setting() // the point is to see what becomes of this number
			d.settings.Reading = d.settings.Reading.Other()
			d.rejudge()
		}).when(d.targeted == nil),
		bind("C", "C", "set the cap", func() {
			d.app.ask("Cap", "now "+say.Bytes(float64(d.settings.Cap)), func(text string) error {
				bytes, err := ParseSize(text)
				if err != nil {
					return err
				}
				return d.change(func(s *model.Settings) { s.Cap = bytes })
			})
		}),
		bind("x", "x", "set the growth: judge the table at so many times its size", func() {
			d.askNumber("Growth", "a factor such as 1.5; now "+say.Number(d.settings.Growth), func(s *model.Settings, n float64) { s.Growth = n })
		}),
		bind("H", "H", "set the headroom that a recommendation must leave", func() {
			d.askNumber("Headroom", "a percentage; now "+say.Number(d.settings.Headroom), func(s *model.Settings, n float64) { s.Headroom = n })
		}),
	}
}

func (d *dashboard) showWarnings() {
	d.app.push(newPager(d.app, "Warnings", func(width int) (lines []string) {
		for _, w := range d.warnings() {
			lines = append(append(lines, bullet(ink.warn.Paint("!"), w.Message, width, "")...), "")
		}
		if c := d.current(); d.targeted == nil && c.Verdict == model.OK {
			if line, risky := c.OtherReading(d.setting()); risky {
				lines = append(append(lines, bullet(ink.warn.Paint("!"), line+" Domo's guide reads # of Loads both ways. A hashed key (f) is right under either.", width, "")...), "")
			}
		}
		if len(lines) == 0 {
			lines = []string{"There are none.", ""}
		}
		return append(lines, wrap(d.profile.Source.Note, width, ink.faint)...)
	}))
}

// copySetting never hands over a setting that fails: it falls back on the recommended one.
func (d *dashboard) copySetting() {
	c, loads, note := d.current(), d.setting(), ""
	if c.Verdict != model.OK {
		d.app.fail(errors.New("not copied: " + report.Reason(c)))
		return
	}
	if !c.At(loads).Fits {
		loads, note = c.Recommended, fmt.Sprintf(" (%s doesn't fit)", say.Count(loads))
	}
	d.app.copy(report.Setting(d.plan, c, loads), fmt.Sprintf("%s at %s%s", c.Name, say.N(loads, "load"), note))
}

func (e *explorer) askSize() {
	example := "such as 120GB"
	if !e.plan.Profile.Size.Known() {
		example += "; it is the sizeInBytes of DESCRIBE DETAIL"
	}
	e.app.ask("Table size", example, func(text string) error {
		bytes, err := ParseSize(text)
		if err == nil {
			e.size = bytes
			e.rejudge()
		}
		return err
	})
}

func (e *explorer) setFilter(text string) {
	e.key, e.filter = e.current().Name, text
	e.list()
}

func (e *explorer) askFilter() {
	e.app.ask("Filter", "part of a column's name", func(string) error { return nil }).changed = e.setFilter
}

func (e *explorer) askExpression() {
	e.app.ask("Add a key", "day=CAST(created_at AS DATE)", func(definition string) error {
		if e.job != nil {
			return errors.New("a scan is running; press enter again when it ends")
		}
		var name string
		e.use("Measuring", func(ctx context.Context) (err error) {
			name, err = e.source.Derive(ctx, definition)
			return err
		}, func() {
			e.setFilter("")
			e.selectKey(name)
		})
		return nil
	})
}

func (e *explorer) askSave(redact bool) {
	label := "Save a capture as"
	if redact {
		label = "Save a redacted capture as"
	}
	e.app.ask(label, "capture.json", func(path string) error {
		if err := e.app.host.Save(path, e.plan.Profile, redact); err != nil {
			return err
		}
		if left := e.profile.Waiting(); left > 0 {
			path += ", without the " + say.N(left, "column") + " not yet scanned"
		}
		e.app.tell("Saved " + path + ".")
		return nil
	})
}

func (e *explorer) showDrift() {
	var drift *model.Drift
	compare := func() *model.Drift {
		if drift == nil || drift.Now != e.plan {
			drift = model.Compare(e.earlier, e.plan)
		}
		return drift
	}
	e.app.push(newPager(e.app, report.DriftTitle(compare()), func(width int) (lines []string) {
		for _, line := range report.DriftLines(compare(), e.current(), e.setting()) {
			lines = append(lines, wrap(line, width, "")...)
		}
		table := report.Table(report.DriftAlign, report.DriftTable(compare()))
		if len(table) == 1 {
			return append(lines, "", "No column's minimum loads changed.")
		}
		table[0] = ink.faint.Paint(table[0])
		return slices.Concat(lines, []string{""}, table)
	}))
}
