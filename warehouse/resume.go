package warehouse

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"skewscope/model"
	"skewscope/model/ask"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
)

// Version names the rows that are read, for as long as they stay the same. It is the zero value
// where they may differ at one version: under a policy, or a query that reads the clock or another table.
func (s *Scanner) Version(user func() string) model.Version {
	p := s.Profile()
	t := s.wholeTable()
	isMasking := func(hint Hint) bool { return isMasked(hint.Doubts) }
	hasPolicy := p.Warnings.Has(doubt.RowFilter) || slices.ContainsFunc(slices.Collect(maps.Values(t.Hints)), isMasking)
	mayVary := p.Source.Query != "" && !s.dialect.ReadsOnly(p.Source.Query, t.Source.Table)
	if t.Pinned == "" || t.ID == "" || hasPolicy || mayVary || user() == "" {
		return model.Version{}
	}
	return model.Version{Seal: fmt.Sprintf("%x", sha256.Sum256([]byte(user()+"\x00"+t.ID))), Number: t.Source.Snapshot}
}

// GoBack makes a whole table's statements read the version of an earlier scan. If that has expired, they move on to the latest.
func (s *Scanner) GoBack(earlier *model.Profile) {
	s.update(func(p *model.Profile) {
		version := earlier.Sought.Version.Number
		s.table.Pinned = sqltext.AtVersion(p.Source.From, version)
		s.table.Source.Snapshot = version
		s.table.Size.Bytes = cmp.Or(earlier.Size.Own, earlier.Size.Bytes)
		s.table.Log = earlier.Log
		s.from = s.table.Pinned
		p.Source.Snapshot, p.Taken, p.Size, p.Log = version, earlier.Taken, s.table.Size, earlier.Log
	})
}

// Resume takes over what an earlier scan of the same [Scanner.Version] measured. It comes before any measurement.
// Computed keys are taken over as they are asked for.
func (s *Scanner) Resume(earlier *model.Profile) {
	s.update(func(p *model.Profile) {
		s.earlier = earlier
		if earlier.Rows > 0 {
			s.noteRows(p, earlier.Rows)
		}
		for i := range p.Columns {
			s.takeOver(&p.Columns[i])
		}
		if earlier.Widths.Known() {
			p.Widths = earlier.Widths
			s.shareTotal(p.Widths)
		}
		if p.Share = earlier.Share; p.Share != nil {
			p.Size = p.Share.Size(p.Share.SourceBytes)
		}
		p.Sought.Clocks = earlier.Sought.Clocks && !slices.ContainsFunc(p.Columns, mayBeComputedClock)
		p.Sought.Ranged = earlier.Sought.Ranged
		s.takeOverFindings(p, earlier)
	})
	if i := slices.IndexFunc(earlier.Columns, func(c model.Column) bool { return c.Ranged != nil }); i >= 0 {
		s.ranges.Store(&listings{files: earlier.Columns[i].Ranged.Files})
	}
}

// mayBeComputedClock reports whether a column's days are yet to be looked for, whatever an earlier scan found.
func mayBeComputedClock(c model.Column) bool {
	return c.Expr != "" && c.Kind.MayHoldDays() && !c.IsSuggestedHash()
}

// takeOverFindings leaves to be measured again whatever has lost a name, or rests on a computed column.
func (s *Scanner) takeOverFindings(p, earlier *model.Profile) {
	for _, w := range earlier.Warnings {
		if !p.Warnings.Has(w.Code) {
			p.Warnings = append(p.Warnings, w)
		}
	}
	for _, f := range earlier.Findings {
		if f.Days != nil && f.Days.Withheld == nil && !isComputedIn(earlier, f.Days.Name) {
			p.Findings = append(p.Findings, f)
		}
	}
	for _, e := range earlier.Explanations {
		if isWhole(&e) && !isComputedIn(earlier, e.Of.Column) && !isComputedIn(earlier, e.Clock) {
			p.Explanations = append(p.Explanations, e)
		}
	}
	for _, h := range earlier.Histories {
		if !isComputedIn(earlier, h.Key) && !isComputedIn(earlier, h.Clock) {
			p.Histories = append(p.Histories, h)
		}
	}
}

// isWhole reports whether an explanation looked at every column, and has lost nothing in being kept.
func isWhole(e *model.Explanation) bool {
	return e.Withheld == 0 && len(e.Among) == 0 && (e.Clock == "" || len(e.Weeks) > 0)
}

// explainAsEarlier takes over an explanation that rests on a computed column, now that its expression is known.
func (s *Scanner) explainAsEarlier(how Explaining) (found bool) {
	s.update(func(p *model.Profile) {
		if e := s.earlierExplanation(ask.Explanation{Of: how.Of, Clock: how.Clock, Weigh: how.Weigh}); e != nil {
			p.Remember(*e)
			found = true
		}
	})
	return found
}

