package sqltext

import (
	"slices"
	"strings"
)

func (t *tracer) selectList(p phrase, from relation, outer scope) (selected relation) {
	p = p.without("DISTINCT", "ALL")
	if p.is(0, "ON") {
		p = p[p.after(1):]
	}
	for _, item := range p.split(",") {
		s := scope{ctes: outer.ctes, columns: slices.Concat(from, selected, outer.columns)}
		path, end := item.path(0)
		switch {
		case item.is(0, "*"):
			selected = append(selected, t.star(item[1:], from, s)...)
		case len(path) > 0 && item.is(end, ".") && item.is(end+1, "*"):
			columns := from.of(path[len(path)-1])
			if len(columns) == 0 { // a struct's fields
				columns = unknownTable()
			}
			selected = append(selected, t.star(item[end+2:], columns, s)...)
		case item.anywhere(func(i int) bool { return item.is(i, "COLUMNS") && item.is(i+1, "(") }):
			selected = append(selected, t.opaque(item, s))
		default:
			selected = append(selected, t.item(item, s))
		}
	}
	return selected
}

// values reads the rows that follow VALUES.
func (t *tracer) values(p phrase, s scope) (columns relation) {
	for _, row := range p.split(",") {
		for place, cell := range row.inside(0).split(",") {
			if place == len(columns) {
				columns = append(columns, lineage{})
			}
			columns[place].absorb(t.expression(cell, s))
		}
	}
	return columns
}

// opaque is columns of which we know only what they may be built on.
func (t *tracer) opaque(p phrase, s scope) lineage {
	l := t.expression(p, s)
	l.many = true
	return l
}

func (t *tracer) item(p phrase, s scope) lineage {
	expr, alias := p.aliased(t.dialect)
	l := t.expression(expr, s)
	path, end := expr.path(0)
	if end == len(expr) && len(path) > 0 {
		column, whole := t.reference(expr, 0, s)
		l.name = path[len(path)-1]
		if whole {
			l.own = column.own
		}
	}
	if alias != "" {
		l.name = alias
	}
	return l
}

// star applies what may follow a *: EXCLUDE, EXCEPT, REPLACE and RENAME.
func (t *tracer) star(p phrase, columns relation, s scope) relation {
	columns = slices.Clone(columns)
	for ; len(p) > 0; p = p[p.after(1):] {
		if !p.is(0, "EXCLUDE", "EXCEPT", "REPLACE", "RENAME") {
			return slices.Concat(unknownTable(), columns, unknownTable())
		}
		items := p.inside(1).split(",")
		if !p.is(1, "(") && p.is(0, "REPLACE", "RENAME") {
			items = p[1:].split(",")
			p = p[:1]
		}
		for _, item := range items {
			changed := t.item(item, s)
			old := changed.name
			if p.is(0, "RENAME") {
				old = item[0].name
			}
			at := columns.index(old)
			drops := p.is(0, "EXCLUDE", "EXCEPT")
			switch {
			case at >= 0 && drops:
				columns = slices.Delete(columns, at, at+1)
			case at >= 0:
				columns[at] = changed
			case !drops: // its place is somewhere among the unknown columns
				columns = slices.Concat(columns, relation{changed}, unknownTable())
			}
		}
	}
	return columns
}

// expression gathers all that a value is built on.
func (t *tracer) expression(p phrase, s scope) (l lineage) {
	for i := 0; i < len(p); i++ {
		_, end := p.path(i)
		switch {
		case p.is(i, "(") && p.inside(i).isQuery():
			l.absorb(t.subquery(p.inside(i), s))
			i = p.after(i) - 1
		case p.opensWindow(i):
			l.absorb(lineage{windows: []int{p[i].end}})
		case p.isCall(i):
			l.clock = l.clock || p.callsClock(i)
			l.chance = l.chance || p.callsChance(i)
		case p.spellsClock(i):
			l.clock = true
		case p.isName(i) && !p.is(i-1, ".", "AS") && !p.isSyntax(i) && !p.isTypeOrUnit(i, end):
			column, _ := t.reference(p, i, s)
			l.absorb(column)
		}
	}
	return l
}

// isSyntax tells numbers and keywords from columns.
func (p phrase) isSyntax(i int) bool {
	isNumber := strings.Trim(p[i].text, "0123456789") == ""
	return isNumber || p.is(i, keywords...) || p.is(i, "END", "NULL", "TRUE", "FALSE", "FROM")
}

// isTypeOrUnit tells DATE '2024-01-01', x::DATE and INTERVAL 1 DAY from columns of those names.
func (p phrase) isTypeOrUnit(i, end int) bool {
	startsLiteral := p.is(end, "'") && !p.isName(end)
	followsCast := p.is(i-1, ":") && p.is(i-2, ":")
	isUnit := p.is(i-2, "INTERVAL") || p.is(i-2, "EXTRACT") && p.is(end, "FROM")
	return startsLiteral || followsCast || isUnit
}

// subquery is a value that depends on what the subquery selects, and on the clock if its filters do.
func (t *tracer) subquery(p phrase, s scope) lineage {
	inner := tracer{dialect: t.dialect, sourceName: t.sourceName, source: t.source}
	l := inner.query(p, s).merged()
	l.absorb(inner.filter)
	l.absorb(lineage{windows: inner.choosing})
	return l
}

// reference resolves the name at i. It is whole unless it goes on to a field of the column.
func (t *tracer) reference(p phrase, i int, s scope) (column lineage, whole bool) {
	path, _ := p.path(i)
	for at := range len(path) - 1 {
		columns := s.columns.of(path[at])
		if len(columns) > 0 {
			return columns.find(path[at+1]), at+2 == len(path)
		}
	}
	name := path[0]
	mayBeUnknownColumn := p.is(i, "'") && slices.ContainsFunc(s.columns, isMany)
	isColumn := s.columns.index(name) >= 0 || mayBeUnknownColumn
	if !isColumn && slices.Contains(clockWords[t.dialect], name) {
		return lineage{clock: true}, false
	}
	return s.columns.find(name), len(path) == 1
}
