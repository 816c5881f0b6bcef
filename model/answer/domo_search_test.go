package answer

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"skewscope/model"
	"skewscope/model/ask"
	"skewscope/model/forecast"
)

func ofKind(c model.Column, kind model.Kind) model.Column {
	c.Kind = kind
	return c
}

// withHash adds a hash of one bucket to a load.
func withHash(p *model.Profile, loads int64) *model.Profile {
	key := even(model.HashName, model.KindInteger, loads)
	key.Type = "BIGINT"
	key.Expr = "pmod(xxhash64(`k`), 7)"
	p.Suggestions = []model.Suggestion{{Kind: model.Hash, Loads: loads, Buckets: loads, Key: key}}
	return p
}

func TestTheSearch(t *testing.T) {
	partition := even("partition", model.KindInteger, 40) // 40 loads, where even data needs 28
	partition.Role = model.RolePartition
	shuffled := spanning("shuffled", 6000, 1)
	for _, c := range []struct {
		name, key, column string
		table             *model.Profile
	}{
		{"the layout comes first", "partition", "partition", table(shuffled, partition)},
		{"then what follows it", "sorted", "sorted", table(ofKind(shuffled, model.KindDate), spanning("sorted", 6000, 0))},
		{"then dates, before ids", "day", "day", table(even("order_id", model.KindInteger, tableRows), even("day", model.KindDate, 40))},
		{"but not at over twice the cost", "order_id", "order_id", table(spanning("order_id", tableRows, 1), ofKind(lumpy("day", 190_000, 1), model.KindDate))},
		{"few reads are worth more loads", "sorted", "sorted", table(shuffled, lumpy("sorted", 190_000, 0))},
		{"a caution sets no standard", "shuffled", "shuffled", table(shuffled, ofKind(spanning("float", 6000, 0), model.KindFloat))},
		{"and wins only alone", "float", "float", table(withNulls("holed", 1), ofKind(spanning("float", 6000, 0), model.KindFloat))},
		{"a hash at half the cost", "load_key", "lumpy", withHash(table(lumpy("lumpy", 215_000, 1)), 60)},
		{"but not at more", "lumpy", "lumpy", withHash(table(lumpy("lumpy", 170_000, 1)), 60)},
		{"a hash before a caution", "load_key", "float", withHash(table(ofKind(spanning("float", 6000, 1), model.KindFloat)), 60)},
		{"a hash where no column works", "load_key", "", withHash(table(withNulls("holed", 1)), 60)},
	} {
		a := judge(Request{}, c.table)
		var column string
		if a.Best() != nil {
			column = a.Best().Name
		}
		if !a.Verdict.Passes() || a.Key.Name != c.key || column != c.column || column != "" && a.Columns[0].Name != column {
			t.Errorf("%s: got %v at %d loads, %v, and the columns %s", c.name, a.Keys, a.Loads, a.Verdict, names(a.Columns))
		}
	}
}

func TestTheListIsTheAnswerAndThenByCost(t *testing.T) {
	partition := even("partition", model.KindInteger, 40)
	partition.Role = model.RolePartition
	a := judge(Request{}, table(
		even("giant", model.KindText, 2), withNulls("many_nulls", 9), withNulls("few_nulls", 3),
		lumpy("lumpy", 150_000, 1), even("id", model.KindInteger, tableRows), partition,
	))
	if got := names(a.Columns); got != "partition id lumpy few_nulls many_nulls giant" {
		t.Errorf("listed %s", got)
	}
	if rival := a.Rival(); rival.Name != "id" || rival.Drawback != "has 6M values for the tile to list" {
		t.Errorf("the rival is %s, which %s", rival.Name, rival.Drawback)
	}
}

func TestTheCostsOfTheExample(t *testing.T) {
	p := table(spanning("date", 112, 0), spanning("id", 91, 1))
	p.Size.Bytes = 300 * model.GB
	plan := model.Judge(p, model.DefaultSettings())
	for name, want := range map[string]int64{"date": 300 + 112*16, "id": 91 * (300 + 16)} {
		key := plan.Find(name)
		if got := plan.CostOf(key, key.Distinct); got != model.Cost(want*model.GB) {
			t.Errorf("%s costs %g GB, want %d", name, got/model.Cost(model.GB), want)
		}
	}
}

// randomTable is fully measured, with columns of every sort that the search tells apart.
func randomTable(random *rand.Rand) *model.Profile {
	p := table(daily(300 << random.IntN(2)))
	p.Widths.Max = 1000
	for i := range 1 + random.IntN(12) {
		c := lumpy(fmt.Sprint("c", i, []string{"", "_id"}[random.IntN(2)]), int64(1+random.IntN(30))*10_000, []float64{0, 0.1, 0.5, 1}[random.IntN(4)])
		c.Kind = []model.Kind{model.KindInteger, model.KindInteger, model.KindBoolean, model.KindFloat}[random.IntN(4)]
		c.Ranged = &model.Spread{Span: min(1, c.Spread.Span*(0.5+random.Float64())), Files: c.Spread.Files}
		c.Trends = []model.Trend{{Clock: "day"}}
		if random.IntN(12) == 0 {
			c.Role = model.RoleClustering
		}
		heavy := c.Histogram[0].Rows
		heavyWeight := heavy * int64(5+random.IntN(3)*5)
		light := c.Histogram[1]
		c.Weights = &model.Weights{Total: 10 * tableRows, Bins: model.WeightBins{
			{Values: 1, Rows: heavy, Sum: heavyWeight, Greatest: heavyWeight},
			{Values: light.Values, Rows: tableRows - heavy, Sum: 10*tableRows - heavyWeight, Greatest: model.CeilDiv(10*tableRows-heavyWeight, light.Values)},
		}}
		if random.IntN(6) == 0 {
			c = withNulls(c.Name, 1)
		}
		p.Columns = append(p.Columns, c)
	}
	day := &p.Columns[0]
	day.Weights = &model.Weights{Total: tableRows, Ordered: day.Ordered, Bins: model.WeightBinsOf(day.Ordered, day.Ordered)}
	random.Shuffle(len(p.Columns), func(i, j int) { p.Columns[i], p.Columns[j] = p.Columns[j], p.Columns[i] })
	return withHash(p, 100)
}

