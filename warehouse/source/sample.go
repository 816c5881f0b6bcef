package source

import (
	"context"
	"fmt"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
)

// Sample fetches up to so many of some rows that have some traits. It is no measurement, so nothing keeps them.
func (s *Source) Sample(ctx context.Context, r answer.Request, rows int, of model.Match, traits ...model.Match) (sample *model.Sample, err error) {
	data, isLive := s.Data.(*live)
	if !isLive {
		return nil, fmt.Errorf("showing rows %w", errNeedsData)
	}
	if err := canPick(s.Evidence(), of); err != nil {
		return nil, err
	}
	if err := s.announce(s.CostOfSampling(r, of)); err != nil {
		return nil, err
	}
	err = data.Persist(ctx, func() (err error) {
		sample, err = data.Sample(ctx, rows, of, traits...)
		return err
	})
	return sample, err
}

// CostOfSampling runs from one column, where the rows are soon found, to the whole table, where they are rare.
func (s *Source) CostOfSampling(r answer.Request, of model.Match) Cost {
	cost := s.CostOf(r, ask.Names{Key: of.Column})
	if cost.Most > 0 {
		cost.Most += s.billedBytes(r)
	}
	return cost
}
