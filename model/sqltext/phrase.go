package sqltext

import (
	"slices"
	"strings"
)

// phrase is a run of tokens whose brackets balance. Its tests are false past either end.
type phrase []token

var (
	// keywords join or start expressions, so neither they nor what follows them is an alias.
	keywords = strings.Fields(`AS AND OR NOT IS IN LIKE ILIKE RLIKE BETWEEN CASE WHEN THEN ELSE DISTINCT ALL BY ON USING
		INTERVAL ZONE COLLATE ESCAPE OVER DIV`)
	setOperators = strings.Fields(`UNION INTERSECT EXCEPT MINUS`)
	clauseWords  = strings.Fields(`SELECT FROM WHERE GROUP HAVING QUALIFY WINDOW ORDER`)
)

// is reports whether the token at i is one of these marks or unquoted words.
func (p phrase) is(i int, texts ...string) bool {
	return i >= 0 && i < len(p) && slices.Contains(texts, p[i].text)
}

func (p phrase) isName(i int) bool { return i >= 0 && i < len(p) && p[i].isName }

func (p phrase) anywhere(test func(i int) bool) bool {
	for i := range p {
		if test(i) {
			return true
		}
	}
	return false
}

// after is the place that follows the token at i, and all that it encloses if it is a bracket.
func (p phrase) after(i int) int {
	if !p.is(i, "(", "[", "{") {
		return min(i+1, len(p))
	}
	end := i + 1
	for end < len(p) && p[end].depth > p[i].depth {
		end++
	}
	return min(end+1, len(p))
}

// inside is what the bracket at i encloses, or else the one token there.
func (p phrase) inside(i int) phrase {
	if !p.is(i, "(", "[", "{") {
		return p[min(i, len(p)):p.after(i)]
	}
	return p[i+1 : max(i+1, p.after(i)-1)]
}

// cut starts a new part at each token outside brackets that passes the test.
func (p phrase) cut(starts func(i int) bool) (parts []phrase) {
	start := 0
	for i := 0; i < len(p); i = p.after(i) {
		if i > start && starts(i) {
			parts = append(parts, p[start:i])
			start = i
		}
	}
	if start < len(p) {
		parts = append(parts, p[start:])
	}
	return parts
}

// split is the parts between separators outside brackets. None is empty.
func (p phrase) split(separators ...string) (parts []phrase) {
	for _, part := range p.cut(func(i int) bool { return p.is(i, separators...) }) {
		part = part.without(separators...)
		if len(part) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

// without drops any of these words from the start.
func (p phrase) without(words ...string) phrase {
	for p.is(0, words...) {
		p = p[1:]
	}
	return p
}

// unitesAt reports whether a set operation, and not the EXCEPT that drops columns, is at i.
func (p phrase) unitesAt(i int) bool {
	dropsColumns := p.is(i, "EXCEPT") && p.is(i-1, "*")
	return p.is(i, setOperators...) && !dropsColumns
}

// clauseList parts one SELECT into its clauses, each with the word that starts it.
func (p phrase) clauseList() []phrase {
	return p.cut(func(i int) bool {
		isPartOfExpression := p.is(i-1, ".", "AS", "WITHIN") || p.is(i-1, "DISTINCT") && p.is(i-2, "IS", "NOT")
		return (p.is(i, clauseWords...) || p.limitsAt(i)) && !isPartOfExpression
	})
}

// isQuery reports whether p is a SELECT, and not an expression or a join.
func (p phrase) isQuery() bool {
	if p.is(0, "(") {
		rest := p[p.after(0):]
		return p.inside(0).isQuery() && (len(rest) == 0 || rest.is(0, "UNION", "INTERSECT", "EXCEPT", "MINUS", "ORDER", "LIMIT"))
	}
	return p.is(0, "SELECT", "WITH", "FROM")
}

// path reads a name of one or more parts at i, and gives the place after it.
func (p phrase) path(i int) (parts []string, end int) {
	for p.isName(i) {
		parts = append(parts, p[i].name)
		i++
		if !p.is(i, ".") || !p.isName(i+1) {
			break
		}
		i++
	}
	return parts, i
}

// aliased parts an item of a select list into its expression and its alias, if it has one.
func (p phrase) aliased(d Dialect) (expr phrase, alias string) {
	last := len(p) - 1
	switch {
	case d == DuckDB && last >= 2 && p.isName(0) && p.is(1, ":") && !p.is(2, ":"): // name: value
		return p[2:], p[0].name
	case last >= 2 && p.is(last-1, "AS"):
		return p[:last-1], strings.Trim(p[last].name, "'")
	}
	endsValue := p.is(last-1, ")", "]", "}", "'") || p.isName(last-1) && !p.is(last-1, keywords...)
	if endsValue && p.isName(last) && !p.is(last, "END", "ISNULL", "NOTNULL") {
		return p[:last], p[last].name
	}
	return p, ""
}

// asksNull reports whether p only tests a column for NULL.
func (p phrase) asksNull() bool {
	last := len(p) - 1
	endsInNull := p.is(last, "NULL") && p.is(last-1, "IS", "NOT") || p.is(last, "NOTNULL", "ISNULL")
	_, end := p.path(0)
	return endsInNull && p.is(end, "IS", "NOT", "NOTNULL", "ISNULL")
}

// listsConstants reports whether p only tests that a column is, or is not, one of some strings, such as dates.
func (p phrase) listsConstants() bool {
	_, end := p.path(0)
	var values phrase
	switch {
	case end == 0:
		return false
	case p.is(end, "=", "IN"):
		values = p[end+1:]
	case p.is(end, "<") && p.is(end+1, ">"), p.is(end, "NOT") && p.is(end+1, "IN"):
		values = p[end+2:]
	default:
		return false
	}
	return !values.anywhere(func(i int) bool {
		isInstant := values.is(i, "TIMESTAMP", "TIMESTAMPTZ") && values.is(i+1, "'")
		return !isInstant && (values.isName(i) || !values.is(i, "'", "(", ",", ")"))
	})
}
