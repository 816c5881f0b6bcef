package answer

import (
	"reflect"
	"testing"

	"skewscope/model"
)

func TestDriftPairsColumns(t *testing.T) {
	then := table(even("day", model.KindText, 600), even("gone", model.KindText, 2))
	d := judge(Request{Earlier: then}, table(withNulls("DAY", 7), even("new", model.KindText, 2))).Drift
	if len(d.Columns) != 3 || d.Columns[0].NewNulls() != 7 || d.Columns[1].Then != nil || d.Columns[2].Now != nil {
		t.Errorf("drift = %+v", d.Columns)
	}
}

func TestATableNeverDriftsFromItself(t *testing.T) {
	plain := func() *model.Profile { return table(even("k", model.KindInteger, 60)) }
	widthless := plain()
	widthless.Widths = nil
	measured := map[string]*model.Profile{"weighed": uneven(plain(), "k"), "not weighed": uneven(plain()), "without widths": widthless}
	for thenName, then := range measured {
		for nowName, now := range measured {
			for _, noWeigh := range []bool{false, true} {
				a := judge(Request{Keys: []string{"k"}, Loads: 30, Earlier: then, NoWeigh: noWeigh}, now)
				c := a.Drift.Columns[0]
				bothJudged := a.Fate.Was.Outcome != Unknown && a.Fate.Is.Outcome != Unknown
				if c.Then.MinLoads != c.Now.MinLoads || c.Then.Unweighed != c.Now.Unweighed || bothJudged && a.Fate.Was != a.Fate.Is {
					t.Errorf("%s then, %s now, no-weigh %v: from %d to %d loads, and from %v to %v",
						thenName, nowName, noWeigh, c.Then.MinLoads, c.Now.MinLoads, a.Fate.Was, a.Fate.Is)
				}
			}
		}
	}
}

func TestARecordedSettingFillsOnlyWhatIsOpen(t *testing.T) {
	chosen := &model.Choice{Key: "k", Loads: 40, Reading: model.ReadValues, Cap: 2 * model.GB}
	for _, c := range []struct {
		given Request
		want  model.Choice
	}{
		{Request{}, *chosen},
		{setting("K", 0), model.Choice{Key: "K", Loads: 40, Reading: model.ReadValues, Cap: 2 * model.GB}},
		{setting("other", 0), model.Choice{Key: "other", Reading: model.ReadValues, Cap: 2 * model.GB}},
		{Request{Loads: 7, Cap: 4 * model.GB, Reading: model.ReadBatches}, model.Choice{Key: "k", Loads: 7, Reading: model.ReadBatches, Cap: 4 * model.GB}},
		{Request{Probed: model.ReadBatches}, model.Choice{Key: "k", Loads: 40, Reading: model.ReadBatches, Cap: 2 * model.GB}},
	} {
		r := c.given.StartingFrom(chosen)
		if got := (model.Choice{Key: r.Key(), Loads: r.Loads, Reading: r.Settings().Reading, Cap: r.Settings().Cap}); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%+v became %+v", c.given, got)
		}
	}
}
