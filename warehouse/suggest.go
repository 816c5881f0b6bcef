package warehouse

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"skewscope/model"
	"skewscope/model/sqltext"
)

// suggestHash builds a hash for a plan of this scanner's profile, in place of any that it built before.
func (s *Scanner) suggestHash(ctx context.Context, plan *model.Plan, goal model.HashGoal) error {
	isHash := func(r model.Suggestion) bool { return r.Kind == model.Hash }
	if err := s.suggest(ctx, plan, proposeHash(plan), isHash); err != nil {
		return err
	}
	s.update(func(p *model.Profile) {
		p.Sought.Hash = goal
		p.Sought.HashBasis = hashBasis(plan)
	})
	return nil
}

// suggestFixes is the same for keys that fill a column's NULLs, or cut it to the day. A focus column, if any, is tried first.
func (s *Scanner) suggestFixes(ctx context.Context, plan *model.Plan, focus string) error {
	isFix := func(r model.Suggestion) bool { return r.Kind != model.Hash }
	return s.suggest(ctx, plan, proposeFixes(plan, focus), isFix)
}

// suggest measures some proposals, which take the place of some earlier suggestions.
func (s *Scanner) suggest(ctx context.Context, plan *model.Plan, list []proposal, isReplaced func(model.Suggestion) bool) error {
	s.suggesting.Lock()
	defer s.suggesting.Unlock()
	var first int
	s.update(func(p *model.Profile) {
		kept := slices.Clone(p.Suggestions[:s.remeasured])
		for _, old := range p.Suggestions[s.remeasured:] {
			if isReplaced(old) {
				p.Forget(old.Key.Name) // the name may come to mean another key
			} else {
				kept = append(kept, old)
			}
		}
		p.Suggestions = kept
		first = len(kept)
		for i := range list {
			list[i].name = p.FreeName(list[i].name)
			p.Suggestions = append(p.Suggestions, list[i].suggestion(p.Source))
		}
	})
	errs := make([]error, len(list))
	var measuring sync.WaitGroup
	for i, r := range list {
		measuring.Go(func() { errs[i] = s.measureSuggestion(ctx, plan, r, first+i) })
	}
	measuring.Wait()
	for _, err := range errs {
		if err := ofSource(ctx, err); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Remeasure counts a suggestion that was made for an earlier profile of this table, by
// its own expression. It keeps its name, and later suggestions leave it in place.
func (s *Scanner) Remeasure(ctx context.Context, r model.Suggestion, earlier model.Source) error {
	s.suggesting.Lock()
	defer s.suggesting.Unlock()
	// A capture may be anyone's, so its SQL gets the checks that the user's own does.
	if _, _, err := s.dialect.UnknownSchema().ParseDerived("key=" + r.Key.Expr); err != nil {
		return err
	}
	if taken(s.Profile(), r.Key.Name) {
		return fmt.Errorf("there is already a column %q; name it among --columns", r.Key.Name)
	}
	key, err := s.measure(ctx, r.Key)
	if err != nil {
		return err
	}
	s.update(func(p *model.Profile) {
		r.Key = key
		r.Select = strings.TrimSuffix(r.Select, earlier.From) + p.Source.From
		r.TileSelect = strings.TrimSuffix(r.TileSelect, sqltext.TileFrom(earlier)) + sqltext.TileFrom(p.Source)
		p.Suggestions = slices.Insert(p.Suggestions, s.remeasured, r)
		s.noteRows(p, key.Rows)
	})
	s.remeasured++
	return nil
}

func (s *Scanner) measureSuggestion(ctx context.Context, plan *model.Plan, r proposal, place int) error {
	measured, err := s.measureProposal(ctx, plan, &r)
	s.update(func(p *model.Profile) {
		suggestion := r.suggestion(p.Source)
		if err == nil {
			suggestion.Key = measured
			s.noteRows(p, measured.Rows)
		} else if ctx.Err() == nil {
			suggestion.Key.State, suggestion.Key.Failure = model.StateFailed, err.Error()
		}
		p.Suggestions[place] = suggestion
	})
	return err
}

// measureProposal settles what a proposal leaves open, and counts its key.
func (s *Scanner) measureProposal(ctx context.Context, plan *model.Plan, r *proposal) (model.Column, error) {
	switch r.kind {
	case model.Hash:
		return s.measureHash(ctx, plan, r)
	case model.Coalesce:
		return s.measureFill(ctx, plan, r)
	default:
		return s.measureAsSpelt(ctx, r)
	}
}

// measureAsSpelt counts a proposal's key, unless an earlier scan has.
func (s *Scanner) measureAsSpelt(ctx context.Context, r *proposal) (model.Column, error) {
	key := r.suggestion(s.Profile().Source).Key
	s.mu.Lock()
	s.takeOver(&key)
	s.mu.Unlock()
	if key.Measured() {
		return key, nil
	}
	return s.measure(ctx, key)
}

// measureFill tries each filler in turn. One more value than before proves that it is not in the data.
func (s *Scanner) measureFill(ctx context.Context, plan *model.Plan, r *proposal) (model.Column, error) {
	want := plan.Find(r.inputs[0]).Distinct + 1
	for {
		measured, err := s.measureAsSpelt(ctx, r)
		if err != nil || measured.Histogram.Distinct() >= want {
			return measured, err
		}
		if len(r.fillers) == 1 {
			return measured, errors.New("every filler tried is already in the data; choose one with --derive")
		}
		r.fillers = r.fillers[1:]
	}
}

// measureHash takes its weights from the scan that shapes it.
func (s *Scanner) measureHash(ctx context.Context, plan *model.Plan, r *proposal) (model.Column, error) {
	if s.shapeAsEarlier(plan, r) {
		return s.measureAsSpelt(ctx, r)
	}
	weights, err := s.shapeHash(ctx, plan, r)
	if err != nil {
		return model.Column{}, err
	}
	measured, err := s.measureAsSpelt(ctx, r)
	if err == nil && weights != nil {
		measured.Weights = weights
		if !weights.Covers(&measured) {
			s.update(noteChanged)
		}
	}
	return measured, err
}

// shapeHash gives a hash its loads and buckets. It falls back on the other inputs only if the first ones spread the rows badly.
func (s *Scanner) shapeHash(ctx context.Context, plan *model.Plan, r *proposal) (*model.Weights, error) {
	const wellSpread = 2 // times the loads of an ideal hash
	ideal := r.shape.loads
	first, err := s.climb(ctx, plan, r.inputs)
	r.shape = first.rung
	if err != nil || first.fits && first.loads <= wellSpread*ideal || r.otherInputs == nil {
		return first.weights, err
	}
	other, err := s.climb(ctx, plan, r.otherInputs)
	if !other.fits || first.fits && other.loads >= first.loads {
		return first.weights, err
	}
	r.inputs = r.otherInputs
	r.shape = other.rung
	return other.weights, nil
}
