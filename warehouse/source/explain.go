package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/say"
)

// Explain sets some rows beside the rest of the table, for a request that is prepared. No column need have been counted.
func (s *Source) Explain(ctx context.Context, r answer.Request, of model.Match) (*answer.Explained, error) {
	e := s.Evidence()
	if !e.Live {
		return recall(answer.NewStudy(r, e), of)
	}
	if err := canPick(e, of); err != nil {
		return nil, err
	}
	if err := s.announce(s.CostOfExplaining(r, of)); err != nil {
		return nil, err
	}
	if err := s.readyToExplain(ctx, r, of); err != nil {
		return nil, err
	}
	for { // the clock may come first, and the table's version may expire meanwhile
		a := answer.Of(r, s.Evidence())
		q, lacking := a.ToExplain(of)
		if !lacking && a.Future.Uncounted == nil {
			return a.Explained(of), nil
		}
		if err := s.Take(ctx, cmp.Or(a.Future.Uncounted, ask.Question(q)), a); err != nil {
			return nil, err
		}
	}
}

// ExplainWorst is Explain for the worst batch of a request's key and loads. It counts no other column.
func (s *Source) ExplainWorst(ctx context.Context, r answer.Request) (*answer.Explained, error) {
	if len(s.Spec.Columns) == 0 {
		s.keepKeys([]flows.Flow{{Request: r}})
	}
	r.Reach = answer.OwnKey
	a, err := s.Answer(ctx, r)
	switch {
	case err != nil:
		return nil, err
	case a.Evidence.Failure != nil:
		return nil, a.Evidence.Failure
	case a.Key == nil || a.Key.Distinct == 0:
		return nil, fmt.Errorf("%s has no values to make a batch of; skewscope plan with that --key says why", say.Safe(r.Key()))
	}
	return s.Explain(ctx, a.Request, a.Key.Worst(a.Batching.ValuesPerBatch))
}

// canPick refuses a batch whose values a warehouse could find only by weighing the rows again.
func canPick(e answer.Evidence, of model.Match) error {
	key := e.Profile.Key(of.Column)
	if !of.Batch.ByWeight || e.Free || key == nil || key.Weightiest(1) != nil {
		return nil
	}
	return errors.New("finding the widest of so many values would read the table's text again; with --no-weigh, explain --batch takes those with most rows")
}

// CostOfExplaining is zero for rows that have been explained.
func (s *Source) CostOfExplaining(r answer.Request, of model.Match) Cost {
	a := answer.Of(r, s.Evidence())
	questions := []ask.Question{a.Future.Uncounted}
	if q, lacking := a.ToExplain(of); lacking {
		questions = append(questions, q)
	}
	return s.CostOf(r, questions...)
}

// readyToExplain finds the size of a query that has not been scanned, at the cost of counting one column.
func (s *Source) readyToExplain(ctx context.Context, r answer.Request, of model.Match) error {
	p := s.Evidence().Profile
	if p.Source.Query == "" || p.Measured() || r.Size > 0 {
		return nil
	}
	if err := s.Pick([]string{of.Column}); err != nil {
		return err
	}
	if err := s.Take(ctx, ask.Columns{}, answer.Of(r, s.Evidence())); err != nil || r.NoWeigh {
		return err
	}
	return s.Take(ctx, ask.Share{}, answer.Of(r, s.Evidence()))
}

// recall explains from a replay, which has only what was looked at.
func recall(study *answer.Study, of model.Match) (*answer.Explained, error) {
	if explained := study.Explained(of); explained != nil {
		return explained, nil
	}
	var known []string
	for _, e := range study.Plan.Profile.Explanations {
		if e.Of.Column == of.Column {
			known = append(known, say.Shorten(e.Of.Name()))
		}
	}
	if len(known) == 0 {
		return nil, fmt.Errorf("explaining it %w", errNeedsData)
	}
	return nil, fmt.Errorf("of %s, this replay explains only %s; open the data itself for the rest", say.Safe(of.Column), say.List(known))
}
