package answer

import (
	"slices"

	"skewscope/model"
	"skewscope/model/doubt"
)

// BySize is the verdict on a table of which only the size is known: that it fits in one load,
// that it has no size, or that the answer is pending. A size with an origin and no bytes is an empty table's.
func (r Request) BySize(size model.Size) Verdict {
	settings := r.Settings()
	if !r.Until.IsZero() { // only a scan can say how fast it grows, so it must be too small for that to matter
		settings.Headroom = model.MaxHeadroom
	}
	fitsWhole := !size.Known() || model.NewScale(1, size.Bytes, settings).RoomyLimit > 0
	mayBeStale := size.Origin == model.SizeFromStatistics
	switch {
	case size.Origin == "":
		return unknown(SizeUnknown)
	case fitsWhole && !mayBeStale:
		return fits(OneLoad)
	}
	return unknown(Pending)
}

// ForAnyTable is the part of a request that holds for every table of a schema.
func (r Request) ForAnyTable() Request {
	return Request{
		NoWeigh: r.NoWeigh, SameAccess: r.SameAccess, Cap: r.Cap, Growth: r.Growth, Headroom: r.Headroom,
		Reading: r.Reading, Probed: r.Probed, Clock: r.Clock, Keep: r.Keep, Until: r.Until,
	}
}

// leanWithin is how many times the loads of even data a key may need, and still end a search.
// The dates of a table that has grown steadily need twice as many.
const leanWithin = 2.5

// Lean reports whether a key is good enough to look no further, by what is known of it so far. The key may be nil.
func (s *Study) Lean(key *Key) bool {
	if key == nil || key.Fitness != model.Usable || key.Brief || key.Risky {
		return false
	}
	even := model.CeilDiv(s.Plan.Profile.Rows, s.LastingPlan().Scale.RoomyLimit)
	return float64(key.Cost()) <= leanWithin*float64(even)
}

// Lasts reports whether the setting holds for as long as a recommendation should, or as was asked.
func (a *Answer) Lasts() bool {
	isAsAsked := a.Verdict.Passes() && a.Request.Headroom != nil
	return isAsAsked || a.Verdict.Holds() && !a.Key.Brief
}

// NoKeyCanTell reports whether what withholds the verdict would do so for any key.
func (a *Answer) NoKeyCanTell() bool {
	return a.Warnings.Without(doubt.OfSearch).First(doubt.Withholds) != nil || slices.Contains([]Cause{SizeUnknown, SourceFailed, NoForecast, DatePassed}, a.Verdict.Cause)
}
