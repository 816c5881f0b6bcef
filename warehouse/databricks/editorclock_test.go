package databricks_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/doubt"
	"skewscope/model/forecast"
	"skewscope/tui/cli"
	"skewscope/warehouse"
	"skewscope/warehouse/databricks/internal/standin"
	"skewscope/warehouse/editor"
)

// A year of orders, with all that a history leaves out: a first load, a date for "unknown",
// slips, dates to come and NULLs. Tenant 9999 is new, and the rows of tenant 5 have lately got wide.
const untidyOrders = `SELECT
  CASE WHEN i < 2000 THEN current_date - 380 WHEN i % 997 = 0 THEN DATE '1999-12-31' WHEN i % 4001 = 0 THEN current_date - 1
    WHEN i % 1999 = 0 THEN current_date + 90 WHEN i % 499 > 0 THEN current_date - 380 + CAST(i // 50 - 39 AS INTEGER) END AS ordered_on,
  CASE WHEN i >= 19000 AND i % 5 = 0 THEN 9999 ELSE i % 97 END AS tenant,
  CASE WHEN i % 11 > 0 THEN i // 700 END AS run,
  repeat('x', CASE WHEN i >= 16000 AND i % 97 = 5 THEN 900 ELSE 5 END) AS payload
FROM range(20000) t(i)`

func sameTrends(t *testing.T, got *model.Profile, engine warehouse.Engine, spec answer.Spec, clock string) {
	t.Helper()
	var s *warehouse.Scanner
	questions := []ask.Question{ask.Clocks{Named: clock}}
	if got.Widths == nil {
		s = scan(t, engine, spec)
	} else {
		s = weighed(t, engine, spec)
		questions = append(questions, ask.Finding{Topic: model.Topic{Kind: model.ByDay, Columns: []string{clock}}})
	}
	for _, key := range got.Names() {
		questions = append(questions, ask.Trend{Key: key, Clock: clock})
	}
	for _, q := range questions {
		must(t, s.Measure(t.Context(), q, warehouse.Occasion{}))
	}
	want := s.Profile()
	for _, c := range got.Columns {
		if live := want.Column(c.Name).Trends; !reflect.DeepEqual(c.Trends, live) {
			t.Errorf("%s by %s: got %+v, want %+v; the warnings are %v", c.Name, clock, c.Trends, live, got.Warnings)
		}
	}
	days, liveDays := got.DaysOf(clock), want.DaysOf(clock)
	if days == nil || days.Unit != liveDays.Unit || !reflect.DeepEqual(days.Days.Labels, liveDays.Days.Labels) || !reflect.DeepEqual(days.Days.Ordered, liveDays.Days.Ordered) {
		t.Errorf("the days of %s are %+v, want %+v", clock, days, liveDays)
	}
}

// holding runs plan, and returns what it says of the setting's future.
func holding(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	cli.Run(append([]string{"plan", "--json", "--size", "8GB", "--key", "tenant"}, args...), nil, &stdout, &stderr)
	var report struct {
		Answer struct {
			Loads      int
			Outcome    string
			HoldsUntil string `json:"holds_until"`
			Rising     json.RawMessage
		}
	}
	if err := json.Unmarshal([]byte(stdout.String()), &report); err != nil || report.Answer.HoldsUntil == "" {
		t.Fatalf("%q gave no date: %s%s", args, &stdout, &stderr)
	}
	a := report.Answer
	return fmt.Sprintf("%s at %d loads until %s, with %s", a.Outcome, a.Loads, a.HoldsUntil, a.Rising)
}

func TestADownloadGetsTheDateOfALiveScan(t *testing.T) {
	needSpark(t)
	addTable(t, "untidy", untidyOrders)
	table := asUser(t, "untidy")
	engine, _ := sparkTable(t, "untidy")
	spec := answer.Spec{Columns: []string{"tenant", "run"}, Derive: []string{"code=concat('t', tenant)"}}

	var statement, stderr strings.Builder
	if cli.Run([]string{"sql", table, "--columns", "tenant,run", "--derive", spec.Derive[0], "--clock", "ordered_on"}, nil, &statement, &stderr) != 0 {
		t.Fatal(&stderr)
	}
	path := saveResult(t, engine, statement.String())
	p, err := editor.Load(path, answer.TextFormat{})
	must(t, err)
	sameTrends(t, p, duckTable(t, "untidy"), spec, "ordered_on")
	if t.Failed() {
		return
	}
	if risers, runs := p.Column("tenant").Trends[0].Risers, p.Column("run").Trends[0]; len(risers) != 2 || runs.Turns == nil {
		t.Errorf("the rising tenants are %+v, and the runs %+v", risers, runs)
	}
	if got, want := holding(t, path), holding(t, table, "--columns", "tenant", "--clock", "ordered_on"); got != want || !strings.Contains(got, "9999") {
		t.Errorf("the download %s; the table %s", got, want)
	}
}

func TestEditorTakesAnyClock(t *testing.T) {
	onSpark(t)
	engine, _ := sparkTable(t, "clocks")
	spec := answer.Spec{Columns: []string{"store"}}
	by := func(clock string) *model.Profile {
		return downloadWith(t, engine, standin.Table("clocks"), spec, editor.Options{Clock: clock})
	}
	for _, clock := range []string{"nanos_at", "sheet_date", "year,month,day"} {
		sameTrends(t, by(clock), duckTable(t, "clocks"), spec, clock)
	}
	if p := by("store"); !p.Warnings.Has(doubt.ClockUnused) || p.Column("store").Trends != nil {
		t.Errorf("by a clock of no dates, the warnings are %v", p.Warnings)
	}

	spec.Query = "SELECT * FROM clocks WHERE try_cast(text_at AS BIGINT) > 1705000000"
	if future := forecast.Of(by("text_at"), forecast.Assumptions{Clock: "text_at"}); future.NoDate != forecast.Rolling || future.Days()[0].ByDay == nil {
		t.Errorf("a query that filters on its clock gives %+v", future)
	}
}

func TestEditorGoesByUTC(t *testing.T) {
	onSpark(t)
	table, _ := view(t, "evenings", "SELECT id % 3 AS k, timestamp_seconds(1730000000 + id * 3600) AS instant, timestamp_seconds(id) AS unnamed FROM range(400)")
	client, proxy := connect(t, lab.spark)
	proxy.Add(standin.Rule{Method: standin.OpenSession, Do: standin.InZone("America/New_York")})
	spec := answer.Spec{Columns: []string{"instant"}, Derive: []string{"day=CAST(unnamed AS DATE)", "hashed=xxhash64(unnamed)"}}
	p := downloadWith(t, client.Table(table), table, spec, editor.Options{Clock: "instant"})
	if first, day := p.Column("instant").Least, p.DaysOf("instant").Days.Least; first.Label != "2024-10-27 03:33:20" || *day != (model.Value{Label: "2024-10-27", Rows: 21}) {
		t.Errorf("the first instant is %v, and its day %v", first, day)
	}
	if byZone, free := p.Column("day").Doubts, p.Column("hashed").Doubts; byZone == nil || !byZone.TimeZone || free != nil {
		t.Errorf("the day's doubts are %+v, and the hash's %+v", byZone, free)
	}
}
