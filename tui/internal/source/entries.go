package source

import (
	"context"
	"time"

	"skewscope/fixtures"
	"skewscope/model/say"
	"skewscope/model/sqltext"
	"skewscope/tui/internal/measure"
)

// Entries lists the files in the current folder, recent scans and the demos.
func (o *Opener) Entries() (entries []measure.Entry) {
	const recent = 8
	entries = nearby()
	scan := o.opts.Scan
	wholeTable := scan.Query == "" && len(scan.Derive) == 0 && len(scan.Columns) == 0
	if wholeTable {
		saved := o.cache.List()
		for _, s := range saved[:min(recent, len(saved))] {
			entries = append(entries, savedEntry(s))
		}
	}
	for _, demo := range fixtures.Demos() {
		entries = append(entries, measure.Entry{Source: demo.Name, Name: demo.Name, About: demo.About})
	}
	return entries
}

func savedEntry(s fixtures.Saved) measure.Entry {
	return measure.Entry{Source: s.Path, Name: s.Name, About: "scanned " + say.Age(time.Since(s.Taken))}
}

// Saved returns an earlier scan of a source that costs money to scan again.
func (o *Opener) Saved(name string) (measure.Entry, bool) {
	parts, err := sqltext.ParseTable(name)
	if err != nil || o.cache == "" || !o.opts.namesTable(name) {
		return measure.Entry{}, false
	}
	client, err := o.connect()
	if err != nil {
		return measure.Entry{}, false
	}
	saved, ok := o.cache.Find(sqltext.FormatTable(parts), o.identity(client))
	o.mu.Lock()
	defer o.mu.Unlock()
	o.offered = saved.Path
	return savedEntry(saved), ok
}

// Browse lists the catalogs, a catalog's schemas, or a schema's tables.
func (o *Opener) Browse(ctx context.Context, parents []string) ([]measure.Entry, error) {
	client, err := o.connect()
	if err != nil {
		return nil, err
	}
	names, err := client.List(ctx, parents)
	areTables := len(parents) == 2
	entries := make([]measure.Entry, len(names))
	for i, name := range names {
		entries[i].Name = name
		if areTables { // in backticks, so that a table called csv is not taken for a file
			entries[i].Source = sqltext.FormatTable(parents) + "." + sqltext.Databricks.Quote(name)
		}
	}
	return entries, err
}
