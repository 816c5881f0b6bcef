package warehouse

import (
	"slices"

	"skewscope/model"
	"skewscope/model/ask"
)

// The bytes that text is taken to have before any is seen.
const (
	shortGuess = 20
	longGuess  = 1000
)

// Estimate is how many times over some measurements will read the table. The two figures differ until its text has been seen.
// With some columns named, the others are taken to be left out.
func (s *Scanner) Estimate(questions []ask.Question, only []string) (least, most float64) {
	p := s.Profile()
	questions = slices.DeleteFunc(slices.Clone(questions), s.isKnown)
	if only != nil {
		p = p.Keep(func(c *model.Column) bool { return slices.Contains(only, c.Name) })
	}
	ifShort := s.sharesIf(shortGuess).readBy(questions, p)
	ifLong := s.sharesIf(longGuess).readBy(questions, p)
	return min(ifShort, ifLong), max(ifShort, ifLong)
}

// isKnown reports whether a question is for a hash, a computed column by its definition or some rows of one, that an earlier scan measured.
func (s *Scanner) isKnown(q ask.Question) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch q := q.(type) {
	case ask.Hash:
		return s.earlier != nil && s.earlier.Sought.Hash == q.HashGoal
	case ask.Explanation:
		return s.earlierExplanation(q) != nil
	case ask.Column:
		_, expr, err := s.dialect.SchemaOf(s.schema).ParseDerived(q.Name)
		return err == nil && s.earlierKey(&model.Column{Expr: expr}) != nil
	}
	return false
}

// shares are parts of a table's bytes, which go by decoded widths.
type shares struct {
	byColumn map[string]float64
	payloads map[string]bool
	short    float64 // of all the columns but payloads
	varying  float64
	dates    float64
}

func (s *Scanner) sharesIf(textBytes float64) shares {
	all := shares{byColumn: make(map[string]float64), payloads: make(map[string]bool)}
	var total float64
	for _, c := range s.schema {
		width := float64(model.FixedWidth(c.Type))
		if width == 0 {
			width = s.textWidth(&c, textBytes)
			all.varying += width
		}
		all.payloads[c.Name] = width > model.LongText || c.Kind == model.KindNested
		if !all.payloads[c.Name] {
			all.short += width
		}
		if c.Kind.Temporal() {
			all.dates += width
		}
		all.byColumn[c.Name] = width
		total += width
	}
	for name := range all.byColumn {
		all.byColumn[name] /= total
	}
	all.short /= total
	all.varying /= total
	all.dates /= total
	return all
}

// textWidth is a column's mean bytes, as far as the first rows or an earlier scan tell.
func (s *Scanner) textWidth(c *model.Column, guess float64) float64 {
	listed := s.Profile().Column(c.Name)
	switch seen := s.glimpseOf(c); {
	case seen.width > 0:
		return seen.width
	case listed == nil || listed.Pending() || c.Kind == model.KindNested:
		return guess
	case listed.HoldsLongText():
		return longGuess
	}
	return shortGuess
}

// readBy counts one pass for all the questions that weigh.
func (sh shares) readBy(questions []ask.Question, p *model.Profile) (times float64) {
	var weighing float64
	if !p.Widths.Even() {
		weighing = sh.varying
	}
	weighs := false
	for _, q := range questions {
		switch q := q.(type) {
		case ask.Ranges:
			times += sh.waiting(p, func(c *model.Column) bool { return c.Ranged == nil && q.Of.Covers(c) })
		case ask.Columns:
			times += sh.waiting(p, func(*model.Column) bool { return true })
		case ask.Column:
			times += sh.of(q.Name)
		case ask.Names:
			times += sh.of(q.Key)
		case ask.History:
			times += sh.of(q.Key) + sh.dates
		case ask.Clocks:
			times += sh.dates
		case ask.Share:
			times += sh.varying
			weighs = true
		case ask.Widths, ask.Weights, ask.Trend, ask.Finding:
			weighs = true
		case ask.Hash:
			times += weighing + sh.short
		case ask.Explanation:
			times += 2 * sh.short
			if q.Weigh {
				times += weighing
			}
			if q.Of.IsBatch() { // whose values each of the three readings finds again
				times += 3 * min(sh.short, sh.of(q.Of.Column))
			}
		}
	}
	if weighs {
		times += min(1, weighing+sh.dates)
	}
	return times
}

// of a key that is no column is that of its checksums, which read every short one twice.
func (sh shares) of(key string) float64 {
	if share, isColumn := sh.byColumn[key]; isColumn {
		return share
	}
	return 2 * sh.short
}

func (sh shares) waiting(p *model.Profile, isRead func(*model.Column) bool) (share float64) {
	for i := range p.Columns {
		if c := &p.Columns[i]; c.Pending() && !sh.payloads[c.Name] && isRead(c) {
			share += sh.byColumn[c.Name]
		}
	}
	return share
}
