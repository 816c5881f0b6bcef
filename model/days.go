package model

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// writtenDay matches a whole number or text that starts with a date: 20261029, 2026-10-29 14:00 or 2026/10/29.
var writtenDay = regexp.MustCompile(`^((?:19|20|21)\d\d)[-/]?(\d\d)[-/]?(\d\d)(?:$|[ T]|(?:\d\d){1,3}$)`)

// SpelledDay is the date that a whole number or text spells, as 2026-10-29. It is empty if there is none.
func SpelledDay(label string) string {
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

// MayHoldDays reports whether values of this kind are dates, or can be in all but type.
func (k Kind) MayHoldDays() bool { return k.Temporal() || k.Numeric() || k == KindText }

// MostlyDated reports whether the rows that spell no date are few enough to be sentinels, such as 0000-00-00.
func MostlyDated(dated, filled int64) bool { return dated > 0 && dated >= filled-filled/5 }

// DaysOf is a column's rows by day, from its own labels or an earlier answer. It is nil if those are not at hand.
func (p *Profile) DaysOf(column string) *Finding {
	return p.Finding(Topic{Kind: ByDay, Columns: []string{column}})
}

// TallyDays is [Tally] for a clock. It names every day that it has a count for, since a few misdated rows can fall on thousands.
func TallyDays(name string, days []Value, undated int64) Column {
	c := Tally(name, KindDate, days, undated)
	if len(c.Labels) < len(c.Ordered) {
		for _, day := range days {
			c.Labels = append(c.Labels, day.Label)
		}
		slices.Sort(c.Labels)
	}
	return c
}

// LeadingLabels are a few of a counted column's values, enough to get past its sentinels.
func (c *Column) LeadingLabels() (labels []string) {
	const enough = 5
	for _, v := range c.Heaviest[:min(len(c.Heaviest), enough)] {
		labels = append(labels, v.Label)
	}
	if c.Greatest != nil {
		labels = append(labels, c.Greatest.Label)
	}
	return labels
}

// ShowsDays reports whether a counted column's leading values spell dates, or count time under a name that says so.
func (c *Column) ShowsDays() bool {
	unit, found := DaysIn(c.LeadingLabels())
	return found && c.Kind.MayHoldDays() && (unit == "" || unit.NamedBy(c.Name))
}

// DaysFromLabels adds up a column's values by their dates. It is nil unless they are all known, and can be read as dates.
func (c *Column) DaysFromLabels() *Finding {
	if !c.Kind.MayHoldDays() || !c.Labelled() {
		return nil
	}
	unit, found := DaysIn(c.LeadingLabels())
	if !found && !c.Kind.Temporal() {
		return nil
	}
	values, weight := c.weighedValues()
	undated := c.NullRows
	if !c.Kind.Temporal() {
		values, undated = unit.asDays(values, undated)
		if !MostlyDated(c.Rows-undated, c.Rows-c.NullRows) {
			return nil
		}
	}
	days := TallyWeighed(c.Name, KindDate, merged(values, len(time.DateOnly)), undated, weight)
	days.Role = c.Role
	return &Finding{Topic: Topic{Kind: ByDay, Columns: []string{c.Name}}, Days: &days, Of: c.Kind, Unit: unit}
}

// asDays rewrites labels as dates, and counts the rest with the rows that have none.
func (u TimeCount) asDays(values []WeighedValue, undated int64) ([]WeighedValue, int64) {
	var days []WeighedValue
	for _, v := range values {
		v.Label = u.DayIn(v.Label)
		if v.Label == "" {
			undated += v.Rows
		} else {
			days = append(days, v)
		}
	}
	return days, undated
}
