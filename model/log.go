package model

import (
	"errors"
	"time"
)

// LogDays is the most days of a log that are kept.
const LogDays = 1 + RecentWeeks*7

// Log is how a Delta table's commits changed its rows. It holds nothing of who made them, or of which rows.
type Log struct {
	Days []LogDay `json:"days"`           // those on which rows were written, the oldest first
	Rows *int64   `json:"rows,omitempty"` // what the commits add up to, if one of them says how many there were

	Outlier *Commit `json:"outlier,omitempty"` // the biggest of those days' commits, if it is far above the usual
}

// Commit is one write to a table, and the rows that it added.
type Commit struct {
	Version int64     `json:"version"`
	Date    time.Time `json:"date"` // midnight in UTC
	Rows    int64     `json:"rows"`
}

// LogDay is one day's commits.
type LogDay struct {
	Date    time.Time `json:"date"`              // midnight in UTC
	Rows    int64     `json:"rows"`              // those gained less those lost
	Unknown bool      `json:"unknown,omitempty"` // a commit didn't say, so Rows is 0 and means nothing
}

// OwnLog is the log, if it is about just the profile's rows; else nil.
func (p *Profile) OwnLog() *Log {
	keepsEveryRow := p.Share != nil && p.Share.ByRows == 1 && len(p.Source.Filtered) == 0
	if p.Source.Query != "" && !keepsEveryRow {
		return nil
	}
	return p.Log
}

func (l *Log) validate() error {
	const day = 24 * time.Hour
	malformed := errors.New("its log is malformed")
	if len(l.Days) == 0 || l.Outlier != nil && (l.Outlier.Rows <= 0 || l.Outlier.Rows > MaxRows) {
		return malformed
	}
	for i, d := range l.Days {
		inOrder := i == 0 || d.Date.After(l.Days[i-1].Date)
		inRange := d.Date.Sub(l.Days[0].Date) < LogDays*day && d.Rows >= -MaxRows && d.Rows <= MaxRows
		if !inOrder || !inRange || !d.Date.Equal(d.Date.Truncate(day)) {
			return malformed
		}
	}
	return nil
}
