package answer

import (
	"slices"
	"time"

	"skewscope/model"
)

// leastRoom is the growth under which a setting with no forecast won't last long.
const leastRoom = 0.05

// VerdictAt is Domo's verdict on a key at some loads.
func (s *Study) VerdictAt(key *Key, loads int64) Verdict {
	switch {
	case s.queryFault != "" && (key.Fitness == model.Usable || key.Fitness == model.InDoubt || key.Fitness == model.SizeUnknown):
		return s.badQuery()
	case key.Fitness == model.InDoubt:
		return doubted(key.Doubt())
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
	case s.doubt != nil:
		return doubted(s.doubt)
	case key.Unweighed:
		return unknown(Unweighed)
	case s.atWorst != nil && !s.atWorst.Find(key.Name).At(loads).Fits:
		return doubted(new(model.RoughWidths()))
	case key.Path != nil && s.Future.Unweighed && !key.FitsWhole():
		return unknown(ClockUnweighed)
	}
	return s.judgeFuture(key, batching)
}

// judgeFuture is the verdict on a setting that fits today.
func (s *Study) judgeFuture(key *Key, batching model.Batching) Verdict {
	dated := key.Path != nil
	untilAsked := !s.request.Until.IsZero()
	days := key.daysLeft(batching.Loads)
	switch {
	case untilAsked && !dated:
		return unknown(NoForecast)
	case untilAsked && key.Goal == nil:
		return unknown(DatePassed)
	case untilAsked && days < key.Goal.Day:
		return fails(WontLast)
	case s.request.Deployed && days < s.elapsed() && s.elapsed() > lag:
		return unknown(OldData)
	case dated && days < key.Path.Ahead && s.FromToday(days) < s.request.within():
		return wary(FewDays)
	case !dated && key.Room(batching) < leastRoom:
		return wary(LittleRoom)
	}
	return fits(howWell(key, batching))
}

// lag is the days by which a table that is loaded daily may trail the calendar.
const lag = 2

// elapsed is the days from the clock's newest to today. Old data is planned for as if it were current, but not checked so.
func (s *Study) elapsed() int {
	table := s.Future.Table
	if table == nil || table.Stale() && !s.request.Deployed {
		return 0
	}
	return max(0, table.Day(time.Now().UTC()))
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
	if f == model.Pending || f == model.Failed || f == model.SizeUnknown {
		return unknown(Cause(f))
	}
	return fails(Cause(f))
}

// noKey is the verdict on a table none of whose keys is usable.
func (s *Study) noKey() Verdict {
	p := s.Plan.Profile
	inDoubt := slices.IndexFunc(s.Columns, func(r Row) bool { return r.Fitness == model.InDoubt })
	switch {
	case s.queryFault != "":
		return s.badQuery()
	case p.Rows == 0:
		return fails(Empty)
	case !p.Size.Known():
		return unknown(SizeUnknown)
	case inDoubt >= 0:
		verdict := s.Columns[inDoubt].Verdict
		verdict.Reason = "Only " + s.Columns[inDoubt].Name + " might be the key. " + verdict.Reason
		return verdict
	}
	return fails(NoKey)
}
