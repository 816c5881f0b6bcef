package answer

import (
	"slices"
	"testing"

	"skewscope/model"
)

// splitTable has a sorted key with NULLs, whose rows fall in the periods given, and one other column.
func splitTable(nullsByPeriod [model.Periods]int64, other model.Column) *model.Profile {
	key := spanning("k", 5400, 0)
	key.Histogram[0].Rows = 1000
	key.NullRows = 600_000
	day := daily(1000)
	day.Spread = &model.Spread{Span: 1, Files: 500}
	p := table(key, other, day)
	p.Histories = []model.History{{Key: "k", Clock: "day", Values: []model.ValueHistory{{Null: true, Rows: nullsByPeriod}}}}
	return p
}

func TestWhenASplitIsWorthMeasuring(t *testing.T) {
	steady := [model.Periods]int64(slices.Repeat([]int64{10}, model.Periods))
	var recent [model.Periods]int64
	recent[model.Periods-1] = 130
	for name, c := range map[string]struct {
		table *model.Profile
		want  bool
	}{
		"every column is shuffled":   {splitTable(steady, spanning("other", 6000, 1)), true},
		"a column follows the files": {splitTable(steady, spanning("other", 6000, 0)), false},
		"the key is filled in later": {splitTable(recent, spanning("other", 6000, 1)), false},
	} {
		if split, _ := judge(Request{}, c.table).Splittable(); (split != nil) != c.want {
			t.Errorf("%s: got %+v", name, split)
		}
	}
}

func TestASplitIsProvenOnlyIfItsRowsAddUpAndItSaves(t *testing.T) {
	part := func(rows, loads int64) *Answer {
		p := table(even("k", model.KindInteger, rows))
		p.Rows = rows
		p.Columns[0].Rows = rows
		p.Columns[0].Histogram = model.Histogram{{Rows: 1, Values: rows}}
		p.Size.Bytes = 90 * model.GB / tableRows * rows
		return judge(setting("k", loads), p)
	}
	for name, c := range map[string]struct {
		second *Answer
		want   bool
	}{
		"sound":               {part(600_000, 3), true},
		"a row is missing":    {part(599_999, 3), false},
		"a part doesn't fit":  {part(600_000, 2), false},
		"it saves under half": {part(600_000, 12), false},
	} {
		steady := [model.Periods]int64(slices.Repeat([]int64{10}, model.Periods))
		split, _ := judge(Request{}, splitTable(steady, spanning("other", 6000, 1))).Splittable()
		split.Parts = []*Answer{part(5_400_000, 25), c.second}
		if split.Proven() != c.want {
			t.Errorf("%s: proven is %t", name, !c.want)
		}
	}
}
