package warehouse

import (
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
)

// traceQuery notes what the text of a query says of its columns: which are built on
// the clock or on chance, which are still declared NOT NULL, and which it filters on.
func (s *Scanner) traceQuery(q sqltext.Query, p *model.Profile, columns []model.Column) {
	s.computed = make(map[string]bool)
	for i, o := range q.Origins(columns, nameInQuery(p.Source), p.Columns) {
		c := &columns[i]
		s.computed[c.Name] = o.Own == ""
		if o.Volatile {
			c.Stability = model.Volatile
		}
		c.Doubts = carried(o.Roots, p.Columns)
		if o.Zoned {
			c.Doubts = c.Doubts.MadeFrom(&model.Doubts{TimeZone: true})
		}
		c.NotNull = s.table.declares(o.Own != "" && !o.GainsNull && s.table.NotNull[o.Own])
		if o.Filtered && c.Kind.MayHoldDays() {
			p.Source.Filtered = append(p.Source.Filtered, c.Name)
		}
	}
	choosesByMask := slices.ContainsFunc(p.Columns, func(c model.Column) bool {
		return isMasked(c.Doubts) && q.MayChooseRowsBy(c.Name)
	})
	if choosesByMask && !p.Warnings.Has(doubt.RowFilter) {
		p.Warnings = append(p.Warnings, doubt.Warn(doubt.RowFilter,
			"The query may choose its rows by a masked column, so Domo may see other rows than you do. If you have Domo's access, pass --same-access."))
	}
}

func isMasked(d *model.Doubts) bool { return d != nil && d.Masked }

// doubtsOf adds to a computed key's doubts those of the columns that it is made from, and of the time zone.
func (s *Scanner) doubtsOf(c model.Column) *model.Doubts {
	own := c.Doubts
	if s.isComputedKey(c) && s.dialect.GoesByZone(c.Expr, s.schema) {
		own = &model.Doubts{TimeZone: true}
	}
	return own.MadeFrom(carried(s.dialect.NamesIn(c.Expr), s.schema))
}

// carried is the doubts that the named columns pass on, or nil.
func carried(names []string, columns []model.Column) (doubts *model.Doubts) {
	for _, c := range columns {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, c.Name) }) {
			doubts = doubts.MadeFrom(c.Doubts)
		}
	}
	return doubts
}

// declares is a column's NotNull: nil where there is no schema to ask.
func (t Table) declares(notNull bool) *bool {
	if t.NotNull == nil {
		return nil
	}
	return &notNull
}

// inherited is the stability of a suggestion's key: one made from a column that changes, changes too.
func (s *Scanner) inherited(c model.Column) model.Stability {
	if c.Stability != "" {
		return c.Stability
	}
	p := s.Profile()
	for _, name := range s.dialect.NamesIn(c.Expr) {
		input := p.Column(name)
		if input != nil && input.Stability.Changes() {
			return input.Stability
		}
	}
	return ""
}

// nameInQuery is what a query's FROM calls the source.
func nameInQuery(source model.Source) []string {
	if len(source.Table) == 0 {
		return []string{source.From}
	}
	return source.Table
}
