package sqltext

import "strings"

// Fault says why loads by the query can't add up to its rows, and what to do. It is empty if they can.
func (q Query) Fault() string {
	p := q.tokens
	switch {
	case q.cte:
		return cteFault
	case p.anywhere(p.limitsAt):
		return "Each load runs the query again, and its LIMIT can pick other rows each time. Choose the rows with WHERE."
	case p.anywhere(p.picksInNoOrder):
		return "Each load runs the query again, and it picks or numbers rows in no set order. Give it an ORDER BY with no ties."
	case p.anywhere(p.samplesAt) || p.filtersByChance():
		return "Each load runs the query again, and would draw another sample. Choose the rows by a hash of a column."
	}
	return ""
}

const cteFault = "The tile can't take a CTE; rewrite WITH as a subquery."

func (p phrase) samplesAt(i int) bool {
	return p.is(i, "TABLESAMPLE") || p.is(i, "USING") && p.is(i+1, "SAMPLE")
}

// filtersByChance reports whether a condition may read a random value. One from a subquery can
// reach it in too many ways to follow, so only those in the outermost list are told apart.
func (p phrase) filtersByChance() bool {
	clauses := p.clauses()
	isCondition := func(i int) bool { return p.is(clauses[i], "WHERE", "HAVING", "QUALIFY", "ON", "USING") }
	return p.anywhere(func(i int) bool {
		list := clauses[i]
		switch {
		case !p.callsChance(i) || p.is(list, "ORDER"):
			return false
		case !p.is(list, "SELECT") || p[list].depth > 0:
			return p.anywhere(isCondition)
		}
		alias := p.itemEnd(i).name
		return p.anywhere(func(j int) bool { return isCondition(j) && p[j].isName && strings.EqualFold(p[j].name, alias) })
	})
}

// picksInNoOrder reports whether rows are numbered, or the first of some is kept, with nothing to sort them by.
func (p phrase) picksInNoOrder(i int) bool {
	isSorted := func(within phrase) bool { return within.anywhere(func(j int) bool { return within.is(j, "ORDER") }) }
	if p.is(i, "DISTINCT") && p.is(i+1, "ON") {
		return !isSorted(p[i:])
	}
	numbers := p.is(i, "ROW_NUMBER") && p.is(i+3, "OVER") && p.is(i+4, "(")
	return numbers && !isSorted(p.inside(i+4))
}

// clauses gives, for each token, the place of the keyword that starts its clause.
func (p phrase) clauses() []int {
	clauses := make([]int, len(p))
	byDepth := make(map[int]int)
	for i, t := range p {
		isWindow := p.is(i, "ORDER") && p[byDepth[t.depth]].depth < t.depth
		if p.is(i, "SELECT", "FROM", "WHERE", "GROUP", "HAVING", "QUALIFY", "ON", "USING", "ORDER") && !isWindow {
			byDepth[t.depth] = i
		}
		byDepth[t.depth+1] = byDepth[t.depth] // for any bracket that opens here
		clauses[i] = byDepth[t.depth]
	}
	return clauses
}

// itemEnd is the last token of the item in the outermost list that holds some token: its alias, if it has one.
func (p phrase) itemEnd(i int) token {
	for i+1 < len(p) && (p[i+1].depth > 0 || !p.is(i+1, ",", "FROM")) {
		i++
	}
	return p[i]
}
