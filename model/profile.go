// Package model holds a table's measured statistics and the arithmetic that
// turns them into a partition key and a number of loads.
//
// A [Profile] is immutable once published. [Judge] is a pure function of a
// profile and [Settings], so live, replayed and synthetic data take one path.
// The JSON tags in this package are the capture format.
package model

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"skewscope/model/doubt"
	"skewscope/model/say"
)

// Profile is everything measured about one source.
type Profile struct {
	Source      Source       `json:"source"`
	Taken       time.Time    `json:"taken,omitzero"`
	Rows        int64        `json:"rows"`
	Size        Size         `json:"size"`
	Redacted    bool         `json:"redacted,omitempty"`
	Warnings    doubt.List   `json:"warnings,omitempty"`
	Columns     []Column     `json:"columns"`
	Unscanned   []string     `json:"unscanned,omitempty"` // the source's other columns
	Suggestions []Suggestion `json:"remedies,omitempty"`
	Findings    []Finding    `json:"findings,omitempty"`
	Layout      *Layout      `json:"layout,omitempty"`
	Log         *Log         `json:"log,omitempty"`    // of a Delta table as a whole; see OwnLog
	Widths      *Widths      `json:"widths,omitempty"` // nil if rows are taken as even
	Share       *Share       `json:"share,omitempty"`  // for a query
	Chosen      *Choice      `json:"chosen,omitempty"` // nil unless the user chose a setting before saving

	// What the user has looked at.
	Explanations []Explanation `json:"explanations,omitempty"`
	Histories    []History     `json:"histories,omitempty"`

	Sought Sought `json:"sought,omitzero"` // stored only in the cache
}

// Sought is what a live scan has looked for, where finding nothing leaves no other trace.
type Sought struct {
	Version   Version    `json:"version,omitzero"`     // of the rows, if a later scan may take these figures over
	Ranged    []string   `json:"ranged,omitempty"`     // the columns whose ranges were fetched
	Clocks    bool       `json:"clocks,omitempty"`     // the days of every date column
	Hash      HashGoal   `json:"hash,omitzero"`        // that a hash was last built for
	HashBasis string     `json:"hash_basis,omitempty"` // what its shape rests on
	Ranges    RangeScope `json:"-"`                    // of which this scan has all that it can get
}

// Version is one state of a table, as one user sees it.
type Version struct {
	Seal   string `json:"seal"` // a digest of the user and the table's id
	Number string `json:"number"`
}

// HashGoal is what a hash is built for.
type HashGoal struct {
	EvenBatches int64 `json:"even_batches"` // that even data would take
	Uncounted   int   `json:"uncounted"`    // columns that it can't be made from
}

// Engine names what did the counting, and so the dialect of a source's SQL.
type Engine string

// The engines. Imported and synthetic counts have none.
const (
	Databricks Engine = "databricks"
	DuckDB     Engine = "duckdb"
)

// Source says where a profile came from.
type Source struct {
	Name     string   `json:"name"`
	Engine   Engine   `json:"engine,omitempty"`
	Table    []string `json:"table,omitempty"`    // the parts of a Databricks name
	Path     string   `json:"path,omitempty"`     // a local source, as it was given
	Query    string   `json:"query,omitempty"`    // the user's SELECT, when that is what was profiled
	From     string   `json:"from,omitempty"`     // what follows FROM in a SELECT of these rows
	Filtered []string `json:"filtered,omitempty"` // the query's columns by which, if one is the clock, it may shed rows as days pass
	Flagged  bool     `json:"flagged,omitempty"`  // its files were read by flags, which are not recorded
	Snapshot string   `json:"snapshot,omitempty"` // the table version that every statement read
	Note     string   `json:"note,omitempty"`     // a credit, or that the data is synthetic
}

// FromEditor reports whether the statistics were downloaded from the SQL editor, by someone who may have no token.
func (s Source) FromEditor() bool { return s.Engine == Databricks && s.Table == nil && s.From != "" }

// SizeOrigin says where a size came from.
type SizeOrigin string

// The origins of a size.
const (
	SizeFromUser       SizeOrigin = "user"
	SizeFromFiles      SizeOrigin = "files"
	SizeFromDetail     SizeOrigin = "describe_detail"
	SizeFromView       SizeOrigin = "materialized_view"
	SizeFromStatistics SizeOrigin = "statistics"
	SizeFromScaling    SizeOrigin = "scaled_statistics" // by today's rows
	SizeFromQuery      SizeOrigin = "query_estimate"
)

// Size is a table's stored size. Zero bytes means unknown.
type Size struct {
	Bytes  int64      `json:"bytes,omitempty"`
	Origin SizeOrigin `json:"origin,omitempty"`
	Own    int64      `json:"own_bytes,omitempty"` // the source's size, when the user gave another
}

// Known reports whether there is a size to judge by.
func (s Size) Known() bool { return s.Bytes > 0 }

// Given reports whether the size rests on one that the user gave.
func (s Size) Given() bool { return s.Origin == SizeFromUser || s.Own > 0 }

// Label says in a word or two where the size came from.
func (s Size) Label() string {
	switch s.Origin {
	case SizeFromUser:
		if s.Own > 0 {
			return "what-if"
		}
		return "as given"
	case SizeFromFiles:
		return "on disk"
	case SizeFromDetail:
		return "DESCRIBE DETAIL"
	case SizeFromView:
		return "DESCRIBE EXTENDED"
	case SizeFromStatistics:
		return "table statistics"
	case SizeFromScaling:
		return "scaled statistics"
	case SizeFromQuery:
		return "estimate"
	}
	return "unknown"
}

