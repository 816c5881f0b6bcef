package main

import (
	"context"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/discreet"
	"skewscope/warehouse"
)

// look gives every column's values their trends, and explains its NULLs and its heaviest values, since a replay can't.
func look(ctx context.Context, s *warehouse.Scanner, size int64) error {
	a := answerOf(s, size)
	for _, row := range a.Columns {
		if q, lacking := a.ToTrend(row.Key); lacking {
			if err := s.Measure(ctx, q, warehouse.Occasion{}); err != nil {
				return err
			}
		}
		for _, rows := range worthExplaining(row.Key) {
			q, _ := a.ToExplain(rows)
			if err := s.Measure(ctx, q, warehouse.Occasion{}); err != nil {
				return err
			}
		}
	}
	return nil
}

// worthExplaining is a key's NULLs, and the values at the top of its list: three, or one where each takes minutes.
func worthExplaining(key *answer.Key) (all []model.Match) {
	const manyRows = 10_000_000
	most := 3
	if key.Rows > manyRows {
		most = 1
	}
	heaviest := key.Heaviest
	if key.Weights != nil && len(key.Weights.Heaviest) > 0 {
		heaviest = nil
		for _, v := range key.Weights.Heaviest {
			heaviest = append(heaviest, v.Value)
		}
	}
	if key.NullRows > 0 {
		all = append(all, model.Match{Column: key.Name, Null: true})
	}
	for _, v := range heaviest[:min(most, len(heaviest))] {
		if v.Rows >= discreet.FewestRows {
			all = append(all, model.Match{Column: key.Name, Label: v.Label})
		}
	}
	return slices.DeleteFunc(all, func(m model.Match) bool { return !m.Whole() })
}