// measuring answers questions from a whole profile, and fails if a recommendation changes after it has passed.
func measuring(t *testing.T, r Request, whole *model.Profile) (a *Answer, asked int) {
	t.Helper()
	p := whole.Clone()
	p.Suggestions = nil
	for i, c := range p.Columns {
		p.Columns[i] = model.Column{Name: c.Name, Kind: c.Kind, Role: c.Role, NotNull: c.NotNull, State: model.StateWaiting}
	}
	count := func(c *model.Column) {
		if c.Pending() {
			*c = *whole.Column(c.Name)
			c.Weights = nil
			c.Trends = nil
		}
	}
	takeRanges := func(scope model.RangeScope) {
		p.Sought.Ranges = scope
		for i := range p.Columns {
			if c := &p.Columns[i]; scope.Covers(c) {
				c.Ranged = whole.Column(c.Name).Ranged
			}
		}
	}
	tried := make(map[string]bool)
	var shown *Answer
	for {
		a = Of(r, Evidence{Profile: p, Live: true})
		if shown != nil && (a.Key.Name != shown.Key.Name || a.Loads != shown.Loads) {
			t.Fatalf("%s at %d was shown with a tick, and became %s at %d", shown.Key.Name, shown.Loads, a.Key.Name, a.Loads)
		}
		if a.Verdict.Passes() {
			shown = a
		}
		missing := slices.DeleteFunc(a.Missing(), func(q ask.Question) bool { return tried[ask.Name(q)] })
		if len(missing) == 0 {
			return a, len(tried)
		}
		tried[ask.Name(missing[0])] = true
		p = p.Clone()
		switch q := missing[0].(type) {
		case ask.Ranges:
			takeRanges(q.Of)
		case ask.Column:
			count(p.Column(q.Name))
		case ask.Columns:
			takeRanges(model.AllRanges)
			for i := range p.Columns {
				count(&p.Columns[i])
			}
		case ask.Weights:
			p.Column(q.Key).Weights = whole.Column(q.Key).Weights
		case ask.Trend:
			p.Column(q.Key).Trends = whole.Column(q.Key).Trends
		case ask.Clocks:
			count(p.Column("day"))
			p.Sought.Clocks = true
		case ask.Hash:
			p.Suggestions = whole.Suggestions
			p.Sought.Hash = q.HashGoal
		default:
			t.Fatalf("asked %s", ask.Name(q))
		}
	}
}

func TestAShortSearchAFullScanAndAReplayAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(29, 1))
	askedBy := make(map[Reach]int)
	var sparedRanges int
	for trial := range 150 {
		whole := randomTable(random)
		hash := &whole.Suggestions[0].Key
		hash.Weights = &model.Weights{Total: 100, WithKey: true, Bins: model.WeightBins{{Values: 100, Rows: tableRows, Sum: 100, Greatest: 1}}}
		r := Request{Reading: []model.Reading{model.ReadBatches, model.ReadValues}[trial%2]}
		want := judge(r, whole)
		for _, reach := range []Reach{ShortSearch, LeadingKeys, EveryKey} {
			r.Reach = reach
			got, asked := measuring(t, r, whole)
			replay := judge(r, got.Evidence.Profile)
			if got.Key.Name != want.Key.Name || got.Loads != want.Loads || got.Verdict != want.Verdict || replay.Key.Name != want.Key.Name {
				t.Fatalf("trial %d, reach %d: %s at %d, %v; its replay has %s; the whole has %s at %d, %v",
					trial, reach, got.Key.Name, got.Loads, got.Verdict, replay.Key.Name, want.Key.Name, want.Loads, want.Verdict)
			}
			askedBy[reach] += asked
			if got.Evidence.Profile.Sought.Ranges == model.LikelyRanges {
				sparedRanges++
			}
		}
	}
	if sparedRanges < 10 {
		t.Errorf("only %d short searches did without the ranges of every column", sparedRanges)
	}
	if askedBy[ShortSearch] >= askedBy[EveryKey] {
		t.Errorf("short searches took %d measurements, and full ones %d", askedBy[ShortSearch], askedBy[EveryKey])
	}
}

// The first key is good enough only beside what the others really cost, and the second beside any.
func TestAShortSearchDoesNotPassOverAKeyForWantOfRanges(t *testing.T) {
	whole := table(lumpy("first_id", 150_000, 0), spanning("second_id", 6000, 0.1), spanning("plain", 6000, 1))
	for i := range whole.Columns {
		whole.Columns[i].Ranged = whole.Columns[i].Spread
	}
	got, _ := measuring(t, Request{Clock: forecast.NoClock, Reach: ShortSearch}, whole)
	if got.Key.Name != "first_id" {
		t.Errorf("chose %s", got.Key.Name)
	}
}

func TestLoadsForAYear(t *testing.T) {
	a := judge(setting("id", 0), table(even("id", model.KindInteger, tableRows), daily(1000)))
	loads := a.LoadsForAYear(a.Key) // 90 GB grows by 36.5%, to 30.7 caps
	if loads != 31 || a.At(a.Key, loads).DaysLeft < Year || a.At(a.Key, loads-1).DaysLeft >= Year {
		t.Errorf("a year takes %d loads", loads)
	}
}