// Layout describes the files of a local source.
type Layout struct {
	Files      []File   `json:"files"`
	Partitions []string `json:"partitions,omitempty"` // folder keys, outermost first
	Empty      []string `json:"empty,omitempty"`      // partition folders that hold no data file
	Strays     []string `json:"strays,omitempty"`     // what the root holds beside partition folders
}

// File is one data file, named from the source's root.
type File struct {
	Name  string `json:"name"`
	Bytes int64  `json:"bytes"`
}

// Clone returns a copy whose lists can be edited without touching p.
func (p *Profile) Clone() *Profile {
	q := *p
	q.Warnings = slices.Clone(p.Warnings)
	q.Columns = slices.Clone(p.Columns)
	q.Unscanned = slices.Clone(p.Unscanned)
	q.Suggestions = slices.Clone(p.Suggestions)
	q.Findings = slices.Clone(p.Findings)
	q.Explanations = slices.Clone(p.Explanations)
	q.Histories = slices.Clone(p.Histories)
	return &q
}

// WithSize returns p at a size that the user gave. Zero changes nothing.
func (p *Profile) WithSize(bytes int64) *Profile {
	if bytes == 0 {
		return p
	}
	q := *p
	if !q.Size.Given() {
		q.Size.Own = q.Size.Bytes
	}
	q.Size.Bytes, q.Size.Origin = bytes, SizeFromUser
	return &q
}

// Keep returns p with only the columns that pass; the rest become unscanned.
func (p *Profile) Keep(keep func(*Column) bool) *Profile {
	q := p.Clone()
	q.Columns = nil
	for i := range p.Columns {
		if c := &p.Columns[i]; keep(c) {
			q.Columns = append(q.Columns, *c)
		} else if c.Expr == "" {
			q.Unscanned = append(q.Unscanned, c.Name)
		}
	}
	return q
}

// Column finds a column by name in any letter case, or returns nil.
func (p *Profile) Column(name string) *Column {
	return findByName(p.Columns, name, func(c *Column) string { return c.Name })
}

// Suggestion finds a computed key that was proposed, in any letter case, or returns nil.
func (p *Profile) Suggestion(name string) *Suggestion {
	return findByName(p.Suggestions, name, func(r *Suggestion) string { return r.Key.Name })
}

// Key finds a column or a suggestion's key, or returns nil.
func (p *Profile) Key(name string) *Column {
	if c := p.Column(name); c != nil {
		return c
	}
	if suggestion := p.Suggestion(name); suggestion != nil {
		return &suggestion.Key
	}
	return nil
}

// Keys lists the columns, and then the suggestions' keys.
func (p *Profile) Keys() (keys []*Column) {
	for i := range p.Columns {
		keys = append(keys, &p.Columns[i])
	}
	for i := range p.Suggestions {
		keys = append(keys, &p.Suggestions[i].Key)
	}
	return keys
}

// Spelt is the source's own spelling of a column's name, scanned or not. It is empty if there is no such column.
func (p *Profile) Spelt(name string) string {
	if c := p.Column(name); c != nil {
		return c.Name
	}
	if unscanned := findByName(p.Unscanned, name, func(n *string) string { return *n }); unscanned != nil {
		return *unscanned
	}
	return ""
}

// Missing explains a name that is not among the columns.
func (p *Profile) Missing(name string) error {
	if unscanned := p.Spelt(name); unscanned != "" {
		return fmt.Errorf("%q was not scanned; scan the source with it among --columns", unscanned)
	}
	err := fmt.Errorf("there is no column %q; there are %s", name, say.List(slices.Concat(p.Names(), p.Unscanned)))
	if i := slices.IndexFunc(p.Warnings, func(w doubt.Warning) bool { return w.Code == doubt.HeaderDoubtful }); i >= 0 {
		return fmt.Errorf("%w. %s", err, p.Warnings[i].Message)
	}
	return err
}

// Names lists the columns in schema order.
func (p *Profile) Names() []string {
	names := make([]string, len(p.Columns))
	for i := range p.Columns {
		names[i] = p.Columns[i].Name
	}
	return names
}

// Partitions lists the folder keys that are among the columns, outermost first.
func (p *Profile) Partitions() []string {
	if p.Layout == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Layout.Partitions), func(name string) bool { return p.Column(name) == nil })
}

// Waiting counts the columns that have no result yet.
func (p *Profile) Waiting() (n int) {
	for i := range p.Columns {
		if p.Columns[i].Pending() {
			n++
		}
	}
	return n
}

// Uncounted names the columns that were set aside.
func (p *Profile) Uncounted() (names []string) {
	for i := range p.Columns {
		if p.Columns[i].State == StateUncounted {
			names = append(names, p.Columns[i].Name)
		}
	}
	return names
}

// Unfinished reports whether a column is still to be scanned, or has failed.
func (p *Profile) Unfinished() bool {
	return slices.ContainsFunc(p.Columns, func(c Column) bool { return c.Pending() || c.State == StateFailed })
}

// Measured reports whether any column has been counted.
func (p *Profile) Measured() bool {
	return slices.ContainsFunc(p.Columns, func(c Column) bool { return c.State == StateDone })
}

// findByName prefers the exact spelling, since a source can hold both "id" and "ID".
func findByName[T any](items []T, name string, nameOf func(*T) string) *T {
	var folded *T
	for i := range items {
		switch n := nameOf(&items[i]); {
		case n == name:
			return &items[i]
		case folded == nil && strings.EqualFold(n, name):
			folded = &items[i]
		}
	}
	return folded
}
