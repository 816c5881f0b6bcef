package source

import (
	"context"
	"fmt"

	"skewscope/model/answer"
	"skewscope/model/ask"
)

// Split finds two tiles that load a scanned table between them, at half the cost of one or less. It is nil if there are none.
// From a replay it only says which to try.
func (s *Source) Split(ctx context.Context, r answer.Request) (*answer.Split, error) {
	split, err := s.splittable(ctx, r)
	if err != nil || split == nil || !s.Evidence().Live {
		return split, err
	}
	apart, rest, err := s.Divide(split.Apart...)
	if err != nil {
		return nil, err
	}
	r.Reach = answer.OwnKey
	first, err := s.part(ctx, rest, r.WithKey(split.Key))
	if err != nil {
		return nil, fmt.Errorf("the split by %s could not be measured: %w", split.Key, err)
	}
	if !first.Verdict.Passes() {
		return nil, nil
	}
	r.Keys = nil
	second, err := s.part(ctx, apart, r)
	if err != nil {
		return nil, fmt.Errorf("the split by %s could not be measured: %w", split.Key, err)
	}
	split.Parts = []*answer.Answer{first, second}
	if !split.Worthwhile() {
		return nil, nil
	}
	return split, nil
}

// CostOfSplitting takes the two parts together as one more weighing of the table, and a count of their keys.
func (s *Source) CostOfSplitting(r answer.Request) Cost {
	split, _ := answer.Of(r, s.Evidence()).Splittable()
	if split == nil {
		return Cost{}
	}
	return s.CostOf(r, ask.Column{Name: split.Key}, ask.Share{})
}

// splittable measures what it takes to tell whether a split is worth measuring.
func (s *Source) splittable(ctx context.Context, r answer.Request) (*answer.Split, error) {
	for {
		a := answer.Of(r, s.Evidence())
		split, lacks := a.Splittable()
		if lacks == nil || s.isTried(lacks) {
			return split, nil
		}
		if err := s.Take(ctx, lacks, a); err != nil {
			return nil, err
		}
	}
}

// partCrumb tells a split's rows from the same ones that the user opens, which keep all their columns.
const partCrumb = "a part"

// part finds the setting of one tile: by the request's key, or else by any.
func (s *Source) part(ctx context.Context, rows Rows, r answer.Request) (*answer.Answer, error) {
	rows.Crumb = partCrumb
	src, r, err := s.Requery(ctx, rows, r)
	if err != nil {
		return nil, err
	}
	if r.Key() == "" {
		return src.Search(ctx, r)
	}
	if err := src.Pick(r.Keys); err != nil {
		return nil, err
	}
	return src.Answer(ctx, r)
}
