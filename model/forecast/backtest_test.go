package forecast

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"skewscope/model"
)

// backtestDays is how far past its cut a history is played out.
const backtestDays = 2 * year

// generated is a synthetic history with a trend, yearly and weekly seasons, noise and gaps.
func generated(random *rand.Rand, days int) []int64 {
	yearly := 0.9 + 0.7*random.Float64()
	season := 0.4 * random.Float64()
	phase := 2 * math.Pi * random.Float64()
	weekend := 0.3 + 0.7*random.Float64()
	noise := 0.25 * random.Float64()
	daily := make([]int64, days)
	for i := 0; i < days; i++ {
		rows := 10_000 * math.Pow(yearly, float64(i)/365.25) * (1 + season*math.Sin(phase+2*math.Pi*float64(i)/365.25))
		if i%week >= 5 {
			rows *= weekend
		}
		daily[i] = int64(rows * math.Exp(noise*random.NormFloat64()))
		if random.IntN(150) == 0 { // an outage
			i += random.IntN(8)
		}
	}
	return daily
}

// A trial is a table as it was on one day, and its key's values on every day.
type trial struct {
	table *model.Profile
	key   string
	// arrive adds a day's rows to the values' own. It is nil for a unique id.
	arrive func(counts []int64, day int) []int64
}

type shape func(random *rand.Rand, daily []int64, cut int) trial

func dateKey(_ *rand.Rand, daily []int64, cut int) trial {
	arrive := func(counts []int64, day int) []int64 { return append(counts, daily[day]) }
	return trial{takenAfter(cut, dates("day", 0, daily[:cut])), "day", arrive}
}

func idKey(_ *rand.Rand, daily []int64, cut int) trial {
	day := dates("day", 0, daily[:cut])
	return trial{table: takenAfter(cut, day, ids(day.Rows)), key: "id"}
}

// misleadingDates adds columns whose names give nothing away: a signup, an expiry, a birth and a migration's stamp.
func misleadingDates(random *rand.Rand, daily []int64, cut int) trial {
	t := idKey(random, daily, cut)
	scattered := func(name string, least, most int) model.Column {
		const lags = 5
		moved := make([]int64, cut+most-least)
		for day, rows := range daily[:cut] {
			for range lags {
				moved[day+random.IntN(most-least)] += rows / lags
			}
		}
		return dates(name, least, moved)
	}
	t.table.Columns = append(t.table.Columns,
		scattered("a", -200-random.IntN(1500), 1), scattered("b", 30, 400),
		dates("c", -9000, level(t.table.Rows/3000, 3000)), dates("d", cut-10, level(t.table.Rows/10, 10)))
	return t
}

// tenants share each day's rows unevenly. One more takes a share that changes with the days since the cut.
func tenants(share func(random *rand.Rand) func(day int) float64) shape {
	const others = 60
	return func(random *rand.Rand, daily []int64, cut int) trial {
		special := share(random)
		vs := make(values, others+1)
		for day, rows := range daily {
			taken := special(day - cut)
			for i := range vs {
				mean := float64(rows) * (1 - taken) * (0.5 + float64(i)/others) / others
				if i == others {
					mean = float64(rows) * taken
				}
				vs[i] = append(vs[i], int64(max(0, math.Round(mean+math.Sqrt(mean)*random.NormFloat64()))))
			}
		}
		return vs.trial(cut)
	}
}

func (vs values) trial(cut int) trial {
	return trial{vs.table(cut), "k", func(counts []int64, day int) []int64 {
		counts = append(counts, make([]int64, len(vs)-len(counts))...)
		for i, v := range vs {
			counts[i] += v[day]
		}
		return counts
	}}
}

func newValue(random *rand.Rand) func(day int) float64 {
	age, share := 5+random.IntN(60), 0.05+0.2*random.Float64()
	return func(day int) float64 {
		if day < -age {
			return 0
		}
		return share
	}
}

func risingValue(random *rand.Rand) func(day int) float64 {
	doubling, share := 60+120*random.Float64(), 0.03+0.07*random.Float64()
	levelsOff := float64(random.IntN(120))
	return func(day int) float64 { return share * math.Exp2(min(float64(day), levelsOff)/doubling) }
}

func fadingValue(random *rand.Rand) func(day int) float64 {
	halving, since := 60+200*random.Float64(), float64(30+random.IntN(300))
	return func(day int) float64 { return 0.03 * math.Exp2(-max(0, float64(day)+since)/halving) }
}

// periods is a key that takes a new value each month or quarter.
func periods(random *rand.Rand, daily []int64, cut int) trial {
	length := []int{30, 91}[random.IntN(2)]
	if cut < 3*length {
		length = 30
	}
	vs := make(values, len(daily)/length+1)
	for i := range vs {
		vs[i] = make([]int64, len(daily))
	}
	for day, rows := range daily {
		vs[day/length][day] = rows
	}
	return vs.trial(cut)
}

