package databricks_test

import (
	"reflect"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/forecast"
	"skewscope/warehouse"
)

func followed(t *testing.T, engine warehouse.Engine) *model.Profile {
	t.Helper()
	s := weighed(t, engine, answer.Spec{Columns: []string{"tenant", "period"}})
	for _, q := range []ask.Question{
		ask.Clocks{},
		ask.Finding{Topic: model.Topic{Kind: model.ByDay, Columns: []string{"ordered_at"}}},
		ask.Trend{Key: "tenant", Clock: "ordered_at"},
		ask.Trend{Key: "period", Clock: "ordered_at"},
	} {
		must(t, s.Measure(t.Context(), q, warehouse.Occasion{}))
	}
	must(t, s.Profile().Validate())
	return s.Profile()
}

func TestClocksAndRisersAgreeWithDuckDB(t *testing.T) {
	onSpark(t)
	engine, _ := sparkTable(t, "trend")
	got, want := followed(t, engine), followed(t, duckTable(t, "trend"))
	for _, clock := range []string{"ordered_at", "signup", "day_code"} {
		days := *got.DaysOf(clock).Days
		days.Expr = want.DaysOf(clock).Days.Expr
		sameFields(t, clock, days, *want.DaysOf(clock).Days)
	}
	for _, key := range got.Names() {
		if !reflect.DeepEqual(got.Column(key).Trends, want.Column(key).Trends) {
			t.Errorf("%s: got %+v, want %+v", key, got.Column(key).Trends, want.Column(key).Trends)
		}
	}
	if clock := forecast.Of(got, forecast.Assumptions{}).Clock; clock != "ordered_at" {
		t.Errorf("the clock is %s", clock)
	}
	tenants, periods := got.Column("tenant").Trends[0], got.Column("period").Trends[0]
	if len(tenants.Risers) != 1 || tenants.Life != 0 || periods.Life != 30 {
		t.Fatalf("the tenants' trend is %+v, and a period lasts %d days", tenants, periods.Life)
	}
	if r := tenants.Risers[0]; r.Label != "9999" || r.Age != 20 || r.Weeks != [model.RecentWeeks]int64{70, 70, 60} {
		t.Errorf("the riser is %+v", r)
	}
}

func TestUntypedClocksOnBothEngines(t *testing.T) {
	check := func(t *testing.T, engine warehouse.Engine) {
		s := scan(t, engine, answer.Spec{Columns: []string{"store"}})
		must(t, s.Measure(t.Context(), ask.Clocks{}, warehouse.Occasion{}))
		for _, clock := range []string{"seconds_at", "millis_at", "micros_at", "nanos_at", "text_at", "sheet_date", "year,month,day"} {
			found := s.Profile().DaysOf(clock)
			if found == nil {
				t.Fatalf("%s has no days", clock)
			}
			if d := found.Days; len(d.Labels) != 100 || d.NullRows != 10 || *d.Least != (model.Value{Label: "2024-01-01", Rows: 49}) || *d.Greatest != (model.Value{Label: "2024-04-09", Rows: 50}) {
				t.Errorf("%s has %d days from %v to %v, and %d rows with none", clock, len(d.Labels), d.Least, d.Greatest, d.NullRows)
			}
			must(t, s.Measure(t.Context(), ask.Trend{Key: "store", Clock: clock}, warehouse.Occasion{}))
		}
	}
	onSpark(t)
	engine, _ := sparkTable(t, "clocks")
	check(t, engine)
	check(t, duckTable(t, "clocks"))
}
