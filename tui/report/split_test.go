package report

import (
	"strings"
	"testing"

	"skewscope/model/answer"
)

func TestTwoTilesAreAdvisedOnlyIfTheyLastOrNothingElseWorks(t *testing.T) {
	flights := demo(t, "flights")
	lasting := ask(answer.Request{}, flights)
	tight := ask(answer.Request{Loads: 53}, flights)
	brief := *lasting.Key
	brief.Brief = true
	for _, c := range []struct {
		second *answer.Answer
		plain  *answer.Key
		want   string
	}{
		{tight, nil, "Build two tiles: no key was found"},
		{lasting, &brief, "Build two tiles: a single tile by time_hour won't last"},
		{tight, &brief, "Keep to one tile by time_hour: it won't last, but nor would two"},
		{tight, lasting.Key, "Keep to one tile by time_hour: two would do less work"},
		{lasting, lasting.Key, "Build two tiles if the cost of a run matters"},
	} {
		if got := splitAdvice([]*answer.Answer{lasting, c.second}, c.plain); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
