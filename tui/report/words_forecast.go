package report

import (
	"fmt"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

// Holds says how long a setting that fits will go on fitting, and by what clock; or why that is not known.
func Holds(a *answer.Answer) string {
	if !a.About.Batches || !a.Verdict.FitsToday() {
		return ""
	}
	path := a.Key.Path
	if path == nil {
		return "No date: " + NoDate(a) + "."
	}
	holds := howLong(a)
	if Basis(a.Future) != a.Key.Name { // a date's own days need no naming
		holds += ", going by " + growthIn(a.Future)
	}
	if path.Window > 0 {
		holds += ", in a rolling window"
	}
	if !path.Clocked() && a.Key.CanRise() { // nothing dates its values, so none can be seen to rise
		holds += ", if new rows are spread like the old"
	}
	return say.Sentences(holds+".", whySoSoon(a), clockReading(a.Future))
}

// growthIn names what shows how the table grows.
func growthIn(f *forecast.Future) string {
	if f.Table.Source == forecast.FromLog {
		return Basis(f)
	}
	return "the dates in " + f.Clock
}

// whySoSoon squares a lot of room with a short time, unless a rising value does.
func whySoSoon(a *answer.Answer) string {
	const mostly = 0.7
	path := a.Key.Path
	room := a.Key.Room(a.Batching)
	if _, breaks := Pressing(a); breaks || room < 1 || a.DaysLeft >= answer.Year {
		return ""
	}
	if path.Growth(a.DaysLeft+1)-1 >= mostly*room {
		return "The table grows that fast."
	}
	return "Its newest values are the heaviest."
}

// clockReading says how the clock was read, where that is not plain.
func clockReading(f *forecast.Future) string {
	if f.Table.Source == forecast.FromLog {
		return ""
	}
	var unit, misdated string
	if f.Unit != "" {
		unit = f.Clock + " is read as " + f.Unit.Words() + "."
	}
	if f.Misdated > 0 {
		misdated = "The pace leaves out " + say.N(f.Misdated, "row") + " dated in the future."
	}
	return say.Sentences(unit, misdated)
}

// forAYear says what would hold for a year, where the setting doesn't.
func forAYear(a *answer.Answer) string {
	if !a.Verdict.Passes() || a.Key.Goal != nil {
		return ""
	}
	loads := a.LoadsForAYear(a.Key)
	if loads == 0 || a.FromToday(a.DaysLeft) >= answer.Year {
		return ""
	}
	return "For a year, use " + say.N(loads, "load") + "."
}

// Basis names what the table's growth is read from. The future must have a table.
func Basis(f *forecast.Future) string {
	if f.Table.Source == forecast.FromLog {
		return "the Delta log"
	}
	return f.Clock
}

// datedBy names what the future's newest day is that of.
func datedBy(f *forecast.Future) string {
	if f.Table != nil && !f.Table.Clocked() {
		return "commit"
	}
	return f.Clock
}

func howLong(a *answer.Answer) string {
	path := a.Key.Path
	switch {
	case a.OutlastsForecast():
		return fmt.Sprintf("Holds for over %s %s", span(path.Ahead), pace(path.Table))
	case a.DaysLeft == 0:
		return "Breaks within a day " + pace(path.Table)
	case isPast(path.Table, a.DaysLeft):
		return fmt.Sprintf("Holds for about %s %s", span(a.DaysLeft), pace(path.Table))
	}
	return "Holds until about " + roughly(a.HoldsUntil(), a.DaysLeft)
}

// isPast reports whether a day's date would mislead: it has passed, or is counted from one that is long past.
func isPast(t *forecast.Table, day int) bool { return t.Stale() || t.Date(day+1).Before(time.Now()) }

// pace says what growth a span is of.
func pace(t *forecast.Table) string {
	if !t.Stale() {
		return "of growth like today's"
	}
	const lookBack = 90 // the year that most of the last months were in
	return fmt.Sprintf("of growth like %d's", t.Date(-min(lookBack, t.History/2)).Year())
}

// span is as exact as a forecast of so many days can be.
func span(days int) string {
	switch {
	case days < 21:
		return say.N(days, "day")
	case days < 120:
		return say.N((days+3)/7, "week")
	case days < 730:
		return say.N(int(float64(days)/30.44+0.5), "month")
	}
	return say.N(int(float64(days)/365.25+0.5), "year")
}

// roughly is to the month, unless the date is near.
func roughly(date time.Time, days int) string {
	if days < 60 {
		return date.Format(dayInWords)
	}
	return date.Format("January 2006")
}

// NoDate says why an answer's key has no forecast.
func NoDate(a *answer.Answer) string {
	clock := a.Future.Clock
	switch a.Future.NoDate {
	case forecast.Dated:
		const unfollowed = "its rising values were not measured, and one could break it long before the table's growth does"
		if a.Plan.Profile.Source.FromEditor() && !a.Warnings.Has(doubt.ClockUnused) {
			return unfollowed + "; skewscope sql finds them with --clock " + shellWord(clock)
		}
		return unfollowed
	case forecast.Unwanted:
		return "no forecast was asked for"
	case forecast.NoDates:
		return "no column of dates is known, to show how fast the table grows"
	case forecast.NoneArrives:
		return "no date column says when a row arrived"
	case forecast.Rolling:
		return "the query filters on " + clock + ", so it may shed days too; --keep says how many it holds"
	case forecast.ShortHistory:
		return clock + " has only one day"
	case forecast.LongHistory:
		return fmt.Sprintf("%s has over %s days, too many to keep", clock, say.Count(model.MaxLabelled))
	default:
		if a.Plan.Profile.Redacted {
			return "a redacted capture keeps no dates"
		}
		return "the days of " + clock + " have not been counted"
	}
}

// clockLine names the clock where nothing else does.
func clockLine(a *answer.Answer) string {
	if a.Future.Table == nil || Holds(a) != "" {
		return ""
	}
	return say.Sentences("The table's growth is read from "+Basis(a.Future)+".", clockReading(a.Future))
}

// Pressing is the rising value that breaks a setting, or else one that stands well out, or nil.
func Pressing(a *answer.Answer) (riser *forecast.Riser, breaks bool) {
	const notable = 0.05
	if a.Key == nil || a.Key.Path == nil {
		return nil, false
	}
	if breaker := a.Key.Path.Breaker(a.Dial); breaker != nil {
		return breaker, true
	}
	for _, r := range a.Key.Path.Risers() {
		if r.RecentShare >= max(notable, 2*r.Share) {
			return &r, false
		}
	}
	return nil, false
}

// Rising says what the most pressing value brings, or nothing if there is none.
func Rising(a *answer.Answer) string {
	riser, breaks := Pressing(a)
	if riser == nil || !a.About.Batches {
		return ""
	}
	brings := fmt.Sprintf("%s brings %s of new rows and holds %s of the table.", say.Capital(riserName(a.Key, riser)), say.Percent(riser.RecentShare), say.Percent(riser.Share))
	if !breaks || !a.Verdict.FitsToday() {
		return brings
	}
	return fmt.Sprintf("%s It breaks this setting in about %s.", brings, span(max(1, a.FromToday(a.DaysLeft))))
}

func riserName(key *answer.Key, r *forecast.Riser) string {
	if r.Unnamed {
		return "one " + key.Name
	}
	return key.Name + " " + say.Value(r.Name())
}

// Brevity says that no loads of a key last, where the headline doesn't.
func (v Voice) Brevity(a *answer.Answer) string {
	key := a.Key
	if key == nil || !key.Brief || !a.Verdict.Passes() || !a.About.Batches {
		return ""
	}
	lasts := fmt.Sprintf("last %d days", answer.LastingDays)
	if key.Forecast == nil {
		lasts = "leave room to grow"
	}
	if best := a.Recommended(); best != nil && !best.Brief {
		return fmt.Sprintf("This key can't %s at any loads; %s can.", lasts, best.Name)
	}
	return say.Sentences("No column can "+lasts+" at any loads.", v.tryComputed(a))
}

// keepHint names --keep where a short history is what raises the recommendation.
func keepHint(a *answer.Answer) string {
	key := a.Key
	raised := key.Forecast != nil && key.Goal == nil && key.Recommended != key.Roomy
	const young = 270 // days
	if !raised || key.Forecast.Source == forecast.FromLog || key.Forecast.History > young || key.Forecast.Window > 0 || key.Forecast.Breaker(key.Roomy) != nil {
		return ""
	}
	return fmt.Sprintf("If the table keeps only %s, pass --keep %d.", say.N(key.Forecast.History, "day"), key.Forecast.History)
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
	if key.Recommended > 0 {
		return fmt.Sprintf("To hold until %s, use %s.", key.Goal.Date.Format(time.DateOnly), say.N(key.Recommended, "load"))
	}
	value := heaviestValue(key.Candidate)
	if breaker := key.Forecast.Breaker(forecast.Safest(key.Settings.Reading)); breaker != nil {
		value = riserName(key, breaker)
	} else if key.Forecast.NewValues() {
		value = "a new value"
	}
	return fmt.Sprintf("No number of loads would: %s alone would pass the cap after about %s.", value, span(key.Longest()+1))
}
