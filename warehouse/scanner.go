package warehouse

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"skewscope/model"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
)

// Scanner measures one table. It publishes a new immutable profile as each
// statement finishes, and is safe to use from several goroutines.
type Scanner struct {
	engine  Engine
	table   Table
	dialect dialect
	from    string        // what every statement reads
	slots   chan struct{} // limits the statements in flight

	schema    []model.Column  // every column that the tile would select
	width     width           // of a row of those
	origin    origin          // under a query
	findShare atomic.Bool     // count the origin's rows too
	computed  map[string]bool // the query's columns that are not the source's own
	ties      sqltext.Ties    // the query's windows that go by a row's place

	reading  sync.RWMutex // shared by measurements, and held to move to another version
	restarts int          // guarded by reading

	holdsGroups bool            // the engine can read one aggregation several ways
	totalling   sync.RWMutex    // held while the totals are counted
	many        map[string]bool // the columns that they suggest have too many values to fetch; guarded by totalling

	ranges atomic.Pointer[FileSample] // nil until the files are listed

	checking sync.Mutex                // held while computed keys are checked
	tied     map[sqltext.TieCount]bool // guarded by checking

	suggesting sync.Mutex // held while suggestions are measured
	remeasured int        // the first suggestions, which came from an earlier profile; guarded by suggesting

	mu        sync.Mutex
	profile   *model.Profile
	preferred string
	counted   bool // profile.Rows holds a count
	totalled  bool // the totals statement has finished, or is not needed
}

// Profile returns what is known so far.
func (s *Scanner) Profile() *model.Profile {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.profile
}

// Prefer moves a waiting column to the front of the queue.
func (s *Scanner) Prefer(column string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.preferred = column
}

// Close releases the engine. Cancel and await any running call first.
func (s *Scanner) Close() error { return s.engine.Close() }

func (s *Scanner) update(change func(*model.Profile)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.profile.Clone()
	change(p)
	s.profile = p
}

// query runs a statement that reads data, once a slot is free.
func (s *Scanner) query(ctx context.Context, statement string) (Result, error) {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
		return s.engine.Query(ctx, statement)
	case <-ctx.Done():
		return Result{}, ctx.Err()
	}
}

// Scan measures every column that is waiting or has failed. A column that fails
// is marked and the rest go on; Scan itself fails only if it is cancelled, or
// with a [SourceError].
func (s *Scanner) Scan(ctx context.Context) error {
	if !s.Profile().Sought.Ranges { // which each count is ranked against
		if err := s.measureRanges(ctx, 0); err != nil {
			return err
		}
	}
	var totalled bool
	s.update(func(p *model.Profile) {
		anyKey := slices.ContainsFunc(p.Columns, func(c model.Column) bool { return c.State != model.StateUnsupported })
		totalled = s.totalled && (anyKey || s.counted) // with no key to count, only the totals give the rows
		for i := range p.Columns {
			if c := &p.Columns[i]; c.State == model.StateFailed {
				c.State, c.Failure = model.StateWaiting, ""
			}
		}
	})
	if !totalled {
		s.totalling.Lock() // before any worker can look for an estimate
	}
	errs := make([]error, cap(s.slots))
	var workers sync.WaitGroup
	for i := range errs {
		note := func(err error) {
			if _, ok := errors.AsType[*SourceError](err); ok {
				errs[i] = err
			}
		}
		workers.Go(func() {
			if i == 0 && !totalled {
				note(s.scanTotals(ctx))
				s.totalling.Unlock()
			}
			if i == 0 {
				note(s.scanWide(ctx))
			}
			for ctx.Err() == nil {
				c, ok := s.takeNext()
				if !ok {
					return
				}
				note(s.scanColumn(ctx, c))
			}
		})
	}
	workers.Wait()
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}

// scanOne counts one column, and leaves the rest waiting. A column that fails is marked, as [Scanner.Scan] marks it.
func (s *Scanner) scanOne(ctx context.Context, name string) error {
	if err := s.ensureShare(ctx); err != nil {
		return err
	}
	err := s.scanColumn(ctx, *s.Profile().Column(name))
	if _, ofSource := errors.AsType[*SourceError](err); ofSource {
		return err
	}
	return ctx.Err()
}

