package forecast

import (
	"math"
	"slices"
	"testing"

	"skewscope/model"
)

func steady(days int, more ...model.Value) *model.Profile {
	day := dates("day", 0, level(1000, days), more...)
	return takenAfter(days, day, ids(day.Rows))
}

func TestADateKeyGainsADayAtATime(t *testing.T) {
	path := follow(t, steady(100), Assumptions{}, "day", 210)
	if got := []int{path.LastDay(99), path.LastDay(100), path.LastDay(120)}; !slices.Equal(got, []int{-1, 0, 20}) {
		t.Errorf("99, 100 and 120 loads last until days %v", got)
	}
	if got := path.Edge(365); got != 465 {
		t.Errorf("a year takes %d loads, want 465", got)
	}
}

func TestAnotherKeyLastsForItsRoom(t *testing.T) {
	path := follow(t, steady(1000), Assumptions{}, "id", 100)
	if got := path.LastDay(50); got != 999 { // at 1,000 the table has doubled, and a batch is the cap itself
		t.Errorf("50 loads last until day %d", got)
	}
}

func TestARollingWindowStopsGrowing(t *testing.T) {
	for keep, want := range map[int]int{0: 89, 90: Horizon, 170: Horizon, 200: 89} {
		if got := follow(t, steady(90), Assumptions{Keep: keep}, "id", 100).LastDay(50); got != want {
			t.Errorf("keeping %d days, 50 loads last until day %d, want %d", keep, got, want)
		}
	}
}

func TestSentinelsAreNoHistory(t *testing.T) {
	p := steady(100, model.Value{Label: "1900-01-01", Rows: 5}, model.Value{Label: "2000-01-01", Rows: 5},
		model.Value{Label: "9999-12-31", Rows: 5000}, model.Value{Label: "infinity", Rows: 5})
	if table := Of(p, Assumptions{}).Table; table.History != 100 || !table.Newest.Equal(start.AddDate(0, 0, 99)) {
		t.Errorf("the history is %d days to %v", table.History, table.Newest)
	}
}

func TestAYoungTableIsForecastFromWhatItHas(t *testing.T) {
	for days := 2; days < month; days++ {
		got := follow(t, steady(days), Assumptions{}, "id", 100).LastDay(50) // it breaks once it has doubled
		if got >= days || got < days*3/4-1 {
			t.Errorf("after %d days, 50 loads last until day %d", days, got)
		}
	}
	if f := Of(steady(1), Assumptions{}); f.NoDate != ShortHistory || f.Newest.IsZero() {
		t.Errorf("one day gives reason %d, and the newest day %v", f.NoDate, f.Newest)
	}
}

