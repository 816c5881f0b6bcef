package report

import (
	"cmp"
	"strings"
	"time"

	"skewscope/model/answer"
	"skewscope/model/say"
)

// Beside is the same table among others that were judged by a request. It says where its own answer assumes otherwise.
func (s Standing) Beside(others answer.Request, a *answer.Answer) Standing {
	var own []string
	p := a.Plan.Profile
	if p.Source.Query != "" {
		own = append(own, "a query's rows")
	}
	if p.Size.Given() {
		own = append(own, "size "+Size(p.Size))
	}
	shared := assumptions(others)
	for i, assumption := range assumptions(a.Request) {
		if assumption != shared[i] {
			own = append(own, assumption.words)
		}
	}
	if len(own) > 0 {
		s.Assumed = strings.Join(own, ", ")
		s.Reason = "with " + s.Assumed + ": " + s.Reason
	}
	return s
}

// assumption is compared by its exact figure too, since its words may be rounded.
type assumption struct {
	words string
	exact int64
}

// assumptions lists what a request takes for granted of any table, always in one order.
func assumptions(r answer.Request) []assumption {
	s := r.Settings()
	either := func(holds bool, yes, no string) assumption {
		if holds {
			return assumption{words: yes}
		}
		return assumption{words: no}
	}
	return []assumption{
		{words: "cap " + say.Bytes(float64(s.Cap)), exact: s.Cap},
		{words: "growth ×" + say.Number(s.Growth)},
		either(r.Headroom == nil, "the default headroom", "headroom "+say.Number(s.Headroom)+"%"),
		either(r.Until.IsZero(), "no date to hold until", "a hold until "+r.Until.Format(time.DateOnly)),
		{words: "loads read as " + string(s.Reading)},
		{words: "clock " + cmp.Or(r.Clock, "auto")},
		either(r.Keep == 0, "every day kept", say.N(r.Keep, "day")+" kept"),
		either(r.NoWeigh, "rows taken as even", "rows weighed"),
		either(r.SameAccess, "Domo's access", "other access than Domo's"),
	}
}
