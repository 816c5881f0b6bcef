package warehouse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
)

// Open describes a table and lists its columns, all waiting for [Scanner.Scan].
// It applies the spec's Query and Derive; its Columns are for [Scanner.Pick].
// The scanner takes over the engine, and closes it if Open fails.
func Open(ctx context.Context, engine Engine, spec answer.Spec) (*Scanner, error) {
	s := &Scanner{engine: engine, tied: make(map[sqltext.TieCount]bool), decoded: new(decoded)}
	if err := s.open(ctx, spec); err != nil {
		_ = engine.Close() // the first error is the one to report
		return nil, err
	}
	return s, nil
}

func (s *Scanner) open(ctx context.Context, spec answer.Spec) (err error) {
	if s.table, err = s.engine.Describe(ctx); err != nil {
		return err
	}
	t := s.table
	s.dialect, s.from = dialectOf(t.Source.Engine), cmp.Or(t.Pinned, t.Source.From)
	s.holdsGroups = s.dialect.isDuckDB()
	s.slots = make(chan struct{}, max(1, t.InFlight))
	p := &model.Profile{
		Source: t.Source, Taken: time.Now().UTC().Truncate(time.Second),
		Size: t.Size, Layout: t.Layout, Log: t.Log, Warnings: slices.Clone(t.Warnings),
	}
	p.Source.Flagged = spec.HasFileFlags()
	if p.Columns, err = s.describe(ctx, "*"); err != nil {
		return err
	}
	for i := range p.Columns {
		c := &p.Columns[i]
		c.NotNull = t.declares(t.NotNull[c.Name])
		c.Doubts = t.Hints[c.Name].Doubts
	}
	if spec.Query != "" {
		if err := s.useQuery(ctx, p, spec.Query); err != nil {
			return err
		}
	}
	s.schema = slices.Clone(p.Columns)
	s.ties = s.dialect.TiesIn(p.Source.Query, s.schema)
	s.width = s.dialect.widthOf(s.schema...)
	p.Widths = &model.Widths{State: model.StateWaiting}
	for i := range p.Columns {
		c := &p.Columns[i]
		if hint, ok := s.table.Hints[c.Name]; ok {
			c.Doubts = hint.Doubts.MadeFrom(c.Doubts)
			if c.Role = hint.Role; hint.ReadAs != "" {
				c.Kind = model.KindOf(hint.ReadAs)
			}
		}
	}
	s.profile = p
	for _, definition := range spec.Derive {
		if _, err := s.addDerived(ctx, definition, model.StateWaiting); err != nil {
			return err
		}
	}
	return nil
}

// describe lists the columns of a select list, without reading data.
func (s *Scanner) describe(ctx context.Context, selectList string) ([]model.Column, error) {
	return s.describeFrom(ctx, selectList, s.from)
}

func (s *Scanner) describeFrom(ctx context.Context, selectList, from string) ([]model.Column, error) {
	result, err := s.engine.Query(ctx, fmt.Sprintf("DESCRIBE SELECT %s FROM %s", selectList, from))
	if err != nil {
		return nil, err
	}
	var columns []model.Column
	seen := make(map[string]bool)
	for _, row := range result.Rows {
		c := model.Column{Name: row[0].String, Type: row[1].String, Kind: model.KindOf(row[1].String), State: model.StateWaiting}
		if c.Kind == model.KindNested {
			c.State = model.StateUnsupported
		}
		if seen[c.Name] {
			return nil, fmt.Errorf("two columns are named %q; give one an alias", c.Name)
		}
		seen[c.Name], columns = true, append(columns, c)
	}
	if len(columns) == 0 {
		return nil, errors.New("the source has no columns")
	}
	return columns, nil
}

