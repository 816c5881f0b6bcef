package source

import (
	"context"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
)

// Review is what a check would say of a flow, from an answer that this source has given to the flow's request.
func (s *Source) Review(ctx context.Context, flow flows.Flow, a *answer.Answer) flows.Result {
	result := s.accuse(ctx, flow, a)
	if result.MayWantAnotherKey() && a.Evidence.Failure == nil {
		result.Offer(s.lastingSetting(ctx, flow.Request))
	}
	return result
}

// accuse judges a flow by an answer, and explains the rows that break it. If that fails, the verdict stands.
func (s *Source) accuse(ctx context.Context, flow flows.Flow, a *answer.Answer) flows.Result {
	result := flows.Judged(flow, a)
	culprit := result.Culprit()
	if culprit == nil || !culprit.Unexamined() || !a.Evidence.Live || a.Evidence.Failure != nil {
		return result
	}
	unweighed := result.Answer.Request
	unweighed.NoWeigh = true // the verdict has their size, and the text is read once
	_, err := s.Explain(ctx, unweighed, culprit.Of)
	if err == nil {
		a, err = s.Answer(ctx, a.Request)
	}
	if err != nil {
		result.Unexplained = err
		return result
	}
	return flows.Judged(flow, a)
}
