package sqltext

import (
	"cmp"
	"slices"
	"strings"

	"skewscope/model"
)

// lineage is where a query's column comes from. Its names are in upper case.
type lineage struct {
	name  string
	table string   // what may qualify the name
	many  bool     // it stands for any number of columns, whose names aren't known
	own   string   // the source's column that it passes on as it is, in the source's spelling
	roots []string // the tables' columns that it is made from

	windows       []int // those that it is built on, each by where its OVER ends
	clock, chance bool
}

func (l lineage) volatile() bool { return l.clock || l.chance }

// absorb makes l depend on another column too.
func (l *lineage) absorb(other lineage) {
	l.clock = l.clock || other.clock
	l.chance = l.chance || other.chance
	l.windows = union(l.windows, other.windows)
	l.roots = union(l.roots, other.roots)
}

func union[T cmp.Ordered](a, b []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// relation is the columns of a table or a query, in order.
type relation []lineage

// unknownTable is a table whose columns we haven't been told.
func unknownTable() relation { return relation{{many: true}} }

func relationOf(columns []model.Column) relation {
	r := make(relation, len(columns))
	for i, c := range columns {
		name := strings.ToUpper(c.Name)
		r[i] = lineage{name: name, own: c.Name, roots: []string{name}, chance: c.Stability.Changes()}
	}
	return r
}

func isMany(l lineage) bool { return l.many }

// of keeps one table's columns.
func (r relation) of(table string) relation {
	return slices.DeleteFunc(slices.Clone(r), func(l lineage) bool { return l.table != table })
}

func (r relation) index(name string) int {
	return slices.IndexFunc(r, func(l lineage) bool { return l.name == name })
}

// find is the column of that name, or else one of those whose names aren't known.
func (r relation) find(name string) lineage {
	name = strings.ToUpper(name)
	at := r.index(name)
	if at >= 0 {
		return r[at]
	}
	found := lineage{name: name, roots: []string{name}}
	// Where some of the unknown columns are stable, it may be one of those.
	unknown := slices.DeleteFunc(slices.Clone(r), func(l lineage) bool { return !l.many })
	if len(unknown) == 1 {
		found.absorb(unknown[0])
	}
	return found
}

// at is the column at a place among so many. An engine makes up names, so places are trusted first.
func (r relation) at(place, total int, name string) lineage {
	first := slices.IndexFunc(r, isMany)
	if first < 0 {
		if len(r) == total {
			return r[place]
		}
		return r.find(name)
	}
	last := len(r) - 1
	for !r[last].many {
		last--
	}
	fromEnd := len(r) - (total - place)
	switch {
	case place < first:
		return r[place]
	case fromEnd > last:
		return r[fromEnd]
	}
	return r[first : last+1].find(name)
}

// merged is one value made of all the columns.
func (r relation) merged() (l lineage) {
	for _, column := range r {
		l.absorb(column)
	}
	return l
}

// renamed applies a list of column aliases, as in t(a, b).
func (r relation) renamed(list phrase) relation {
	names := list.split(",")
	if slices.ContainsFunc(r, isMany) {
		var named relation
		for place, name := range names {
			column := r.at(place, len(names), name[0].name)
			column.name = name[0].name
			named = append(named, column)
		}
		return append(named, unknownTable()...)
	}
	r = slices.Clone(r)
	for place := range min(len(r), len(names)) {
		r[place].name = names[place][0].name
	}
	return r
}

// united adds another branch of a set operation.
func (r relation) united(branch relation, byName bool) relation {
	r = slices.Clone(r)
	byName = byName || slices.ContainsFunc(r, isMany)
	for place := range r {
		if r[place].many {
			continue
		}
		other := branch.at(place, len(r), r[place].name)
		if byName {
			other = branch.find(r[place].name)
		}
		r[place].absorb(other)
		if other.own == "" {
			r[place].own = ""
		}
	}
	for _, column := range branch {
		if byName && r.index(column.name) < 0 {
			r = append(r, column)
		}
	}
	return r
}
