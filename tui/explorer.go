package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/tui/report"
)

// explorer is the main screen: the candidates, the charts and the loads.
type explorer struct {
	*dashboard
	job    *job // at most one uses the source at a time
	offset int  // of the list
	page   int
}

func newExplorer(a *app, source Source) *explorer {
	o := a.opts
	s := &session{source: source, earlier: o.Earlier, size: o.Size, settings: o.Settings, loads: o.Loads, target: o.Target, choices: o.Choices}
	e := &explorer{dashboard: &dashboard{app: a, session: s}}
	a.last = s
	s.poll()
	if !o.Suggest || len(o.Keys) != 1 || s.plan.Find(o.Keys[0]) != nil {
		e.startAt(o.Keys)
	} else {
		s.key = o.Keys[0] // a remedy, which joins the list once it is measured
	}
	if !s.plan.Profile.Size.Known() && s.profile.Source.Query == "" {
		e.askSize()
	}
	e.scan(func() {
		if o.Suggest && a.top() == screen(e) {
			e.openRemedies()
		}
	})
	return e
}

func (e *explorer) startAt(keys []string) {
	for _, name := range keys {
		if c := e.plan.Find(name); c == nil {
			e.app.tell(sentence(report.NoSuchKey(e.profile, name).Error()))
		} else {
			e.ticked = append(e.ticked, c.Name)
		}
	}
	if len(e.ticked) > 0 {
		e.selectKey(e.ticked[0])
		e.list()
	}
	if len(e.ticked) == 1 {
		e.ticked = nil
	} else if len(keys) == 0 {
		e.ticked = e.profile.Partitions()
		e.advise()
	}
}

const busyNotice = "Wait for the scan, or stop it with esc."

// use runs work on the source, unless other work is running.
func (e *explorer) use(label string, work func(context.Context) error, then func()) {
	if e.job != nil {
		e.app.tell(busyNotice)
		return
	}
	e.job = e.app.start(label, work, func(err error) {
		e.job = nil
		switch {
		case !slices.Contains(e.app.stack, screen(e)) || errors.Is(err, context.Canceled):
		case err != nil:
			e.app.fail(err)
		default:
			then()
		}
	})
}

func (e *explorer) scan(then func()) { e.use("Scanning", e.source.Scan, then) }

// leave goes back to where the source was chosen.
func (e *explorer) leave() {
	e.app.pop()
	e.app.start("Closing", func(context.Context) error { return e.source.Close() }, func(error) {})
}

func (e *explorer) bindings() []binding {
	domo, busy := e.targeted == nil, e.job != nil
	return slices.Concat(
		[]binding{
			bind("esc", "esc", "clear the filter", func() { e.setFilter("") }).hint("all columns").when(e.filter != ""),
			bind("esc", "esc", "stop the scan", func() { e.job.stop() }).hint("stop").when(busy && e.filter == ""),
			also("esc", e.leave).when(len(e.app.stack) > 1),
			bind("R", "R", "scan the columns that failed or were left", func() { e.scan(func() {}) }).hint("scan the rest").when(!busy && e.source.Live() && e.profile.Unfinished()),
		},
		moves("column", e.page, true, e.move),
		e.targetBindings(),
		e.settingBindings(),
		[]binding{
			bind("enter", "enter", "details: heaviest values, batches, the guide's steps", func() { e.app.push(&details{dashboard: e.dashboard}) }).hint("details").when(domo),
			bind("f", "f", "find a computed key"+e.costs(), e.openRemedies).hintIf(!busy && e.current().Verdict != model.OK, "fix"+e.costs()).when(domo),
			bind("y", "y", "copy the tile's settings", e.copySetting).hint("copy").when(domo),
			bind("d", "d", "what changed since the earlier capture", e.showDrift).hint("drift").when(domo && e.earlier != nil),
			bind("/", "/", "filter the columns", e.askFilter),
			bind("s", "s", "sort by name, values, min loads or NULLs", func() {
				e.key, e.order = e.current().Name, (e.order+1)%len(orders)
				e.list()
			}),
		},
		e.chartBindings(),
		e.assumptionBindings(),
		[]binding{
			bind("S", "S", "set the table's size", e.askSize),
			bind("e", "e", "add an expression of your own"+e.costs(), e.askExpression).when(e.source.Live()),
			bind("t", "t", "advise another tool: ForePaaS, Lakeflow, Informatica, Keboola", e.nextTarget),
			bind("W", "W", "save a capture", func() { e.askSave(false) }),
			bind("ctrl+w", "ctrl+w", "save a capture without data values", func() { e.askSave(true) }),
		},
	)
}

// costs marks in the help the keys that run a query.
func (e *explorer) costs() string {
	if e.source.Live() {
		return " (scans)"
	}
	return ""
}

func (e *explorer) status() string {
	if e.job == nil {
		return ""
	}
	detail := ""
	if left := e.profile.Waiting(); left > 0 {
		detail = fmt.Sprintf(" %d/%d", len(e.profile.Columns)-left, len(e.profile.Columns))
	}
	return e.app.progress(e.job, detail)
}

func (e *explorer) view(width, height int) []string {
	return append([]string{e.header(width)}, e.draw(width, height-1, e.listWidth(width), e.drawSide)...)
}
