//go:build cgo

package warehouse_test

import (
	"testing"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse/internal/flightstest"
)

func TestFlights(t *testing.T) {
	s, _ := scanned(t, flightstest.Path(t), answer.Spec{})
	flightstest.Check(t, s.Profile().WithSize(120*model.GB))
}

func TestFlightsDemo(t *testing.T) {
	p, err := fixtures.LoadDemo("demo:flights")
	must(t, err)
	flightstest.Check(t, p)
}

func TestFlightsSuggestions(t *testing.T) {
	settings := model.DefaultSettings()
	settings.Headroom = 0
	for most, columns := range map[int64][]string{37: nil, 60: {"carrier", "tailnum", "dep_time"}} {
		p := suggested(t, flightstest.Path(t), answer.Spec{Columns: columns}, 120*model.GB, settings).Profile
		best := answer.NewStudy(answer.Request{Headroom: &settings.Headroom}, answer.Evidence{Profile: p}).Useful()[0]
		t.Logf("with columns %v: %s at %d loads", columns, best.Name, best.Roomy)
		if best.Roomy > most || !best.SafeBoth(best.Roomy) {
			t.Errorf("want at most %d loads, safe under both readings", most)
		}
	}
}
