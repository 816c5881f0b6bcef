package source

import (
	"context"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

// Prepare readies the source for a request, and fills in what that leaves open from
// a recorded setting: that of the capture to compare with, and then the source's own.
func (s *Source) Prepare(ctx context.Context, r answer.Request) (answer.Request, error) {
	r = r.StartingFrom(withKnownClock(r.Recorded(r.Earlier), s.Evidence().Profile))
	if err := s.narrow(r); err != nil {
		return r, err
	}
	p := s.Evidence().Profile
	r = r.Replaying(withKnownKeys(r.Recorded(p), p))
	if err := r.CheckClock(p); err != nil {
		return r, err
	}
	if r.Key() == "" {
		s.keepName(ctx, r)
		return r, nil
	}
	return r, s.recompute(ctx, r)
}

// narrow applies the spec's columns. A key that is asked about is kept, even if they leave it out.
func (s *Source) narrow(r answer.Request) error {
	if len(s.Spec.Columns) == 0 {
		return nil
	}
	p := s.Evidence().Profile
	columns := slices.Clone(s.Spec.Columns)
	for _, key := range r.Keys {
		if p.Column(key) != nil {
			columns = append(columns, key)
		}
		if suggestion := p.Suggestion(key); suggestion != nil {
			columns = append(columns, suggestion.Inputs...)
		}
	}
	return s.Pick(columns)
}

// withKnownKeys drops the keys of a recorded setting, which may be nil, if one is no longer among the columns.
func withKnownKeys(chosen *model.Choice, p *model.Profile) *model.Choice {
	if chosen == nil || !slices.ContainsFunc(chosen.Keys(), func(name string) bool { return p.Key(name) == nil }) {
		return chosen
	}
	rest := *chosen
	rest.Key = ""
	rest.MoreKeys = nil
	rest.Loads = 0
	return &rest
}

// withKnownClock drops the clock of a recorded setting, which may be nil, if today's table has no such column.
func withKnownClock(chosen *model.Choice, p *model.Profile) *model.Choice {
	if chosen == nil || chosen.Clock == forecast.NoClock || p.SpeltClock(chosen.Clock) != "" {
		return chosen
	}
	rest := *chosen
	rest.Clock = ""
	return &rest
}

// recompute measures the request's key, if it is a computed one of the earlier capture.
// If that fails there can be no answer, since any would be about some other key.
func (s *Source) recompute(ctx context.Context, r answer.Request) error {
	key := r.EarlierKey()
	if key == nil || has(s.Evidence(), key, r.Earlier) {
		return nil
	}
	if err := s.Recompute(ctx, key, r.Earlier); err != nil {
		return fmt.Errorf("%s is a computed key of the earlier capture, and can't be measured again: %w", say.Safe(key.Name), err)
	}
	return nil
}

// keepName measures the earlier capture's best suggestion before new ones are made, so that none takes its name.
func (s *Source) keepName(ctx context.Context, r answer.Request) {
	if !r.Suggest || r.Earlier == nil {
		return
	}
	then := answer.Request{Cap: r.Cap, Growth: r.Growth, Headroom: r.Headroom, Reading: r.Reading, Probed: r.Probed}
	if useful := answer.NewStudy(then, answer.Evidence{Profile: r.Earlier}).Useful(); len(useful) > 0 {
		_ = s.recompute(ctx, r.WithKey(useful[0].Name)) // nobody asked about it, so the answer stands without it
	}
}

// has reports whether today's source stands for an earlier key without more ado.
func has(e answer.Evidence, key *model.Column, earlier *model.Profile) bool {
	today := e.Profile.Key(key.Name)
	if today == nil {
		return false
	}
	isColumn := today.Expr == ""
	isSame := today.Expr == key.Expr && !earlier.Redacted
	isRedefined := e.Live // by --derive
	return isColumn || isSame || isRedefined
}
