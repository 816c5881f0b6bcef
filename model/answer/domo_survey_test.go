package answer

import (
	"testing"
	"time"

	"skewscope/model"
)

func TestOneLoadByTheSizeAlone(t *testing.T) {
	onDisk := func(bytes int64) model.Size { return model.Size{Bytes: bytes, Origin: model.SizeFromFiles} }
	nextYear := time.Now().AddDate(1, 0, 0)
	for name, test := range map[string]struct {
		r    Request
		size model.Size
		want Cause
	}{
		"just under, with headroom": {Request{Cap: 1200}, onDisk(999), OneLoad},
		"at the cap, with headroom": {Request{Cap: 1200}, onDisk(1000), Pending},
		"with no headroom":          {Request{Cap: 1200, Headroom: new(0.0)}, onDisk(1199), OneLoad},
		"at a what-if growth":       {Request{Cap: 1200, Growth: 2}, onDisk(500), Pending},
		"until a date":              {Request{Until: nextYear}, onDisk(model.GB), Pending},
		"tiny, until a date":        {Request{Until: nextYear}, onDisk(model.GB / 100), OneLoad},
		"by statistics":             {Request{}, model.Size{Bytes: 1, Origin: model.SizeFromStatistics}, Pending},
		"empty":                     {Request{}, model.Size{Origin: model.SizeFromDetail}, OneLoad},
		"with no size":              {Request{}, model.Size{}, SizeUnknown},
	} {
		if got := test.r.BySize(test.size).Cause; got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
