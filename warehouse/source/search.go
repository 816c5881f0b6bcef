package source

import (
	"context"
	"errors"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse"
)

// How many columns a search counts in the hope of a lean key, before it settles for the best that lasts.
const (
	paidTries = 8
	freeTries = 24
)

// Search finds a setting that lasts, and measures little else. It counts the likeliest keys one by one, and stops at a lean one.
// Only if none of those lasts does it count every column, and then try computed keys. It fails as [Source.Answer] does.
func (s *Source) Search(ctx context.Context, r answer.Request) (*answer.Answer, error) {
	r = leftOpen(r)
	if data, isLive := s.Data.(*live); isLive {
		a, err := searchLikeliest(ctx, New(counted{data}, s.Spec), data, r)
		if err != nil || endsSearch(a) {
			return a, err
		}
	}
	a, err := s.bestOf(ctx, r)
	if err != nil || endsSearch(a) {
		return a, err
	}
	if slices.ContainsFunc(a.Columns, func(r answer.Row) bool { return r.Fitness == model.InDoubt }) && !a.Verdict.Passes() {
		return a, nil // one flag may settle it, and a plain column beats a computed one
	}
	return s.searchComputed(ctx, r)
}

// leftOpen is a request that leaves the key and the loads to be chosen.
func leftOpen(r answer.Request) answer.Request {
	r.Keys = nil
	r.Loads = 0
	r.Deployed = false
	r.Suggest = false
	r.Reach = answer.LeadingKeys
	return r
}

// searchComputed gives the best of the columns and the computed keys.
func (s *Source) searchComputed(ctx context.Context, r answer.Request) (*answer.Answer, error) {
	r.Suggest = true
	return s.bestOf(ctx, r)
}

func endsSearch(a *answer.Answer) bool { return a.Lasts() || a.NoKeyCanTell() }

// bestOf is Answer, without any key that a capture records.
func (s *Source) bestOf(ctx context.Context, r answer.Request) (*answer.Answer, error) {
	a, err := s.Answer(ctx, r)
	if err != nil {
		return nil, err
	}
	return a.Ask(r), nil
}

// counted is a live source that counts no further column, so that its answers are about those that it has.
type counted struct{ *live }

func (c counted) Take(ctx context.Context, q model.Question, a *answer.Answer) error {
	switch {
	case q.Kind == model.AskColumns:
		return nil
	case q.Kind == model.AskWidths && a.Key != nil:
		return c.weighWithRows(ctx, q, a)
	}
	return c.live.Take(ctx, q, a)
}

// weighWithRows weighs the answer's key in the same scan as the rows, where it can.
func (c counted) weighWithRows(ctx context.Context, q model.Question, a *answer.Answer) error {
	var done bool
	restarted, err := c.Attempt(ctx, func() (err error) {
		done, err = c.WeighAtOnce(ctx, a.Key.Name)
		return err
	})
	if done || restarted || err != nil {
		return err
	}
	return c.live.Take(ctx, q, a)
}

// searchLikeliest gives the best of the columns that it has counted. It weighs and forecasts only once one is lean by rows.
func searchLikeliest(ctx context.Context, some *Source, data *live, r answer.Request) (*answer.Answer, error) {
	if _, err := some.Prepare(ctx, r); err != nil {
		return nil, err
	}
	if r.TableSize > 0 {
		data.CountSource()
	}
	for tried := range data.tries() {
		name, err := data.countLikeliest(ctx, tried)
		if err != nil {
			return nil, err
		}
		study := answer.NewStudy(r, some.Evidence())
		if name == "" || !study.Plan.Profile.Size.Known() {
			break
		}
		if !study.Lean(study.Find(name)) {
			continue
		}
		a, err := some.bestOf(ctx, r)
		if err != nil || a.NoKeyCanTell() || a.Lasts() && a.Lean(a.Key) {
			return a, err
		}
	}
	return some.bestOf(ctx, r)
}

func (l *live) tries() int {
	if l.free {
		return freeTries
	}
	return paidTries
}

// countLikeliest counts the next column, and names it unless none is left. The first is often the key,
// so the rest are sifted for NULLs only after it. One column's failure is in the profile, and is no error.
func (l *live) countLikeliest(ctx context.Context, tried int) (name string, err error) {
	err = l.Persist(ctx, func() error {
		if tried == 1 {
			next := l.Likeliest()
			if err := l.Sift(ctx, next[:min(len(next), 2*paidTries)]); err != nil {
				return err
			}
		}
		next := l.Likeliest()
		if len(next) == 0 {
			return nil
		}
		name = next[0]
		return l.ScanOne(ctx, name)
	})
	if _, ofSource := errors.AsType[*warehouse.SourceError](err); ofSource {
		return "", err
	}
	return name, ctx.Err()
}
