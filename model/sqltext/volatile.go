package sqltext

import (
	"slices"
	"strings"
)

// The functions of either dialect whose result is not fixed by the row.
var (
	clockFunctions = strings.Fields(`NOW TODAY GETDATE CURDATE AGO CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP LOCALTIME LOCALTIMESTAMP
		CURRENT_LOCALTIME CURRENT_LOCALTIMESTAMP GET_CURRENT_TIME GET_CURRENT_TIMESTAMP TRANSACTION_TIMESTAMP PG_POSTMASTER_START_TIME PG_CONF_LOAD_TIME`)
	chanceFunctions = strings.Fields(`RAND RANDN RANDOM RANDSTR UNIFORM SHUFFLE UUID UUIDV4 UUIDV7 GEN_RANDOM_UUID NEXTVAL CURRVAL SETVAL
		MONOTONICALLY_INCREASING_ID SPARK_PARTITION_ID TXID_CURRENT CURRENT_TRANSACTION_ID CURRENT_CONNECTION_ID CURRENT_QUERY CURRENT_QUERY_ID`)
)

// clockWords read the clock with no brackets, unless a column has the name.
var clockWords = [...][]string{
	Databricks: {"CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP"},
	DuckDB:     {"CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP"},
}

// isCall reports whether a function's name, quoted or not, is at i.
func (p phrase) isCall(i int) bool { return p.isName(i) && p.is(i+1, "(") }

func (p phrase) callsChance(i int) bool {
	return p.isCall(i) && slices.Contains(chanceFunctions, p[i].name)
}

func (p phrase) callsClock(i int) bool {
	if !p.isCall(i) {
		return false
	}
	arguments := len(p.inside(i + 1).split(","))
	if p.is(i-1, ".") { // x.f(y) is f(x, y)
		arguments++
	}
	switch p[i].name {
	case "UNIX_TIMESTAMP":
		return arguments == 0
	case "AGE": // with one argument, it counts from today
		return arguments == 1
	}
	return slices.Contains(clockFunctions, p[i].name)
}

// spellsClock finds text that Databricks casts to a moving date, as in DATE 'today'.
func (p phrase) spellsClock(i int) bool {
	moving := []string{"NOW", "TODAY", "YESTERDAY", "TOMORROW"}
	if !p.is(i, "'") || p.isName(i) || !slices.Contains(moving, strings.Trim(p[i].name, "' ")) {
		return false
	}
	types := []string{"DATE", "TIMESTAMP", "TIMESTAMP_NTZ", "TIMESTAMP_LTZ"}
	literal := p.is(i-1, types...)
	called := p.is(i-1, "(") && (p.is(i-2, types...) || p.is(i-2, "TO_DATE", "TO_TIMESTAMP"))
	cast := p.is(i+1, "AS") && p.is(i+2, types...)
	shortCast := p.is(i+1, ":") && p.is(i+3, types...)
	return literal || called || cast || shortCast
}

// usesChance reports whether SQL samples its rows, or draws values.
func (p phrase) usesChance() bool {
	return p.anywhere(p.samplesAt) || p.anywhere(p.callsChance)
}

// dependsOnOrder reports whether SQL keeps rows by their place, in a way that [Ties] can't check.
func (p phrase) dependsOnOrder() bool {
	return p.anywhere(func(i int) bool {
		limits := p.limitsAt(i)
		keepsFirst := p.is(i, "DISTINCT") && p.is(i+1, "ON")
		return limits || keepsFirst
	})
}

// limitsAt tells LIMIT, OFFSET and FETCH from columns with those names.
func (p phrase) limitsAt(i int) bool {
	if p.is(i, "FETCH") {
		return p.is(i+1, "FIRST", "NEXT")
	}
	counted := p.is(i+1, "(") || p.isName(i+1) && (!p.is(i+1, keywords...) && !p.is(i+1, clauseWords...))
	return p.is(i, "LIMIT", "OFFSET") && counted
}

// hasEmptyWindow finds OVER (), whose rows come in no set order.
func (p phrase) hasEmptyWindow() bool {
	return p.anywhere(func(i int) bool { return p.is(i, "OVER") && p.is(i+1, "(") && p.is(i+2, ")") })
}