// useQuery turns the profile of a table into that of a SELECT over it.
func (s *Scanner) useQuery(ctx context.Context, p *model.Profile, text string) error {
	q, err := s.dialect.ParseQuery(text)
	if err != nil {
		return err
	}
	s.origin = origin{from: s.table.Source.From, columns: p.Columns, hints: s.table.Hints, passed: make(map[string]string)}
	s.from = q.From()
	columns, err := s.describe(ctx, "*")
	if err != nil {
		return fmt.Errorf("--query: %w", err)
	}
	s.traceQuery(q, p, columns)
	widens := q.Joins
	hints := make(map[string]Hint)
	for _, c := range columns {
		source := p.Column(c.Name)
		if source == nil {
			widens = true
		} else if source.Type == c.Type && !q.Joins && !q.MayRedefine(c.Name) {
			hints[c.Name] = s.table.Hints[source.Name]
			s.origin.passed[c.Name] = source.Name
		}
	}
	s.table.Hints = hints
	p.Columns, p.Size, p.Layout = columns, model.Size{}, nil // the size waits for a count of the rows
	p.Source.Query, p.Source.From = q.Text, s.from
	if s.table.Pinned != "" {
		p.Source.Snapshot = ""
		p.Warnings = append(p.Warnings, doubt.Warn(doubt.Unpinned, "A query is run as written, so its statements may not all see one snapshot."))
	}
	if widens {
		p.Warnings = append(p.Warnings, doubt.Warn(doubt.QueryWidens,
			"The query joins or adds columns, so it may be bigger than estimated; pass --size."))
	}
	if s.table.Size.Origin == model.SizeFromStatistics && s.table.SizeRows <= 0 {
		p.Warnings = append(p.Warnings, model.StaleSize())
	}
	p.Warnings = append(p.Warnings, q.Warnings()...)
	return nil
}

// Pick narrows the scan to some columns, named in any letter case. Computed columns stay.
func (s *Scanner) Pick(names []string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := PickColumns(s.profile, names)
	if err == nil {
		s.profile = p
	}
	return err
}

// PickColumns narrows a profile as [Scanner.Pick] does.
func PickColumns(p *model.Profile, names []string) (*model.Profile, error) {
	picked := make(map[*model.Column]bool)
	for _, name := range names {
		c := cmp.Or(p.Column(name), p.Column(strings.TrimSpace(name)))
		if c == nil {
			return nil, p.Missing(name)
		}
		picked[c] = true
	}
	kept := p.Keep(func(c *model.Column) bool { return picked[c] || c.Expr != "" })
	keepDays(kept, p)
	return kept, nil
}

// keepDays keeps the days of each date column that was left out, so that the clock stays the same.
func keepDays(kept, whole *model.Profile) {
	for _, c := range whole.Columns {
		if kept.Column(c.Name) != nil || !c.Measured() {
			continue
		}
		if days := whole.DaysOf(c.Name); days != nil {
			kept.Record(*days)
		}
	}
}

// Derive adds a computed column, given as name=EXPR, measures it, and returns its name.
func (s *Scanner) Derive(ctx context.Context, definition string) (string, error) {
	var c model.Column
	err := s.Persist(ctx, func() (err error) {
		c, err = s.addDerived(ctx, definition, model.StateScanning)
		return err
	})
	if err != nil || !c.Pending() {
		return c.Name, err
	}
	return c.Name, s.Persist(ctx, func() error { return s.scanColumn(ctx, c) })
}

func (s *Scanner) addDerived(ctx context.Context, definition string, state model.State) (model.Column, error) {
	name, expr, err := s.dialect.SchemaOf(s.schema).ParseDerived(definition)
	if err != nil {
		return model.Column{}, err
	}
	described, err := s.describe(ctx, expr+" AS k")
	if err != nil {
		return model.Column{}, fmt.Errorf("the expression for %s: %w", name, err)
	}
	c := described[0]
	c.NotNull = s.table.declares(false)
	if c.Name, c.Expr = name, expr; c.Pending() {
		c.State = state
	}
	s.update(func(p *model.Profile) {
		if taken(p, name) {
			err = fmt.Errorf("there is already a column %q; give the expression another name", name)
			return
		}
		s.takeOver(&c)
		p.Sought.Clocks = p.Sought.Clocks && (s.earlier == nil || !mayBeComputedClock(c))
		p.Columns = append(p.Columns, c)
	})
	return c, err
}

// taken reports whether a new column can't have this name.
func taken(p *model.Profile, name string) bool {
	return p.Column(name) != nil ||
		slices.ContainsFunc(p.Unscanned, func(n string) bool { return strings.EqualFold(n, name) }) ||
		slices.ContainsFunc(p.Suggestions, func(r model.Suggestion) bool { return strings.EqualFold(r.Key.Name, name) })
}
