package discreet_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/discreet"
	"skewscope/model/forecast"
)

const tableRows = 1_000_000

var today = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)

// table is a million rows, so a thousandth is 1,000.
func table(columns ...model.Column) *model.Profile {
	return &model.Profile{Rows: tableRows, Taken: today, Columns: columns}
}

func weighed(label string, rows, weight int64) model.WeighedValue {
	return model.WeighedValue{Value: model.Value{Label: label, Rows: rows}, Weight: weight}
}

// wantNamed checks which labels occur anywhere in what is passed on.
func wantNamed(t *testing.T, p *model.Profile, want map[string]bool) {
	t.Helper()
	text, err := json.Marshal(p)
	if err != nil {
		t.Fatal(err)
	}
	for label, named := range want {
		if strings.Contains(string(text), label) != named {
			t.Errorf("%s: named is %t", label, !named)
		}
	}
}

func TestAValueIsNamedOnlyIfItMattersToSkew(t *testing.T) {
	values := []model.WeighedValue{
		weighed("giant", 996_000, 1_000_000), weighed("thousandth", 1000, 1000), weighed("just_under", 999, 999),
		weighed("wide_many", 100, 900_000), weighed("wide_few", 99, 800_000), weighed("rising_many", 100, 100), weighed("rising_few", 99, 99),
	}
	c := model.TallyWeighed("tenant", model.KindText, values, 0, 3_000_000)
	c.Trends = []model.Trend{{Clock: "day", Risers: []model.Riser{{WeighedValue: values[5], Age: 3}, {WeighedValue: values[6], Age: 2}}}}
	p := discreet.Profile(table(c), discreet.Needs{})
	wantNamed(t, p, map[string]bool{
		"giant": true, "thousandth": true, "just_under": false, "wide_many": true, "wide_few": false, "rising_many": true, "rising_few": false,
	})
	if rare := p.Columns[0].Trends[0].Risers[1]; !rare.Unnamed || rare.Rows != 99 || rare.Age != 2 {
		t.Errorf("the rare riser became %+v", rare)
	}
	if p.Columns[0].Withheld == nil || len(c.Labels) != len(values) {
		t.Error("the copy isn't marked, or the original was changed")
	}
}

// dated has ten rows on each of so many days, the last of them some days ago.
func dated(name string, kind model.Kind, layout string, ago, days int) model.Column {
	var values []model.Value
	for i := range days {
		values = append(values, model.Value{Label: today.AddDate(0, 0, -ago-i).Add(9*time.Hour + 41*time.Minute).Format(layout), Rows: 10})
	}
	return model.Tally(name, kind, values, 0)
}

func TestOnlyTheDaysOfAClockAreNamed(t *testing.T) {
	for kind, layout := range map[model.Kind]string{model.KindTimestamp: time.DateTime, model.KindText: "2006/01/02 15:04", model.KindInteger: "200601021504"} {
		p := table(
			dated("visited", kind, layout, 1, 200),
			dated("birth_date", model.KindDate, time.DateOnly, 9000, 200),
			dated("b", model.KindDate, time.DateOnly, 12_000, 200), // far behind the clock
		)
		q := discreet.Profile(p, discreet.Needs{})
		wantNamed(t, q, map[string]bool{"2026-02-28": true, "09:41": false, "0941": false, "2001-": false, "1993-": false})
		before, after := forecast.Of(p, forecast.Assumptions{}), forecast.Of(q, forecast.Assumptions{})
		if after.Clock != "visited" || after.Table.Growth(90) != before.Table.Growth(90) {
			t.Errorf("%s: the copy's clock is %q", kind, after.Clock)
		}
		wantNamed(t, discreet.Profile(p, discreet.Needs{Clock: "B"}), map[string]bool{"1993-": true, "2001-": false})
	}
}

func TestATargetGetsWhatItNeedsAndNoMore(t *testing.T) {
	people := func(name string) model.Column {
		return model.Tally(name, model.KindText, []model.Value{{Label: name + "_a", Rows: 1}, {Label: name + "_m", Rows: 1}, {Label: name + "_z", Rows: 1}}, 0)
	}
	p := table(people("all"), people("ends"), people("none"))
	p.Layout = &model.Layout{Files: []model.File{{Name: "ann@example.com.csv"}}}
	needs := map[string]discreet.Need{"all": discreet.AllValues, "ends": discreet.Ends}
	q := discreet.Profile(p, discreet.Needs{Of: func(c *model.Column) discreet.Need { return needs[c.Name] }})
	wantNamed(t, q, map[string]bool{"all_m": true, "ends_a": true, "ends_z": true, "ends_m": false, "none_a": false, "ann@": false})
	wantNamed(t, discreet.Profile(p, discreet.Needs{Files: true}), map[string]bool{"ann@": true, "all_m": false})
}

func TestExplanationsFollowTheRule(t *testing.T) {
	trait := func(label string, rows, elsewhere int64) model.Trait {
		return model.Trait{Match: model.Match{Column: "city", Label: label, Null: label == ""}, Rows: rows, Elsewhere: elsewhere}
	}
	explained := func(label string, rows int64, traits ...model.Trait) model.Explanation {
		return model.Explanation{Of: model.Match{Column: "tenant", Label: label, Null: label == ""}, Rows: rows, Others: tableRows - rows, Traits: traits}
	}
	p := table()
	p.Explanations = []model.Explanation{
		explained("big", 1000, trait("Oslo", 100, 900), trait("Nuuk", 999, 0), trait("Rome", 99, 90_000)),
		explained("", 99, trait("Oslo", 99, 901), trait("", 99, 5000)),
		explained("ann", 999),
	}
	want := []model.Explanation{explained("big", 1000, trait("Oslo", 100, 900)), explained("", 99)}
	want[0].Withheld = 2
	want[1].Withheld = 2
	if got := discreet.Profile(p, discreet.Needs{}).Explanations; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestHistoriesFollowTheRule(t *testing.T) {
	p := table()
	p.Histories = []model.History{{Key: "tenant", Values: []model.ValueHistory{{Null: true}}}}
	for _, rows := range []int64{500, 499} {
		value := model.ValueHistory{Label: fmt.Sprint("twice_", rows), Rows: [model.Periods]int64{rows, rows}}
		p.Histories[0].Values = append(p.Histories[0].Values, value)
	}
	wantNamed(t, discreet.Profile(p, discreet.Needs{}), map[string]bool{`"null":true`: true, "twice_500": true, "twice_499": false})
}
