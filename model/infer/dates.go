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
	zeroDate = regexp.MustCompile(`^(?:0000[-/.]00[-/.]00|00?[-/.]00?[-/.]00(?:00)?)(?:[ T](?:0?0|12):00.*)?$`) // MySQL's
	clock    = regexp.MustCompile(`,? \d\d?:\d\d(:\d\d)?(\.\d{1,6})?( ?[AP]M)?( UTC)?$`)
)

// dayLayouts are the other ways to write a day. Of two that differ only in order, the month-first one is listed first.
var dayLayouts = []string{
	"1/2/2006", "2/1/2006", "1-2-2006", "2-1-2006", "1/2/06", "2/1/06",
	"1.2.2006", "2.1.2006", "01.02.06", "02.01.06", "2006/1/2", "2006.1.2", "2006-1-2", "2006年1月2日",
	"2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06", "2/Jan/2006", "02Jan2006",
	"Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "January 2 2006", "Monday, January 2, 2006", "Monday, 2 January 2006",
}

// respellings turn what locales write into what the layouts read. Go and DuckDB share the syntax of the patterns.
var respellings = []struct {
	pattern *regexp.Regexp
	with    string // follows the pattern's one group
}{
	{regexp.MustCompile(`()[\x{A0}\x{202F}]`), " "},
	{regexp.MustCompile(`(?i)(sep)t\b`), ""},
	{regexp.MustCompile(`([A-Za-z]{3})\. `), " "},
	{regexp.MustCompile(`(\d ?)a\.?m\.?$`), "AM"},
	{regexp.MustCompile(`(\d ?)p\.?m\.?$`), "PM"},
}

func respelt(value string) string {
	for _, r := range respellings {
		value = r.pattern.ReplaceAllString(value, "${1}"+r.with)
	}
	return value
}

func respeltSQL(value string) string {
	for _, r := range respellings {
		value = fmt.Sprintf(`regexp_replace(%s, %s, '\1%s', 'g')`, value, dialect.Text(r.pattern.String()), r.with)
	}
	return value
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
	hasRespellings                                 bool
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

func (d *dates) addSpelt(written string) {
	value := respelt(written)
	d.hasRespellings = d.hasRespellings || value != written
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
	if c.Dates != "" || c.dates.ruledOut || !c.dates.hasTwoReadings() || c.dates.isDotted() {
		return nil
	}
	return fmt.Errorf("no date shows whether the day or the month comes first, as in %s; pass --dates dmy or --dates mdy", c.dates.twoWays)
}

func (d *dates) hasTwoReadings() bool { return len(d.layouts) > 1 && d.twoWays != "" }

// isDotted reports whether the day is taken to come first, unless a date or the user says otherwise.
func (d *dates) isDotted() bool { return strings.Contains(d.layouts[0], ".") }