// earlierExplanation is nil unless the earlier scan answered the very question. The caller holds the lock.
func (s *Scanner) earlierExplanation(q ask.Explanation) *model.Explanation {
	if s.earlier == nil {
		return nil
	}
	e := s.earlier.Explanation(q.Of)
	if e == nil || !isWhole(e) || e.Clock != q.Clock || q.Weigh && !e.Weighed || !s.meansTheSame(s.profile, e) {
		return nil
	}
	return e
}

// meansTheSame reports whether an earlier explanation's key and clock are the same in a profile. The caller holds the lock.
func (s *Scanner) meansTheSame(p *model.Profile, e *model.Explanation) bool {
	differs := func(name string) bool {
		if !isComputedIn(p, name) {
			return isComputedIn(s.earlier, name)
		}
		was := s.earlier.Key(name)
		return was == nil || was.Expr != p.Key(name).Expr || s.earlierKey(was) == nil
	}
	return !differs(e.Of.Column) && !differs(e.Clock)
}

func isComputedIn(p *model.Profile, name string) bool {
	key := p.Key(name)
	return key != nil && key.Expr != ""
}

// takeOver fills in a key that is yet to be counted from the earlier scan, if that has the same. The caller holds the lock.
func (s *Scanner) takeOver(c *model.Column) {
	was := s.earlierKey(c)
	switch {
	case was == nil || !c.Pending():
	case was.Measured():
		name := c.Name
		*c = *was
		c.Name = name
		c.Trends = slices.DeleteFunc(slices.Clone(c.Trends), func(t model.Trend) bool { return isComputedIn(s.earlier, t.Clock) })
		if s.profile.Widths.Uneven() && !s.earlier.Widths.Known() { // they took the rows as even
			c.Trends = nil
		}
		weighAsRows(c, s.earlier.Widths)
	case was.HoldsLongText():
		c.SetAsideAsLong()
	default:
		c.Ranged = was.Ranged
	}
}

// earlierKey finds a column by its name, and a computed key by its expression. It may be nil.
func (s *Scanner) earlierKey(c *model.Column) *model.Column {
	if s.earlier == nil || c.Expr != "" && !s.dialect.ReadsOnly("SELECT "+c.Expr+" FROM t", []string{"t"}) {
		return nil
	}
	for _, was := range s.earlier.Keys() {
		if was.Expr == c.Expr && (c.Expr != "" || was.Name == c.Name) {
			return was
		}
	}
	return nil
}

// hashBasis is what a hash's shape rests on, beside its inputs.
func hashBasis(plan *model.Plan) string {
	return fmt.Sprint(hashLimit(plan, plan.Profile.Rows), plan.Profile.Widths.Uneven())
}

// shapeAsEarlier gives a hash the shape that the earlier scan found, if that had the same question to answer.
func (s *Scanner) shapeAsEarlier(plan *model.Plan, r *proposal) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.earlier == nil || s.earlier.Sought.HashBasis != hashBasis(plan) {
		return false
	}
	for _, was := range s.earlier.Suggestions {
		if was.Kind == model.Hash && (slices.Equal(was.Inputs, r.inputs) || slices.Equal(was.Inputs, r.otherInputs)) {
			r.inputs = was.Inputs
			r.shape = rung{loads: was.Loads, buckets: was.BucketCount()}
			return true
		}
	}
	return false
}

// Known is the profile, with whatever else the earlier scan knew of the same rows.
func (s *Scanner) Known() *model.Profile {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, earlier := s.profile.Clone(), s.earlier
	if earlier == nil {
		return p
	}
	wasAsEven := p.Widths.Uneven() && !earlier.Widths.Known()
	for _, c := range earlier.Columns {
		if wasAsEven {
			c.Trends = nil
		}
		if p.Key(c.Name) == nil {
			p.Columns = append(p.Columns, c)
		}
	}
	for _, r := range earlier.Suggestions {
		isReplaced := r.Kind == model.Hash && p.Sought.HashBasis != ""
		if p.Key(r.Key.Name) == nil && !isReplaced && !wasAsEven {
			p.Suggestions = append(p.Suggestions, r)
		}
	}
	for _, e := range earlier.Explanations {
		if p.Explanation(e.Of) == nil && s.meansTheSame(p, &e) {
			p.Explanations = append(p.Explanations, e)
		}
	}
	if p.Sought.HashBasis == "" {
		p.Sought.Hash, p.Sought.HashBasis = earlier.Sought.Hash, earlier.Sought.HashBasis
	}
	return p
}