func TestWhatMakesATableLookYoung(t *testing.T) {
	const days = 400
	old := dates("old", 0, level(100, days))
	for name, c := range map[string]struct {
		columns []model.Column
		want    string
	}{
		"six days":              {[]model.Column{dates("new", days-6, level(100, 6))}, "new"},
		"one day":               {[]model.Column{dates("new", days-1, level(100, 1))}, "new"},
		"a week":                {[]model.Column{dates("new", days-week, level(100, week))}, ""},
		"beside an older date":  {[]model.Column{old, dates("new", days-20, level(2000, 20))}, "new"},
		"a migration's stamp":   {[]model.Column{old, dates("new", days-11, append(level(39_000, 1), level(100, 10)...))}, ""},
		"the stamp of one load": {[]model.Column{old, dates("new", days-1, level(40_000, 1))}, ""},
	} {
		if got, _ := Of(takenAfter(days, c.columns...), Assumptions{}).Young(); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWeightsSetThePace(t *testing.T) {
	p := steady(2 * year)
	byRows := Of(p, Assumptions{}).Table.Growth(year)
	p.Columns[0].Weights = &model.Weights{Total: 3 * year, Ordered: append(level(1, year), level(2, year)...)}
	byWeight := Of(p, Assumptions{}).Table.Growth(year)
	if math.Abs(byRows-1.5) > 1e-9 || math.Abs(byWeight-7.0/3) > 1e-9 {
		t.Errorf("a year's growth is %g by rows and %g by weight", byRows, byWeight)
	}
}

func TestANewLevelIsKeptButASeasonIsNot(t *testing.T) {
	quiet := slices.Repeat([]float64{10}, year-30)
	busy := slices.Repeat([]float64{100}, 30)
	for name, c := range map[string]struct {
		past []float64
		want float64
	}{
		"a step":            {slices.Concat(quiet, quiet, quiet, busy), 100},
		"a young step":      {slices.Concat(quiet, busy), 100},
		"a step last week":  {slices.Concat(quiet, quiet, quiet, busy[:week]), 100},
		"a step this week":  {slices.Concat(quiet, quiet, quiet, busy[:3]), 100},
		"every December":    {slices.Concat(quiet, busy, quiet, busy), 10},
		"every year's sale": {slices.Concat(quiet, busy[:week], quiet, quiet[:30-week], busy[:week]), 10},
	} {
		if got := (record{daily: c.past}).extend(Horizon, false)[0]; got != c.want {
			t.Errorf("after %s comes %g, want %g", name, got, c.want)
		}
	}
}

func TestTheClockIsChosenByEvidence(t *testing.T) {
	const days = 400
	arrived := func(name string) model.Column { return dates(name, 0, level(100, days)) }
	for name, c := range map[string]struct {
		other model.Column
		alone NoDate
	}{
		"signup":    {dates("a", -3*days, level(25, 4*days)), Dated},
		"expiry":    {dates("a", days/2, level(100, days)), NoneArrives},
		"shipped":   {dates("a", 0, level(100, days+10)), Dated},
		"misdated":  {dates("a", 0, slices.Concat(level(100, days), level(0, 90), level(2, 400))), Dated},
		"birth":     {dates("a", -9000, level(1000, 40)), Dated},
		"migration": {dates("a", days-10, level(4000, 10)), Dated},
		"synced":    {dates("a", 0, append(level(60, days-1), 16_060)), Dated},
		"month":     {dates("a", 9, slices.Repeat(append([]int64{3000}, level(0, 29)...), 14)[:days-9]), Dated},
		"long ago":  {dates("a", -days, append(level(55, 2*days-100), level(5, 100)...)), NoneArrives},
		"updated":   {dates("a_updated_at", days-40, level(1000, 40)), NoneArrives},
	} {
		for _, columns := range [][]model.Column{{c.other, arrived("z")}, {arrived("z"), c.other}} {
			if got := Of(takenAfter(days, columns...), Assumptions{}).Clock; got != "z" {
				t.Errorf("%s: the clock is %q", name, got)
			}
		}
		if got := Of(takenAfter(days, c.other), Assumptions{}).NoDate; got != c.alone {
			t.Errorf("%s alone gives reason %d, want %d", name, got, c.alone)
		}
	}
}

func TestTheUserHasTheLastWordOnTheClock(t *testing.T) {
	p := takenAfter(100, dates("day", 0, level(10, 100)), dates("Updated_At", 50, level(20, 50)))
	if f := Of(p, Assumptions{Clock: "updated_at"}); f.Clock != "Updated_At" || f.Table == nil {
		t.Errorf("the clock is %q, with reason %d", f.Clock, f.NoDate)
	}
	if f := Of(p, Assumptions{Clock: "None"}); f.NoDate != Unwanted || f.Uncounted != nil {
		t.Errorf("with no clock, the reason is %d and it needs %v", f.NoDate, f.Uncounted)
	}
}

func TestANumberThatSpellsDaysCanBeTheClock(t *testing.T) {
	spelled := []model.Value{{Label: "0", Rows: 3}}
	for day := range 100 {
		spelled = append(spelled, model.Value{Label: start.AddDate(0, 0, day).Format("20060102"), Rows: 10})
	}
	if f := Of(takenAfter(100, model.Tally("k", model.KindInteger, spelled, 0)), Assumptions{}); f.Table == nil || f.Table.History != 100 {
		t.Errorf("the reason is %d", f.NoDate)
	}
}

func TestARisingValueIsFollowed(t *testing.T) {
	const days = 700
	tenants := slices.Repeat(values{level(10, days)}, 90)
	for name, c := range map[string]struct {
		newcomer []int64
		want     int
	}{
		"new":     {append(level(0, days-30), level(200, 30)...), 99}, // 25,800 rows fill the cap
		"stopped": {slices.Concat(level(0, days-70), level(200, 30), level(0, 40)), 0},
	} {
		path := follow(t, append(tenants, c.newcomer).table(days), Assumptions{}, "k", 98.5)
		breaker := path.Breaker(1000)
		switch {
		case c.want == 0 && (breaker != nil || len(path.Risers()) > 0):
			t.Errorf("%s: the risers are %+v", name, path.Risers())
		case c.want > 0 && (breaker == nil || breaker.Label != "90" || path.LastDay(1000) > c.want || path.LastDay(1000) < c.want*9/10):
			t.Errorf("%s: it lasts until day %d, want %d, and gives way to %+v", name, path.LastDay(1000), c.want, breaker)
		}
	}
}

func TestARisersPastIsAsMeasured(t *testing.T) {
	const days = 700
	tenants := append(slices.Repeat(values{level(1, days)}, 90), append(level(0, days-14), level(500, 14)...))
	path := follow(t, tenants.table(days), Assumptions{}, "k", 7)
	worst := path.Worst(1000)
	if now, then := worst(0), worst(-week); math.Abs(now/then-2) > 1e-6 || worst(-2*week) > now/10 {
		t.Errorf("the biggest batch was %g a week ago and %g two weeks ago, and is %g", then, worst(-2*week), now)
	}
}

func TestAValueThatOutlivesItsKindGoesOn(t *testing.T) {
	const days, life = 620, 30
	months := func(rows int64) (vs values) {
		for first := 0; first < days; first += life {
			vs = append(vs, slices.Concat(level(0, first), level(rows, life), level(0, days))[:days])
		}
		return vs
	}
	for name, age := range map[string]int{"older than any": life + 5, "beside the current one": 10} {
		key := append(months(100), append(level(0, days-age), level(50, age)...))
		p := key.table(days)
		path := follow(t, p, Assumptions{}, "k", 4*float64(p.Rows)/6000) // 6,000 rows fill the cap
		if got, want := path.LastDay(1000), 120-age; got > want {
			t.Errorf("%s: it lasts until day %d, but breaks on day %d", name, got, want)
		}
	}
}

func TestBusierDaysMakeHeavierRuns(t *testing.T) {
	const days = 400
	daily := append(level(100, days-week), level(300, week)...)
	runs := make(values, days)
	for day, rows := range daily {
		runs[day] = level(0, days)
		runs[day][day] = rows
	}
	p := runs.table(days)
	path := follow(t, p, Assumptions{}, "k", 4*float64(p.Rows)/5000) // 5,000 rows fill the cap
	// At 20 loads a batch takes 21 runs, so the fifteenth of 300 rows breaks it.
	if got := path.LastDay(20); got > 7 || got < 4 {
		t.Errorf("20 loads last until day %d, want 7", got)
	}
}

func TestATrendOfFormat3GivesTheSameDate(t *testing.T) {
	const days, life = 620, 30
	var months values
	for first := 0; first < days; first += life {
		months = append(months, slices.Concat(level(0, first), level(100, life), level(0, days))[:days])
	}
	p := months.table(days)
	lastDay := func() int { return follow(t, p, Assumptions{}, "k", 4*float64(p.Rows)/7000).LastDay(12) }
	want := lastDay()
	p.Columns[0].Trends[0].Turns = nil
	if got := lastDay(); got != want || got < 85 || got > 100 { // the 25th month begins after day 100
		t.Errorf("12 loads last until day %d, and with what format 4 adds until %d", got, want)
	}
}
