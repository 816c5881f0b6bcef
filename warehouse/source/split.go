package source

import (
	"context"
	"fmt"

	"skewscope/model"
	"skewscope/model/answer"
)

// Split finds two tiles that load a scanned table between them, or returns nil. From a replay it only says which to try.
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
	split.Parts = []*answer.Answer{first}
	if !first.Verdict.Passes() {
		return split, nil
	}
	r.Keys = nil
	second, err := s.part(ctx, apart, r)
	if err != nil {
		return nil, fmt.Errorf("the split by %s could not be measured: %w", split.Key, err)
	}
	split.Parts = append(split.Parts, second)
	return split, nil
}

// splittable weighs the key first, since that may put more of its values over the cap.
func (s *Source) splittable(ctx context.Context, r answer.Request) (*answer.Split, error) {
	for {
		a := answer.Of(r, s.Evidence())
		split := a.Splittable()
		if split == nil || !a.Evidence.Live || !a.Plan.Profile.Widths.Uneven() || !a.Find(split.Key).Unweighed {
			return split, nil
		}
		if err := s.Take(ctx, model.Question{Kind: model.AskWeights, Columns: []string{split.Key}}, a); err != nil {
			return nil, err
		}
	}
}

// part finds the setting of one tile: by the request's key, or else by any.
func (s *Source) part(ctx context.Context, rows Rows, r answer.Request) (*answer.Answer, error) {
	rows.Crumb = "a part" // so that rows which the user opens keep all their columns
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
