package sqltext

import (
	"maps"
	"slices"
	"strings"
)

// tracer follows a query's columns back to its tables. It reads only the common
// shapes of SQL: a column that it can't follow counts as computed, and so is checksummed.
type tracer struct {
	dialect    Dialect
	sourceName []string
	source     relation

	filter   lineage // all that the filters read
	choosing []int   // the windows that filters, joins and groups read
	reshapes bool    // a join, a set operation or a subtotal, which can bring NULLs into any column
}

// scope is what names can mean at one place in a query.
type scope struct {
	ctes    map[string]relation
	columns relation // those of the FROM, then the aliases so far, then an outer query's
}

func (t *tracer) query(p phrase, outer scope) relation {
	if p.is(0, "WITH") {
		p, outer = t.with(p.without("WITH", "RECURSIVE"), outer)
	}
	branches := p.cut(p.unitesAt)
	var result relation
	for i, branch := range branches {
		body := branch.without(setOperators...).without("ALL", "DISTINCT")
		columns := t.block(body.without("BY", "NAME"), outer)
		if i == 0 {
			result = columns
			continue
		}
		t.reshapes = true
		if branch.is(0, "UNION") { // the others only take rows away
			result = result.united(columns, body.is(0, "BY"))
		}
	}
	return result
}

// with reads the CTEs, and returns the query that follows them.
func (t *tracer) with(p phrase, outer scope) (phrase, scope) {
	inner := scope{ctes: make(map[string]relation), columns: outer.columns}
	maps.Copy(inner.ctes, outer.ctes)
	for p.isName(0) {
		name := p[0].name
		var aliases phrase
		p = p[1:]
		if p.is(0, "(") {
			aliases = p.inside(0)
			p = p[p.after(0):]
		}
		p = p.without("AS", "NOT", "MATERIALIZED")
		inner.ctes[name] = t.query(p.inside(0), inner).renamed(aliases)
		p = p[p.after(0):]
		if !p.is(0, ",") {
			break
		}
		p = p[1:]
	}
	return p, inner
}

// block reads one SELECT.
func (t *tracer) block(p phrase, outer scope) relation {
	if p.is(0, "(") {
		return t.query(p.inside(0), outer)
	}
	clauses := make(map[string]phrase)
	for _, clause := range p.clauseList() {
		clauses[clause[0].text] = clause[1:]
	}
	from := t.from(clauses["FROM"], outer)
	selected := from
	list, selects := clauses["SELECT"]
	if selects {
		selected = t.selectList(list, from, outer)
	} else if !p.is(0, "FROM") {
		return relation{t.opaque(p, outer)}
	}
	visible := scope{ctes: outer.ctes, columns: slices.Concat(from, selected, outer.columns)}
	for _, clause := range []string{"WHERE", "HAVING", "QUALIFY"} {
		t.noteFilter(clauses[clause], visible)
	}
	t.choosing = union(t.choosing, t.expression(clauses["WINDOW"], visible).windows) // what reads a named window isn't traced
	groups, isGrouped := clauses["GROUP"]
	if isGrouped {
		t.choosing = union(t.choosing, from.merged().windows)
	}
	if groups.anywhere(func(i int) bool { return groups.is(i, "ROLLUP", "CUBE", "SETS") }) {
		t.reshapes = true
	}
	return selected
}

// noteFilter leaves out the tests that shed no rows as days pass.
func (t *tracer) noteFilter(p phrase, s scope) {
	t.choosing = union(t.choosing, t.expression(p, s).windows)
	for _, test := range p.split("AND", "OR") {
		switch {
		case test.is(0, "(") && test.after(0) == len(test) && !test.isQuery():
			t.noteFilter(test.inside(0), s)
		case !test.asksNull() && !test.listsConstants():
			t.filter.absorb(t.expression(test, s))
		}
	}
}

func (t *tracer) from(p phrase, outer scope) (columns relation) {
	for i, item := range p.cut(func(i int) bool { return p.is(i, ",", "JOIN", "LATERAL") }) {
		t.reshapes = t.reshapes || i > 0
		parts := item.without(",", "JOIN", "LATERAL").split("ON", "USING")
		if len(parts) == 0 {
			continue
		}
		columns = append(columns, t.table(parts[0], scope{ctes: outer.ctes, columns: slices.Concat(columns, outer.columns)})...)
		for _, condition := range parts[1:] {
			t.noteFilter(condition, scope{ctes: outer.ctes, columns: slices.Concat(columns, outer.columns)})
		}
	}
	if p.anywhere(func(i int) bool { return p.is(i, "USING", "NATURAL") && !p.is(i+1, "SAMPLE") }) {
		t.choosing = union(t.choosing, columns.merged().windows)
		columns = append(columns, unknownTable()...) // these merge columns, so places can't be trusted
		columns = append(unknownTable(), columns...)
	}
	return columns
}

// table reads one item of a FROM, with its aliases.
func (t *tracer) table(p phrase, s scope) relation {
	path, end := p.path(0)
	var columns relation
	switch {
	case p.anywhere(func(i int) bool { return p[i].depth == p[0].depth && p.is(i, "PIVOT", "UNPIVOT") }):
		return unknownTable()
	case p.is(0, "(") && p.inside(0).isQuery():
		columns = t.query(p.inside(0), s)
	case p.is(0, "(") && p.is(1, "VALUES"):
		columns = t.values(p.inside(0)[1:], s)
	case p.is(0, "("):
		columns = t.from(p.inside(0), s)
	case p.is(end, "(") || p.is(0, "VIEW"): // a function: one that reads the clock makes a rolling window
		t.filter.clock = t.expression(p, s).clock || t.filter.clock
		columns = unknownTable()
	default:
		columns = t.named(path, s)
	}
	if p.is(end, "(") {
		end = p.after(end)
	}
	alias := p[end:].without("AS")
	name := ""
	if len(path) > 0 {
		name = path[len(path)-1]
	}
	if alias.isName(0) && !alias.is(0, notAliases...) {
		name = alias[0].name
		if alias.is(1, "(") {
			columns = columns.renamed(alias.inside(1))
		}
	}
	columns = slices.Clone(columns)
	for i := range columns {
		if name != "" {
			columns[i].table = name
		}
	}
	return columns
}

var notAliases = strings.Fields("LEFT RIGHT FULL INNER CROSS NATURAL SEMI ANTI ASOF POSITIONAL TABLESAMPLE VERSION TIMESTAMP")

func (t *tracer) named(path []string, s scope) relation {
	if len(path) == 1 {
		columns, isCTE := s.ctes[path[0]]
		if isCTE {
			return columns
		}
	}
	if SameTable(path, t.sourceName) {
		return t.source
	}
	return unknownTable()
}
