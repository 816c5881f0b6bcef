package warehouse

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"skewscope/model"
)

// ensureShare counts the totals of a query, which has no size until then.
func (s *Scanner) ensureShare(ctx context.Context) error {
	s.totalling.Lock()
	defer s.totalling.Unlock()
	s.mu.Lock()
	totalled := s.totalled
	s.mu.Unlock()
	if totalled || !s.findShare.Load() {
		return nil
	}
	return s.scanTotals(ctx)
}

// scanTotals is [Scanner.total] for every column that is yet to be counted.
func (s *Scanner) scanTotals(ctx context.Context) error {
	var names []string
	for _, c := range s.Profile().Columns {
		if c.Pending() {
			names = append(names, c.Name)
		}
	}
	err := s.total(ctx, names)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.totalled = err == nil
	return err
}

// total counts rows and NULLs, which flags hopeless columns long before their turn. It also sketches each column where
// that picks its statement, and for a query counts the source's rows, to estimate a size. The caller holds s.totalling.
func (s *Scanner) total(ctx context.Context, names []string) error {
	before := s.Profile()
	isComputed := func(name string) bool { return before.Column(name).Expr != "" } // one that fails must fail its own column only
	names = slices.DeleteFunc(slices.Clone(names), isComputed)
	list := s.totalsOf(names)
	result, err := s.query(ctx, fmt.Sprintf("SELECT %s FROM %s", strings.Join(list, ", "), s.from))
	if err != nil {
		return err
	}
	cells, err := result.counts(len(list))
	if err != nil {
		return err
	}
	rows := cells[0]
	sourceRows := cells[1]
	filled := make(map[string]int64, len(names))
	for i, name := range names {
		filled[name] = cells[2+i]
	}
	s.many = make(map[string]bool)
	for i, sketch := range cells[2+len(names):] {
		s.many[names[i]] = filled[names[i]] > model.MaxOrdered && sketchedValues(sketch) > model.MaxOrdered
	}
	s.update(func(p *model.Profile) {
		s.noteRows(p, rows)
		for i := range p.Columns {
			c := &p.Columns[i]
			if n, ok := filled[c.Name]; ok && c.Pending() {
				c.Rows = rows
				c.NullRows = rows - n
			}
		}
		if s.findShare.Load() && sourceRows > 0 && rows > 0 {
			sourceBytes := s.table.sizeAt(sourceRows).Bytes
			p.Share = &model.Share{SourceBytes: sourceBytes, ByRows: float64(rows) / float64(sourceRows)}
			p.Size = p.Share.Size(sourceBytes)
		}
	})
	return nil
}

// sizeAt is the table's size now that it has so many rows. Only statistics can be out of date.
func (t Table) sizeAt(rows int64) model.Size {
	if t.SizeRows <= 0 {
		return t.Size
	}
	bytes := math.Ceil(float64(t.Size.Bytes) * float64(rows) / float64(t.SizeRows))
	return model.Size{Bytes: int64(min(max(bytes, 1), float64(model.MaxRows))), Origin: model.SizeFromScaling}
}

// totalsOf lists the rows, the source's rows, each column's rows that are not NULL, and then any sketches.
func (s *Scanner) totalsOf(names []string) []string {
	list := []string{"count(*)", "count(*)"}
	if s.findShare.Load() {
		list[1] = fmt.Sprintf("(SELECT count(*) FROM %s)", s.origin.from)
	}
	for _, name := range names {
		list = append(list, "count("+s.dialect.Name(name)+")")
	}
	if !s.holdsGroups {
		for _, name := range names {
			list = append(list, s.dialect.sketch(name))
		}
	}
	for i := range list {
		list[i] += fmt.Sprintf(" AS n%d", i)
	}
	return list
}
