package report

import (
	"sort"
	"time"

	"skewscope/model/answer"
)

// WeeksOf is the explained rows of each week. It covers the whole table's days where those are known, so that a late start shows.
func WeeksOf(e *answer.Explained) Series {
	s := Series{Title: "Rows a week", Across: "weeks", Shape: Bars}
	if len(e.Weeks) == 0 {
		return s
	}
	first := dateOf(e.FirstDay)
	last := dateOf(e.LastDay)
	if e.Days != nil && !first.After(e.Days.Newest) {
		oldest := e.Days.Date(1 - e.Days.History)
		if !last.Before(oldest) {
			first, last = oldest, e.Days.Newest
		}
	}
	numbers := make([]int64, len(e.Weeks))
	for i, week := range e.Weeks {
		numbers[i] = weekNumber(week.Monday())
	}
	s.First = weekNumber(first)
	s.Last = max(s.First, weekNumber(last))
	s.Caption = first.Format(time.DateOnly) + " to " + last.Format(time.DateOnly)
	s.Peak = func(from, to int64) float64 {
		var peak int64
		for i := sort.Search(len(numbers), func(i int) bool { return numbers[i] >= from }); i < len(numbers) && numbers[i] <= to; i++ {
			peak = max(peak, e.Weeks[i].Rows)
		}
		return float64(peak)
	}
	return s
}

// dateOf gives the zero time for text that is no date.
func dateOf(day string) time.Time {
	date, _ := time.Parse(time.DateOnly, day)
	return date
}

// weekNumber counts from 1, at the zero time, which is a Monday.
func weekNumber(date time.Time) int64 {
	const week = 7 * 24 * 60 * 60
	return 1 + (date.Unix()-time.Time{}.Unix())/week
}
