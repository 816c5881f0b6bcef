package tui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"skewscope/model/say"
	"skewscope/model/target"
	"skewscope/tui/chart"
	"skewscope/tui/report"
)

func (e *explorer) nextTarget() {
	cycle := append(target.All(), nil)
	e.target, e.key, e.loads = cycle[(slices.Index(cycle, e.target)+1)%len(cycle)], "", 0
	e.judge()
}

func (e *explorer) targetBindings() []binding {
	t := e.targeted
	if t == nil {
		return nil
	}
	segmented := t.About.Name == "forepaas"
	listed := segmented && (e.choices.Segmentation == target.BySet || e.choices.Segmentation == target.ByFile)
	return []binding{
		bind("M", "M", "measure what the advice lacks (scans)", func() {
			q := *t.Advice.Needs
			e.use("Measuring", func(ctx context.Context) error { return e.source.Answer(ctx, q) }, func() {})
		}).hint("measure").when(t.Advice.Needs != nil && e.source.Live()),
		bind("space", "space", "add the column to the ordered choice, or take it out", e.toggleKey).hint("choose").when(t.About.Ordered),
		bind("T", "T", "change the segmentation type", func() {
			all := target.Segmentations()
			e.choices.Segmentation, e.loads = all[(max(0, slices.Index(all, e.choices.Segmentation))+1)%len(all)], 0
			e.judge()
		}).hint("type").when(segmented),
		bind("V", "V", "list the values, or the file patterns", func() {
			e.app.ask("Values", "a,b,c", func(text string) error {
				e.choices.Values = strings.Split(text, ",")
				e.judge()
				return nil
			})
		}).hint("values").when(listed),
		bind("enter", "enter", "read the advice and the snippet", e.showAdvice).hint("details"),
		bind("y", "y", "copy the snippet", e.copySnippet).hint("copy"),
	}
}

func (e *explorer) toggleKey() {
	name := e.current().Name
	if i := slices.Index(e.ticked, name); i >= 0 {
		e.ticked = slices.Delete(slices.Clone(e.ticked), i, i+1)
	} else {
		e.ticked = append(slices.Clip(e.ticked), name)
	}
	e.selectKey(name)
}

func (e *explorer) copySnippet() {
	switch advice := e.targeted.Advice; {
	case advice.Snippet == "":
		e.app.fail(errors.New("there is no snippet for this choice yet"))
	case advice.Status != target.OK:
		e.app.copy(advice.Snippet, "the snippet, though this choice has not passed")
	default:
		e.app.copy(advice.Snippet, "the snippet")
	}
}

func (e *explorer) showAdvice() {
	p := newPager(e.app, e.targeted.Title(), func(width int) []string {
		return slices.Concat(adviceLines(e.targeted.Advice, width), []string{""}, wrap(e.targeted.Advice.Snippet, width, ink.accent))
	})
	p.extra = []binding{bind("y", "y", "copy the snippet", e.copySnippet).hint("copy")}
	e.app.push(p)
}

func adviceLines(a target.Advice, width int) []string {
	mark := report.StatusMark(a.Status, a.Wary())
	lines := bullet(ink.forMark(mark).Paint(mark), a.Headline, width, ink.strong)
	for _, f := range a.Facts {
		mark := map[target.Level]string{target.Problem: ink.bad.Paint("✗"), target.Caution: ink.warn.Paint("!"), target.Note: ink.faint.Paint("·")}[f.Level]
		lines = append(lines, bullet(mark, f.Text, width, "")...)
	}
	return lines
}

func (d *dashboard) targetControl(width int) control {
	about, a := d.targeted.About, d.targeted.Advice
	c := control{title: ink.strong.Paint(about.Title), gauge: a.Gauge, text: adviceLines(a, width)}
	if a.SettingText != "" {
		c.title += " · " + d.dial(about.Setting, a.SettingText)
	} else if len(a.Keys) > 0 {
		c.title += " · " + say.Safe(strings.Join(a.Keys, " / "))
	}
	switch {
	case a.Gauge == nil:
	case a.Gauge.Value < a.Gauge.Limit:
		c.verdict = ink.good.Paint("✓ FITS")
	case a.Status == target.OK:
		c.verdict = ink.warn.Paint("! OVER")
	default:
		c.verdict = ink.bad.Paint("✗ OVER")
	}
	if len(a.Bars) > 0 && slices.Max(a.Bars) > 0 {
		c.barLabel, c.barNote = a.BarLabel, "up to "+say.Bytes(slices.Max(a.Bars))
		c.barLimit, c.bars = a.BarLimit, func(width int) []float64 { return chart.Peaks(a.Bars, width) }
	}
	return c
}
