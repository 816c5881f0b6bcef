package main

import (
	"context"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/warehouse"
)

// scan measures every column, their weights and history, and the suggestions for a table of that size.
func scan(ctx context.Context, engine warehouse.Engine, size int64) (*model.Profile, error) {
	s, err := warehouse.Open(ctx, engine, answer.Spec{})
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if err := follow(ctx, s, size); err != nil {
		return nil, err
	}
	if err := weigh(ctx, s); err != nil {
		return nil, err
	}
	if err := look(ctx, s, size); err != nil {
		return nil, err
	}
	p := s.Profile().WithSize(size)
	columns := slices.Clone(p.Columns)
	for _, r := range p.Suggestions {
		columns = append(columns, r.Key)
	}
	for _, c := range columns {
		if c.State != model.StateDone {
			return nil, fmt.Errorf("%s was not measured: %s", c.Name, c.Failure)
		}
	}
	return p, nil
}

// weigh weighs every key that could fit at some size.
func weigh(ctx context.Context, s *warehouse.Scanner) error {
	p := s.Profile()
	for _, c := range p.Columns {
		couldFit := c.State == model.StateDone && c.NullRows == 0
		if !couldFit || !p.Unweighed(&c) {
			continue
		}
		if err := s.Measure(ctx, ask.Weights{Key: c.Name}, warehouse.Occasion{}); err != nil {
			return err
		}
	}
	return nil
}

func answerOf(s *warehouse.Scanner, size int64) *answer.Answer {
	r := answer.Request{Size: size, Reach: answer.EveryKey, Suggest: true}
	return answer.Of(r, answer.Evidence{Profile: s.Profile(), Live: true})
}

// follow measures all that a capture with suggestions would.
func follow(ctx context.Context, s *warehouse.Scanner, size int64) error {
	asked := make(map[string]bool)
	for {
		a := answerOf(s, size)
		missing := slices.DeleteFunc(a.Missing(), func(q ask.Question) bool { return asked[ask.Name(q)] })
		if len(missing) == 0 {
			return nil
		}
		asked[ask.Name(missing[0])] = true
		if err := s.Measure(ctx, missing[0], warehouse.Occasion{Plan: a.LastingPlan}); err != nil {
			return err
		}
	}
}
