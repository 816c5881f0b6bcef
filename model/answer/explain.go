package answer

import (
	"slices"

	"skewscope/model"
	"skewscope/model/ask"
	"skewscope/model/forecast"
)

// Explained is some rows beside the rest of their table, at the size that was asked for.
type Explained struct {
	*model.Explanation
	Plan   *model.Plan
	Bytes  float64         // by the widths of the rows, if they were weighed; 0 without a size
	ByRows float64         // by their number alone
	Days   *forecast.Table // the whole table's, by the same clock; may be nil

	Unweighed bool // their size goes by their number, though rows may differ in width
}

// Explained is nil unless the rows have been looked at.
func (s *Study) Explained(of model.Match) *Explained {
	p := s.Plan.Profile
	e := p.Explanation(of)
	if e == nil {
		return nil
	}
	bytesOf := func(part, rest int64) float64 {
		return model.NewScale(part+rest, p.Size.Bytes, s.Plan.Settings).Bytes(part)
	}
	explained := &Explained{Explanation: e, Plan: s.Plan}
	if e.Clock == s.Future.Clock {
		explained.Days = s.Future.Table
	}
	if !p.Size.Known() {
		return explained
	}
	explained.ByRows = bytesOf(e.Rows, e.Others)
	explained.Bytes = explained.ByRows
	switch key := s.Find(of.Column); {
	case key != nil && key.Sized && of.IsBatch() && of.Batch.Number == 0: // as the verdict has it
		explained.Bytes = key.TopBytes(of.Batch.Values)
		explained.Unweighed = key.Unweighed
	case s.request.NoWeigh:
	case e.Weight > 0:
		explained.Bytes = bytesOf(e.Weight, e.OthersWeight)
	case key != nil && key.WeightOf(of) > 0:
		explained.Bytes = key.WeightScale.Bytes(key.WeightOf(of))
	default:
		explained.Unweighed = !e.Weighed && !p.Widths.Even()
	}
	return explained
}

// OverCap reports whether the rows alone are too much for one batch. Like a verdict, it takes the greater of their two sizes.
func (e *Explained) OverCap() bool { return max(e.Bytes, e.ByRows) >= float64(e.Plan.Settings.Cap) }

// Members counts the values of a batch, and lists those that are known by name.
func (e *Explained) Members() (values int64, named []model.Match) {
	key := e.Plan.Profile.Key(e.Of.Column)
	if key == nil {
		return 0, nil
	}
	return key.Members(e.Of.Batch)
}

// KeepsPace reports whether the rows have come as the table's did, all through its history.
func (e *Explained) KeepsPace() bool {
	if !e.Days.Clocked() || len(e.Weeks) == 0 {
		return false
	}
	// Their part that had come by some day may be this far from the rest's. The table's lies between the two.
	const fromTheRest = 0.15
	widestGap := fromTheRest * (1 - e.Share())
	tableBy := func(day int) float64 { return e.Days.GrowthByRows(max(1-e.Days.Known, min(0, day))) }
	var arrived float64
	for _, week := range e.Weeks {
		monday := e.Days.Day(week.Monday())
		lags := tableBy(monday-1)-arrived > widestGap
		arrived += float64(week.Rows) / float64(e.Rows)
		leads := arrived-tableBy(monday+6) > widestGap
		if lags || leads {
			return false
		}
	}
	return true
}

// Lead is how many times the rows of its key's next value these are. It is 0 unless they are the heaviest.
func (e *Explained) Lead() float64 {
	key := e.Plan.Profile.Key(e.Of.Column)
	if e.Of.Null || e.Of.IsBatch() || key == nil || key.Histogram.Distinct() < 2 || key.Histogram.Top(1) != e.Rows {
		return 0
	}
	return float64(e.Rows) / float64(key.Histogram.At(1))
}

// ToExplain is the measurement that explains some rows, and whether it has yet to be made as the request would have it.
func (s *Study) ToExplain(of model.Match) (q ask.Explanation, lacking bool) {
	clock := s.clockFor(of)
	q = ask.Explanation{Of: of, Clock: clock, Weigh: !s.request.NoWeigh && !of.IsBatch()} // a batch's size is its key's to give
	e := s.Plan.Profile.Explanation(of)
	return q, e == nil || e.Clock != clock || !e.Weighed && q.Weigh
}

// clockFor is the table's clock, unless these are the rows in which that is NULL.
func (s *Study) clockFor(of model.Match) string {
	if !of.Null || of.Column != s.Future.Clock {
		return s.Future.Clock
	}
	for _, days := range s.Future.Days() {
		if days.Clock != of.Column && days.ByDay != nil {
			return days.Clock
		}
	}
	return ""
}

// ToTrend is the measurement that gives a key's values their trends, and whether it can be and has yet to be made.
func (s *Study) ToTrend(key *Key) (q ask.History, lacking bool) {
	q = ask.History{Key: key.Name, Clock: s.Future.Clock}
	history := s.History(key)
	isLeftOut := func(m model.Match) bool { return m.Whole() && history.Of(m) == nil }
	return q, s.hasTrends(key) && slices.ContainsFunc(key.Leading(), isLeftOut)
}

// History is that of a key's values by the table's clock, or nil.
func (s *Study) History(key *Key) *model.History {
	history := s.Plan.Profile.History(key.Name)
	if history == nil || history.Clock != s.Future.Clock || !s.hasTrends(key) {
		return nil
	}
	return history
}

// hasTrends leaves out the clock itself, and a key whose every value is one row.
func (s *Study) hasTrends(key *Key) bool {
	repeats := key.NullRows > 0 || key.Histogram.Top(1) > 1
	return s.Future.Table.Clocked() && key.Name != s.Future.Clock && repeats
}
