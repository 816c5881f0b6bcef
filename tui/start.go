package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"skewscope/model/say"
)

// pickAbove is the number of columns past which a scan asks first.
const pickAbove = 40

func newStart(a *app) *menu {
	var items []item
	for _, e := range a.host.Entries() {
		items = append(items, item{name: e.Name, about: e.About, choose: func() { a.load(e.Source) }})
	}
	items = append(items,
		item{name: "Take the tour", about: "what skew does to a load, then a lab to play in", choose: func() { a.push(newLab(a)) }},
		item{name: "Browse Databricks", about: "your catalogs, schemas and tables", choose: func() { a.browse(nil) }},
	)
	m := newMenu(a, "", "Find a partition key and a # of Loads that keep every batch under the cap.", items)
	m.field.Placeholder = "type a file, a folder or catalog.schema.table, or choose below"
	m.offer = func(typed string) item {
		return item{name: typed, about: "open this", choose: func() { a.open(strings.Trim(typed, `'"`)) }} // a dropped file arrives in quotes
	}
	return m
}

func (a *app) browse(parents []string) {
	level := []string{"catalog", "schema", "table"}[len(parents)]
	var entries []Entry
	a.await("Listing "+level+"s", func(ctx context.Context) (err error) {
		entries, err = a.host.Browse(ctx, parents)
		return err
	}, func() {
		items := make([]item, len(entries))
		for i, e := range entries {
			items[i] = item{name: e.Name, about: e.About, choose: func() { a.browse(append(slices.Clip(parents), e.Name)) }}
			if e.Source != "" {
				items[i].choose = func() { a.open(e.Source) }
			}
		}
		intro := "Choose a " + level + "."
		if level == "table" {
			intro = "Choose a table to scan. That runs a statement for each column."
		}
		a.push(newMenu(a, strings.Join(parents, "."), intro, items))
	})
}

// open offers a saved scan before paying for a new one.
func (a *app) open(source string) {
	saved, ok := a.host.Saved(source)
	if !ok {
		a.load(source)
		return
	}
	a.push(newMenu(a, source, "This table has been scanned before.", []item{
		{name: "Open that scan", about: saved.About, choose: func() { a.load(saved.Source) }},
		{name: "Scan it again", about: "runs a statement for each column", choose: func() { a.load(source) }},
	}))
}

func (a *app) load(name string) {
	var source Source
	a.await("Opening "+name, func(ctx context.Context) (err error) {
		source, err = a.host.Open(ctx, name)
		return err
	}, func() {
		if source.Live() && !a.opts.Picked && len(source.Profile().Columns) > pickAbove {
			a.push(newPicker(a, source))
		} else {
			a.push(newExplorer(a, source))
		}
	})
}

// newPicker asks which columns of a wide table to scan. It starts with the likeliest keys ticked.
func newPicker(a *app, source Source) *menu {
	p := source.Profile()
	var items []item
	for _, c := range p.Columns {
		if c.Pending() {
			likely := c.Role != "" || c.Kind.Temporal() || c.Expr != "" || slices.ContainsFunc(a.opts.Keys, func(k string) bool { return strings.EqualFold(k, c.Name) })
			items = append(items, item{name: c.Name, about: strings.TrimSpace(c.Type + " " + string(c.Role)), ticked: &likely})
		}
	}
	ticked := func() (names []string) {
		for _, it := range items {
			if *it.ticked {
				names = append(names, it.name)
			}
		}
		return names
	}
	m := newMenu(a, p.Source.Name, fmt.Sprintf("There are %s, and each takes a scan. Tick those worth trying.", say.N(len(p.Columns), "column")), items)
	m.status = func() string { return fmt.Sprintf("%d of %d ticked", len(ticked()), len(items)) }
	m.extra = []binding{
		bind("space", "space", "tick", func() {
			if it, ok := m.selected(); ok {
				*it.ticked = !*it.ticked
			}
		}).hint("tick"),
		bind("tab", "tab", "tick all", func() {
			shown := m.shown()
			some := slices.ContainsFunc(shown, func(it item) bool { return !*it.ticked })
			for _, it := range shown {
				*it.ticked = some
			}
		}).hint("all or none"),
		bind("enter", "enter", "scan", func() {
			if len(ticked()) == 0 {
				a.fail(errors.New("tick at least one column with the space bar"))
			} else if err := source.Pick(ticked()); err != nil {
				a.fail(err)
			} else {
				a.replace(newExplorer(a, source))
			}
		}).hint("scan"),
	}
	return m
}
