package tui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
	"skewscope/tui/draw"
	"skewscope/warehouse/source"
)

// Start is the state to begin in.
type Start struct {
	Spec    answer.Spec // with no source, for the start screen
	Request answer.Request
	Tour    bool
	Survey  bool        // the source is a schema or a folder of tables
	SaveTo  string      // the watch file that a survey adds each setting to, if any
	Flow    flows.Place // where the spec and the request came from, if from a flow
}

// entrance leads from a source's name to its explorer.
type entrance struct {
	shell   *shell
	start   Start
	checked answer.Evidence // what a check has just found of the source, if anything
}

// begin shows the first screen.
func (e entrance) begin() {
	switch {
	case e.start.Tour:
		e.shell.push(newLab(e.shell))
	case e.start.Survey:
		e.survey()
	case e.start.Spec.Named():
		e.open(e.start.Spec)
	default:
		e.shell.push(e.startMenu())
	}
}

func (e entrance) startMenu() *menu {
	var items []item
	for _, entry := range e.shell.host.Entries(e.start.Spec) {
		items = append(items, item{name: entry.Name, about: entry.About, choose: func() { e.load(entry.Spec) }})
	}
	items = append(items,
		item{name: "Take the tour", about: "what skew does to a load, then a lab to play in", choose: func() { e.shell.push(newLab(e.shell)) }},
		item{name: "Browse Databricks", about: "your catalogs, schemas and tables", choose: func() { e.browse(nil) }},
	)
	m := newMenu(e.shell, "", "Find a partition key and a # of Loads that keep every batch under the cap.", items)
	m.field = draw.NewField("type a file, folder or catalog.schema.table, paste a SELECT, or choose")
	m.paste = e.takeSelect
	paths := &completer{menu: m, paths: e.shell.host.Complete, open: e.openTyped, takeSelect: e.takeSelect}
	m.offer = paths.offer
	m.extra = []binding{bindKey("tab", "complete a path", paths.complete).Hint("complete")}
	return m
}

func (e entrance) browse(parents []string) {
	level := []string{"catalog", "schema", "table"}[len(parents)]
	var entries []source.Entry
	list := func(ctx context.Context) (err error) {
		entries, err = e.shell.host.Browse(ctx, e.start.Spec, parents)
		return err
	}
	e.shell.await("Listing "+level+"s", list, func() {
		if level == "table" {
			e.showTables(source.Schema{Name: strings.Join(parents, "."), Tables: entries})
			return
		}
		items := make([]item, len(entries))
		for i, entry := range entries {
			items[i] = item{name: entry.Name, about: entry.About, choose: func() { e.browse(append(slices.Clip(parents), entry.Name)) }}
		}
		e.shell.push(newMenu(e.shell, strings.Join(parents, "."), "Choose a "+level+".", items))
	})
}

func (e entrance) openTyped(name string) {
	spec := e.start.Spec
	spec.Source = name
	e.open(spec)
}

// open offers a saved scan before paying for a new one.
func (e entrance) open(spec answer.Spec) {
	saved, ok := e.shell.host.Saved(spec)
	if !ok {
		e.load(spec)
		return
	}
	e.shell.push(newMenu(e.shell, spec.Source, "This table has been scanned before.", []item{
		{name: "Open that scan", about: saved.About, choose: func() { e.load(saved.Spec) }},
		{name: "Scan it again", about: "reads nothing if the table is at the same Delta version", choose: func() { e.load(spec) }},
	}))
}

func (e entrance) load(spec answer.Spec) {
	if file := source.WatchFile(spec); file != "" {
		e.check(file)
		return
	}
	open, next := e.loader(spec)
	var ofTables bool
	try := func(ctx context.Context) error {
		err := open(ctx)
		ofTables = errors.Is(err, source.ErrFolderOfTables) && !e.start.Spec.Named() // a command line's flags are about one table
		if ofTables {
			return nil
		}
		return err
	}
	e.shell.await("Opening "+spec.Source, try, func() {
		if !ofTables {
			next()
			return
		}
		e.start.Spec = spec
		e.survey()
	})
}

// loader gives the work of opening a source, and the step from there to its first screen.
func (e entrance) loader(spec answer.Spec) (open func(context.Context) error, next func()) {
	var src *source.Source
	request := e.start.Request
	open = func(ctx context.Context) (err error) {
		src, err = e.shell.host.Open(ctx, spec)
		if err != nil {
			return err
		}
		src.TakeOver(e.checked)
		request, err = src.Prepare(ctx, request)
		return err
	}
	next = func() { e.shell.explore(src, request) }
	return open, next
}
