package sqltext

import (
	"slices"
	"strings"
)

// fixedWords may come before a bracket in SQL whose result depends on its rows alone. Any other
// may be a function of the clock, of chance or of who runs it, or the user's own, which can be replaced.
var fixedWords = strings.Fields(`SELECT DISTINCT EXCEPT FROM WHERE AND OR NOT IN AS BY CASE WHEN THEN ELSE BETWEEN HAVING QUALIFY OVER UNION ALL
	DECIMAL VARCHAR CAST TRY_CAST COALESCE NULLIF NVL IFNULL IF GREATEST LEAST ABS ROUND FLOOR CEIL MOD PMOD HASH XXHASH64 MD5 HEX
	CONCAT CONCAT_WS SUBSTR SUBSTRING LEFT RIGHT LPAD RPAD LOWER UPPER TRIM LENGTH REPLACE SPLIT_PART REGEXP_EXTRACT GET_JSON_OBJECT
	YEAR QUARTER MONTH DAY HOUR DATE TO_DATE TO_TIMESTAMP DATE_TRUNC TRUNC DATE_FORMAT DATE_ADD DATE_SUB DATEDIFF
	UNIX_MICROS TIMESTAMP_SECONDS CONVERT_TIMEZONE COUNT SUM MIN MAX ROW_NUMBER RANK DENSE_RANK NTILE`)

// ReadsOnly reports whether a SELECT's rows are known to depend on nothing but one table's.
func (d Dialect) ReadsOnly(text string, table []string) bool {
	q, err := d.ParseQuery(text)
	if err != nil || q.Joins || q.cte {
		return false
	}
	p := q.tokens
	mayVary := func(i int) bool {
		callsOther := p.isCall(i) && (p.is(i-1, ".") || !slices.Contains(fixedWords, p[i].name))
		readsClock := p.spellsClock(i) || p.is(i, clockWords[d]...)
		return callsOther || readsClock || p.readsOtherThan(table, i)
	}
	return !p.usesChance() && !p.dependsOnOrder() && !p.anywhere(mayVary)
}

// readsOtherThan reports whether another source than a table, as it now is, starts at i.
func (p phrase) readsOtherThan(table []string, i int) bool {
	if !p.is(i, "FROM") || p.is(i+1, "(") {
		return p.is(i, "TABLE")
	}
	path, end := p.path(i + 1)
	return p.is(end, "VERSION", "TIMESTAMP", "@") || !SameTable(path, table)
}
