package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/diagnose"
	"skewscope/model/doubt"
)

// The synthetic table has 100 days of 1,000 rows, in 20 GB: 19 days fit in a batch.
const tableRows = 100_000

func days(n int, rowsADay int64) (values []model.Value) {
	for i := range n {
		values = append(values, model.Value{Label: time.Date(2024, 1, 1+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly), Rows: rowsADay})
	}
	return values
}

// hundredValues is a text column of 100 even values, and some NULLs.
func hundredValues(name string, rows, nulls int64) model.Column {
	var values []model.Value
	for i := range int64(100) {
		values = append(values, model.Value{Label: fmt.Sprint("v", i), Rows: (rows - nulls + i) / 100})
	}
	return model.Tally(name, model.KindText, values, nulls)
}

func daily(n int, others ...model.Column) *model.Profile {
	rows := int64(n) * 1000
	return &model.Profile{
		Rows:    rows,
		Size:    model.Size{Bytes: 20 * model.GB, Origin: model.SizeFromFiles},
		Columns: append([]model.Column{model.Tally("day", model.KindDate, days(n, 1000), 0)}, others...),
	}
}

// load is a table, and what the user knows of a load of it.
type load struct {
	profile, earlier *model.Profile
	key              string
	loads            int64
	loaded           *int64
	settled          bool
}

func (l load) diagnose() *diagnose.Diagnosis {
	r := answer.Request{}
	if l.key != "" {
		r = r.WithKey(l.key)
	}
	r.Loads = l.loads
	r.Earlier = l.earlier
	if l.settled {
		r.Probed = model.ReadBatches
	}
	return diagnose.Of(answer.Of(r.StartingFrom(r.Recorded(r.Earlier)), answer.Evidence{Profile: l.profile}), l.loaded)
}

func short(rows int64) *int64 { return new(tableRows - rows) }

func causesOf(d *diagnose.Diagnosis) string {
	var causes []string
	for _, c := range d.Causes {
		causes = append(causes, strings.TrimSpace(fmt.Sprint(c.Kind, " ", c.Match)))
	}
	return strings.Join(causes, ", ")
}

func withWarning(code doubt.Code) *model.Profile {
	p := daily(100)
	p.Source.Query = "SELECT 1"
	p.Warnings = doubt.List{{Code: code}}
	return p
}

// widened makes the first ten days so many times as wide as the rest.
func widened(times int64) *model.Profile {
	var values []model.WeighedValue
	var total int64
	for i, v := range days(100, 1000) {
		weight := v.Rows
		if i < 10 {
			weight *= times
		}
		values = append(values, model.WeighedValue{Value: v, Weight: weight})
		total += weight
	}
	p := daily(100)
	p.Columns[0] = model.TallyWeighed("day", model.KindDate, values, 0, total)
	p.Widths = &model.Widths{State: model.StateDone, Rows: tableRows, Total: total, Max: times}
	return p
}

