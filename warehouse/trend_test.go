//go:build cgo

package warehouse_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/forecast"
	"skewscope/warehouse"
)

// TestValuesThatTakeTurns makes 400 days of 200 rows. In each key, n is the row's number,
// t its day, and a and b are draws from 0 to 1.
func TestValuesThatTakeTurns(t *testing.T) {
	cases := []struct {
		name, key string
		rising    []string
	}{
		{name: "runs with stragglers", key: "t - if(a < 0.02, floor(60 * b), 0)"},
		{name: "runs with stragglers all year", key: "t - if(a < 0.05, floor(365 * b), 0)"},
		{name: "runs with rows that come early", key: "t + if(a < 0.02, floor(60 * b), 0)"},
		{name: "days with a third of their rows late", key: "t - if(a < 0.33, floor(90 * pow(b, 3)), 0)"},
		{name: "days with half of their rows late", key: "t - if(a < 0.5, floor(30 * b), 0)"},
		{name: "days with every row late", key: "t - floor(10 * b)"},
		{name: "days with a long tail", key: "t + floor(10 * ln(1 - b))"},
		{name: "sessions", key: "n // 40 - if(a < 0.1, floor(25 * b), 0)"},
		{name: "sessions of some days", key: "n % 10 * 1000 + t // (1 + n % 10)"},
		{name: "weeks with late rows", key: "(t - if(a < 0.2, floor(30 * b), 0)) // 7"},
		{name: "a run that never ends", key: "if(t > 385 AND b < 0.3, -1, t - if(a < 0.02, floor(200 * b), 0))", rising: []string{"-1"}},
		{name: "a late day that takes too much", key: "if(t > 394 AND a > 0.5, -1, t - if(a < 0.33, floor(90 * pow(b, 3)), 0))", rising: []string{"-1"}},
	}
	var keys string
	for i, c := range cases {
		keys += fmt.Sprintf(", CAST(%s AS BIGINT) AS k%d", c.key, i)
	}
	s, _ := scanned(t, parquet(t, `SELECT DATE '2020-01-01' + t AS day`+keys+` FROM (
		SELECT range AS n, CAST(n // 200 AS INTEGER) AS t, hash(n) % 1000 / 1000 AS a, hash(-n - 1) % 1000 / 1000 AS b FROM range(80000))`), answer.Spec{})
	for i, c := range cases {
		name := fmt.Sprint("k", i)
		must(t, s.Measure(t.Context(), ask.Trend{Key: name, Clock: "day"}, warehouse.Occasion{}))
		p := s.Profile()
		must(t, p.Validate())
		key := model.Assess(p.Column(name), model.Size{Bytes: 40 * model.GB, Origin: model.SizeFromUser}, model.DefaultSettings())
		path := forecast.Of(p, forecast.Assumptions{}).Follow(&key)
		var rising []string
		for _, r := range path.Risers() {
			rising = append(rising, r.Label)
		}
		if !slices.Equal(rising, c.rising) {
			t.Errorf("%s: %q are rising, want %q", c.name, rising, c.rising)
		}
		if loads := path.Edge(90); c.rising == nil && (loads == 0 || 2*loads > 3*key.Roomy) { // the table grows by 22%
			t.Errorf("%s: 90 days take %d loads, and a fifth of room %d", c.name, loads, key.Roomy)
		}
	}
}

// Late rows that were due after the last day make it three times as busy. No run has over 150 rows.
func TestOneBusyDayMakesNoRunHeavier(t *testing.T) {
	s, _ := scanned(t, parquet(t, `SELECT n // 150 AS run, DATE '2020-01-01' + CAST(least(399, n // 300 + if(hash(n) % 25 = 0, hash(-n) % 90, 0)) AS INTEGER) AS day
		FROM (SELECT range AS n FROM range(120000))`), answer.Spec{})
	must(t, s.Measure(t.Context(), ask.Trend{Key: "run", Clock: "day"}, warehouse.Occasion{}))
	key := model.Assess(s.Profile().Column("run"), model.Size{Bytes: 200 * model.GB, Origin: model.SizeFromUser}, model.DefaultSettings())
	if loads := forecast.Of(s.Profile(), forecast.Assumptions{}).Follow(&key).Edge(90); 2*loads > 3*key.Roomy {
		t.Errorf("90 days take %d loads, and a fifth of room %d", loads, key.Roomy)
	}
}

