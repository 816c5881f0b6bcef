package main

import (
	"context"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse"
)

// scan measures every column, their weights and history, and the suggestions for a table of that size.
func scan(ctx context.Context, engine warehouse.Engine, size int64) (*model.Profile, error) {
	s, err := warehouse.Open(ctx, engine, answer.Spec{})
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if err := s.Scan(ctx); err != nil {
		return nil, err
	}
	if err := weigh(ctx, s); err != nil {
		return nil, err
	}
	if err := follow(ctx, s, size); err != nil {
		return nil, err
	}
	if err := s.Suggest(ctx, ask(s, size).LastingPlan(), ""); err != nil {
		return nil, err
	}
	if err := follow(ctx, s, size); err != nil {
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

// weigh checks the widths, and weighs every key that could fit at some size.
func weigh(ctx context.Context, s *warehouse.Scanner) error {
	if err := s.Answer(ctx, model.Question{Kind: model.AskWidths}); err != nil {
		return err
	}
	p := s.Profile()
	for _, c := range p.Columns {
		couldFit := c.State == model.StateDone && c.NullRows == 0
		if !couldFit || !p.Unweighed(&c) {
			continue
		}
		if err := s.Answer(ctx, model.Question{Kind: model.AskWeights, Columns: []string{c.Name}}); err != nil {
			return err
		}
	}
	return nil
}

func ask(s *warehouse.Scanner, size int64) *answer.Answer {
	return answer.Of(answer.Request{Size: size, Reach: answer.EveryKey}, answer.Evidence{Profile: s.Profile(), Live: true})
}

// follow counts the clock's days, and finds the rising values of every key that could fit.
func follow(ctx context.Context, s *warehouse.Scanner, size int64) error {
	asked := map[string]bool{model.Question{Kind: model.AskColumns}.String(): true}
	for {
		missing := slices.DeleteFunc(ask(s, size).Missing(), func(q model.Question) bool { return asked[q.String()] })
		if len(missing) == 0 {
			return nil
		}
		asked[missing[0].String()] = true
		if err := s.Answer(ctx, missing[0]); err != nil {
			return err
		}
	}
}
