package warehouse

import (
	"context"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/ask"
	"skewscope/model/doubt"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

// weigh makes one pass: for the rows' widths if those are not known, the keys' weights and trends, and the clock's days by weight.
// It leaves out what is known, and so may run no statement.
func (s *Scanner) weigh(ctx context.Context, pass ask.Pass) error {
	if !s.Profile().Widths.Known() && !s.width.varies() {
		s.update(func(p *model.Profile) { s.noteWidths(p, s.width.ofRows(p.Rows)) })
	}
	pass.AsEven = pass.AsEven && !s.Profile().Widths.Known() // a trend must agree with any widths beside it
	fields, err := s.weighFields(pass)
	if err != nil || len(fields.Keys) == 0 {
		return err
	}
	r, err := s.fetch(ctx, weighStatement.with(fields))
	if err != nil {
		return weighError(fields, err)
	}
	found := readWeighed(r, fields.Keys)
	if len(r.lines) == 0 && s.Profile().Rows > 0 {
		r.fail(errCut)
	}
	if r.err != nil {
		return r.err
	}
	s.update(func(p *model.Profile) {
		for i, k := range fields.Keys { // the widths come first, and then the days, as each bears on the rest
			s.noteWeighed(p, k, &found[i], pass.Clock)
		}
	})
	return nil
}

func weighError(fields weighFields, err error) error {
	if fields.Width.isZero() {
		return fmt.Errorf("a key's values could not be followed, so pass --clock none to go without a forecast: %w", err)
	}
	return fmt.Errorf("the rows could not be weighed, so pass --no-weigh to take them as even: %w", err)
}

func (s *Scanner) weighFields(pass ask.Pass) (weighFields, error) {
	p := s.Profile()
	f := weighFields{From: s.from, MaxHeaviest: model.MaxHeaviest, TrendLines: trendLines}
	add := func(k weighedKey) {
		k.Place = len(f.Keys)
		if k.role == aKey && k.column.Expr != "" && !pass.AsEven {
			k.Own = s.dialect.widened(width{}, k.Stored(), k.column.Type)
		}
		f.Keys = append(f.Keys, k)
	}
	if !pass.AsEven && !p.Widths.Known() {
		add(weighedKey{key: key{Expr: s.width.String()}, role: theWidths})
	}
	days, isDated := s.daysBy(pass.Clock)
	if isDated && !pass.AsEven && p.Unweighed(days.column) && !weighsDays(p, pass) {
		add(weighedKey{key: s.keyOf(days.column), role: theDays, column: days.column})
	}
	needsWidths := len(f.Keys) > 0
	for _, name := range pass.Keys() {
		c := p.Key(name)
		if c == nil || !c.Measured() {
			return f, fmt.Errorf("%s can't be weighed before it is counted", say.Safe(name))
		}
		isFollowed := slices.Contains(pass.Followed, name)
		if isFollowed && !days.Clocked() {
			return f, fmt.Errorf("the values of %s can't be followed before its clock is counted", say.Safe(name))
		}
		if !isFollowed && (pass.AsEven || !p.Unweighed(c) || weighsAsRows(c)) {
			continue
		}
		if isFollowed && !f.Follows() {
			f.follow(days)
		}
		needsWidths = needsWidths || p.NeedsWeights(c)
		add(weighedKey{key: s.keyOf(c), column: c, Followed: isFollowed})
	}
	if needsWidths && !pass.AsEven { // even rows need not be read
		f.Width = s.width
	}
	return f, nil
}

// weighsDays reports whether the clock is among a pass's keys, and its own labels will give its days.
func weighsDays(p *model.Profile, pass ask.Pass) bool {
	clock := p.Column(pass.Clock)
	return clock != nil && slices.Contains(pass.Keys(), clock.Name) && clock.DaysFromLabels() != nil
}

// weighsAsRows reports whether a key's weights are the rows' own widths: each row is a value, and no order is kept.
func weighsAsRows(c *model.Column) bool {
	return c.Expr == "" && c.Rows > model.MaxOrdered && c.Histogram.Distinct() == c.Rows
}

// tableDays is a table's past by one clock.
type tableDays struct {
	*forecast.Table               // nil if there is no forecast
	column          *model.Column // its days, as a key
	ago             string        // the SQL for a row's days before the newest
}

// daysBy reports false unless the clock's days have been counted.
func (s *Scanner) daysBy(clockName string) (days tableDays, counted bool) {
	p := s.Profile()
	clock, err := s.clockColumn(clockName)
	found := p.DaysOf(clockName)
	if err != nil || found == nil {
		return days, false
	}
	days.column = new(*found.Days)
	days.column.Type = "DATE"
	days.column.Expr = s.dayOf(s.asCounted(clock))
	days.Table = tableBy(p, clockName)
	if days.Clocked() {
		days.ago = s.dialect.daysBefore(days.Newest, days.column.Expr)
	}
	return days, true
}

func tableBy(p *model.Profile, clock string) *forecast.Table {
	return forecast.Of(p, forecast.Assumptions{Clock: clock, Keep: 1}).Table // a window lets a query filter on the clock
}

// noteWeighed records what a pass found of one of its keys. The caller holds the lock.
func (s *Scanner) noteWeighed(p *model.Profile, k weighedKey, found *weighed, clock string) {
	s.noteRows(p, found.rows)
	if k.role == theWidths {
		s.noteWidths(p, widthsOf(found))
		return
	}
	if !found.weights.Covers(k.column) {
		noteChanged(p)
	}
	if k.role == theDays {
		noteDays(p, clock, found.weights)
		return
	}
	c := p.Key(k.column.Name)
	if c == nil || c.Expr != k.column.Expr { // it was dropped or replaced meanwhile
		return
	}
	if p.NeedsWeights(c) && found.weights.Total > 0 {
		c.Weights = found.weights
		c.Weights.WithKey = c.Expr != ""
	} else {
		found.forgetWeights()
	}
	if k.Followed {
		trend := model.Trend{Clock: clock, Risers: tableBy(p, clock).Rising(found.risers)}
		trend.Summarize(found.ended, c.Rows-c.NullRows)
		c.Trends = slices.DeleteFunc(slices.Clone(c.Trends), func(t model.Trend) bool { return t.Clock == clock })
		c.Trends = append(c.Trends, trend)
	}
}

func noteDays(p *model.Profile, clock string, weights *model.Weights) {
	if p.Widths.Uneven() {
		finding := *p.DaysOf(clock)
		finding.Days = new(*finding.Days)
		finding.Days.Weights = weights
		p.Record(finding)
	}
}

func widthsOf(rows *weighed) *model.Widths {
	widths := &model.Widths{State: model.StateDone, Rows: rows.rows, Total: rows.weights.Total, Bins: rows.weights.Bins}
	widths.Max = widths.Bins.At(0)
	return widths
}

// noteWidths records the rows' widths, and doubts them if they leave something out. The caller holds the lock.
func (s *Scanner) noteWidths(p *model.Profile, widths *model.Widths) {
	p.Widths = widths
	s.noteDecoding(p)
	for _, c := range p.Keys() {
		weighAsRows(c, widths)
		if widths.Uneven() { // any that it has took the rows as even
			c.Trends = nil
		}
	}
	s.shareTotal(widths)
	i := slices.IndexFunc(s.schema, func(c model.Column) bool { return s.dialect.nestsShapes(c.Type) })
	if i >= 0 && !p.Warnings.Has(doubt.NestedShapes) {
		p.Warnings = append(p.Warnings, doubt.Warn(doubt.NestedShapes, "The shapes inside %s can't be weighed, so a batch may be far bigger than shown. "+
			"Give them as st_asbinary in a --query, or pass --no-weigh to take rows as even.", doubt.Words(s.schema[i].Name)))
	}
}

// weighAsRows gives a key the rows' own widths as its weights, if they are.
func weighAsRows(c *model.Column, widths *model.Widths) {
	if widths.Uneven() && weighsAsRows(c) {
		c.Weights = &model.Weights{Total: widths.Total, Bins: widths.Bins}
	}
}

// noteDecoding records how much bigger the rows are once decoded. The caller holds the lock.
func (s *Scanner) noteDecoding(p *model.Profile) {
	if !p.Widths.Known() || !p.Size.Known() || s.table.Text {
		return
	}
	widths := *p.Widths
	widths.Decodes = float64(widths.Total) / float64(p.Size.Bytes)
	p.Widths = &widths
}
