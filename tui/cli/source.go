package cli

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"skewscope/model"
	"skewscope/warehouse"
)

// keeper saves a scan for next time. A part of a scan must not replace a whole one.
type keeper func(p *model.Profile, whole bool)

// live is a source with data behind it.
type live struct {
	*warehouse.Scanner
	keep  keeper // nil for files, which cost nothing to scan again
	close func() error
}

func (l *live) Live() bool   { return true }
func (l *live) Close() error { return l.close() }

func (l *live) Scan(ctx context.Context) error { return l.kept(l.Scanner.Scan(ctx)) }

func (l *live) Suggest(ctx context.Context, plan *model.Plan, focus string) error {
	return l.kept(l.Scanner.Suggest(ctx, plan, focus))
}

func (l *live) kept(err error) error {
	if p := l.Profile(); l.keep != nil {
		l.keep(p, err == nil && !p.Unfinished())
	}
	return err
}

// replay is a source that holds only statistics.
type replay struct{ profile atomic.Pointer[model.Profile] }

var errNoData = errors.New("that needs the data, and this source holds only statistics")

func newReplay(p *model.Profile) *replay {
	r := &replay{}
	r.profile.Store(p)
	return r
}

func (r *replay) Profile() *model.Profile                        { return r.profile.Load() }
func (r *replay) Live() bool                                     { return false }
func (r *replay) Prefer(string)                                  {}
func (r *replay) Scan(context.Context) error                     { return nil }
func (r *replay) Derive(context.Context, string) (string, error) { return "", errNoData }
func (r *replay) Answer(context.Context, model.Question) error   { return errNoData }
func (r *replay) Close() error                                   { return nil }

// Pick also drops the remedies that are built on columns left out.
func (r *replay) Pick(columns []string) error {
	p, err := warehouse.PickColumns(r.Profile(), columns)
	if err == nil {
		p.Remedies = slices.DeleteFunc(p.Remedies, func(remedy model.Remedy) bool {
			return slices.ContainsFunc(remedy.Inputs, func(name string) bool { return p.Column(name) == nil })
		})
		r.profile.Store(p)
	}
	return err
}

// Suggest proposes remedies, and leaves them unmeasured.
func (r *replay) Suggest(_ context.Context, plan *model.Plan, focus string) error {
	p := r.Profile().Clone()
	p.Remedies = warehouse.Propose(plan.Profile, plan.Settings, focus).Remedies
	r.profile.Store(p)
	return nil
}
