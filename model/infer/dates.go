package infer

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// DateOrder says how to read a date such as 01/02/2026. If it is empty, the column must show that.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// UnmarshalText reads the value of --dates.
func (o *DateOrder) UnmarshalText(text []byte) error {
	*o = DateOrder(strings.ToLower(string(text)))
	if *o != DayFirst && *o != MonthFirst {
		return errors.New("it must be dmy or mdy")
	}
	return nil
}

const isoPattern = `\d{4}-\d\d-\d\d(?:[ T]([01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(\.\d{1,9})?)?(Z| UTC| ?[+-][01]\d(?::?[0-5]\d)?)?)?`

var (
	iso      = regexp.MustCompile(`^` + isoPattern + `$`)
	zeroDate = regexp.MustCompile(`^0000-00-00(?: 00:00:00(?:\.0+)?)?$`) // MySQL's
	clock    = regexp.MustCompile(`,? \d\d?:\d\d(:\d\d)?(\.\d{1,6})?( ?[AP]M)?( UTC)?$`)
)

// dayLayouts are the other ways to write a day. Of two that differ only in order, the month-first one is listed first.
var dayLayouts = []string{
	"1/2/2006", "2/1/2006", "1-2-2006", "2-1-2006", "1/2/06", "2/1/06",
	"2.1.2006", "02.01.06", "2006/1/2", "2006.1.2", "2006-1-2", "2006年1月2日",
	"2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06", "2/Jan/2006", "02Jan2006",
	"Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "January 2 2006", "Monday, January 2, 2006", "Monday, 2 January 2006",
}

var strptime = strings.NewReplacer("Monday", "%A", "2006", "%Y", "January", "%B", "Jan", "%b", "15", "%H", "01", "%m", "02", "%d",
	"04", "%M", "05", "%S", "06", "%y", ".999999", ".%f", "PM", "%p", "1", "%m", "2", "%d", "3", "%I")

// dates is what a column's values have in common as dates. ISO dates may be mixed with one other layout.
type dates struct {
	ruledOut bool

	layouts []string // those that read every value that is not ISO; nil until there is one
	clocks  []string // the layouts of what follows the day in those values
	twoWays string   // a value that the first two layouts read differently

	hasTimes, hasOffsets, hasNanoseconds, hasZeros bool
	hasSuffixes                                    bool // an ISO time has other than hours, minutes and seconds
}

func (d *dates) add(value string) {
	if d.ruledOut {
		return
	}
	if zeroDate.MatchString(value) {
		d.hasZeros = true
		return
	}
	parts := iso.FindStringSubmatch(value)
	if parts == nil {
		d.addSpelt(value)
		return
	}
	_, err := time.Parse(time.DateOnly, value[:len(time.DateOnly)])
	d.ruledOut = err != nil
	d.hasTimes = d.hasTimes || parts[1] != ""
	d.hasSuffixes = d.hasSuffixes || parts[1] != "" && len(value) != len(time.DateTime)
	d.hasNanoseconds = d.hasNanoseconds || len(strings.TrimRight(parts[2], "0")) > len(".999999")
	d.hasOffsets = d.hasOffsets || strings.ContainsAny(parts[3], "123456789")
}

func (d *dates) addSpelt(value string) {
	clock := clockLayout(value)
	if d.layouts == nil {
		d.layouts = slices.Clone(dayLayouts)
	}
	var readings []time.Time
	d.layouts = slices.DeleteFunc(d.layouts, func(layout string) bool {
		reading, err := time.Parse(layout+clock, value)
		if err == nil {
			readings = append(readings, reading)
		}
		return err != nil
	})
	d.ruledOut = len(readings) == 0
	d.hasTimes = d.hasTimes || clock != ""
	if len(readings) > 1 && !readings[0].Equal(readings[1]) {
		d.twoWays = value
	}
	if !slices.Contains(d.clocks, clock) {
		d.clocks = append(d.clocks, clock)
	}
}

// clockLayout is the layout of the time of day that ends a value, if one does.
func clockLayout(value string) string {
	parts := clock.FindStringSubmatch(value)
	if parts == nil {
		return ""
	}
	layout := " 15:04"
	if parts[3] != "" {
		layout = " 3:04"
	}
	if parts[0][0] == ',' {
		layout = "," + layout
	}
	if parts[1] != "" {
		layout += ":05"
	}
	if parts[2] != "" {
		layout += ".999999"
	}
	return layout + strings.Replace(parts[3], "AM", "PM", 1) + parts[4]
}

// IsDate reports whether a value is a date or a time, in any of the spellings that are read.
func IsDate(value string) bool {
	var d dates
	d.add(value)
	return !d.ruledOut
}

// Ambiguity is an error if the values are dates whose day and month can't be told apart.
func (c *Column) Ambiguity() error {
	if c.Dates != "" || c.dates.ruledOut || !c.dates.hasTwoReadings() {
		return nil
	}
	return fmt.Errorf("no date shows whether the day or the month comes first, as in %s; pass --dates dmy or --dates mdy", c.dates.twoWays)
}

func (d *dates) hasTwoReadings() bool { return len(d.layouts) > 1 && d.twoWays != "" }

// moments is dates with one layout chosen.
type moments struct {
	dates
	layout string
}

func (d *dates) read(order DateOrder) moments {
	m := moments{dates: *d}
	switch {
	case d.hasTwoReadings() && order == DayFirst:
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
	value = strings.Trim(value, " ")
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
