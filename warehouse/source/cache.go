package source

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/discreet"
	"skewscope/model/say"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
	"skewscope/warehouse/databricks"
)

// keeper saves one table's scans, and finds what a new one can take over.
type keeper struct {
	cache  fixtures.Cache
	client *databricks.Client
	name   string
}

func (k *keeper) version(ctx context.Context, s *warehouse.Scanner) model.Version {
	return s.Version(func() string { return k.client.User(ctx) })
}

// rowsOf tells apart the queries of one table's name.
func (k *keeper) rowsOf(s *warehouse.Scanner) string {
	return identity(k.client, answer.Spec{Query: s.Profile().Source.Query})
}

// resume gives a scanner what was measured of its rows at this version, if anything.
func (k *keeper) resume(ctx context.Context, s *warehouse.Scanner) {
	saved, found := k.cache.Parts().Find(k.name, k.rowsOf(s))
	if !found {
		return
	}
	earlier, err := fixtures.Load(saved.Path)
	if err == nil && earlier.Sought.Version == k.version(ctx, s) && earlier.Sought.Version != (model.Version{}) {
		s.Resume(earlier)
	}
}

// goOnFrom gives a scanner a saved scan, at that scan's own version. It reports false if that can't be read again.
func (k *keeper) goOnFrom(ctx context.Context, s *warehouse.Scanner, path string) bool {
	earlier, err := fixtures.Load(path)
	now := k.version(ctx, s)
	switch {
	case err != nil || now.Seal == "" || earlier.Sought.Version.Seal != now.Seal:
		return false
	case earlier.Sought.Version == now:
	case earlier.Source.Query != "" || !slices.Equal(namesOf(earlier), namesOf(s.Profile())): // a query can't be pinned
		return false
	default:
		s.GoBack(earlier)
	}
	s.Resume(earlier)
	return true
}

// namesOf lists a table's own columns, scanned or not.
func namesOf(p *model.Profile) []string {
	stored := p.Keep(func(*model.Column) bool { return false })
	return slices.Sorted(slices.Values(stored.Unscanned))
}

// keep saves what a later scan can take over. That leaves out the query, since a split's may hold a rare value.
func (k *keeper) keep(ctx context.Context, s *warehouse.Scanner, r answer.Request) {
	p := k.fitToKeep(ctx, s, s.Known(), r)
	if p.Sought.Version == (model.Version{}) {
		return
	}
	p.Source = model.Source{Name: k.name, Engine: p.Source.Engine}
	for i := range p.Suggestions {
		p.Suggestions[i].Select, p.Suggestions[i].TileSelect = "", ""
	}
	for i := range p.Columns {
		if c := &p.Columns[i]; c.Pending() || c.State == model.StateFailed {
			c.State, c.Failure = model.StateUncounted, ""
		}
	}
	_ = k.cache.Parts().Put(k.name, k.rowsOf(s), p) // the answer doesn't depend on it
}

// offer saves a scan for the start screen. A part of one must not replace a whole one.
func (k *keeper) offer(ctx context.Context, s *warehouse.Scanner, r answer.Request, identity string, failed bool) {
	p := k.fitToKeep(ctx, s, s.Profile(), r)
	_, exists := k.cache.Find(k.name, identity)
	if isWhole := !failed && !p.Unfinished(); p.Measured() && (isWhole || !exists) {
		_ = k.cache.Put(k.name, identity, p.WithSize(r.Size)) // as above
	}
}

func (k *keeper) fitToKeep(ctx context.Context, s *warehouse.Scanner, p *model.Profile, r answer.Request) *model.Profile {
	kept := discreet.Profile(p, discreet.Needs{Clock: r.Clock})
	kept.Sought = p.Sought
	kept.Sought.Version = k.version(ctx, s)
	return kept
}

// TakeOver goes on from what another source of the same spec measured, if the files are as they were.
// It comes before any measurement. A warehouse's table has the cache for that.
func (s *Source) TakeOver(earlier answer.Evidence) {
	if data, isLive := s.Data.(*live); isLive && data.stamp != "" && data.stamp == earlier.Stamp {
		data.Resume(earlier.Profile)
	}
}

// identity tells apart the scans of one table's name. Saved scans are found by it, so its spelling is fixed.
func identity(client *databricks.Client, spec answer.Spec) string {
	return fmt.Sprintf("%q {%q %q %q}", client.Host(), spec.Columns, spec.Query, spec.Derive)
}

// Saved returns an earlier scan of a source that costs money to scan again, as a spec that goes on from it.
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
	entry := savedEntry(saved)
	entry.Spec = spec
	entry.Spec.Continue = saved.Path
	return entry, true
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
