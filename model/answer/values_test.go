package answer

import "testing"

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{
		"120GB": 120 << 30, "1.5 TB": 3 << 39, "4GiB": 4 << 30, "4gb": 4 << 30, "12345": 12345, "128,849,018,880": 120 << 30,
		"1,5GB": 0, "0": 0, "-1GB": 0, "": 0, "1e30": 0, "NaN": 0,
	} {
		var got Size
		if err := got.UnmarshalText([]byte(text)); int64(got) != want || (err != nil) != (want == 0) {
			t.Errorf("%q is %d, %v; want %d", text, got, err, want)
		}
	}
}
