package say_test

import (
	"testing"

	"skewscope/model"
	"skewscope/model/say"
)

func TestParseCount(t *testing.T) {
	const refused = -1
	for text, want := range map[string]int64{
		"0": 0, "12": 12, "1,234,567": 1234567, "12,34,567": 1234567, "1.234.567": 1234567, "1\u202f234": 1234, "1_000": 1000,
		"1,234.00": 1234, "1.234,00": 1234, "9007199254740993": 9007199254740993,
		"": refused, "-1": refused, "1.5": refused, "1,5": refused, "0.500": refused, "0,500": refused, "1,234.567": refused,
		"1.2E+07": refused, "1.2K": refused, "1234.000": refused, "99999999999999999999": refused,
		say.Count(model.MaxRows): model.MaxRows, say.Count(model.MaxRows + 1): refused,
	} {
		if got, err := say.ParseCount(text); err == nil && got != want || err != nil && want != refused {
			t.Errorf("ParseCount(%q) = %d, %v", text, got, err)
		}
	}
}