func TestEachCauseIsFoundOnlyWherePlanted(t *testing.T) {
	plain := daily(100)
	holed := daily(100, hundredValues("a", tableRows, 2500), hundredValues("b", tableRows, 2500), hundredValues("c", tableRows, 2510))
	skewed := daily(100, model.Tally("k", model.KindText, []model.Value{{Label: "big", Rows: 90_000}, {Label: "small", Rows: 10_000}}, 0))
	unstable := daily(100, hundredValues("k", tableRows, 0))
	unstable.Columns[1].Stability = model.Volatile
	recorded := daily(100)
	recorded.Chosen = &model.Choice{Key: "day", Loads: 3, Reading: model.ReadBatches, Cap: 4 * model.GB}
	filledSince := daily(100, hundredValues("a", tableRows, 700))
	youngerHoled := daily(90, hundredValues("a", 90_000, 700))
	sparse := &model.Profile{Rows: 100, Columns: []model.Column{model.Tally("day", model.KindDate, days(100, 1), 0)}}

	for _, c := range []struct {
		name   string
		load   load
		causes string
		says   string
	}{
		{"whole", load{profile: holed, loaded: short(0)}, "", "no rows are missing"},
		{"columns that match", load{profile: holed, loaded: short(2500)}, "null_keys exact", "a and b are each NULL in 2,500 rows"},
		{"the nearest first", load{profile: holed, loaded: short(2512)}, "null_keys near, null_keys near", "(near match)\n- c is NULL"},
		{"not near enough", load{profile: holed, loaded: short(2540)}, "", "no count of NULLs matches"},
		{"the key's NULLs", load{profile: holed, key: "a", loaded: short(2500)}, "null_keys exact", "Use day with"},
		{"NULLs with no count", load{profile: holed, key: "a"}, "null_keys", "2,500 rows"},
		{"NULLs in part", load{profile: holed, key: "a", loaded: short(2900)}, "null_keys partial", "leaves 400"},
		{"too many NULLs", load{profile: holed, key: "a", loaded: short(10)}, "", "more than is missing"},
		{"another column's NULLs", load{profile: holed, key: "day", loaded: short(2500)}, "", "equal the NULLs of a and b"},
		{"NULLs since filled", load{profile: holed, earlier: filledSince, key: "a", loaded: short(700)}, "null_keys_then exact", "was NULL in 700"},
		{"NULLs of a load back then", load{profile: holed, earlier: youngerHoled, loaded: short(10_700)}, "null_keys_then exact", "gained 10,000"},
		{"not the NULLs back then", load{profile: holed, earlier: youngerHoled, loaded: short(10_650)}, "", "the table had 90,000 rows"},

		{"three days", load{profile: plain, loaded: short(3000)}, "added_since_day exact", "from 2024-04-07 on"},
		{"nearly three days", load{profile: plain, loaded: short(3004)}, "added_since_day near", "4 fewer"},
		{"between days", load{profile: plain, loaded: short(80_400)}, "", "part of the way through 2024-01-20"},
		{"days and NULLs", load{profile: holed, key: "a", loaded: short(4500)}, "added_since_day exact, null_keys partial", "2,500 more"},
		{"nothing arrived", load{profile: plain, loaded: new(int64(0))}, "", "100,000 missing"},
		{"a row a day", load{profile: sparse, loaded: new(int64(63))}, "", "almost any count"},
		{"since the capture", load{profile: plain, earlier: daily(90), loaded: short(10_000)}, "added_since_capture exact, added_since_day exact", "gained 10,000"},

		{"surplus", load{profile: plain, loaded: short(-7)}, "extra_rows", "7 rows too many"},
		{"appended", load{profile: plain, loaded: short(-2 * tableRows)}, "loaded_again exact", "3 times"},
		{"deleted", load{profile: plain, earlier: daily(101), loaded: short(-1000)}, "deleted_since_capture exact", "101,000"},

		{"fits", load{profile: plain, key: "day", loads: 6}, "", "Nothing that was checked explains it"},
		{"one load too few", load{profile: plain, key: "day", loads: 5}, "batch_over_cap", "Use day with"},
		{"recorded", load{profile: plain, earlier: recorded}, "batch_over_cap", "day at 3 loads"},
		{"too few for any key", load{profile: plain, loads: 5}, "batch_over_cap", "Whatever the key"},
		{"our own key is not deployed", load{profile: plain, loads: 50, loaded: short(0)}, "", "pass --key"},
		{"nor are our own loads", load{profile: plain, key: "day"}, "", "pass --loads"},
		{"wide rows", load{profile: widened(10), key: "day", loads: 10}, "batch_over_cap_by_weight", "count alone it would be 2"},
		{"wide rows that fit", load{profile: widened(2), key: "day", loads: 10}, "", "the biggest is 3.6"},
		{"other reading", load{profile: plain, key: "day", loads: 20}, "other_reading", "fits under both"},
		{"settled reading", load{profile: plain, key: "day", loads: 20, settled: true}, "", "is settled"},
		{"one value", load{profile: skewed, key: "k", loads: 2}, "value_over_cap", `"big" alone is 18`},
		{"another column's value", load{profile: skewed, key: "day", loads: 10}, "", "One value over the cap: by rows alone"},
		{"a failure is not from NULLs", load{profile: holed, key: "a", loads: 2}, "batch_over_cap, null_keys", "2 causes"},

		{"unstable", load{profile: unstable, key: "k", loads: 10}, "unstable_key", "on chance"},
		{"another column is unstable", load{profile: unstable, key: "day", loads: 10}, "", "nothing shows that day changes"},
		{"CTE", load{profile: withWarning(doubt.QueryCTE)}, "query_cte", "subquery"},
		{"LIMIT", load{profile: withWarning(doubt.UnstableOrder)}, "query_limit", "order by"},
		{"sample", load{profile: withWarning(doubt.Volatile)}, "query_chance", "hash"},
		{"a sound query", load{profile: withWarning(doubt.Unpinned)}, "", "in the query: it has none"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := c.load.diagnose()
			text := written(t, d, Text)
			if causesOf(d) != c.causes || !strings.Contains(text, c.says) {
				t.Errorf("found %q, want %q and the words %q, in\n%s", causesOf(d), c.causes, c.says, text)
			}
			if len(d.Causes) == 0 && d.Gap != diagnose.NoGap {
				t.Errorf("couldn't look: %v", Gap(d))
			}
		})
	}
}

