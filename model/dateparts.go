package model

import (
	"regexp"
	"slices"
	"strings"
)

// A date in three columns goes by their names, as in year,month,day.

var datePartNames = [3]*regexp.Regexp{
	regexp.MustCompile(`^(.*_)?(?:year|yyyy|yr|y)(_.*)?$`),
	regexp.MustCompile(`^(.*_)?(?:month|mm|mon|mo|m)(_.*)?$`),
	regexp.MustCompile(`^(.*?_)??(?:day_?of_?month|day|dd|dom|d)(_.*)?$`),
}

// SplitDates finds each year, month and day whose names are otherwise alike, such as order_year, order_month and order_day.
func SplitDates(columns []string) (dates []string) {
	type affixes struct{ before, after string }
	parts := make(map[affixes][3]string)
	for _, column := range columns {
		words := wordsOf(column)
		for i, pattern := range datePartNames {
			m := pattern.FindStringSubmatch(words)
			if m == nil {
				continue
			}
			alike := affixes{m[1], m[2]}
			found := parts[alike]
			if found[i] != "" {
				continue
			}
			found[i] = column
			parts[alike] = found
			if !slices.Contains(found[:], "") {
				dates = append(dates, strings.Join(found[:], ","))
			}
		}
	}
	return dates
}

// DateParts is the year, month and day that a clock names, as the source spells them. It is nil for any other name.
func (p *Profile) DateParts(clock string) []string {
	parts := strings.Split(clock, ",")
	if len(parts) != len(datePartNames) || p.Spelt(clock) != "" {
		return nil
	}
	for i, part := range parts {
		if parts[i] = p.Spelt(strings.TrimSpace(part)); parts[i] == "" {
			return nil
		}
	}
	return parts
}

// SpeltClock is [Profile.Spelt] for a clock, which may be in three columns.
func (p *Profile) SpeltClock(clock string) string {
	if parts := p.DateParts(clock); parts != nil {
		return strings.Join(parts, ",")
	}
	return p.Spelt(clock)
}

var (
	periodName  = regexp.MustCompile(`(^|_)(year|yyyy|yr|quarter|month|mm|week|weekday|weekend|dow|day|dd|date)(_|$)`)
	periodLabel = regexp.MustCompile(`^\d{4}-\d\d($|-\d\d)`)
)

// NamesPeriod reports whether a value says when its rows are, as month 12 does, and not whose.
func (m Match) NamesPeriod() bool {
	return !m.Null && (periodName.MatchString(wordsOf(m.Column)) || periodLabel.MatchString(m.Label))
}
