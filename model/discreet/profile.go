// Package discreet makes the copy of a profile that may be passed on: in a capture, the cache or a page.
//
// It copies what is allowed, field by field, so a new field stays out until someone adds it here.
package discreet

import (
	"slices"

	"skewscope/model"
	"skewscope/model/forecast"
)

// Need is how much of a column a target must know by name.
type Need int

// The needs.
const (
	NoValues Need = iota
	Ends
	AllValues
)

// Needs are what may be named beyond the rule. The zero value is nothing.
type Needs struct {
	Of    func(*model.Column) Need
	Files bool   // the names of the source's files
	Clock string // the one that the user chose
}

func (n Needs) of(c *model.Column) Need {
	if n.Of == nil || c == nil {
		return NoValues
	}
	return n.Of(c)
}

// Withheld stands in for text that may not be passed on.
const Withheld = "(withheld)"

// filter copies the parts of one profile.
type filter struct {
	profile *model.Profile
	needs   Needs
	clocks  []string // the columns that could be the clock
	rules   map[string]*rule
}

// Profile copies every count, and only those values that may be named.
func Profile(p *model.Profile, needs Needs) *model.Profile {
	f := &filter{profile: p, needs: needs, clocks: forecast.PossibleClocks(p, needs.Clock), rules: make(map[string]*rule)}
	q := &model.Profile{
		Source:       source(p.Source),
		Taken:        p.Taken,
		Rows:         p.Rows,
		Size:         p.Size,
		Redacted:     p.Redacted,
		Warnings:     p.Warnings.Unquoted(),
		Unscanned:    p.Unscanned,
		Layout:       f.layout(),
		Log:          p.Log,
		Widths:       p.Widths,
		Share:        p.Share,
		Chosen:       p.Chosen,
		Explanations: f.explanations(),
		Histories:    f.histories(),
	}
	for i := range p.Columns {
		q.Columns = append(q.Columns, f.column(&p.Columns[i]))
	}
	for _, r := range p.Suggestions {
		q.Suggestions = append(q.Suggestions, model.Suggestion{
			Kind: r.Kind, Inputs: r.Inputs, Loads: r.Loads, Buckets: r.Buckets, Select: r.Select, TileSelect: r.TileSelect, Key: f.column(&r.Key),
		})
	}
	q.Findings = f.findings(q)
	return q
}

// source is what the user typed, which the setting can't be used without.
func source(s model.Source) model.Source {
	return model.Source{
		Name: s.Name, Engine: s.Engine, Table: s.Table, Path: s.Path, Query: s.Query, From: s.From,
		Filtered: s.Filtered, Flagged: s.Flagged, Snapshot: s.Snapshot, Note: s.Note,
	}
}

// layout keeps that there are empty folders and strays, since a verdict rests on that, but not their names.
func (f *filter) layout() *model.Layout {
	l := f.profile.Layout
	if l == nil {
		return nil
	}
	kept := &model.Layout{Partitions: l.Partitions, Empty: unnamed(l.Empty), Strays: unnamed(l.Strays)}
	if f.needs.Files {
		kept.Files = l.Files
	}
	return kept
}

func unnamed(names []string) []string {
	if len(names) == 0 {
		return nil
	}
	return slices.Repeat([]string{Withheld}, len(names))
}
