package answer

import (
	"cmp"
	"sync"
	"time"

	"skewscope/model"
	"skewscope/model/ask"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

// Key is a column or a suggestion, with what holds for it at any loads.
type Key struct {
	*model.Candidate
	Path *forecast.Path // nil unless the key is usable, the table has a forecast, and its rising values are known
	// Forecast is Path; or where rising values are not known, that of growth spread evenly, which gives no date.
	Forecast *forecast.Path

	Recommended int64 // 0 if no loads suit it
	Brief       bool  // no loads of it last as long as a recommendation should
	Goal        *Goal // nil unless a date was asked for, and can be judged

	passes  bool         // at its own loads, doubts aside
	cost    model.Cost   // at those; or the least that it could come to, while it lacks a measurement
	lacks   ask.Question // the next measurement that could change its loads; may be nil
	ownDays func() int   // nil without a Path
}

// rate makes a key of each candidate, and judges it at its recommended loads.
func (s *Study) rate(candidates []model.Candidate) []Row {
	rows := make([]Row, len(candidates))
	for i := range candidates {
		key := s.keyOf(&candidates[i])
		if key.Path != nil {
			key.ownDays = sync.OnceValue(func() int { return key.daysLeft(key.Loads()) })
		}
		key.lacks = s.keyLacks(key)
		key.passes = key.Fitness == model.Usable && s.byFigures(key, key.Loads()).Outcome != Fails
		key.cost = s.costOf(key)
		s.keys[key.Candidate] = key
		rows[i] = rowOf(key, s.VerdictAt(key, key.Loads()))
	}
	return rows
}

// Unfollowed reports whether the key has no date only because its rising values were not measured.
func (k *Key) Unfollowed() bool { return k.Forecast != nil && k.Path == nil }

// OwnBatches is how many batches the key's own loads make.
func (k *Key) OwnBatches() int64 { return k.Batches(k.Loads()) }

// lasts reports whether the key holds for as long as a recommendation should, or as was asked.
func (k *Key) lasts() bool { return k.passes && !k.Brief }

// costOf counts the batches that the table will come to, since a young table's dates make few today.
func (s *Study) costOf(key *Key) model.Cost {
	loads := key.Loads()
	switch {
	case key.lacks == nil:
	case s.request.Until.IsZero():
		loads = key.Roomy // which no forecast lowers
	default:
		loads = key.Edge()
	}
	return s.costAt(key, loads)
}

// costAt is what a run by a key takes at some loads.
func (s *Study) costAt(key *Key, loads int64) model.Cost {
	return s.Plan.CostOf(key.Candidate, max(key.Batches(loads), s.evenBatches))
}

// Provisional reports whether the key's loads may yet rise, as more is measured.
func (k *Key) Provisional() bool { return k.Unweighed || k.lacks != nil }

// rowOf shows a key's recommended loads, or in a word or two why it has none.
func rowOf(key *Key, v Verdict) Row {
	row := Row{Key: key, Verdict: v}
	switch {
	case v.Cause == WontLast:
		row.Figure = "won't last"
	case key.Fitness == model.Usable && key.Provisional():
		row.Figure = "≥ " + say.Count(key.Loads())
	case key.Fitness == model.Usable:
		row.Figure = say.Count(key.Recommended)
	default:
		row.Figure = Unfit(key.Candidate)
		row.OfNulls = countsNulls(key.Candidate)
	}
	return row
}

// Unfit says in a word or two why a key is not usable.
func Unfit(c *model.Candidate) string {
	if countsNulls(c) {
		return say.Count(c.NullRows) + " NULL"
	}
	if c.State == model.StateUncounted {
		return "not counted"
	}
	return cmp.Or(unfitWords[c.Fitness], string(c.State))
}

var unfitWords = map[model.Fitness]string{
	model.Unstable:     "unstable",
	model.Unsupported:  "nested",
	model.Empty:        "no rows",
	model.SizeUnknown:  "no size",
	model.ValueOverCap: "too big",
	model.InDoubt:      "in doubt",
}

func countsNulls(c *model.Candidate) bool { return c.Fitness == model.HasNulls }

// Loads is the number to judge the key at when none is given. It is 0 if none can fit.
func (k *Key) Loads() int64 { return cmp.Or(k.Recommended, k.Roomy) }

// leastBad is the loads that come nearest to fitting, for a key that none fit.
func (k *Key) leastBad() int64 {
	if k.Sized && k.Settings.Reading == model.ReadBatches {
		return max(1, k.Distinct)
	}
	return 1
}

func (k *Key) daysLeft(loads int64) int {
	if k.Forecast == nil {
		return 0
	}
	return k.Forecast.LastDay(loads)
}

// OwnDays is how long the key holds at its recommended loads, if it has those and a forecast.
func (k *Key) OwnDays() (days int, known bool) {
	if k.ownDays == nil || k.Recommended == 0 {
		return 0, false
	}
	return k.ownDays(), k.ownDays() >= 0
}

// Year is in days.
const Year = 365

// LoadsForAYear is the fewest loads that hold for a year from today. It is 0 if none do, or there is no date.
func (s *Study) LoadsForAYear(key *Key) int64 {
	if key.Path == nil || key.Provisional() {
		return 0
	}
	return key.Path.Edge(min(Year+s.elapsed(), key.Path.Ahead))
}

// Misreading is what would go wrong if Domo took # of Loads the other way, and the number that would put it right.
type Misreading struct {
	model.Batching       // that it would make
	Meant          int64 // batches
	Instead        int64
}

// Misread is nil if the other reading of some loads does no harm, or the reading is settled.
func (k *Key) Misread(loads int64) *Misreading {
	other, risky := k.OtherReading(loads)
	if !risky || k.Settings.Settled {
		return nil
	}
	meant := k.At(loads)
	m := &Misreading{Batching: other, Meant: meant.Batches, Instead: meant.ValuesPerBatch}
	if meant.Reading == model.ReadValues {
		m.Instead = meant.Batches
	}
	return m
}

// HoldsUntil is the last day on which the setting fits. It is zero if there is no date.
func (s *Setting) HoldsUntil() time.Time {
	if !s.Verdict.FitsToday() || s.Key == nil || s.Key.Path == nil {
		return time.Time{}
	}
	return s.Key.Path.Date(s.DaysLeft)
}

// OutlastsForecast reports whether HoldsUntil is only where the forecast ends.
func (s *Setting) OutlastsForecast() bool {
	return !s.HoldsUntil().IsZero() && s.DaysLeft == s.Key.Path.Ahead
}

// BeyondGuide reports whether weighing asks more of a key than the guide does.
func (k *Key) BeyondGuide() bool {
	return k.Sized && model.CeilDiv(k.Distinct, k.MaxValues) != k.GuideLoads()
}

// Wide is the rows whose width costs a key more loads. It is nil if none do.
func (k *Key) Wide() *model.Wide {
	if k.Weights == nil || !k.Sized || !k.WideRowsCost() {
		return nil
	}
	return new(k.Widest(k.MaxValues + 1)) // the values of the first batch that doesn't fit
}

// FillWouldHelp reports whether a key would fit if its NULLs were one more value.
func (k *Key) FillWouldHelp() bool {
	fillable := k.Expr == "" && (k.Kind.Numeric() || k.Kind.Temporal() || k.Kind == model.KindText)
	wouldFit := k.MaxValues > 0 && k.NullRows <= k.Scale.Limit
	return k.Fitness == model.HasNulls && fillable && wouldFit
}
