package editor_test

import (
	"reflect"
	"strings"
	"testing"

	"skewscope/fixtures/fixturetest"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/warehouse/editor"
)

// The clock's line and the trend of packedCity, for a table of two days whose rows are not weighed.
const (
	packedDays = "2!2!a.b.c!%60a%60.%60b%60.%60c%60!!at!/bigint!1700000000!0!0/5!2/5!2023-11-01~5!2023-11-02/5!2023-11-01~5!2023-11-02/5~5/!2023-11-01~!2023-11-02" +
		notWeighed + "/0!0!/clock!2023-11-02!2023-11-01!false!10!seconds!seconds///"
	cityTrend = notWeighed + "/0!0!//followed//5!0!2!0!1!0!5!0!0!0!0!0!0!0!0!0!0!0!0!0!0!0!0!New+York"
)

func clocked(trend, days string) string {
	return download("4"+resultRow("at", 0, days)[1:], "4"+resultRow("city", 1, packedCity+trend)[1:])
}

func TestAResultWithAClock(t *testing.T) {
	p := loadResult(t, clocked(cityTrend, packedDays))
	riser := model.Riser{Age: 2, Bulk: model.Stretch{Age: 1}, Weeks: [model.RecentWeeks]int64{5}}
	riser.Value = model.Value{Label: "New York", Rows: 5}
	if want := []model.Trend{{Clock: "at", Risers: []model.Riser{riser}}}; len(p.Columns) != 1 || !reflect.DeepEqual(p.Columns[0].Trends, want) {
		t.Errorf("got %+v", p.Columns)
	}
	if days := p.DaysOf("at"); days.Unit != model.Seconds || days.Days.Kind != model.KindDate || p.Chosen.Clock != "at" || p.Spelt("AT") != "at" {
		t.Errorf("the days are %+v, and the recorded setting %+v", days, p.Chosen)
	}
}

func TestNoTrendWhereARisingValueMayBeMissed(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"clock!2023-11-02", "clock!2023-11-03", "otherwise than the forecast"},
		{"2023-11-01!false", "2023-11-02!false", "otherwise than the forecast"},
		{"false", "true", "otherwise than the forecast"},
		{"seconds!seconds", "milliseconds!seconds", "several ways"},
		{"false!10", "false!20", "no past dates"},
		{"2023-11-02!2023-11-01!false!10!seconds!seconds", "", "no past dates"},
		{"/!2023-11-01~!2023-11-02", "/", "don't fit"},
	} {
		p := loadResult(t, clocked(cityTrend, strings.Replace(packedDays, c.from, c.to, 1)))
		if p.Columns[0].Trends != nil || !p.Warnings.Has(doubt.ClockUnused) || !strings.Contains(p.Warnings[0].Message, c.want) {
			t.Errorf("with %q, the trends are %+v and the warnings %v", c.to, p.Columns[0].Trends, p.Warnings)
		}
	}
	if p := loadResult(t, clocked(notWeighed+"/0!0!////", packedDays)); p.Columns[0].Trends != nil || !p.Warnings.Has(doubt.ClockUnused) {
		t.Errorf("with no room for it, the trend is %+v and the warnings %v", p.Columns[0].Trends, p.Warnings)
	}
}

// These carry a true checksum, so that they reach the unpacking.
func TestMutatedClocks(t *testing.T) {
	var contents []string
	for _, trend := range fixturetest.Mutations(cityTrend, 200) {
		contents = append(contents, clocked(trend, packedDays))
	}
	for _, days := range fixturetest.Mutations(packedDays, 200) {
		contents = append(contents, clocked(cityTrend, days))
	}
	for _, content := range contents {
		if p, err := editor.Load(file(t, content), answer.TextFormat{}); err == nil {
			fixturetest.CheckUsable(t, p)
		}
	}
}
