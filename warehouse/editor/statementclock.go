package editor

import (
	"slices"

	"skewscope/model"
)

// clockFields fill in the steps that give each row its day.
type clockFields struct {
	Parts []string // the SQL of one column, or of a year, a month and a day
	Units []unit
}

// unit is a [model.TimeCount] with its scale.
type unit struct {
	Name         model.TimeCount
	PerDay       float64
	At1970       int
	From, Before float64 // the counts that stand for a day
}

// trendFields fill in the steps that follow each value.
type trendFields struct {
	Windows, Weeks, Ages []int
	Sigmas, MaxRisers    int
	EvenWithin           float64
}

// addClock adds the clock's days as the last line.
func (f *fields) addClock(s subject) {
	f.Clock = &clockFields{}
	for _, part := range s.clock {
		f.Clock.Parts = append(f.Clock.Parts, sqlOf(part))
	}
	for _, name := range model.TimeCounts {
		perDay, at1970 := name.Scale()
		f.Clock.Units = append(f.Clock.Units, unit{
			Name: name, PerDay: perDay, At1970: at1970,
			From: perDay * float64(model.FirstCountedDay+at1970), Before: perDay * float64(model.LastCountedDay+at1970+1),
		})
	}

	clock := model.Column{Name: s.clockName()}
	days := line{Place: len(f.Keys) + 1, Name: clock.Name, Value: "day", Type: "typeof(clock_0)", Ties: "'0!0'"}
	days.About = s.about(days.Place, clock)
	if len(s.clock) > 1 {
		days.Type = "'date'"
	}
	f.Lines = append(slices.Clip(f.Keys), days)

	f.trendFields = trendFields{Windows: model.RiseWindows[:], Sigmas: model.RiseSigmas, MaxRisers: model.MaxRisers, EvenWithin: model.EvenWithin}
	for week := range model.RecentWeeks {
		f.Weeks = append(f.Weeks, week)
	}
	for step := range model.Ages {
		f.Ages = append(f.Ages, 1<<step)
	}
}
