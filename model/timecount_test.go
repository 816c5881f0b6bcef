package model

import (
	"slices"
	"strings"
	"testing"
)

func TestHowLabelsStandForDays(t *testing.T) {
	for labels, want := range map[string]string{
		"1793282700":                  "2026-10-29",
		"1.7932827E9":                 "2026-10-29",
		"1793282700000 0 0 -1":        "2026-10-29",
		"1793282700000000":            "2026-10-29",
		"1793282700000000000":         "2026-10-29",
		"46324.99":                    "2026-10-29",
		"2026102914":                  "2026-10-29", // as seconds, it would be in 2034
		"46324 1 2":                   "",
		"NaN Inf 1e400 seven 4632400": "",
	} {
		var got string
		if unit, found := DaysIn(strings.Fields(labels)); found {
			got = unit.DayIn(strings.Fields(labels)[0])
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", labels, got, want)
		}
	}
}

func TestNamesThatSayTime(t *testing.T) {
	for name, want := range map[string][2]bool{
		"order_date": {true, true}, "Buchungsdatum": {true, true}, "createdAt": {true, true},
		"start_time": {true, false}, "ts": {true, false},
		"response_time": {}, "runtime": {}, "candidate": {}, "steps_per_day": {}, "order_id": {}, "salary": {},
	} {
		if got := [2]bool{Seconds.NamedBy(name), DayNumbers.NamedBy(name)}; got != want {
			t.Errorf("%s as seconds, and as day numbers: got %v, want %v", name, got, want)
		}
	}
}

func TestSplitDates(t *testing.T) {
	got := SplitDates([]string{"Year", "Month", "DayofMonth", "DayOfWeek", "ship_day", "ship_year", "due_month", "p_yyyy", "p_mm", "p_dd"})
	if want := []string{"Year,Month,DayofMonth", "p_yyyy,p_mm,p_dd"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
