package forecast

import (
	"math"
	"math/rand/v2"
	"testing"

	"skewscope/model"
)

// Marks for a day of a log.
const (
	idle        = math.MinInt64
	unaccounted = math.MaxInt64
)

const loggedAge = 300

// logged is a table of 300 days, whose log has the net rows of the last so many. Day 0 is the newest.
func logged(clock []int64, days int, net func(day int) int64) *model.Profile {
	p := takenAfter(loggedAge, ids(30_000))
	if clock != nil {
		day := dates("day", loggedAge-len(clock), clock)
		p = takenAfter(loggedAge, day, ids(day.Rows))
	}
	p.Log = new(model.Log)
	for day := 1 - days; day <= 0; day++ {
		date := start.AddDate(0, 0, loggedAge-1+day)
		switch rows := net(day); rows {
		case idle:
		case unaccounted:
			p.Log.Days = append(p.Log.Days, model.LogDay{Date: date, Unknown: true})
		default:
			p.Log.Days = append(p.Log.Days, model.LogDay{Date: date, Rows: rows})
		}
	}
	return p
}

func always(rows int64) func(int) int64 { return func(int) int64 { return rows } }

// every gives some rows on one day in so many, and others on the rest.
func every(days, ago int, rows, otherwise int64) func(int) int64 {
	return func(day int) int64 {
		if -day%days == ago {
			return rows
		}
		return otherwise
	}
}

// since gives some rows on the last so many days, and others before.
func since(days int, rows, before int64) func(int) int64 {
	return func(day int) int64 {
		if day > -days {
			return rows
		}
		return before
	}
}

// appended is the clock of a table whose rows are dated as they come.
func appended(net func(int) int64) (daily []int64) {
	for day := 1 - loggedAge; day <= 0; day++ {
		daily = append(daily, net(day))
	}
	return daily
}

func TestThePaceOfALog(t *testing.T) {
	backfill, lumps := every(1000, 12, 9100, 100), every(30, 10, 3100, 100)
	weekdays := func(day int) int64 { return []int64{140, 140, 140, idle, idle, 140, 140}[-day%week] }
	bigger := func(day int) int64 { return every(week, 0, since(2*week, 2100, 700)(day), idle)(day) }
	fortnightly := func(day int) int64 { return since(19, every(2*week, 0, 1400, idle)(day), 1)(day) }
	for name, c := range map[string]struct {
		table  *model.Profile
		source Source
		pace   float64 // rows a day
		window bool
	}{
		"appends":                         {logged(nil, 30, always(100)), FromLog, 100, false},
		"just two weeks":                  {logged(nil, 15, always(100)), FromLog, 100, false},
		"weekdays only":                   {logged(nil, 30, weekdays), FromLog, 100, false},
		"weekly loads":                    {logged(nil, 30, every(week, 0, 700, idle)), FromLog, 100, false},
		"monthly loads":                   {logged(nil, 91, every(30, 0, 3000, idle)), FromLog, 100, false},
		"one backfill":                    {logged(nil, 30, backfill), FromLog, 100, false},
		"a backfill yesterday":            {logged(nil, 30, every(1000, 0, 9100, 100)), FromLog, 100, false},
		"one big delete":                  {logged(nil, 30, every(1000, 3, -9000, 100)), FromLog, 100, false},
		"a step last week":                {logged(nil, 30, since(week, 300, 100)), FromLog, 300, false},
		"a step three days ago":           {logged(nil, 30, since(3, 300, 100)), FromLog, 300, false},
		"a step in a log of three weeks":  {logged(nil, 22, since(week, 300, 100)), FromLog, 300, false},
		"a step in a log of two":          {logged(nil, 15, since(week, 300, 100)), FromLog, 300, false},
		"a backfill in a log of two":      {logged(nil, 15, every(1000, 3, 9100, 100)), FromLog, 125, false},
		"bigger weekly loads of late":     {logged(nil, 30, bigger), FromLog, 300, false},
		"a lull of two weeks":             {logged(nil, 30, since(2*week, 100, 300)), FromLog, 200, false},
		"fortnightly loads":               {logged(nil, 20, fortnightly), FromLog, 100, false},
		"a lump in each month of the log": {logged(nil, 62, lumps), FromLog, 200, false},
		"big loads that aren't known":     {logged(level(600, 60), 30, every(week, 2, unaccounted, 10)), FromClock, 600, false},
		"days that aren't known":          {logged(nil, 30, every(3, 1, unaccounted, 100)), FromLog, 100, false},
		"steady overwrites":               {logged(nil, 30, always(0)), FromLog, 0, false},
		"a clock that agrees":             {logged(level(100, loggedAge), 30, always(110)), FromClock, 100, false},
		"a clock of one day":              {logged(level(30_000, 1), 30, always(150)), FromLog, 150, false},
		"backdated rows":                  {logged(level(100, loggedAge), 30, always(400)), FromLog, 400, false},
		"a backfill with today's date":    {logged(appended(backfill), 30, backfill), FromLog, 100, false},
		"a lump every month":              {logged(appended(lumps), 30, lumps), FromClock, 200, false},
		"thinned after a week":            {logged(appended(since(week, 600, 10)), 30, always(10)), FromLog, 10, false},
		"a rolling window":                {logged(level(600, 60), 30, always(0)), FromLog, 0, true},
		"a window of five days":           {logged(level(600, 5), 30, always(0)), FromLog, 0, true},
	} {
		f := Of(c.table, Assumptions{})
		if young, _ := f.Young(); f.Table == nil || young != "" {
			t.Errorf("%s: the reason for no date is %d, and %q is young", name, f.NoDate, young)
			continue
		}
		pace := (f.Table.Growth(90) - 1) * float64(c.table.Rows) / 90
		if f.Table.Source != c.source || pace < 0.99*c.pace || pace > 1.1*c.pace || f.Table.Window > 0 != c.window {
			t.Errorf("%s: the %s gives %.0f rows a day in a window of %d, want %.0f", name, f.Table.Source, pace, f.Table.Window, c.pace)
		}
	}
}

