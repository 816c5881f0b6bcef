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
		key.Recommended, key.Brief = lasting(key, s.lastingDays())
	}
	return key
}

// lasting is the default recommendation: loads that survive the headroom, and also hold for some days.
// If none hold so long, it is those that hold nearly as long as any.
func lasting(key *Key, days int) (loads int64, brief bool) {
	if key.Forecast == nil {
		roomy := key.nearest(key.Roomy, func(loads int64) bool { return key.Room(key.At(loads)) >= leastRoom })
		return cmp.Or(roomy, key.Roomy), roomy == 0
	}
	holdFor := func(days int) int64 {
		return key.nearest(key.Roomy, func(loads int64) bool { return key.Forecast.Holds(loads, days) })
	}
	if loads := holdFor(days); loads > 0 {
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

// lastingDays is how long after the clock's newest day a recommendation must hold. It is 0 where only room is asked for.
func (s *Study) lastingDays() int {
	switch table := s.Future.Table; {
	case table == nil || s.request.Headroom != nil:
		return 0
	case !s.request.Until.IsZero():
		return max(0, table.Day(s.request.Until))
	case table.Stale(): // it may have stopped growing, so the years since are not allowed for
		return min(table.Ahead, LastingDays)
	default:
		return min(table.Ahead, max(LastingDays, s.request.within()+s.elapsed()))
	}
}

// settingsToLast has the headroom that covers some growth.
func (s *Study) settingsToLast(growth func(t *forecast.Table, day int) float64) model.Settings {
	settings := s.Plan.Settings
	if days := s.lastingDays(); days > 0 {
		percent := math.Ceil(100 * (growth(s.Future.Table, days) - 1))
		if !s.request.Until.IsZero() { // a date takes the place of the headroom
			settings.Headroom = 0
		}
		settings.Headroom = min(model.MaxHeadroom, max(settings.Headroom, percent))
	}
	return settings
}

// lastingBatches is the batches that perfectly even data would need, to last. It goes by rows, so that weighing can't change it.
func (s *Study) lastingBatches() int64 {
	settings := s.settingsToLast((*forecast.Table).GrowthByRows)
	grown := float64(s.Plan.Profile.Size.Bytes) * settings.Growth * (1 + settings.Headroom/100)
	return int64(min(grown/float64(settings.Cap), float64(model.MaxRows))) + 1
}

// LastingPlan is the plan to build computed keys for: with the headroom that it takes for them to last.
func (s *Study) LastingPlan() *model.Plan {
	settings := s.settingsToLast((*forecast.Table).Growth)
	settings.Headroom = max(settings.Headroom, s.Plan.Settings.Headroom)
	return model.Judge(s.Plan.Profile, settings)
}

// Goal is a date that a key is asked to hold until.
type Goal struct {
	Date time.Time
	Day  int // counted from the clock's newest
}
