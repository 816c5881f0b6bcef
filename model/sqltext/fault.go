package sqltext

import (
	"slices"
	"strings"
)

// Fault says why loads by the query can't add up to its rows, and what to do. It is empty if they can.
func (q Query) Fault() string {
	p := q.tokens
	switch {
	case q.cte:
		return cteFault
	case p.anywhere(p.limitsAt):
		return "Each load runs the query again, and its LIMIT can pick other rows each time. Choose the rows with WHERE."
	case p.anywhere(p.samplesAt) || p.filtersByChance():
		return "Each load runs the query again, and would draw another sample. Choose the rows by a hash of a column."
	}
	return ""
}

const cteFault = "The tile can't take a CTE; rewrite WITH as a subquery."

func (p phrase) samplesAt(i int) bool {
	return p.is(i, "TABLESAMPLE") || p.is(i, "USING") && p.is(i+1, "SAMPLE")
}

// filtersByChance reports whether a condition calls a random function, or reads a column that is built on one.
func (p phrase) filtersByChance() bool {
	clauses := p.clauses()
	var random []string                     // aliases, in upper case
	for known := -1; known < len(random); { // one may be built on another that comes later
		known = len(random)
		for i, t := range p {
			isRandom := p.callsChance(i) || t.isName && slices.Contains(random, strings.ToUpper(t.name))
			clause := clauses[i]
			if isRandom && p.is(clause, "WHERE", "HAVING", "QUALIFY", "ON") {
				return true
			}
			if !isRandom || !p.is(clause, "SELECT") {
				continue
			}
			if alias := strings.ToUpper(p.itemEnd(i, p[clause].depth).name); !slices.Contains(random, alias) {
				random = append(random, alias)
			}
		}
	}
	return false
}

// clauses gives, for each token, the place of the keyword that starts its clause.
func (p phrase) clauses() []int {
	clauses := make([]int, len(p))
	byDepth := make(map[int]int)
	for i, t := range p {
		isWindow := p.is(i, "ORDER") && p[byDepth[t.depth]].depth < t.depth
		if p.is(i, "SELECT", "FROM", "WHERE", "GROUP", "HAVING", "QUALIFY", "ON", "ORDER") && !isWindow {
			byDepth[t.depth] = i
		}
		byDepth[t.depth+1] = byDepth[t.depth] // for any bracket that opens here
		clauses[i] = byDepth[t.depth]
	}
	return clauses
}

// itemEnd is the last token of the item in a select list that holds some token: its alias, if it has one.
func (p phrase) itemEnd(i, depth int) token {
	for i+1 < len(p) && (p[i+1].depth > depth || p[i+1].depth == depth && !p.is(i+1, ",", "FROM")) {
		i++
	}
	return p[i]
}
