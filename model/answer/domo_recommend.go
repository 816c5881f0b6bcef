package answer

import (
	"cmp"
	"math"
	"time"

	"skewscope/model"
	"skewscope/model/forecast"
)

func (s *Study) keyOf(c *model.Candidate) *Key {
	key := &Key{Candidate: c, Recommended: c.Roomy}
	if c.Fitness != model.Usable {
		return key
	}
	key.Forecast = s.Future.Follow(c)
	if key.Forecast != nil && key.Forecast.Needs == nil {
		key.Path = key.Forecast
	}
	until := s.request.Until
	switch {
	case key.Forecast != nil && !until.IsZero() && key.Forecast.Day(until) > 0:
		key.Goal = &Goal{Date: until, Day: key.Forecast.Day(until)}
		key.Recommended = key.Forecast.Edge(key.Goal.Day)
		key.Brief = key.Recommended == 0
	case until.IsZero() && s.request.Headroom == nil:
		key.Recommended, key.Brief = lasting(key)
	}
	return key
}

// lasting is the default recommendation: loads that survive the headroom, and also hold for [LastingDays].
// If none hold so long, it is those that hold nearly as long as any.
func lasting(key *Key) (loads int64, brief bool) {
	if key.Forecast == nil {
		roomy := key.nearest(key.Roomy, func(loads int64) bool { return key.Room(key.At(loads)) >= leastRoom })
		return cmp.Or(roomy, key.Roomy), roomy == 0
	}
	holdFor := func(days int) int64 {
		return key.nearest(key.Roomy, func(loads int64) bool { return key.Forecast.Holds(loads, days) })
	}
	if loads := holdFor(LastingDays); loads > 0 {
		return loads, false
	}
	longest := key.Longest()
	return holdFor(max(longest*9/10, min(longest, DefaultWithin))), true
}

// nearest is the first loads that pass a test, going from some toward smaller batches. It is 0 if none do.
func (k *Key) nearest(from int64, passes func(loads int64) bool) int64 {
	if passes(from) {
		return from
	}
	return forecast.Nearest(forecast.Safest(k.Settings.Reading), from, passes)
}

// Longest is the days for which the key holds when each value has a batch of its own. It must have a forecast.
func (k *Key) Longest() int { return k.Forecast.LastDay(forecast.Safest(k.Settings.Reading)) }

// Lasting is the fewest loads, from the recommended ones on, that fit with no reservation. It is 0 if none do.
func (s *Study) Lasting(key *Key) int64 {
	if key.Recommended == 0 {
		return 0
	}
	return key.nearest(key.Recommended, func(loads int64) bool {
		verdict := s.byFigures(key, loads)
		return verdict.Outcome == Fits || verdict.Cause == OldData // which no loads would settle
	})
}

// LastingPlan is the plan to build computed keys for: with the headroom that it takes for them to last.
func (s *Study) LastingPlan() *model.Plan {
	table := s.Future.Table
	days := LastingDays
	switch {
	case table == nil || s.request.Headroom != nil:
		return s.Plan
	case !s.request.Until.IsZero():
		days = max(0, table.Day(s.request.Until))
	}
	settings := s.Plan.Settings
	settings.Headroom = min(model.MaxHeadroom, max(settings.Headroom, math.Ceil(100*(table.Growth(days)-1))))
	return model.Judge(s.Plan.Profile, settings)
}

// Goal is a date that a key is asked to hold until.
type Goal struct {
	Date time.Time
	Day  int // counted from the clock's newest
}
