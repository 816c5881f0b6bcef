package sqltext

import (
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/doubt"
)

// TieCount is a SELECT of one number: the rows that tie with an earlier one in the order of some window.
// An engine may deal tied rows differently on each run, so whatever goes by their place changes between loads.
type TieCount string

// Ties says which windows must have no ties, for a query's rows and each of its keys to be the same on every load.
type Ties struct {
	Rows []TieCount // those that may choose the rows

	dialect  Dialect
	byColumn map[string][]TieCount // by name in upper case
}

// TiesIn traces a query's windows to the columns that it selects, or to those that its text names if they are not known.
// An empty query has none.
func (d Dialect) TiesIn(query string, selected []model.Column) Ties {
	ties := Ties{dialect: d, byColumn: make(map[string][]TieCount)}
	sql := d.scriptOf(query)
	t := tracer{dialect: d}
	traced := t.query(sql.tokens, scope{})
	columns := slices.DeleteFunc(slices.Clone(traced), isMany)
	if selected != nil {
		columns = nil
		for place, c := range selected {
			column := traced.at(place, len(selected), c.Name)
			column.name = strings.ToUpper(c.Name)
			columns = append(columns, column)
		}
	}
	var followed []int
	for _, column := range columns {
		ties.byColumn[column.name] = append(ties.byColumn[column.name], sql.tieCounts(column.windows)...)
		if column.name != "" {
			followed = append(followed, column.windows...)
		}
	}
	unites := sql.tokens.anywhere(sql.tokens.unitesAt)
	isOnlySelected := func(window int) bool {
		return slices.Contains(followed, window) && !slices.Contains(t.choosing, window) && !unites
	}
	ties.Rows = sql.tieCounts(slices.DeleteFunc(sql.tokens.placingWindows(), isOnlySelected))
	return ties
}

// Of lists the windows that a column, or an expression over a FROM of the query's columns, is built on.
func (t Ties) Of(c *model.Column, from string) []TieCount {
	if c.Expr == "" {
		return t.byColumn[strings.ToUpper(c.Name)]
	}
	own := t.dialect.scriptOf("SELECT " + c.Expr).tokens.placingWindows()
	counts := t.dialect.scriptOf("SELECT " + c.Expr + " FROM " + from).tieCounts(own)
	for _, name := range t.dialect.NamesIn(c.Expr) {
		counts = append(counts, t.byColumn[name]...)
	}
	return counts
}

// TiedRows is for a query whose rows may be chosen by an order that has ties.
func TiedRows() doubt.Warning {
	return doubt.Warn(doubt.TiedOrder, "The query picks rows by an order that has ties, so each load can see different ones. "+
		"Add a unique column to its window's ORDER BY, or drop exact copies with SELECT DISTINCT.")
}

// UncountedTies doubts a profile from before ties were counted, if its rows or any of its keys go by a window's order.
func UncountedTies(p *model.Profile) doubt.List {
	ties := DialectOf(p.Source.Engine).TiesIn(p.Source.Query, nil)
	isNumbered := func(c model.Column) bool { return len(ties.Of(&c, p.Source.From)) > 0 }
	wasNumbered := p.Redacted && p.Warnings.Has(doubt.UnstableOrder) // all that is left of its query
	if len(ties.Rows) == 0 && !slices.ContainsFunc(p.Columns, isNumbered) && !wasNumbered {
		return nil
	}
	return doubt.List{doubt.Warn(doubt.TiedOrder, "It numbers rows in an order that an earlier skewscope did not check for ties. Measure the source again.")}
}

// placingFunctions go by a row's place, whatever the frame. Ranks, and sums over a range, treat tied rows alike.
var placingFunctions = strings.Fields(`ROW_NUMBER NTILE LAG LEAD FIRST_VALUE LAST_VALUE NTH_VALUE FIRST LAST ANY_VALUE ARBITRARY FILL
	LIST ARRAY_AGG COLLECT_LIST COLLECT_SET STRING_AGG LISTAGG GROUP_CONCAT`)

// opensWindow reports whether the OVER of a window function is at i.
func (p phrase) opensWindow(i int) bool {
	return p.is(i, "OVER") && p.is(i-1, ")", "NULLS") && (p.is(i+1, "(") || p.isName(i+1) && !p.is(i+1, clauseWords...))
}

// placingWindows lists the windows whose result can depend on how ties fall. Each is known by where its OVER ends.
func (p phrase) placingWindows() (windows []int) {
	for i := range p {
		if p.opensWindow(i) && p.goesByPlace(i) {
			windows = append(windows, p[i].end)
		}
	}
	return windows
}

