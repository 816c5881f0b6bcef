package report

import (
	"fmt"
	"slices"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
)

// Parts is the size of each of another tool's tasks or folders. The answer must have them.
func (c Charts) Parts() Series {
	bars := c.answer.Bars
	sizes := bars.Sizes
	s := Series{Title: bars.Label, Shape: Bars, First: 1, Last: int64(len(sizes)), Cap: bars.Limit, InBytes: true}
	if bars.Limit > 0 {
		s.Shape = BarsToCap
	}
	s.Peak = listed(sizes, func(bytes float64) float64 { return bytes })
	s.Caption = "up to " + say.BytesBeside(slices.Max(sizes), bars.Limit)
	return s
}

// AgainstLoads is the worst batch at each setting, with the current and the recommended loads on it, beside any pinned key's.
func (c Charts) AgainstLoads() Series {
	s := c.ownAgainstLoads()
	pinned := c.pinned
	if pinned == nil || s.Peak == nil {
		return s
	}
	if pinned == c.key {
		s.Caption += " · pinned"
		return s
	}
	s.Other = monotonic(worstBatch(pinned))
	s.Last = max(s.Last, pinned.Loads()*5/4)
	s.Top = covering(s.Top, min(s.Other(1, 1), s.Other(s.Last, s.Last))) // so that some of it shows
	s.Pin = nil                                                          // its legend makes way
	s.Caption = fmt.Sprintf("● %s now · %c %s", say.Count(c.batching.Loads), draw.OtherGlyph, pinned.Name)
	return s
}

func worstBatch(key *answer.Key) func(loads int64) float64 {
	return func(loads int64) float64 {
		if key.Settings.Growth > 1 { // where new values count too
			return key.At(loads).WorstBytes
		}
		return key.TopBytes(key.Settings.Reading.ValuesPerBatch(key.Distinct, loads))
	}
}

func (c Charts) ownAgainstLoads() Series {
	key := c.key
	loads := c.batching.Loads
	s := Series{Title: "Biggest batch against loads", Across: "loads", Scale: true, First: 1, Cap: c.cap}
	if c.cap == 0 || key.Distinct == 0 {
		return s
	}
	worst := worstBatch(key)
	s.Last = covering(max(4, 2*key.Loads(), 2*key.Edge()), loads)
	s.Top = covering(2*max(c.cap, key.TopBytes(1)), c.batching.WorstBytes)
	s.Peak = monotonic(worst)
	s.Dot = &Point{loads, c.batching.WorstBytes}
	s.Caption = "● " + say.Count(loads) + " now"
	s.Legend = say.Sentences("A batch must stay under the cap. The dot is this setting.", c.byRows())
	if key.Fitness != model.Usable || key.Unweighed {
		return s
	}
	s.Edge = &Edge{X: key.Edge(), Label: "just fits at " + say.Count(key.Edge())}
	switch key.Recommended {
	case 0:
	case loads:
		s.Caption = "● " + say.Count(loads) + ", as recommended"
	default:
		s.Pin = &Point{key.Recommended, worst(key.Recommended)}
		s.Caption += " · ◆ " + say.Count(key.Recommended) + " recommended"
	}
	return s
}

// OverTime is the biggest batch day by day, until a little after it reaches the cap.
func (c Charts) OverTime() Series {
	const shortest = 60
	path := c.key.Path
	s := Series{Title: "Biggest batch over time", Shape: Timeline, Cap: c.cap}
	if path == nil {
		return s
	}
	usual := max(shortest, int64(path.LastDay(c.key.Loads()))*3/2)
	ahead := min(int64(path.Ahead), covering(usual, int64(path.LastDay(c.batching.Loads))*9/8))
	worst := path.Worst(c.batching.Loads)
	s.First = -min(int64(path.Known-1), ahead)
	s.Last = ahead
	s.Top = covering(1.25*c.cap, 1.25*c.batching.WorstBytes)
	s.Peak = monotonic(func(day int64) float64 { return worst(int(day)) })
	s.Days = path.Table
	newest := path.Newest.Format(time.DateOnly)
	s.Caption = fmt.Sprintf("█ %s to %s · ▒ a forecast of %s more", span(int(-s.First)), newest, span(int(ahead)))
	s.Legend = say.Sentences(fmt.Sprintf("At this setting, by %s. After %s it is an estimate.", Basis(c.answer.Future), newest), c.byRows())
	if path.Stale() {
		s.Across = "days from " + newest
	}
	return s
}

// LoggedRows is the table's rows at the end of each day, as its log has them.
func (c Charts) LoggedRows() Series {
	log := c.answer.Future.Log
	if log == nil || len(log.Rows) < 2 {
		return Series{}
	}
	days := fmt.Sprintf("%s to %s", say.N(len(log.Rows), "day"), log.Newest.Format(time.DateOnly))
	return Series{
		Title:   "Rows in the table",
		Caption: days,
		Legend:  "As the Delta log has them, in the " + days + ".",
		Across:  "days, the newest last",
		Shape:   Bars,
		First:   1,
		Last:    int64(len(log.Rows)),
		Peak:    listed(log.Rows, func(rows float64) float64 { return rows }),
	}
}

// RiserWeeks is the rows that the key's most pressing value has gained in each of the last weeks.
func (c Charts) RiserWeeks() Series {
	riser, _ := Pressing(c.answer.At(c.key, 0)) // so that it is one value at any loads
	if riser == nil {
		return Series{}
	}
	weeks := slices.Clone(riser.Weeks[:])
	slices.Reverse(weeks)
	return Series{
		Title:   "Rows a week of " + riserName(c.key, riser),
		Caption: "the last " + say.N(len(weeks), "week"),
		Legend:  fmt.Sprintf("As measured, in the %s to %s.", say.N(len(weeks), "week"), c.key.Path.Newest.Format(time.DateOnly)),
		Across:  "weeks, the newest last",
		Shape:   Bars,
		First:   1,
		Last:    int64(len(weeks)),
		Peak:    listed(weeks, func(rows int64) float64 { return float64(rows) }),
	}
}
