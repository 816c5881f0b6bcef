package forecast

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"skewscope/model"
)

var (
	start = time.Date(2020, 1, 6, 0, 0, 0, 0, time.UTC)
	today = start.AddDate(30, 0, 0)
)

func daysOf(daily []int64, more ...model.Value) *model.Column {
	for i, rows := range daily {
		if rows > 0 {
			more = append(more, model.Value{Label: start.AddDate(0, 0, i).Format(time.DateOnly), Rows: rows})
		}
	}
	return new(model.Tally("day", model.KindDate, more, 0))
}

func assess(c *model.Column, bytes float64) *model.Candidate {
	return new(model.Assess(c, model.Size{Bytes: int64(bytes), Origin: model.SizeFromUser}, model.DefaultSettings()))
}

func steady(t *testing.T, days int, more ...model.Value) (*Table, *model.Column) {
	t.Helper()
	c := daysOf(slices.Repeat([]int64{1000}, days), more...)
	table, ok := Of(c, today, time.Time{})
	if !ok {
		t.Fatal("no forecast")
	}
	return table, c
}

func TestADateKeyGainsADayAtATime(t *testing.T) {
	table, c := steady(t, 100)
	path := table.Path(assess(c, float64(210*model.GB)), true)
	if got := []int{path.LastDay(99), path.LastDay(100), path.LastDay(120)}; !slices.Equal(got, []int{-1, 0, 20}) {
		t.Errorf("99, 100 and 120 loads last until days %v", got)
	}
	if got := path.Edge(365); got != 465 {
		t.Errorf("a year takes %d loads, want 465", got)
	}
}

func TestAnotherKeyLastsForItsRoom(t *testing.T) {
	table, c := steady(t, 1000)
	ids := &model.Column{State: model.StateDone, Rows: c.Rows, Histogram: model.Histogram{{Rows: 1, Values: c.Rows}}}
	path := table.Path(assess(ids, float64(100*model.GB)), false)
	if got := path.LastDay(50); got != 999 { // at 1,000 the table has doubled, and a batch is the cap itself
		t.Errorf("50 loads last until day %d", got)
	}
}

func TestSentinelsAreNoHistory(t *testing.T) {
	table, _ := steady(t, 100, model.Value{Label: "1900-01-01", Rows: 5}, model.Value{Label: "2000-01-01", Rows: 5},
		model.Value{Label: "9999-12-31", Rows: 5}, model.Value{Label: "infinity", Rows: 5})
	if table.History != 100 || !table.Newest.Equal(start.AddDate(0, 0, 99)) {
		t.Errorf("the history is %d days to %v", table.History, table.Newest)
	}
	if _, ok := Of(daysOf(slices.Repeat([]int64{1}, ShortestHistory-1)), today, time.Time{}); ok {
		t.Error("a history of under four weeks gave a forecast")
	}
}

func TestWeightsSetThePace(t *testing.T) {
	table, c := steady(t, 2*year)
	widening := *c
	widening.Weights = &model.Weights{Total: 3 * year, Ordered: append(slices.Repeat([]int64{1}, year), slices.Repeat([]int64{2}, year)...)}
	weighed, _ := Of(&widening, today, time.Time{})
	if byRows, byWeight := table.growth(year), weighed.growth(year); math.Abs(byRows-1.5) > 1e-9 || math.Abs(byWeight-7.0/3) > 1e-9 {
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
		"a step":         {slices.Concat(quiet, quiet, quiet, busy), 100},
		"a young step":   {slices.Concat(quiet, busy), 100},
		"every December": {slices.Concat(quiet, busy, quiet, busy), 10},
	} {
		if got := extend(c.past, Horizon)[0]; got != c.want {
			t.Errorf("after %s comes %g, want %g", name, got, c.want)
		}
	}
}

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

// breaksOn deals the days literally, and returns the last of those after the cut on which the loads fit.
func breaksOn(daily []int64, cut int, loads int64, limit float64, byDay bool) int {
	var sorted []int64
	var total int64
	for i, rows := range daily {
		if rows > 0 {
			at, _ := slices.BinarySearch(sorted, rows)
			sorted = slices.Insert(sorted, at, rows)
			total += rows
		}
		worst := model.CeilDiv(total, loads) // of a unique id
		if byDay {
			worst = 0
			for _, rows := range sorted[int64(len(sorted))-model.CeilDiv(int64(len(sorted)), loads):] {
				worst += rows
			}
		}
		if i >= cut && float64(worst) >= limit {
			return i - cut
		}
	}
	return len(daily) - cut
}

// TestBacktest cuts each history, forecasts, and sees when the recommended setting really broke. Run it with -v for the figures.
func TestBacktest(t *testing.T) {
	for name, byDay := range map[string]bool{"date key": true, "id key": false} {
		random := rand.New(rand.NewPCG(12, 1))
		var ratios []float64
		late := 0
		for range 200 {
			cut := 90 + random.IntN(1400)
			daily := generated(random, cut+Horizon)
			days := daysOf(daily[:cut])
			key := days
			if !byDay {
				key = &model.Column{State: model.StateDone, Rows: days.Rows, Histogram: model.Histogram{{Rows: 1, Values: days.Rows}}}
			}
			bytesPerRow := float64(model.GB) * (0.05 + 0.6*random.Float64()) * float64(cut) / float64(days.Rows)
			candidate := assess(key, bytesPerRow*float64(days.Rows))
			table, _ := Of(days, today, time.Time{})
			afterNewest := table.Day(start.AddDate(0, 0, cut-1))
			truth := afterNewest + breaksOn(daily, cut, candidate.Roomy, float64(4*model.GB)/bytesPerRow, byDay)
			ratio := float64(table.Path(candidate, byDay).LastDay(candidate.Roomy)) / float64(truth)
			ratios = append(ratios, ratio)
			if ratio > 1.15 {
				late++
			}
		}
		slices.Sort(ratios)
		median := ratios[len(ratios)/2]
		t.Logf("%s: %d of %d over 15%% late; the median is %.2f of the true span, and the tenth centile %.2f", name, late, len(ratios), median, ratios[len(ratios)/10])
		if late*8 > len(ratios) || median < 0.6 {
			t.Errorf("%s: %d of %d are over 15%% late, and the median is %.2f", name, late, len(ratios), median)
		}
	}
}
