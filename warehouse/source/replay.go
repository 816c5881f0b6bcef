package source

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/doubt"
	"skewscope/warehouse"
)

var errNoData = fmt.Errorf("that %w", errNeedsData)

// replay is a source that holds only statistics.
type replay struct {
	profile  atomic.Pointer[model.Profile]
	warnings doubt.List
}

// Replay is a source of statistics that are at hand.
func Replay(p *model.Profile, spec answer.Spec) *Source {
	r := new(replay)
	r.profile.Store(p)
	return New(r, spec)
}

func (r *replay) Evidence() answer.Evidence {
	return answer.Evidence{Profile: r.profile.Load(), Warnings: r.warnings}
}

func (r *replay) Prefer(string)                                                  {}
func (r *replay) Derive(context.Context, string) (string, error)                 { return "", errNoData }
func (r *replay) Recompute(context.Context, *model.Column, *model.Profile) error { return errNoData }
func (r *replay) Estimate([]ask.Question, []string) (least, most float64)        { return 0, 0 }
func (r *replay) Close() error                                                   { return nil }

// Pick also drops the suggestions that are built on columns left out.
func (r *replay) Pick(columns []string) error {
	p, err := warehouse.PickColumns(r.profile.Load(), columns)
	if err != nil {
		return err
	}
	leftOut := func(name string) bool { return p.Column(name) == nil }
	p.Suggestions = slices.DeleteFunc(p.Suggestions, func(suggestion model.Suggestion) bool { return slices.ContainsFunc(suggestion.Inputs, leftOut) })
	r.profile.Store(p)
	return nil
}

// Take can only propose suggestions, and leaves them unmeasured.
func (r *replay) Take(_ context.Context, q ask.Question, a *answer.Answer) error {
	switch q.(type) {
	case ask.Hash, ask.Fixes:
	default:
		return errNoData
	}
	p := r.profile.Load().Clone()
	p.Suggestions = warehouse.Propose(a.Plan.Profile, a.LastingPlan().Settings, a.Request.Key()).Suggestions
	r.profile.Store(p)
	return nil
}
