package model

import (
	"math"
	"regexp"
	"strconv"
	"time"
)

// TimeCount is the unit in which a column of numbers counts time. It is empty for dates that are typed or spelt out.
type TimeCount string

// The units.
const (
	DayNumbers   TimeCount = "day_numbers" // a spreadsheet's, in which 1970 begins at 25,569
	Seconds      TimeCount = "seconds"     // since 1970, as the rest are
	Milliseconds TimeCount = "milliseconds"
	Microseconds TimeCount = "microseconds"
	Nanoseconds  TimeCount = "nanoseconds"
)

// TimeCounts lists the units, the coarsest first.
var TimeCounts = []TimeCount{DayNumbers, Seconds, Milliseconds, Microseconds, Nanoseconds}

// A count stands for a day only from 1980 to 2099, so that no number is a day in two units. These are days since 1970.
const (
	FirstCountedDay = 3652
	LastCountedDay  = 47481
)

const secondsInDay = 24 * 60 * 60

// Scale turns a count into days since 1970: floor(count / perDay) - at1970.
func (u TimeCount) Scale() (perDay float64, at1970 int) {
	switch u {
	case Seconds:
		return secondsInDay, 0
	case Milliseconds:
		return secondsInDay * 1e3, 0
	case Microseconds:
		return secondsInDay * 1e6, 0
	case Nanoseconds:
		return secondsInDay * 1e9, 0
	default:
		return 1, 25569
	}
}

// Words names the unit in a sentence.
func (u TimeCount) Words() string {
	if u == DayNumbers {
		return "a spreadsheet's day numbers"
	}
	return string(u) + " since 1970"
}

// DayIn is the date that a label stands for in this unit, as 2026-10-29. It is empty if there is none.
func (u TimeCount) DayIn(label string) string {
	if u == "" {
		return SpelledDay(label)
	}
	count, _ := strconv.ParseFloat(label, 64) // what is no number is 0, and so out of range
	perDay, at1970 := u.Scale()
	day := math.Floor(count/perDay) - float64(at1970)
	if day >= FirstCountedDay && day <= LastCountedDay {
		return time.Unix(int64(day)*secondsInDay, 0).UTC().Format(time.DateOnly)
	}
	return ""
}

// DaysIn finds how some of a column's labels stand for days, if they do. A single spelt date is
// enough, unless more of them are counts. Counts must be half of those that are not sentinels.
func DaysIn(labels []string) (unit TimeCount, found bool) {
	dated := make(map[TimeCount]int)
	var filled int
	for _, label := range labels {
		count, err := strconv.ParseFloat(label, 64)
		if label == "" || err == nil && count <= 0 {
			continue
		}
		filled++
		if SpelledDay(label) != "" {
			dated[""]++
		}
		for _, u := range TimeCounts {
			if err == nil && u.DayIn(label) != "" {
				dated[u]++
			}
		}
	}
	for _, u := range TimeCounts {
		if dated[u] > dated[unit] && 2*dated[u] >= filled {
			unit = u
		}
	}
	return unit, dated[unit] > 0
}

var (
	dayName    = regexp.MustCompile(`(^|_)(\pL*(date|datum)|dt|day|fecha|datetime|timestamp|created|posted)(_|$)|_(at|on)$`)
	momentName = regexp.MustCompile(`(^|_)(\pL*(time|timestamp)|ts|epoch|unix|utc)(_|$)`)
	otherName  = regexp.MustCompile(`(^|_)(id|no|nr|num|number|code|key|seq|phone|zip|per|total|sum|count|amount|bytes|size|` +
		`elapsed|duration|latency|response|wait|cpu|(life|run|up|down)_?time|(candi|vali|man|up)date)(_|$)`)
)

// NamedBy reports whether a column's name says that its numbers are times. One like run_time
// could as well be a duration, and a duration could well be the size of a day number.
func (u TimeCount) NamedBy(name string) bool {
	words := wordsOf(name)
	return (dayName.MatchString(words) || u != DayNumbers && momentName.MatchString(words)) && !otherName.MatchString(words)
}

// DeniedBy reports whether a column's name says that its numbers are something else, such as ids, and says nothing of a date.
func (u TimeCount) DeniedBy(name string) bool {
	words := wordsOf(name)
	return otherName.MatchString(words) && !dayName.MatchString(words)
}