func TestFewCountsMatchByChance(t *testing.T) {
	a := answer.Of(answer.Request{}, answer.Evidence{Profile: daily(100, hundredValues("a", tableRows, 2500), hundredValues("b", tableRows, 40_500))})
	tried := 0
	matched := 0
	for loaded := int64(1); loaded < tableRows; loaded += 37 {
		tried++
		if len(diagnose.Of(a, &loaded).Causes) > 0 {
			matched++
		}
	}
	if matched == 0 || matched*100 > tried*4 {
		t.Errorf("%d of %d arbitrary counts have a cause; want some, and at most 4%%", matched, tried)
	}
}

func TestWhatCannotBeLookedIntoIsNotClearedOfBlame(t *testing.T) {
	unsized := daily(100)
	unsized.Size = model.Size{}
	unweighed := widened(10)
	unweighed.Columns[0].Weights = nil
	failed := daily(100, model.Column{Name: "k", Kind: model.KindText, State: model.StateFailed, Failure: "timed out"})
	for name, l := range map[string]load{
		"nothing given":      {profile: daily(100)},
		"a nested key":       {profile: daily(100, model.Column{Name: "k", State: model.StateUnsupported}), key: "k", loaded: short(5)},
		"no size":            {profile: unsized, key: "day", loads: 2},
		"no weights":         {profile: unweighed, key: "day", loads: 10},
		"the key failed":     {profile: failed, key: "k", loaded: short(5)},
		"some column failed": {profile: failed, loaded: short(5)},
	} {
		d := l.diagnose()
		if d.Gap == diagnose.NoGap || !strings.Contains(written(t, d, Text), "too little could be checked") {
			t.Errorf("%s: want a problem, got\n%s", name, written(t, d, Text))
		}
	}
}

func TestDiagnosedNamesStayText(t *testing.T) {
	d := load{profile: daily(100, hundredValues("a\x1b[2J\n\u202e", tableRows, 7)), loaded: short(7)}.diagnose()
	steers := func(text string) bool {
		return strings.ContainsAny(text, "\x1b\u202e") || !strings.Contains(text, "[2J")
	}
	if slices.ContainsFunc([]string{written(t, d, Text), written(t, d, JSON)}, steers) {
		t.Errorf("want the name, escaped, in %q and %q", written(t, d, Text), written(t, d, JSON))
	}
}

func written(t *testing.T, d *diagnose.Diagnosis, f Format) string {
	t.Helper()
	var out strings.Builder
	must(t, WriteDiagnosis(&out, d, f))
	return out.String()
}
