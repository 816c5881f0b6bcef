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
	"skewscope/model/ask"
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

	holdsGroups bool // the engine can read one aggregation several ways

	schema   []model.Column  // every column that the tile would select
	width    width           // of a row of those
	origin   origin          // under a query
	decoded  *decoded        // the whole table's widths, which its queries share
	computed map[string]bool // the query's columns that are not the source's own
	ties     sqltext.Ties    // the query's windows that go by a row's place

	reading  sync.RWMutex // shared by measurements, and held to move to another version
	restarts int          // guarded by reading

	preparing sync.Mutex                // held for what is measured once, before the columns that need it
	tied      map[sqltext.TieCount]bool // guarded by preparing
	ranges    atomic.Pointer[listings]  // nil until the files are listed

	suggesting sync.Mutex // held while suggestions are measured
	remeasured int        // the first suggestions, which came from an earlier profile; guarded by suggesting

	mu        sync.Mutex
	profile   *model.Profile
	earlier   *model.Profile     // what was measured of the same rows before; may be nil
	glimpses  map[string]glimpse // nil until the first rows are seen
	preferred string
	counted   bool // profile.Rows holds a count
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

// ofSource picks out a failure that is the source's own, or a cancellation, from one that is only a statement's.
func ofSource(ctx context.Context, err error) error {
	if _, is := errors.AsType[*SourceError](err); is || errors.Is(err, ErrExpired) {
		return cmp.Or(ctx.Err(), err)
	}
	return ctx.Err()
}

// Scan measures every column that is waiting or has failed, and any long text that is named. A column
// that fails is marked and the rest go on; Scan itself fails only if it is cancelled, or with a [SourceError].
func (s *Scanner) Scan(ctx context.Context, named ...string) error {
	if s.Profile().Sought.Ranges < model.AllRanges { // which each count is ranked against
		if err := s.measureRanges(ctx, model.AllRanges, 0); err != nil {
			return err
		}
	}
	if s.Profile().Waiting() > 0 {
		if err := s.setPayloadsAside(ctx); err != nil {
			return err
		}
	}
	s.update(func(p *model.Profile) {
		for i := range p.Columns {
			c := &p.Columns[i]
			if c.State == model.StateFailed || c.State == model.StateUncounted && isAmong(named, c.Name) {
				c.State, c.Failure = model.StateWaiting, ""
			}
		}
	})
	errs := make([]error, cap(s.slots))
	var workers sync.WaitGroup
	for i := range errs {
		workers.Go(func() {
			if i == 0 {
				errs[i] = ofSource(ctx, s.scanWide(ctx))
			}
			errs[i] = cmp.Or(errs[i], s.scanWaiting(ctx))
		})
	}
	workers.Wait()
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	return ofSource(ctx, s.countRows(ctx))
}

func isAmong(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(strings.TrimSpace(other), name) })
}

// scanWaiting counts one column after another, until none is left.
func (s *Scanner) scanWaiting(ctx context.Context) (failure error) {
	for ctx.Err() == nil {
		c, ok := s.takeNext()
		if !ok {
			break
		}
		failure = cmp.Or(failure, ofSource(ctx, s.scanColumn(ctx, c)))
	}
	return cmp.Or(ctx.Err(), failure)
}

// countRows is for a table with no column to count, as when all are nested.
func (s *Scanner) countRows(ctx context.Context) error {
	if p := s.Profile(); p.Rows > 0 || p.Measured() || p.Unfinished() {
		return nil
	}
	rows, err := s.fetchCount(ctx, "SELECT count(*) FROM "+s.from)
	if err == nil {
		s.update(func(p *model.Profile) { s.noteRows(p, rows) })
	}
	return err
}

// scanOne counts one column, and leaves the rest waiting. A column that fails is marked, as [Scanner.Scan] marks it.
func (s *Scanner) scanOne(ctx context.Context, q ask.Column) error {
	if err := s.setPayloadsAside(ctx); err != nil {
		return err
	}
	c := *s.Profile().Column(q.Name)
	if c.State == model.StateUncounted && !q.Long {
		return nil
	}
	return ofSource(ctx, s.scanColumn(ctx, c))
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
		case s.table.Hints[c.Name].Nulls:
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

// measure counts one key, and returns c with its statistics.
func (s *Scanner) measure(ctx context.Context, c model.Column) (model.Column, error) {
	if err := s.ensureRanges(ctx, &c); err != nil {
		return c, err
	}
	counted, sample, err := s.count(ctx, c)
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
			weighAsRows(listed, p.Widths)
			s.noteRows(p, measured.Rows)
		case ctx.Err() != nil && listed.State == model.StateUncounted:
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
