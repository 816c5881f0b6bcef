package answer

import (
	"slices"
	"testing"

	"skewscope/model"
	"skewscope/model/ask"
)

func TestRivalsAreWeighedOnlyWhereAnotherPassWouldBeDear(t *testing.T) {
	for ownBytes, want := range map[int64][]string{20 * tableRows: {"a"}, 2000 * tableRows: {"a", "b"}, 0: {"a", "b"}} {
		p := uneven(table(even("a", model.KindInteger, 6000), even("b", model.KindInteger, 600)))
		p.Size = model.Size{Bytes: 90 * model.GB, Origin: model.SizeFromUser, Own: ownBytes}
		a := Of(Request{}, Evidence{Profile: p, Live: true})
		if got := a.Along(ask.Weights{Key: "a"}).Keys(); !slices.Equal(got, want) {
			t.Errorf("%d stored bytes weigh %q, want %q", ownBytes, got, want)
		}
	}
}
