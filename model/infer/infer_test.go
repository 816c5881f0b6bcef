package infer_test

import (
	"slices"
	"strings"
	"testing"

	"skewscope/model/infer"
)

func column(rules infer.Rules, values []string) *infer.Column {
	c := &infer.Column{Rules: rules}
	for _, value := range values {
		c.Add(value)
	}
	return c
}

func TestType(t *testing.T) {
	for values, want := range map[string]string{
		"0|-7|123456789012345678":       "BIGINT",
		"1|1.0| 2|NA|":                  "BIGINT",
		"1.5|2.0|0.0|-0.25":             "DOUBLE",
		"1e30|NaN|-inf|.5":              "DOUBLE",
		"1.50|-0.25|0.00":               "DECIMAL(18,2)",
		"2024-02-29|0001-01-01":         "DATE",
		"10/29/2026|1/2/2026|null":      "DATE",
		"2024-01-01|2024-01-01T10:00":   "TIMESTAMP",
		"2024-01-01T10:00:00.123+09:00": "TIMESTAMP",
		"true|false":                    "BOOLEAN",
		"1|01":                          "VARCHAR as HUGEINT",
		"+1|2":                          "VARCHAR as HUGEINT",
		"9223372036854775808":           "VARCHAR as HUGEINT",
		"0.12345678901234567891":        "VARCHAR as DOUBLE",
		"1|x":                           "VARCHAR",
		"0x10":                          "VARCHAR",
		"1_000":                         "VARCHAR",
		"1,000":                         "VARCHAR",
		"-":                             "VARCHAR",
		"1.2.10":                        "VARCHAR",
		"true|True":                     "VARCHAR",
		"2023-02-29":                    "VARCHAR",
		"2024-01-01 24:00:00":           "VARCHAR",
		"01/02/2024":                    "VARCHAR",
		"13/01/2024|01/13/2024":         "VARCHAR",
	} {
		list := strings.Split(values, "|")
		for range 2 { // the order of the values must not matter
			got, sorted := column(infer.Rules{}, list).Type()
			if sorted != got {
				got += " as " + sorted
			}
			if got != want {
				t.Errorf("%q: got %s, want %s", list, got, want)
			}
			slices.Reverse(list)
		}
	}
}

func TestLabel(t *testing.T) {
	for value, want := range map[string]string{
		"1.0": "1", "1.00": "1.00", "01.0": "01", "100": "100", "1e3": "1000.0",
		"29.10.2026": "2026-10-29", "Oct 29, 2026": "2026-10-29", "01/02/2026": "2026-02-01",
		"10/29/2026 1:05 PM":        "2026-10-29 13:05:00",
		"2026-10-29 00:00:00 UTC":   "2026-10-29 00:00:00",
		"2026-10-29T09:00:00+09:00": "2026-10-29 00:00:00",
	} {
		if got, _ := column(infer.Rules{Dates: infer.DayFirst}, []string{value}).Label(value); got != want {
			t.Errorf("%s: got %s, want %s", value, got, want)
		}
	}
}

func TestExactKeepsEverySpelling(t *testing.T) {
	for values, want := range map[string]string{"1||2": "BIGINT", "2026-10-29": "DATE", "1|1.0": "VARCHAR", "1|NA": "VARCHAR", "10/29/2026": "VARCHAR"} {
		if got := infer.Exact(strings.Split(values, "|")); got != want {
			t.Errorf("%s: got %s, want %s", values, got, want)
		}
	}
}
