package warehouse

import (
	"context"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/sqltext"
)

// borrowed is another scanner's engine, whose table is described already and is not ours to close.
type borrowed struct {
	Engine
	table Table
}

func (b borrowed) Describe(context.Context) (Table, error) { return b.table, nil }
func (borrowed) Close() error                              { return nil }

// Requery opens another SELECT of the same table, without connecting or loading again. An empty one is the whole table.
// It keeps the choice of columns, and those computed columns that still make sense.
func (s *Scanner) Requery(ctx context.Context, query string) (*Scanner, error) {
	table := s.wholeTable()
	if err := s.checkReads(query, table.Source); err != nil {
		return nil, err
	}
	other, err := Open(ctx, borrowed{Engine: s.engine, table: table}, answer.Spec{Query: query})
	if err != nil {
		return nil, err
	}
	other.slots = s.slots
	other.decoded = s.decoded
	was := s.Profile()
	for _, c := range was.Columns {
		if c.Expr != "" {
			_, _ = other.addDerived(ctx, c.Definition(), model.StateWaiting) // the SELECT may lack its inputs
		}
	}
	other.update(func(p *model.Profile) {
		p.Source.Flagged = was.Source.Flagged
		picked := p.Keep(func(c *model.Column) bool { return !slices.Contains(was.Unscanned, c.Name) })
		if len(picked.Columns) > 0 {
			*p = *picked
		}
	})
	return other, ctx.Err()
}

// wholeTable is the table as its engine described it, before any query.
func (s *Scanner) wholeTable() Table {
	s.mu.Lock()
	defer s.mu.Unlock()
	table := s.table
	if s.origin.from != "" {
		table.Hints = s.origin.hints
	}
	return table
}

// checkReads refuses a SELECT of another table, which would be sized as a share of this one.
func (s *Scanner) checkReads(text string, source model.Source) error {
	if text == "" {
		return nil
	}
	query, err := s.dialect.ParseQuery(text)
	if err != nil {
		return err
	}
	own := nameInQuery(source)
	if read := query.Table(); read != nil && !sqltext.SameTable(read, own) && query.Fault() == "" {
		return fmt.Errorf("this SELECT starts from %s; here the table is called %s", sqltext.FormatTable(read), sqltext.FormatTable(own))
	}
	return nil
}
