//go:build cgo

package warehouse_test

import (
	"fmt"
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
