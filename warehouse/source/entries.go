package source

import (
	"context"

	"skewscope/fixtures"
	"skewscope/model/answer"
	"skewscope/model/sqltext"
)

// Entry is a source that is on offer, or a catalog or schema that holds some.
type Entry struct {
	Spec        answer.Spec // its Source is empty for a catalog or a schema
	Name, About string
}

func entryOf(spec answer.Spec, source, name, about string) Entry {
	spec.Source = source
	return Entry{Spec: spec, Name: name, About: about}
}

// Entries lists the files in the current folder, recent scans and the demos, to be read as a spec says.
func (*Opener) Entries(spec answer.Spec) []Entry {
	const recent = 8
	entries := nearby(spec)
	wholeTable := spec.Query == "" && len(spec.Derive) == 0 && len(spec.Columns) == 0
	if cache, err := fixtures.UserCache(); err == nil && wholeTable {
		saved := cache.List()
		for _, s := range saved[:min(recent, len(saved))] {
			entries = append(entries, savedEntry(s))
		}
	}
	for _, demo := range fixtures.Demos() {
		entries = append(entries, entryOf(spec, demo.Name, demo.Name, demo.About))
	}
	return entries
}

// Browse lists the catalogs, a catalog's schemas, or a schema's tables.
func (o *Opener) Browse(ctx context.Context, spec answer.Spec, parents []string) ([]Entry, error) {
	client, err := o.connect(spec)
	if err != nil {
		return nil, err
	}
	names, err := client.List(ctx, parents)
	areTables := len(parents) == 2
	entries := make([]Entry, len(names))
	for i, name := range names {
		entries[i].Name = name
		if areTables { // in backticks, so that a table called csv is not taken for a file
			entries[i] = entryOf(spec, sqltext.FormatTable(parents)+"."+sqltext.Databricks.Quote(name), name, "")
		}
	}
	return entries, err
}
