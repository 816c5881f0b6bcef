package say_test

import (
	"testing"
	"time"

	"skewscope/model/say"
)

func TestSpelling(t *testing.T) {
	for _, tc := range [][2]string{
		{say.Count(-123456), "-123,456"},
		{say.Count(1234567), "1,234,567"},
		{say.N(1, "batch"), "1 batch"},
		{say.N(1200, "batch"), "1,200 batches"},
		{say.Short(6936), "6.93k"},
		{say.Bytes(4<<30 - 4096), "3.99 GB"},
		{say.Bytes(1288490188), "1.2 GB"},
		{say.Bytes(120 << 30), "120 GB"},
		{say.Bytes(12), "12 B"},
		{say.Percent(3e-9), "<0.1%"},
		{say.Percent(0.9999), ">99%"},
		{say.Percent(0.2), "20%"},
		{say.Age(3 * time.Hour), "3 hours ago"},
		{say.Safe("a\x1b[2J\n\u009b\u202e日本\xff"), `a\x1b[2J\n\u009b\u202e日本` + "\uFFFD"},
		{say.SafeLines("a\r\n\tb\a"), "a\n    b\\a"},
	} {
		if tc[0] != tc[1] {
			t.Errorf("got %q, want %q", tc[0], tc[1])
		}
	}
}
