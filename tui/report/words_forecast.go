package report

import (
	"fmt"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

// Holds says how long a setting that fits will go on fitting, or why that is not known.
func Holds(a *answer.Answer) string {
	if !a.About.Batches || !a.Verdict.FitsToday() {
		return ""
	}
	o := a.Key.Outlook
	switch {
	case o.Path == nil:
		return "No date: " + NoDate(a) + "."
	case a.OutlastsForecast():
		return fmt.Sprintf("Holds beyond %d, %s.", a.HoldsUntil().Year()-1, pace(o))
	case a.DaysLeft == 0:
		return fmt.Sprintf("Breaks on the next day, %s.", pace(o))
	}
	return fmt.Sprintf("Holds until about %s, %s.", roughly(a.HoldsUntil(), a.DaysLeft), pace(o))
}

// roughly is as exact as a forecast of so many days can be: to the month, unless that is near.
func roughly(date time.Time, days int) string {
	if days < 60 {
		return date.Format("2 January 2006")
	}
	return date.Format("January 2006")
}

func pace(o forecast.Outlook) string {
	span := "year"
	if !o.Path.WholeYear() {
		span = say.N(o.Path.History/7, "week")
	}
	switch {
	case o.Stale:
		return fmt.Sprintf("at the pace of the %s to %s", span, o.Path.Newest.Format("Jan 2006"))
	case o.Path.WholeYear():
		return "at the last year's pace"
	}
	return "at the pace of the last " + span
}

// NoDate says why a usable key has no forecast.
func NoDate(a *answer.Answer) string {
	o := a.Key.Outlook
	switch {
	case o.NoDate == forecast.NoClock:
		return "no date column was scanned to show how fast the table grows"
	case o.NoDate == forecast.Rolling:
		return "the query filters on " + o.Clock + ", so it may shed days too"
	case o.NoDate == forecast.ShortHistory:
		return o.Clock + " has under four weeks of history"
	case o.NoDate == forecast.LongHistory:
		return fmt.Sprintf("%s has over %s days, too many to keep", o.Clock, say.Count(model.MaxLabelled))
	case a.Plan.Profile.Redacted:
		return "a redacted capture keeps no dates"
	}
	return "the days of " + o.Clock + " have not been counted"
}

// Goal sets a setting that passes against the date that was asked for, if one was.
func Goal(a *answer.Answer) string {
	if !a.Verdict.Passes() || a.Key == nil || a.Key.Goal == nil {
		return ""
	}
	date := a.Key.Goal.Date.Format(time.DateOnly)
	if a.Key.Recommended == a.Loads {
		return fmt.Sprintf("This is the %s that holds until %s.", EdgeName(a.Key.Settings.Reading), date)
	}
	return fmt.Sprintf("That is past %s, for which %s will do.", date, say.N(a.Key.Recommended, "load"))
}

// toHold says what would hold until the date that was asked for.
func toHold(key *answer.Key) string {
	breaks := key.Goal.Breaks
	switch {
	case key.Recommended > 0:
		return fmt.Sprintf("To hold until %s, use %s.", key.Goal.Date.Format(time.DateOnly), say.N(key.Recommended, "load"))
	case key.Path.NewValues():
		return "No number of loads would: a new value alone would pass the cap, on about " + breaks.Format(time.DateOnly) + "."
	}
	return fmt.Sprintf("No number of loads would: %s alone would pass the cap in about %s.", heaviestValue(key.Candidate), breaks.Format("January 2006"))
}
