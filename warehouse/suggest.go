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

// Suggest proposes computed keys for a plan of this scanner's profile, and
// measures each in at most three scans, and one more to weigh it. They replace any that it proposed before.
func (s *Scanner) Suggest(ctx context.Context, plan *model.Plan, focus string) error {
	s.suggesting.Lock()
	defer s.suggesting.Unlock()
	list := proposals(plan, focus)
	s.update(func(p *model.Profile) {
		for _, old := range p.Suggestions[s.remeasured:] {
			p.Forget(old.Key.Name) // the name may come to mean another key
		}
		p.Suggestions = p.Suggestions[:s.remeasured]
		for i := range list {
			list[i].name = p.FreeName(list[i].name)
			p.Suggestions = append(p.Suggestions, list[i].suggestion(p.Source))
		}
	})
	errs := make([]error, len(list))
	var measuring sync.WaitGroup
	for i, r := range list {
		measuring.Go(func() { errs[i] = s.measureSuggestion(ctx, plan, r, s.remeasured+i) })
	}
	measuring.Wait()
	for _, err := range errs {
		if _, ok := errors.AsType[*SourceError](err); ok {
			return err
		}
	}
	return ctx.Err()
}

// Remeasure counts a suggestion that was made for an earlier profile of this table, by
// its own expression. It keeps its name, and [Scanner.Suggest] leaves it in place.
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

func (s *Scanner) measureSuggestion(ctx context.Context, plan *model.Plan, r proposal, place int) (err error) {
	var measured model.Column
	measure := func() { measured, err = s.measure(ctx, r.suggestion(plan.Profile.Source).Key) }
	switch r.kind {
	case model.Hash:
		var loads int64
		if loads, err = s.searchLoads(ctx, plan, r.inputs); err == nil {
			r.loads = loads
			measure()
		}
	case model.Coalesce:
		// One more value than before proves that the filler is not in the data.
		want := plan.Find(r.inputs[0]).Distinct + 1
		for measure(); err == nil && measured.Histogram.Distinct() < want; measure() {
			if len(r.fillers) == 1 {
				err = errors.New("every filler tried is already in the data; choose one with --derive")
				break
			}
			r.fillers = r.fillers[1:]
		}
	case model.Day:
		measure()
	}
	if err == nil && plan.Profile.NeedsWeights(&measured) {
		measured.Weights, err = s.weighKey(ctx, &measured)
	}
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
