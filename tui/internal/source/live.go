package source

import (
	"context"
	"errors"
	"sync"

	"skewscope/model"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/request"
	"skewscope/warehouse"
)

// live is a source with data behind it.
type live struct {
	*warehouse.Scanner
	weigh    bool
	warnings []model.Warning
	keep     func(p *model.Profile, whole bool) // nil for files, which cost nothing to scan again
	close    func() error

	mu            sync.Mutex
	scanned, even *model.Profile
}

func (o *Opener) openLive(ctx context.Context, engine warehouse.Engine) (*live, error) {
	scanner, err := warehouse.Open(ctx, engine, o.opts.Scan)
	if err != nil {
		return nil, err
	}
	l := &live{Scanner: scanner, weigh: o.opts.Weigh, close: sync.OnceValue(scanner.Close)}
	o.closeLater(l.close)
	if o.opts.FindShare {
		scanner.CountSource()
	}
	if len(o.opts.Scan.Columns) > 0 {
		if err := scanner.Pick(o.opts.Scan.Columns); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *live) Profile() *model.Profile {
	p := l.Scanner.Profile()
	if l.weigh || p.Widths.Known() {
		return p
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.scanned != p {
		l.scanned, l.even = p, p.AsEven()
	}
	return l.even
}

func (l *live) Evidence() answer.Evidence {
	return answer.Evidence{Profile: l.Profile(), Live: true, TableBytes: l.TableBytes(), Free: l.keep == nil, Warnings: l.warnings}
}

func (l *live) Close() error { return l.close() }

func (l *live) Scan(ctx context.Context) error { return l.kept(l.Scanner.Scan(ctx)) }

func (l *live) Suggest(ctx context.Context, plan *model.Plan, focus string) error {
	return l.kept(l.Scanner.Suggest(ctx, plan, focus))
}

func (l *live) Answer(ctx context.Context, q model.Question) error {
	weighable := q.Kind == model.AskListed || q.Kind == model.AskByDay || q.Kind == model.AskFolders
	if weighable && l.weigh && !l.Profile().Widths.Known() {
		if err := l.Scanner.Answer(ctx, model.Question{Kind: model.AskWidths}); err != nil {
			return l.kept(err)
		}
	}
	return l.kept(l.Scanner.Answer(ctx, q))
}

func (l *live) Recompute(ctx context.Context, key request.Computed) error {
	switch {
	case key.From.Redacted:
		return errors.New("redaction removed its expression; give it with --derive")
	case key.From.Source.Engine != l.Profile().Source.Engine:
		return errors.New("its expression is in another engine's SQL; give it with --derive")
	case key.Remedy != nil:
		return l.Remeasure(ctx, *key.Remedy, key.From.Source)
	}
	_, err := l.Derive(ctx, key.Key.Name+"="+withoutParentheses(key.Key.Expr))
	return err
}

// withoutParentheses undoes the pair that the scanner puts around an expression, so that it comes out the same.
func withoutParentheses(expr string) string {
	if len(expr) < 2 || expr[0] != '(' {
		return expr
	}
	return expr[1 : len(expr)-1]
}

func (l *live) kept(err error) error {
	if l.keep != nil {
		p := l.Profile()
		l.keep(p, err == nil && !p.Unfinished())
	}
	return err
}
