package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"skewscope/model/forecast"
	"skewscope/model/say"
)

// mostGaps is how many gaps between ticks a phone has room for.
const mostGaps = 5

// axis is a linear range with round ticks.
type axis struct {
	from, to float64
	ticks    []tick
}

type tick struct {
	value float64
	label string
}

// share is how far along the axis a value lies, from 0 to 1.
func (a axis) share(value float64) float64 { return (value - a.from) / (a.to - a.from) }

// roundStep is the least of 1, 2 and 5 times a power of ten that is no less than a rough step.
func roundStep(rough float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= rough {
			return factor * power
		}
	}
	return 10 * power
}

// countAxis runs from 0 to most, with ticks at whole numbers.
func countAxis(most float64) axis {
	a := axis{to: max(1, most)}
	step := max(1, roundStep(a.to/mostGaps))
	for value := 0.0; value <= a.to; value += step {
		a.ticks = append(a.ticks, tick{value, say.Short(value)})
	}
	return a
}

// byteAxis runs from 0 to the first tick at or above most. Its ticks are round in one unit.
func byteAxis(most float64) axis {
	most = max(1, most)
	units := []string{"B", "KB", "MB", "GB", "TB", "PB", "EB"}
	power := min(len(units)-1, int(math.Log2(most)/10))
	unit := math.Pow(1024, float64(power))
	step := roundStep(most / unit / mostGaps)
	gaps := int(math.Ceil(most / unit / step))
	a := axis{to: float64(gaps) * step * unit, ticks: []tick{{0, "0"}}}
	for i := 1; i <= gaps; i++ {
		inUnits := math.Round(float64(i)*step*10) / 10
		a.ticks = append(a.ticks, tick{inUnits * unit, say.Number(inUnits) + " " + units[power]})
	}
	return a
}

// dayAxis runs between two days of a forecast, with ticks at the starts of months or years.
func dayAxis(table *forecast.Table, first, last int) axis {
	a := axis{from: float64(first), to: float64(last)}
	if table.Stale() { // its dates ahead have passed
		step := roundStep(float64(last-first) / mostGaps)
		for day := math.Ceil(a.from/step) * step; day <= a.to; day += step {
			a.ticks = append(a.ticks, tick{day, strings.Replace(fmt.Sprintf("%+d", int(day)), "+0", "0", 1)})
		}
		return a
	}
	months := monthStep(last - first)
	layout := "Jan 2006"
	if months >= 12 {
		layout = "2006"
	}
	year := table.Date(first).Year()
	year -= year % max(1, months/12)
	for date := time.Date(year, time.January, 1, 0, 0, 0, 0, time.UTC); table.Day(date) <= last; date = date.AddDate(0, months, 0) {
		day := table.Day(date)
		if day >= first {
			a.ticks = append(a.ticks, tick{float64(day), date.Format(layout)})
		}
	}
	return a
}

func monthStep(days int) int {
	const daysInMonth, gaps = 30.44, mostGaps - 1 // dates are wider than numbers
	rough := float64(days) / daysInMonth / gaps
	for _, months := range []int{1, 2, 3, 6} {
		if float64(months) >= rough {
			return months
		}
	}
	return 12 * int(max(1, roundStep(rough/12)))
}

// percent is a share as an SVG length.
func percent(share float64) string { return strconv.FormatFloat(share*100, 'f', 1, 64) + "%" }
