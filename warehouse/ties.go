package warehouse

import (
	"context"
	"fmt"

	"skewscope/model"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
)

// isTied reports whether a key goes by its rows' places in an order that has ties. Two runs can agree on such a key
// by chance, so its checksums prove nothing. If such an order may choose the query's rows, the whole table is doubted.
func (s *Scanner) isTied(ctx context.Context, key *model.Column) (bool, error) {
	rowsTied, err := s.anyTies(ctx, s.ties.Rows)
	if err != nil {
		return false, err
	}
	if rowsTied {
		s.update(func(p *model.Profile) {
			if !p.Warnings.Has(doubt.TiedOrder) {
				p.Warnings = append(p.Warnings, sqltext.TiedRows())
			}
		})
	}
	return s.anyTies(ctx, s.ties.Of(key, s.from))
}

// anyTies counts each window's ties once, however many keys are built on it.
func (s *Scanner) anyTies(ctx context.Context, counts []sqltext.TieCount) (bool, error) {
	if len(counts) == 0 {
		return false, nil
	}
	s.preparing.Lock()
	defer s.preparing.Unlock()
	for _, count := range counts {
		if _, known := s.tied[count]; !known {
			ties, err := s.fetchCount(ctx, string(count))
			if err != nil {
				return false, fmt.Errorf("a window's order could not be checked for ties: %w", err)
			}
			s.tied[count] = ties > 0
		}
		if s.tied[count] {
			return true, nil
		}
	}
	return false, nil
}
