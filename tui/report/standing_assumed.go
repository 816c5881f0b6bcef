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
	own = append(own, differing(a.Request, others)...)
	if len(own) > 0 {
		s.Assumed = strings.Join(own, ", ")
		s.Reason = "with " + s.Assumed + ": " + s.Reason
	}
	return s
}

// Assumes is what a request takes for granted of every table: its cap, and whatever else is not the default.
func Assumes(r answer.Request) string {
	facts := []string{capWords(r)}
	return strings.Join(append(facts, differing(r, answer.Request{Cap: r.Cap})...), " · ")
}

// differing puts into words what one request assumes, and another doesn't.
func differing(r, other answer.Request) (words []string) {
	others := assumptions(other)
	for i, assumption := range assumptions(r) {
		if assumption != others[i] {
			words = append(words, assumption.words)
		}
	}
	return words
}

func capWords(r answer.Request) string    { return "cap " + say.Bytes(float64(r.Settings().Cap)) }
func growthWords(r answer.Request) string { return "growth ×" + say.Number(r.Settings().Growth) }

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
		{words: capWords(r), exact: s.Cap},
		{words: growthWords(r)},
		either(r.Headroom == nil, "the default headroom", "headroom "+say.Number(s.Headroom)+"%"),
		either(r.Until.IsZero(), "no date to hold until", "a hold until "+r.Until.Format(time.DateOnly)),
		{words: "loads as " + string(s.Reading)},
		{words: "dated by " + cmp.Or(r.Clock, "auto")},
		either(r.Keep == 0, "every day kept", say.N(r.Keep, "day")+" kept"),
		either(r.NoWeigh, "rows taken as equally wide", "rows weighed"),
		either(r.SameAccess, "Domo's access", "other access than Domo's"),
	}
}
