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
	plan := model.Judge(s.Profile().WithSize(size), model.DefaultSettings())
	if err := keepHistory(ctx, s, plan); err != nil {
		return nil, err
	}
	if err := s.Suggest(ctx, plan, ""); err != nil {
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

// keepHistory measures the best date or timestamp by day, unless its own labels give that.
func keepHistory(ctx context.Context, s *warehouse.Scanner, plan *model.Plan) error {
	best := slices.IndexFunc(plan.Candidates, func(c model.Candidate) bool { return c.Kind.Temporal() })
	if best < 0 {
		return nil
	}
	byDay := model.Question{Kind: model.AskByDay, Columns: []string{plan.Candidates[best].Name}}
	if plan.Profile.Finding(byDay) != nil {
		return nil
	}
	return s.Answer(ctx, byDay)
}
