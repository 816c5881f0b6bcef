// Package commits turns a Delta table's commits into the rows that it gained each day.
package commits

import (
	"slices"
	"time"

	"skewscope/model"
)

// Most is how many of a table's newest commits are read. That is two weeks of one every two minutes.
const Most = 10_000

// Effect is what a commit did to the number of rows.
type Effect int

// The effects.
const (
	Unknown  Effect = iota
	None            // it wrote no data, or only compacted it
	Adds            // Rows, which are negative where more were deleted
	Replaces        // all rows with Rows
)

// Change is an effect and its rows.
type Change struct {
	Effect Effect
	Rows   int64
}

// Commit is a change, its time and the version that it made.
type Commit struct {
	Change
	Time    time.Time
	Version int64
}

// ByDay adds up commits, which come oldest first. It is nil if none wrote rows.
func ByDay(all []Commit) *model.Log {
	var log model.Log
	var overwritten []int // the days with an overwrite
	for _, c := range all {
		if c.Effect == None {
			continue
		}
		date := c.Time.UTC().Truncate(24 * time.Hour)
		if len(log.Days) == 0 || date.After(log.Days[len(log.Days)-1].Date) { // writers' clocks may disagree
			log.Days = append(log.Days, model.LogDay{Date: date})
		}
		today := &log.Days[len(log.Days)-1]
		gained, known := c.gainOver(log.Rows)
		today.Rows += gained
		if !known || today.Unknown || max(today.Rows, -today.Rows) > model.MaxRows {
			*today = model.LogDay{Date: today.Date, Unknown: true}
		}
		if c.Effect == Replaces {
			overwritten = append(overwritten, len(log.Days)-1)
		}
		log.Rows = c.rowsAfter(log.Rows)
	}
	if log.Rows == nil { // with no total to check them by, they may have replaced only some partitions
		for _, i := range overwritten {
			log.Days[i] = model.LogDay{Date: log.Days[i].Date, Unknown: true}
		}
	}
	if len(log.Days) == 0 {
		return nil
	}
	tooOld := log.Days[len(log.Days)-1].Date.AddDate(0, 0, -model.LogDays)
	log.Days = slices.DeleteFunc(log.Days, func(d model.LogDay) bool { return !d.Date.After(tooOld) })
	log.Outlier = outlier(all, log.Days)
	return &log
}

// gainOver is the rows gained by a table that had so many, which is nil if that is not known.
func (c Change) gainOver(before *int64) (rows int64, known bool) {
	if c.Effect == Replaces && before != nil {
		return c.Rows - *before, true
	}
	return c.Rows, c.Effect == Adds
}

func (c Change) rowsAfter(before *int64) *int64 {
	switch {
	case c.Effect == Replaces:
		return &c.Rows
	case c.Effect == Adds && before != nil:
		return new(*before + c.Rows)
	}
	return nil
}
