package source

import (
	"context"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
)

// findInstead searches a table for each of its flows that may want another key. A search that fails leaves the flow's verdict as it is.
func (o *Opener) findInstead(ctx context.Context, results flows.Results, opened func(*Source)) {
	var whole *Source
	for i := range results {
		r := &results[i]
		if !r.MayWantAnotherKey() {
			continue
		}
		if whole == nil {
			var err error
			if whole, err = o.Open(ctx, rowsOf(r.Flow)); err != nil {
				return
			}
			defer whole.Close()
			opened(whole)
		}
		if whole.define(ctx, r.Definition(r.Request.Clock), r.Request) == nil {
			r.Offer(whole.lastingSetting(ctx, r.Request))
		}
	}
}

// lastingSetting is what the search finds, or nil if that would need a change too.
func (s *Source) lastingSetting(ctx context.Context, r answer.Request) *answer.Answer {
	if r.Probed != "" {
		r.Reading = r.Probed
	}
	a, err := s.Search(ctx, r)
	if err != nil || !a.Verdict.Holds() {
		return nil
	}
	return a
}
