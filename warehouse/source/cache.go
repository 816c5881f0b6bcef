package source

import (
	"fmt"
	"strings"
	"time"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/model/sqltext"
	"skewscope/warehouse/databricks"
)

// keeper saves a table's scans for next time. A part of a scan must not replace a whole one.
func keeper(name, identity string) func(p *model.Profile, whole bool) {
	cache, err := fixtures.UserCache()
	if err != nil {
		return nil
	}
	return func(p *model.Profile, whole bool) {
		if _, exists := cache.Find(name, identity); whole || !exists {
			_ = cache.Put(name, identity, p) // the answer doesn't depend on it
		}
	}
}

// identity tells apart the scans of one table's name. Saved scans are found by it, so its spelling is fixed.
func identity(client *databricks.Client, spec answer.Spec) string {
	return fmt.Sprintf("%q {%q %q %q}", client.Host(), spec.Columns, spec.Query, spec.Derive)
}

// Saved returns an earlier scan of a source that costs money to scan again.
func (o *Opener) Saved(spec answer.Spec) (Entry, bool) {
	parts, err := sqltext.ParseTable(spec.Source)
	cache, noCache := fixtures.UserCache()
	if err != nil || noCache != nil || !namesTable(spec) {
		return Entry{}, false
	}
	client, err := o.connect(spec)
	if err != nil {
		return Entry{}, false
	}
	saved, found := cache.Find(sqltext.FormatTable(parts), identity(client, spec))
	if !found {
		return Entry{}, false
	}
	return savedEntry(saved), true
}

// savedEntry needs nothing else of a spec, since that was applied when the table was scanned.
// A query's scan doesn't go by its table's name, or typing that would open it.
func savedEntry(s fixtures.Saved) Entry {
	entry := Entry{Spec: answer.Spec{Source: s.Path}, Name: s.Name, About: "scanned " + say.Age(time.Since(s.Taken))}
	query, isPart := s.Scope()
	switch {
	case query != "":
		entry.Name = "A query"
		entry.About += ": " + strings.Join(strings.Fields(query), " ")
	case isPart:
		entry.Name = "Some columns"
		entry.About = "of " + s.Name + ", " + entry.About
	}
	return entry
}
