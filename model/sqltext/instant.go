package sqltext

import (
	"regexp"
	"slices"
	"strings"

	"skewscope/model"
)

// An instant is a timestamp that names a moment, and not a time on the wall. An engine spells it, and cuts it to
// a day, in the session's time zone. The tile's session may have another than ours, so this SQL goes by UTC in all.

// IsInstant reports whether a type's values are instants.
func (d Dialect) IsInstant(typeName string) bool {
	if d == DuckDB {
		return strings.EqualFold(typeName, "TIMESTAMP WITH TIME ZONE")
	}
	return strings.EqualFold(typeName, "timestamp")
}

var withoutZone = regexp.MustCompile(`^[-+]?\d{4,}-\d\d-\d\d([ T][\d:.]+)?$`)

// Instant is a literal. A label that has no offset is in UTC.
func (d Dialect) Instant(label string) string {
	const midnight = "2000-01-01 00:00:00"
	if withoutZone.MatchString(label) {
		label += midnight[min(len(label), len(midnight)):] + "+00"
	}
	if d == DuckDB {
		return "TIMESTAMPTZ " + d.Text(label)
	}
	return "TIMESTAMP " + d.Text(label)
}

// micros counts the microseconds from 1970 to an instant.
func (d Dialect) micros(instant string) string {
	if d == DuckDB {
		return "epoch_us(" + instant + ")"
	}
	return "unix_micros(" + instant + ")"
}

// UTCDay is an instant's date.
func (d Dialect) UTCDay(instant string) string {
	return "DATE '1970-01-01' + CAST(floor(" + d.micros(instant) + " / 86400000000) AS INT)"
}

// UTCTime is an instant's time on the wall, in Databricks SQL.
func UTCTime(instant string) string {
	return "TIMESTAMP_NTZ '1970-01-01' + INTERVAL '0.000001' SECOND * " + Databricks.micros(instant)
}

// zoneFree are the functions that give the same for an instant in every time zone.
var zoneFree = strings.Fields(`HASH XXHASH64 UNIX_MICROS UNIX_MILLIS UNIX_SECONDS UNIX_TIMESTAMP EPOCH EPOCH_MS EPOCH_US
	CONVERT_TIMEZONE TIMEZONE COUNT`)

// keepsInstant are the words before a bracket whose value is still the instant inside it, or doesn't rest on its spelling.
var keepsInstant = slices.Concat(keywords, clauseWords, setOperators,
	strings.Fields(`JOIN COALESCE NVL IFNULL IF MIN MAX LEAST GREATEST FIRST LAST LAG LEAD`))

// GoesByZone reports whether an expression's value may depend on the session's time zone, as CAST(instant AS DATE) does.
func (d Dialect) GoesByZone(expr string, columns []model.Column) bool {
	p, err := d.lex(expr)
	return err == nil && p.anywhere(func(i int) bool {
		isNamed := func(c model.Column) bool { return d.IsInstant(c.Type) && strings.EqualFold(c.Name, p[i].name) }
		if !p.isName(i) || p.is(i+1, "(", "'") || p.is(i-1, "AS") || !slices.ContainsFunc(columns, isNamed) {
			return false
		}
		return p.readsWallClock(i)
	})
}

// readsWallClock follows the instant at i outward, to the first thing that is done with it.
func (p phrase) readsWallClock(i int) bool {
	if p.is(i+1, "IS") || p.spells(i+1, "AT TIME ZONE") {
		return false
	}
	for open := i; !p.is(i+1, ":"); {
		open--
		switch {
		case open < 0:
			return false
		case p[open].depth >= p[i].depth: // not yet the bracket around it
		case !p.isName(open-1) || p.is(open-1, keepsInstant...):
			i = p.after(open) - 1
		default:
			return !p.is(open-1, zoneFree...)
		}
	}
	return true
}