func TestALogThatChangesNothing(t *testing.T) {
	window := func(days int, net func(int) int64, change func(*model.Profile)) *model.Profile {
		p := logged(level(600, 60), days, net)
		if change != nil {
			change(p)
		}
		return p
	}
	query := func(share float64) func(*model.Profile) {
		return func(p *model.Profile) { p.Source.Query, p.Share = "SELECT", &model.Share{ByRows: share} }
	}
	for name, p := range map[string]*model.Profile{
		"under two weeks":        window(13, always(0), nil),
		"two commits":            window(30, every(25, 0, 0, idle), nil),
		"deletes with no rows":   window(30, always(unaccounted), nil),
		"only updates are known": window(30, every(week, 2, unaccounted, 0), nil),
		"it doesn't add up":      window(30, always(0), func(p *model.Profile) { p.Log.Rows = new(int64(600)) }),
		"a query that filters":   window(30, always(0), query(0.9)),
	} {
		if f := Of(p, Assumptions{}); f.Log != nil || f.Table.Source != FromClock {
			t.Errorf("%s: it goes by the %s", name, f.Table.Source)
		}
	}
	if f := Of(window(30, always(0), query(1)), Assumptions{}); f.Table.Source != FromLog {
		t.Error("a query of every row doesn't go by the log")
	}
	if f := Of(window(30, always(0), nil), Assumptions{Clock: NoClock}); f.Table != nil {
		t.Error("there is a forecast, though none was wanted")
	}
}

func TestAWindowThatIsPrunedWeeklyIsJudgedAtItsFullest(t *testing.T) {
	table := Of(logged(nil, 30, every(week, 0, -3000, 500)), Assumptions{}).Table
	if soon, later := table.Growth(week-1), table.Growth(year); math.Abs(soon-1.1) > 1e-9 || later != soon {
		t.Errorf("it grows to %g within a week, and %g in a year", soon, later)
	}
}

func TestAWindowThatIsPrunedMonthlyIsJudgedAtItsFullest(t *testing.T) {
	table := Of(logged(level(500, 60), 31, every(30, 3, -14_500, 500)), Assumptions{}).Table
	if soon, later := table.Growth(6), table.Growth(year); math.Abs(soon-1.1) > 1e-9 || math.Abs(later-(1+13_000.0/30_000)) > 1e-9 || table.Window == 0 {
		t.Errorf("it grows to %g in six days, and %g in a year, in a window of %d", soon, later, table.Window)
	}
}

func TestBackdatedRowsMakeOldDaysHeavier(t *testing.T) {
	p := logged(level(100, loggedAge), 30, always(400))
	if got := follow(t, p, Assumptions{}, "day", 600).LastDay(1000); got > 100 { // a day is half the cap, and gains a row a day
		t.Errorf("a load to each day lasts until day %d", got)
	}
}

func TestNoiseInALogIsNoTrend(t *testing.T) {
	const trials = 200
	random := rand.New(rand.NewPCG(3, 0))
	var misread int
	for range trials {
		var size int64
		overwrites := func(int) int64 {
			before := size
			size = int64(600 * random.NormFloat64())
			return size - before
		}
		appends := func(int) int64 { return int64(100 + 20*random.NormFloat64()) }
		steady, growing := logOf(logged(nil, 30, overwrites)), logOf(logged(nil, 30, appends))
		if steady.pace > 20 || growing.pace < 87 || growing.pace > 130 {
			misread++
		}
	}
	if misread*10 > trials {
		t.Errorf("%d of %d are misread", misread, trials)
	}
}
