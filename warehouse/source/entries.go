package source

import (
	"context"
	"slices"
	"strings"

	"skewscope/fixtures"
	"skewscope/fixtures/flows"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/model/sqltext"
	"skewscope/warehouse/local"
)

// Entry is a source that is on offer, or a catalog or schema that holds some.
type Entry struct {
	Spec        answer.Spec // its Source is empty for a catalog or a schema
	Name, About string
	Doubt       error // why a survey can give this table no verdict; nil for most
}

func entryOf(spec answer.Spec, source, name, about string) Entry {
	spec.Source = source
	return Entry{Spec: spec, Name: name, About: about}
}

// Entries lists the watch file and the data in the current folder, recent scans and the demos, to be read as a spec says.
func (*Opener) Entries(spec answer.Spec) []Entry {
	const recent = 8
	var entries []Entry
	if isFile(flows.DefaultFile) {
		entries = append(entries, entryOf(spec, flows.DefaultFile, flows.DefaultFile, "check your deployed flows (scans)"))
	}
	entries = append(entries, nearby(spec)...)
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
		if areTables {
			entries[i] = entryOf(spec, tableName(parents, name), name, "")
		}
	}
	return entries, err
}

// tableName puts a table called csv in backticks, so that it is not taken for a file.
func tableName(schema []string, name string) string {
	parts := append(slices.Clip(schema), name)
	whole := sqltext.FormatTable(parts)
	if local.LooksLikePath(whole) {
		return backticked(parts)
	}
	return whole
}

// backticked names a table with its last part in backticks.
func backticked(parts []string) string {
	last := len(parts) - 1
	return strings.Join(say.Filled(sqltext.FormatTable(parts[:last]), sqltext.Databricks.Quote(parts[last])), ".")
}
