package answer

import (
	"skewscope/model"
)

// leastRoom is the growth under which a setting with no forecast won't last long.
const leastRoom = 0.05

// VerdictAt is Domo's verdict on a key at some loads.
func (s *Study) VerdictAt(key *Key, loads int64) Verdict {
	return s.Settle(s.byFigures(key, loads), s.doubtsOf(key, loads), false)
}

// byFigures is the verdict if the counts can be trusted.
func (s *Study) byFigures(key *Key, loads int64) Verdict {
	switch {
	case s.queryFault != "" && (key.Fitness == model.Usable || key.Fitness == model.InDoubt || key.Fitness == model.SizeUnknown):
		return s.badQuery()
	case key.Fitness != model.Usable:
		return unusable(key.Fitness)
	}
	batching := key.At(loads)
	byValues := key.Settings.Reading == model.ReadValues
	switch {
	case !batching.Fits && byValues:
		return fails(TooMany)
	case !batching.Fits:
		return fails(TooFew)
	}
	return s.judgeFuture(key, batching)
}

// judgeFuture is the verdict on a setting that fits today.
func (s *Study) judgeFuture(key *Key, batching model.Batching) Verdict {
	isDated := key.Path != nil
	hasForecast := key.Forecast != nil // without rising values, it can show only that a setting won't last
	untilAsked := !s.request.Until.IsZero()
	days := key.daysLeft(batching.Loads)
	isOutrun := s.request.Deployed && s.elapsed() > max(lag, days)
	switch {
	case untilAsked && hasForecast && key.Goal == nil:
		return unknown(DatePassed)
	case untilAsked && hasForecast && days < key.Goal.Day:
		return fails(WontLast)
	case untilAsked && !isDated:
		return unknown(NoForecast)
	case isOutrun:
		return unknown(OldData)
	case hasForecast && days < key.Forecast.Ahead && s.FromToday(days) < s.request.within():
		return wary(FewDays)
	case !isDated && key.Room(batching) < leastRoom:
		return wary(LittleRoom)
	}
	return fits(howWell(key, batching))
}

// lag is the days by which a table that is loaded daily may trail the calendar.
const lag = 2

// elapsed is the days from the clock's newest to today. Old data is planned for as if it were current, but not checked so.
func (s *Study) elapsed() int {
	if s.Future.Newest.IsZero() || s.Future.Stale() && !s.request.Deployed {
		return 0
	}
	return s.Future.Age()
}

// FromToday is how many of some days after the clock's newest are still to come.
func (s *Study) FromToday(days int) int { return max(0, days-s.elapsed()) }

func howWell(key *Key, batching model.Batching) Cause {
	byValues := key.Settings.Reading == model.ReadValues
	wasteful := batching.Loads >= 2*key.Loads()
	if byValues {
		wasteful = batching.Batches >= 2*key.At(key.Loads()).Batches
	}
	switch {
	case key.FitsWhole():
		return OneLoad
	case key.Goal == nil && !key.LeavesHeadroom(batching): // a date takes the place of the headroom
		return Tight
	case wasteful:
		return Wasteful
	case batching.Loads > key.Distinct && !byValues:
		return Spare
	}
	return Roomy
}

func (s *Study) badQuery() Verdict {
	return Verdict{Outcome: Fails, Cause: BadQuery, Reason: s.queryFault}
}

// unusable is the verdict on a key that no loads can be judged for.
func unusable(f model.Fitness) Verdict {
	if f == model.Pending || f == model.Failed || f == model.SizeUnknown || f == model.InDoubt {
		return unknown(Cause(f))
	}
	return fails(Cause(f))
}

// noKey is the verdict on a table none of whose keys is usable.
func (s *Study) noKey() Verdict {
	p := s.Plan.Profile
	switch {
	case s.queryFault != "":
		return s.badQuery()
	case !p.Measured() && p.Unfinished(): // which Settle explains
		return fails(NoKey)
	case p.Rows == 0:
		return fails(Empty)
	case !p.Size.Known():
		return unknown(SizeUnknown)
	}
	return fails(NoKey)
}