// lastsFor plays the days out, and returns for how many after the cut the loads fit.
func (t trial) lastsFor(daily []int64, cut int, loads int64, limit float64) int {
	var counts []int64
	var total int64
	for day, rows := range daily {
		total += rows
		worst := model.CeilDiv(total, loads)
		if t.arrive != nil {
			counts = t.arrive(counts, day)
		}
		if t.arrive != nil && day >= cut {
			worst = heaviestBatch(counts, loads)
		}
		if day >= cut && float64(worst) >= limit {
			return day - cut
		}
	}
	return backtestDays
}

func heaviestBatch(counts []int64, loads int64) int64 {
	held := slices.DeleteFunc(slices.Clone(counts), func(rows int64) bool { return rows == 0 })
	slices.Sort(held)
	return sumOf(held[int64(len(held))-model.CeilDiv(int64(len(held)), loads):])
}

// A kind of table makes a history, and says after how many days to cut it.
type kind func(random *rand.Rand) (daily []int64, cut int)

func large(random *rand.Rand) (daily []int64, cut int) {
	cut = 90 + random.IntN(1400)
	return generated(random, cut+backtestDays), cut
}

// small has 2 to 10 rows on a usual day, by chance.
func small(random *rand.Rand) (daily []int64, cut int) {
	daily, cut = large(random)
	return thinned(random, daily, (2+8*random.Float64())/10_000), cut
}

// thinned keeps each row by chance.
func thinned(random *rand.Rand, daily []int64, share float64) []int64 {
	kept := make([]int64, len(daily))
	for day, rows := range daily {
		for wait := random.ExpFloat64(); wait < share*float64(rows); wait += random.ExpFloat64() {
			kept[day]++
		}
	}
	return kept
}

// young is one to four weeks old, and began on any day of the week.
func young(random *rand.Rand) (daily []int64, cut int) {
	cut = week + random.IntN(month-week)
	return generated(random, week+cut+backtestDays)[random.IntN(week):], cut
}

// rampingUp is young, and its days get heavier for one to six months.
func rampingUp(random *rand.Rand) (daily []int64, cut int) {
	daily, cut = young(random)
	head, levelsOff := 1+random.IntN(10), 30+random.IntN(150)
	for day := range daily {
		daily[day] *= int64(head + min(day, levelsOff))
	}
	return daily, cut
}

// TestBacktest cuts each history, forecasts, and sees when the setting really broke. Run it with -v for the figures.
func TestBacktest(t *testing.T) {
	const trials = 100
	for _, c := range []struct {
		name        string
		kind        kind
		shape       shape
		leastMedian float64
	}{
		{"date key", large, dateKey, 0.8},
		{"id key", large, idKey, 0.9},
		{"misleading dates", large, misleadingDates, 0.9},
		{"months", large, periods, 0.8},
		{"new value", large, tenants(newValue), 0.8},
		{"rising value", large, tenants(risingValue), 0.6},
		{"fading value", large, tenants(fadingValue), 0.3},
		{"small, date key", small, dateKey, 0.7},
		{"small, id key", small, idKey, 0.85},
		{"young", young, idKey, 0.7},
		{"young, ramping up", rampingUp, idKey, 0.7},
	} {
		random := rand.New(rand.NewPCG(12, 1))
		ratios := make([]float64, trials)
		for i := range ratios {
			daily, cut := c.kind(random)
			ratios[i] = backtest(random, c.shape, daily, cut)
		}
		late := len(slices.DeleteFunc(slices.Clone(ratios), func(ratio float64) bool { return ratio <= 1.15 }))
		t.Logf("%s: %d of %d are over 15%% late, and the median is %.2f of the true span", c.name, late, trials, median(ratios))
		if late*20 > trials || median(ratios) < c.leastMedian {
			t.Errorf("%s: want at most 1 in 20 late, and a median of %.2f", c.name, c.leastMedian)
		}
	}
}

// backtest returns one forecast's span against the true one. The setting has the usual headroom;
// a young table would outgrow that in days, so there it is the one that should last a quarter.
func backtest(random *rand.Rand, shape shape, daily []int64, cut int) float64 {
	t := shape(random, daily, cut)
	column := t.table.Column(t.key)
	batch := max(column.Histogram.Top(1), column.Rows/100) // in rows: a batch takes a few of these
	limit := float64(batch) * (1.3 + 2*random.Float64())
	key := assess(column, float64(4*model.GB)/limit*float64(column.Rows))
	path := Of(t.table, Assumptions{}).Follow(key)
	if path == nil { // no date is never late
		return 0
	}
	loads := key.Roomy
	if cut < month {
		loads = path.Edge(90)
	}
	said := path.LastDay(loads) - path.Day(start.AddDate(0, 0, cut-1))
	return float64(1+min(said, backtestDays)) / float64(1+t.lastsFor(daily, cut, loads, limit))
}