// takeNext claims the waiting column that is most worth scanning.
func (s *Scanner) takeNext() (next model.Column, ok bool) {
	s.update(func(p *model.Profile) {
		var best *model.Column
		for i := range p.Columns {
			if c := &p.Columns[i]; c.State == model.StateWaiting && (best == nil || s.sooner(c, best)) {
				best = c
			}
		}
		if best != nil {
			best.State = model.StateScanning
			next, ok = *best, true
		}
	})
	return next, ok
}

// sooner puts first the column that the user is looking at, then those that
// promise a usable key for little work.
func (s *Scanner) sooner(a, b *model.Column) bool {
	rank := func(c *model.Column) int {
		switch {
		case strings.EqualFold(c.Name, s.preferred):
			return 0
		case c.NullRows > 0 || s.table.Hints[c.Name].Nulls:
			return 5
		case c.Role != "":
			return 1
		case c.Kind == model.KindDate:
			return 2
		case c.Kind != model.KindBoolean && c.Kind != model.KindFloat:
			return 3
		}
		return 4
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(s.table.Hints[a.Name].Bytes, s.table.Hints[b.Name].Bytes)) < 0
}

func (s *Scanner) keyOf(c *model.Column) key {
	k := key{expr: c.Expr, kind: c.Kind, windowed: s.dialect.HasWindow(c.Expr)}
	if !s.dialect.isDuckDB() { // whose session is ours, and in UTC
		k.collated = c.Collated()
		k.zoned = s.dialect.IsInstant(c.Type)
	}
	if c.Expr == "" {
		k.expr = s.dialect.Name(c.Name)
		k.readAs = s.table.Hints[c.Name].ReadAs
	}
	return k
}

// measure counts one key, and returns c with its statistics.
func (s *Scanner) measure(ctx context.Context, c model.Column) (model.Column, error) {
	counted, sample, err := s.countAndSample(ctx, c)
	if err != nil {
		return counted, err
	}
	counted.Stability = s.inherited(c)
	counted.Doubts = s.doubtsOf(c)
	if c.Expr == "" || s.isComputedKey(c) {
		counted.Spread = s.spreadOf(&counted, sample)
	}
	return counted, nil
}

// isComputedKey is false of a clock's days, which are computed too, under their column's name.
func (s *Scanner) isComputedKey(c model.Column) bool {
	named, err := s.column(c.Name)
	return c.Expr != "" && (err != nil || named.Expr == c.Expr)
}

func (s *Scanner) scanColumn(ctx context.Context, c model.Column) error {
	measured, err := s.checkAndMeasure(ctx, c)
	s.doubtWords(&measured)
	s.update(func(p *model.Profile) {
		switch listed := p.Column(c.Name); {
		case listed == nil: // dropped by Pick meanwhile
		case err == nil:
			*listed = measured
			s.noteRows(p, measured.Rows)
		case ctx.Err() != nil:
			listed.State = model.StateWaiting
		default:
			listed.State, listed.Failure = model.StateFailed, err.Error()
		}
	})
	return err
}

// doubtWords passes over a computed key, whose words may be the user's own.
func (s *Scanner) doubtWords(c *model.Column) {
	if s.table.Untyped && c.Expr == "" {
		c.DoubtNullWords()
	}
}

// noteRows records a statement's row total. The caller holds the lock.
func (s *Scanner) noteRows(p *model.Profile, rows int64) {
	if !s.counted {
		p.Rows, s.counted = rows, true
		if p.Source.Query == "" {
			p.Size = s.table.sizeAt(rows)
		}
	} else if rows != p.Rows {
		noteChanged(p)
	}
}

func noteChanged(p *model.Profile) {
	if !p.Warnings.Has(doubt.RowsChanged) {
		p.Warnings = append(p.Warnings, doubt.Warn(doubt.RowsChanged,
			"Row totals differ between statements, so the table was being written to. Each column uses its own."))
	}
}
