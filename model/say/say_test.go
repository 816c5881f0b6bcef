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

func TestASizeOverALimitNeverReadsAsTheLimit(t *testing.T) {
	const gb = 1 << 30
	for _, c := range []struct {
		size, limit     float64
		beside, against string
	}{
		{4*gb - 2, 4 * gb, "3.99 GB", "3.99 GB"},
		{4 * gb, 4 * gb, "4 GB", "exactly 4 GB"},
		{4*gb + 1e-6, 4 * gb, "4 GB", "exactly 4 GB"},
		{4*gb + 1, 4 * gb, "4.01 GB", "4.01 GB"},
		{4.019 * gb, 4 * gb, "4.01 GB", "4.01 GB"},
		{16.05 * gb, 16 * gb, "16.1 GB", "16.1 GB"},
		{500.5 * gb, 500 * gb, "501 GB", "501 GB"},
		{9.995 * gb, 9.99 * gb, "10 GB", "10 GB"},
		{4 * gb, 0, "4 GB", "4 GB"},
	} {
		beside, against := say.BytesBeside(c.size, c.limit), say.BytesAgainst(c.size, c.limit)
		if beside != c.beside || against != c.against {
			t.Errorf("%+v: got %q and %q", c, beside, against)
		}
	}
}