// One of 40 equal tenants has had rows twenty times as wide for three weeks, and no more of them.
func TestAValueThatRisesByWeightAlone(t *testing.T) {
	s, _ := scanned(t, parquet(t, `SELECT DATE '2020-01-01' + t AS day, n % 40 AS tenant, repeat('x', if(n % 40 = 7 AND t >= 379, 2000, 88)) AS note
		FROM (SELECT range AS n, CAST(n // 400 AS INTEGER) AS t FROM range(160000))`), answer.Spec{Columns: []string{"day", "tenant"}})
	must(t, s.Measure(t.Context(), ask.Trend{Key: "tenant", Clock: "day"}, warehouse.Occasion{}))
	p := s.Profile()
	const size = 50 * model.GB
	key := model.Assess(p.Column("tenant"), model.Size{Bytes: size, Origin: model.SizeFromUser}, model.DefaultSettings())
	bytesPerWidth := float64(size) / float64(p.Widths.Total)
	truth := (4*float64(model.GB) - bytesPerWidth*(3790*100+210*2012)) / (bytesPerWidth * 10 * 2012)
	path := forecast.Of(p, forecast.Assumptions{}).Follow(&key)
	if days := float64(path.LastDay(1000)); days > truth || days < 0.8*truth || len(path.Risers()) != 1 {
		t.Errorf("it holds for %g days with %d rising values, want %g days with one", days, len(path.Risers()), truth)
	}
}

func TestOnePassWeighsSeveralKeysAsOneEachWould(t *testing.T) {
	path := parquet(t, `SELECT n AS id, DATE '2020-01-01' + t AS day, CAST(day AS TIMESTAMP) + to_seconds(n % 400) AS seen, if(n % 9 = 0, NULL, n % 40) AS tenant,
		'r' || (t // 7) AS run, n // 2 AS pair, repeat('x', CAST(hash(n) % 50 + if(n % 40 = 7 AND t > 500, 900, 0) AS BIGINT)) AS note
		FROM (SELECT range AS n, CAST(n // 400 AS INTEGER) AS t FROM range(210000))`)
	spec := answer.Spec{Derive: []string{"both=run || tenant"}, Columns: []string{"id", "seen", "tenant", "run", "pair"}}
	together, engine := scanned(t, path, spec)
	apart, _ := scanned(t, path, spec)
	pass := ask.Pass{Clock: "seen", Weighed: []string{"id", "pair", "both"}, Followed: []string{"tenant", "run"}}
	questions := []ask.Question{ask.Clocks{}, ask.Widths{}, ask.Finding{Topic: topic(model.ByDay, "seen")}}
	for _, name := range pass.Weighed {
		questions = append(questions, ask.Weights{Key: name})
	}
	for _, name := range pass.Followed {
		questions = append(questions, ask.Trend{Key: name, Clock: "seen"})
	}
	for _, q := range questions {
		must(t, apart.Measure(t.Context(), q, warehouse.Occasion{}))
	}
	must(t, together.Measure(t.Context(), ask.Clocks{}, warehouse.Occasion{}))
	engine.scans.Store(0)
	must(t, together.Measure(t.Context(), ask.Widths{}, warehouse.Occasion{Along: pass}))
	got, want := together.Profile(), apart.Profile()
	must(t, got.Validate())
	if engine.scans.Load() != 1 || !reflect.DeepEqual(got.Widths, want.Widths) || !reflect.DeepEqual(got.DaysOf("seen"), want.DaysOf("seen")) {
		t.Errorf("in %d statements, the widths or the days differ", engine.scans.Load())
	}
	for _, name := range pass.Keys() {
		if c := got.Column(name); c.Weights == nil || !reflect.DeepEqual(c, want.Column(name)) {
			t.Errorf("%s differs", name)
		}
	}
}
