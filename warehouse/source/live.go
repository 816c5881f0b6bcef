package source

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"skewscope/fixtures"
	"skewscope/fixtures/sheet"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
	"skewscope/warehouse/local"
)

// live is a source with data behind it.
type live struct {
	*warehouse.Scanner
	warnings doubt.List
	named    []string // the only columns that the user wants read, if any
	trail    []string // how its rows were come by, from those first opened
	free     bool     // measuring costs no money
	stamp    string   // see [answer.Evidence]
	keeper   *keeper  // nil unless it is a warehouse's, and there is a cache
	offerAs  string   // the identity under which the start screen offers its scan; empty for none
	close    func() error
}

func (o *Opener) openLive(ctx context.Context, engine warehouse.Engine, spec answer.Spec) (*live, error) {
	scanner, err := warehouse.Open(ctx, engine, spec)
	if err != nil {
		return nil, err
	}
	l := &live{Scanner: scanner, named: spec.Columns, close: sync.OnceValue(scanner.Close)}
	o.closeLater(l.close)
	return l, nil
}

func (o *Opener) openFiles(ctx context.Context, spec answer.Spec, n named) (Data, error) {
	log, err := o.log(spec)
	if err != nil {
		return nil, err
	}
	engine, err := local.Open(n.name, spec, log)
	if err != nil {
		return nil, err
	}
	l, err := o.openLive(ctx, engine, spec)
	if err != nil {
		return nil, err
	}
	if isShuffledCapture(l.Profile()) {
		return nil, fmt.Errorf(`%s looks like a capture whose keys were reordered; "format" must come first`, n.name)
	}
	if n.likeCounts {
		l.warnings = append(l.warnings, doubt.Warn(doubt.CountsAsData,
			"This has a row_count column. If it is a table of counts, open it with --counts; if its lines are rows, %s.", doubt.Words(readAsRows)))
	}
	l.warnings = append(l.warnings, ignored(spec, files, engine.TextUse())...)
	l.free = true
	l.stamp = engine.Stamp() + l.Profile().Source.Snapshot
	return l, nil
}

// isShuffledCapture spots a capture that lost its marker, and so was read as a row of JSON.
func isShuffledCapture(p *model.Profile) bool {
	names := slices.Sorted(slices.Values(p.Names()))
	names = slices.DeleteFunc(names, func(name string) bool { return name == "packed" })
	return slices.Equal(names, []string{"format", "format_version", "profile"})
}

func (o *Opener) openTable(ctx context.Context, spec answer.Spec) (Data, error) {
	parts, err := sqltext.ParseTable(spec.Source)
	if err != nil {
		return nil, err
	}
	if len(spec.Nulls) > 0 {
		return nil, errors.New("--null is for files; on a table, use --derive with NULLIF")
	}
	client, err := o.connect(spec)
	if err != nil && len(parts) == 1 {
		return nil, fmt.Errorf("there is no file or command %q, and as a table it can't be reached: %w", spec.Source, err)
	}
	if err != nil {
		return nil, err
	}
	l, err := o.openLive(ctx, client.Table(parts), spec)
	if err != nil {
		return nil, err
	}
	l.warnings = ignored(spec, table, sheet.Use{})
	cache, err := fixtures.UserCache()
	if err != nil {
		return l, nil
	}
	l.keeper = &keeper{cache: cache, client: client, name: sqltext.FormatTable(parts)}
	if !isFlow(spec) {
		l.offerAs = identity(client, spec)
	}
	if spec.Continue == "" {
		l.keeper.resume(ctx, l.Scanner)
	} else if !l.keeper.goOnFrom(ctx, l.Scanner, spec.Continue) {
		return nil, errors.Join(errors.New("the saved scan is of other rows"), l.Close())
	}
	return l, nil
}

func (l *live) Evidence() answer.Evidence {
	return answer.Evidence{Profile: l.Profile(), Live: true, TableBytes: l.TableBytes(), Free: l.free, Stamp: l.stamp, Warnings: l.warnings, Trail: l.trail}
}

func (l *live) Close() error { return l.close() }

func (l *live) Take(ctx context.Context, q ask.Question, a *answer.Answer) error {
	_, err := l.Attempt(ctx, func() error { return l.take(ctx, q, a) }) // after a restart, the answer asks again
	l.keep(ctx, a.Request, err != nil)
	return err
}

func (l *live) keep(ctx context.Context, r answer.Request, failed bool) {
	if l.keeper == nil {
		return
	}
	l.keeper.keep(ctx, l.Scanner, r)
	if l.offerAs != "" {
		l.keeper.offer(ctx, l.Scanner, r, l.offerAs, failed)
	}
}

func (l *live) take(ctx context.Context, q ask.Question, a *answer.Answer) error {
	r := a.Request
	if r.Key() != "" {
		l.Prefer(r.Key())
	}
	return l.Measure(ctx, q, warehouse.Occasion{Request: r, Named: l.named, Plan: a.LastingPlan, Along: a.Along(q)})
}

func (l *live) Recompute(ctx context.Context, key *model.Column, earlier *model.Profile) error {
	switch {
	case earlier.Redacted:
		return errors.New("redaction removed its expression; give it with --derive")
	case earlier.Source.Engine != l.Profile().Source.Engine:
		return errors.New("its expression is in another engine's SQL; give it with --derive")
	case earlier.Column(key.Name) == nil:
		return l.Persist(ctx, func() error { return l.Remeasure(ctx, *earlier.Suggestion(key.Name), earlier.Source) })
	}
	_, err := l.Derive(ctx, key.Definition())
	return err
}
