package warehouse

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"skewscope/model"
)

// maxRestarts ends the scan of a table whose versions never outlive one.
const maxRestarts = 3

// Attempt runs a measurement. If the pinned version expires under it, all that was measured is dropped,
// and the profile starts again at the latest version: a new Source.Snapshot, with every column waiting.
func (s *Scanner) Attempt(ctx context.Context, measure func() error) (restarted bool, err error) {
	s.reading.RLock()
	from := s.from
	err = measure()
	s.reading.RUnlock()
	if !errors.Is(err, ErrExpired) {
		return false, err
	}
	s.reading.Lock()
	defer s.reading.Unlock()
	switch {
	case s.from != from: // another measurement met it first
		return true, nil
	case s.restarts == maxRestarts || s.from != s.table.Pinned:
		return false, err
	}
	err = s.restart(ctx)
	return err == nil, err
}

// Persist is [Scanner.Attempt] for a measurement that rests on no other, and so can simply be made again.
func (s *Scanner) Persist(ctx context.Context, measure func() error) error {
	for {
		restarted, err := s.Attempt(ctx, measure)
		if !restarted {
			return err
		}
	}
}

// restart moves to the latest version. The caller holds s.reading.
func (s *Scanner) restart(ctx context.Context) error {
	latest, err := s.engine.Describe(ctx)
	if err != nil {
		return err
	}
	from := cmp.Or(latest.Pinned, latest.Source.From)
	if from == s.from {
		return &SourceError{Err: ErrExpired}
	}
	columns, err := s.describeFrom(ctx, "*", from)
	if err != nil {
		return err
	}
	same := slices.EqualFunc(columns, s.schema, func(now, then model.Column) bool {
		return now.Name == then.Name && now.Type == then.Type && isMasked(latest.Hints[now.Name].Doubts) == isMasked(then.Doubts)
	})
	if !same {
		return &SourceError{Err: errors.New("the table's columns changed during the scan; open it again")}
	}
	s.from = from
	s.restarts++
	s.ranges.Store(nil)
	s.decoded.total.Store(0)
	s.decoded.byColumn.Store(nil)
	s.update(func(p *model.Profile) {
		s.table.Pinned, s.table.Size, s.table.SizeRows = latest.Pinned, latest.Size, latest.SizeRows
		s.table.Log = latest.Log
		s.table.Source.Snapshot = latest.Source.Snapshot
		s.counted = false
		s.earlier = nil
		*p = unmeasured(p, latest, s.remeasured)
	})
	for i, kept := range s.Profile().Suggestions {
		key, err := s.measure(ctx, kept.Key)
		if err != nil {
			return err
		}
		s.update(func(p *model.Profile) { p.Suggestions[i].Key = key })
	}
	return nil
}

// unmeasured keeps only what was asked of a profile: its columns, and its first few suggestions.
func unmeasured(p *model.Profile, t Table, suggestions int) model.Profile {
	q := model.Profile{
		Source: t.Source, Taken: time.Now().UTC().Truncate(time.Second), Size: t.Size, Layout: t.Layout, Log: t.Log,
		Warnings: slices.Clone(t.Warnings), Unscanned: p.Unscanned, Widths: &model.Widths{State: model.StateWaiting},
	}
	for _, c := range p.Columns {
		q.Columns = append(q.Columns, waiting(c))
	}
	for _, r := range p.Suggestions[:suggestions] {
		r.Key = waiting(r.Key)
		q.Suggestions = append(q.Suggestions, r)
	}
	return q
}

func waiting(c model.Column) model.Column {
	fresh := uncounted(c)
	fresh.State = model.StateWaiting
	fresh.Ranged = nil
	if c.State == model.StateUnsupported {
		fresh.State = c.State
	}
	if c.State == model.StateUncounted {
		fresh.SetAsideAsLong()
	}
	if !c.Stability.Changes() {
		fresh.Stability = ""
	}
	return fresh
}