func (p phrase) goesByPlace(over int) bool {
	framed := p.inside(over + 1)
	if p.anywhere(func(i int) bool { return p.is(i, "WINDOW") && p.is(i+2, "AS") }) { // the frame may be in a named window
		framed = p
	}
	return slices.Contains(placingFunctions, p.calledBefore(over)) || framed.anywhere(framed.framesByPlace)
}

// calledBefore names the function that an OVER belongs to.
func (p phrase) calledBefore(over int) string {
	for i := over - 1; i >= 0; i-- {
		if p[i].depth == p[over].depth && p.isCall(i) && !p.is(i, "FILTER", "GROUP") {
			return p[i].name
		}
	}
	return ""
}

// startsFrame tells the word that starts a window's frame from a column of that name.
func (p phrase) startsFrame(i int) bool {
	return p.is(i, "ROWS", "RANGE", "GROUPS") && (p.is(i+1, "BETWEEN", "CURRENT", "INTERVAL") || p.is(i+2, "PRECEDING"))
}

// framesByPlace reports whether a frame of some rows, and not of all of them, starts at i.
func (p phrase) framesByPlace(i int) bool {
	isWhole := p.is(i+2, "UNBOUNDED") && p.is(i+5, "UNBOUNDED")
	return p.is(i, "ROWS") && p.startsFrame(i) && !isWhole
}

// script is some SQL with its tokens, so that parts of it can be quoted as they were written.
type script struct {
	text   string
	tokens phrase
}

// scriptOf has no tokens if the SQL is malformed.
func (d Dialect) scriptOf(text string) script {
	tokens, _ := d.lex(text) // what the user wrote has been checked by now
	return script{text: text, tokens: tokens}
}

// between is the text of the tokens from one place up to another.
func (s script) between(from, to int) string {
	start := 0
	if from > 0 {
		start = s.tokens[from-1].end
	}
	return s.text[start:s.tokens[to-1].end]
}

// tieCounts passes over the windows that don't go by place.
func (s script) tieCounts(windows []int) (counts []TieCount) {
	for i, t := range s.tokens {
		if slices.Contains(windows, t.end) && s.tokens.goesByPlace(i) {
			counts = append(counts, s.tieCount(i))
		}
	}
	return counts
}

// tieCount runs the SELECT that holds a window with one more column, and without what may drop rows after the window.
func (s script) tieCount(over int) TieCount {
	window := s.unframed(over)
	var rows string
	at := s.tokens.selectOf(over)
	for _, clause := range s.tokens[at:].block().clauseList() {
		text := s.between(at, at+len(clause))
		at += len(clause)
		switch {
		case clause.is(0, "SELECT"):
			rows += fmt.Sprintf("%s, row_number() OVER%s - rank() OVER%[2]s AS skewscope_tie", strings.TrimSuffix(text, ","), window)
		case clause.is(0, "FROM", "WHERE", "GROUP", "HAVING", "WINDOW"):
			rows += " " + text
		}
	}
	return TieCount(s.ctes() + "SELECT count(*) FROM (" + rows + ") AS numbered WHERE skewscope_tie > 0")
}

// unframed is what follows an OVER, without any frame, which a rank can't take.
func (s script) unframed(over int) string {
	if !s.tokens.is(over+1, "(") {
		return s.between(over+1, over+2)
	}
	inside := s.tokens.inside(over + 1)
	kept := 0
	for kept < len(inside) && !inside.startsFrame(kept) {
		kept = inside.after(kept)
	}
	return s.between(over+1, over+2+kept) + ")"
}

// ctes is the WITH clause that the script starts with, if any.
func (s script) ctes() string {
	body := slices.IndexFunc(s.tokens, func(t token) bool { return t.text == "SELECT" && t.depth == 0 })
	if !s.tokens.is(0, "WITH") || body < 0 {
		return ""
	}
	return s.between(0, body) + " "
}

// selectOf is the place of the SELECT whose clauses hold some token.
func (p phrase) selectOf(i int) int {
	depth := p[i].depth
	for ; i > 0; i-- {
		depth = min(depth, p[i].depth)
		if p.is(i, "SELECT") && p[i].depth == depth {
			break
		}
	}
	return i
}

// block is the one SELECT that p starts with.
func (p phrase) block() phrase {
	for i := 0; i < len(p); i = p.after(i) {
		if p[i].depth < p[0].depth || p.unitesAt(i) {
			return p[:i]
		}
	}
	return p
}
