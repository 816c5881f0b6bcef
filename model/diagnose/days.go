package diagnose

import (
	"slices"
	"time"

	"skewscope/model/forecast"
)

const (
	// fewestADay is the rows between two midnights under which too many counts would fall on one by chance.
	fewestADay = 5
	// standInYear is where dates that mean "never" begin. They are not the newest rows.
	standInYear = 2999
)

// cut is a midnight, and the rows from then on.
type cut struct {
	day     string
	rows    int64
	spacing int64 // the rows of the lighter day beside it
}

// cutsOf lists a clock's midnights, newest first. The one before the first day would explain only an empty DataSet.
func cutsOf(days forecast.Days) (cuts []cut) {
	var rows int64
	for i, label := range slices.Backward(days.ByDay.Labels) {
		date, err := time.Parse(time.DateOnly, label)
		if i == 0 || err != nil || date.Year() >= standInYear {
			continue
		}
		rows += days.ByDay.Ordered[i]
		cuts = append(cuts, cut{day: label, rows: rows, spacing: min(days.ByDay.Ordered[i], days.ByDay.Ordered[i-1])})
	}
	return cuts
}

// checkDays asks whether the missing rows, less any that the key loses, are the newest whole days.
func (d *Diagnosis) checkDays(clocks []forecast.Days) {
	if len(clocks) == 0 {
		d.skip(AddedDays, NoClock, Figures{})
		return
	}
	for i, days := range clocks {
		if days.ByDay == nil {
			d.skip(AddedDays, NoDays, Figures{Clock: days.Clock})
			continue
		}
		if d.checkClock(days, i == 0) {
			return
		}
	}
}

// checkClock reports whether a clock's days match. Only the preferred clock may match nearly, since each adds to the odds of a fluke.
func (d *Diagnosis) checkClock(days forecast.Days, preferred bool) bool {
	var nulls int64
	if d.keyNulls() < d.Missing() {
		nulls = d.keyNulls()
	}
	toExplain := d.Missing() - nulls
	cuts := cutsOf(days)
	for _, c := range cuts {
		match, offBy := matchOf(c.rows, toExplain)
		// Every count is within a hundredth of some midnight once enough days are missing, so it must be near for a day, too.
		isNear := preferred && match == Near && abs(offBy) <= c.spacing/nearParts
		if match != Exact && !isNear {
			continue
		}
		if isSparse(days, c) {
			d.skip(AddedDays, SparseDays, Figures{Clock: days.Clock})
			return false
		}
		figures := Figures{Clock: days.Clock, Day: c.day, AddedRows: c.rows, NullRows: nulls}
		d.blame(Cause{Kind: AddedDays, Match: match, OffBy: offBy, Figures: figures})
		return true
	}
	figures := Figures{Clock: days.Clock}
	within := slices.IndexFunc(cuts, func(c cut) bool { return c.rows > toExplain })
	explained := d.found(func(c Cause) bool { return c.Match == Exact })
	if within >= 0 && !explained {
		figures.Day = cuts[within].day
	}
	d.ruleOut(AddedDays, NoMatch, figures)
	return false
}

// isSparse reports whether a match is too easy to mean anything. One quiet day in a busy table doesn't make it so.
func isSparse(days forecast.Days, c cut) bool {
	meanDay := (days.ByDay.Rows - days.ByDay.NullRows) / int64(len(days.ByDay.Labels))
	return c.spacing < fewestADay && meanDay < fewestADay
}
