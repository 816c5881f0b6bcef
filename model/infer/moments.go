package infer

import (
	"fmt"
	"strings"
	"time"
)

// moments is dates with one layout chosen.
type moments struct {
	dates
	layout string
}

func (d *dates) read(order DateOrder) moments {
	m := moments{dates: *d}
	switch {
	case d.hasTwoReadings() && order != MonthFirst:
		m.layout = d.layouts[1]
	case len(d.layouts) > 0:
		m.layout = d.layouts[0]
	}
	return m
}

func (m moments) types() (stored, sorted string) {
	switch {
	case m.hasNanoseconds:
		return Text, "TIMESTAMPTZ"
	case m.hasTimes:
		return timestamp, timestamp
	}
	return date, date
}

func (m moments) label(value string) string {
	value = respelt(strings.Trim(value, " "))
	moment, err := time.Parse(m.layout+clockLayout(value), value)
	if err != nil {
		moment = isoMoment(value)
	}
	if m.hasTimes {
		return moment.UTC().Format("2006-01-02 15:04:05.999999999")
	}
	return moment.Format(time.DateOnly)
}

var isoMarks = strings.NewReplacer(" UTC", "", "T", "", " ", "", ":", "")

func isoMoment(value string) time.Time {
	for _, clock := range []string{"", "1504", "150405"} {
		for _, zone := range []string{"", "Z07", "Z0700"} {
			moment, err := time.Parse(time.DateOnly+clock+zone, isoMarks.Replace(value))
			if err == nil {
				return moment
			}
		}
	}
	return time.Time{}
}

// parse is the SQL that reads the chosen layout, and gives NULL for any other.
func (m moments) parse(value string) string {
	if m.hasRespellings {
		value = respeltSQL(fmt.Sprintf("trim(%s, ' ')", value))
	}
	var formats []string
	for _, clock := range m.clocks {
		formats = append(formats, dialect.Text(strptime.Replace(m.layout+clock)))
	}
	return fmt.Sprintf("try_strptime(%s, [%s])", value, strings.Join(formats, ", "))
}

func (m moments) cast(value string) string {
	stored, _ := m.types()
	if stored == Text {
		return value
	}
	moment := value
	if m.hasSuffixes { // DuckDB reads a zone only straight after the seconds
		moment = fmt.Sprintf(`CASE WHEN %[1]s[17] = ':' AND NOT contains(%[1]s[20:], ' ') THEN %[1]s
  ELSE regexp_replace(regexp_replace(trim(%[1]s), ' UTC$| ([+-])', '\1'), '^(.{16})([Z+-])', '\1:00\2') END`, value)
	}
	if m.hasOffsets {
		moment = castAs(moment, "TIMESTAMPTZ")
	}
	if m.layout != "" {
		moment = fmt.Sprintf("coalesce(%s, %s)", m.parse(value), castAs(moment, timestamp))
	}
	return castAs(moment, stored)
}

func (m moments) test(value, typed string) string {
	const hasLength = "(strlen(%s) = %d AND %s IS NOT NULL)"
	switch {
	case m.hasTwoReadings() || len(m.layouts) > 1 || m.hasNanoseconds: // a later value may choose
		return "false"
	case m.layout != "":
		return m.parse(value) + " IS NOT NULL"
	case !m.hasTimes:
		return fmt.Sprintf(hasLength, value, len(time.DateOnly), typed)
	case !m.hasSuffixes:
		return fmt.Sprintf(hasLength, value, len(time.DateTime), typed)
	}
	zone := `Z| UTC|\+00(:?00)?`
	if m.hasOffsets {
		zone += `|[+-][01]\d(:?[0-5]\d)?`
	}
	return fmt.Sprintf(`(regexp_full_match(%[1]s, '.{10}[ T]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6}0{0,3})?(%[2]s)?') AND TRY_CAST(%[1]s[:10] AS DATE) IS NOT NULL)`,
		value, zone)
}

// zeroed is dates with MySQL's zeros among them, which no type holds. It is text, year first, as the forecast needs.
type zeroed struct{ moments }

const zeroDay = "0000-00-00"

func (zeroed) types() (stored, sorted string) { return Text, Text }
func (zeroed) test(_, _ string) string        { return "false" }

func (z zeroed) label(value string) string {
	if zeroDate.MatchString(strings.Trim(value, " ")) {
		return zeroDay
	}
	return z.moments.label(value)
}

func (z zeroed) cast(value string) string {
	return fmt.Sprintf("CASE WHEN regexp_matches(trim(%s, ' '), %s) THEN '%s' ELSE %s END",
		value, dialect.Text(zeroDate.String()), zeroDay, castAs(z.moments.cast(value), Text))
}
