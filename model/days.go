package model

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// writtenDay matches a whole number or text that starts with a date: 20261029, 2026-10-29 14:00 or 2026/10/29.
var writtenDay = regexp.MustCompile(`^((?:19|20|21)\d\d)[-/]?(\d\d)[-/]?(\d\d)(?:$|[ T]|(?:\d\d){1,3}$)`)

// DayIn is the date that a whole number or text spells, as 2026-10-29. It is empty if there is none.
func DayIn(label string) string {
	parts := writtenDay.FindStringSubmatch(label)
	if parts == nil {
		return ""
	}
	day := strings.Join(parts[1:], "-")
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		return ""
	}
	return day
}

// MaySpellDays reports whether values of this kind can be dates in all but type.
func (k Kind) MaySpellDays() bool { return k == KindInteger || k == KindText }

// MostlyDated reports whether the rows that spell no date are few enough to be sentinels, such as 0000-00-00.
func MostlyDated(dated, filled int64) bool { return dated > 0 && dated >= filled-filled/5 }

// DaysOf is a column's rows by day, from its own labels or an earlier answer. It is nil if those are not at hand.
func (p *Profile) DaysOf(column string) *Finding {
	return p.Finding(Topic{Kind: ByDay, Columns: []string{column}})
}

// ShowsDays reports whether some of a counted column's leading values are numbers or text that spell a date.
func (c *Column) ShowsDays() bool {
	const enough = 5 // to get past the sentinels
	spellsDay := func(v Value) bool { return DayIn(v.Label) != "" }
	leading := c.Heaviest[:min(len(c.Heaviest), enough)]
	return c.Kind.MaySpellDays() && (slices.ContainsFunc(leading, spellsDay) || c.Greatest != nil && spellsDay(*c.Greatest))
}

// DaysFromLabels adds up a column's values by their dates. It is nil unless they are all known, and are dates.
func (c *Column) DaysFromLabels() *Finding {
	mayBeDays := c.ShowsDays()
	if !c.Kind.Temporal() && !mayBeDays || !c.Labelled() {
		return nil
	}
	values, weight := c.weighedValues()
	undated := c.NullRows
	if mayBeDays {
		values, undated = spelledDays(values, undated)
		if !MostlyDated(c.Rows-undated, c.Rows-c.NullRows) {
			return nil
		}
	}
	days := TallyWeighed(c.Name, KindDate, merged(values, len(time.DateOnly)), undated, weight)
	days.Role = c.Role
	return &Finding{Topic: Topic{Kind: ByDay, Columns: []string{c.Name}}, Days: &days, Of: c.Kind}
}

// spelledDays rewrites labels as dates, and counts the rest with the rows that have none.
func spelledDays(values []WeighedValue, undated int64) ([]WeighedValue, int64) {
	var days []WeighedValue
	for _, v := range values {
		v.Label = DayIn(v.Label)
		if v.Label == "" {
			undated += v.Rows
		} else {
			days = append(days, v)
		}
	}
	return days, undated
}
