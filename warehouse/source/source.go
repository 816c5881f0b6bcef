// Package source opens any name, and measures until an answer lacks nothing.
// It is the only place that wires the engines and the stored files together.
package source

import (
	"cmp"
	"context"
	"sync"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
)

// Data is what stands behind a source: a table, files, or statistics alone. Its methods are called from several goroutines.
type Data interface {
	// Evidence returns what is known so far. Its profile is the same pointer until that changes.
	Evidence() answer.Evidence
	// Pick narrows the source to some columns.
	Pick(columns []string) error
	// Prefer moves a waiting column to the front of the queue.
	Prefer(column string)
	// Take makes one measurement that an answer lacks.
	Take(ctx context.Context, q ask.Question, a *answer.Answer) error
	// Estimate is how many times over some measurements would read the table.
	Estimate(questions []ask.Question, only []string) (least, most float64)
	Derive(ctx context.Context, definition string) (name string, err error)
	// Recompute measures an earlier capture's computed key again, by its own expression.
	Recompute(ctx context.Context, key *model.Column, earlier *model.Profile) error
	Close() error
}

// Source is an open table or capture. It makes each measurement once.
type Source struct {
	Data
	Spec answer.Spec
	// OnCost, if set, hears what Answer or Explain is about to read of a warehouse. Its error stops that.
	OnCost func(Cost) error

	mu     sync.Mutex
	tried  map[string]error // by question
	others map[Rows]*Source // what Requery has opened
}

// New starts with nothing tried.
func New(data Data, spec answer.Spec) *Source {
	return &Source{Data: data, Spec: spec, tried: make(map[string]error), others: make(map[Rows]*Source)}
}

// Answer measures what a request needs, and answers it. It fails only if the request
// makes no sense of this source, or is cancelled: a failed measurement is a verdict.
func (s *Source) Answer(ctx context.Context, r answer.Request) (*answer.Answer, error) {
	r, err := s.Prepare(ctx, r)
	if err != nil {
		return nil, err
	}
	if err := s.announce(s.Cost(r)); err != nil {
		return nil, err
	}
	failure := s.Measure(ctx, r)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	evidence := s.Evidence()
	a := answer.Of(r, evidence)
	evidence.Failure = cmp.Or(failure, s.earlierFailure(a))
	if evidence.Failure != nil {
		a = answer.Of(r, evidence)
	}
	return a, nil
}

// Search finds the setting that every command advises, and measures nothing else. It fails as [Source.Answer] does.
func (s *Source) Search(ctx context.Context, r answer.Request) (*answer.Answer, error) {
	r = r.ForSearch()
	a, err := s.Answer(ctx, r)
	if err != nil {
		return nil, err
	}
	return a.Ask(r), nil // without any key that a capture records
}

// Measure goes on until a request lacks nothing that is worth trying, or a measurement fails.
func (s *Source) Measure(ctx context.Context, r answer.Request) error {
	for {
		a := answer.Of(r, s.Evidence())
		q, lacking := s.Next(a)
		if !lacking {
			return nil
		}
		if isLastResort(q) && !r.Suggest {
			if err := s.announce(s.CostOf(r, q)); err != nil {
				return err
			}
		}
		if err := s.Take(ctx, q, a); err != nil {
			return err
		}
	}
}

// isLastResort reports whether a question reads the text again, as no estimate at the start of a scan expects.
func isLastResort(q ask.Question) bool {
	column, isColumn := q.(ask.Column)
	_, isHash := q.(ask.Hash)
	return isHash || isColumn && column.Long
}

// Next is the measurement that Measure would make first.
func (s *Source) Next(a *answer.Answer) (ask.Question, bool) {
	for _, q := range a.Missing() {
		if !s.isTried(q) {
			return q, true
		}
	}
	return nil, false
}

func (s *Source) isTried(q ask.Question) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, tried := s.tried[s.nameOf(q)]
	return tried
}

// Take makes one measurement. Even if it fails, it counts as tried.
func (s *Source) Take(ctx context.Context, q ask.Question, a *answer.Answer) error {
	name := s.nameOf(q)
	err := cmp.Or(s.Data.Take(ctx, q, a), ctx.Err())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tried[name] = err
	return err
}

// nameOf includes the table's version, so that a scan that starts again at another has tried nothing.
func (s *Source) nameOf(q ask.Question) string {
	return s.Evidence().Profile.Source.Snapshot + " " + ask.Name(q)
}

// Failed reports whether a measurement was tried, and failed or was stopped.
func (s *Source) Failed(q ask.Question) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tried[s.nameOf(q)] != nil
}

// Retry lets some measurements be made again.
func (s *Source) Retry(questions ...ask.Question) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, q := range questions {
		delete(s.tried, s.nameOf(q))
	}
}

// earlierFailure is the error of a measurement that failed for another request, and that this answer lacks too.
func (s *Source) earlierFailure(a *answer.Answer) (failure error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, q := range a.Missing() {
		failure = cmp.Or(failure, s.tried[s.nameOf(q)])
	}
	return failure
}
