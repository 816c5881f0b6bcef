package model

import (
	"math/big"

	"skewscope/model/doubt"
)

// Assess judges one column of a table of the given size.
func Assess(c *Column, size Size, s Settings) Candidate {
	return newAssessor(size, s).assess(c, c.IsSuggestedHash())
}

// assessor judges the columns of one table.
type assessor struct {
	size       Size
	settings   Settings
	now, roomy *growth
	scales     map[int64]Scale // by the total of rows or widths, which nearly all columns share
}

// growth is a table at some factor of its size.
type growth struct {
	factor *big.Rat
	perCap *big.Rat // the share of the grown table that fills the cap; nil without a size
	limits map[int64]limit
}

func newAssessor(size Size, s Settings) *assessor {
	j := &assessor{size: size, settings: s, scales: make(map[int64]Scale)}
	j.now = j.grownBy(decimal(s.Growth))
	j.roomy = j.grownBy(new(big.Rat).Mul(j.now.factor, s.headroomFactor()))
	return j
}

func (j *assessor) grownBy(factor *big.Rat) *growth {
	g := &growth{factor: factor, limits: make(map[int64]limit)}
	if j.size.Known() {
		g.perCap = new(big.Rat).Quo(big.NewRat(j.settings.Cap, j.size.Bytes), factor)
	}
	return g
}

func (g *growth) limit(total int64) limit {
	l, made := g.limits[total]
	if made || g.perCap == nil || total <= 0 {
		return l
	}
	l.exact = new(big.Rat).Mul(g.perCap, big.NewRat(total, 1))
	l.approx, _ = l.exact.Float64()
	l.whole = below(l.exact)
	g.limits[total] = l
	return l
}

// values is the most distinct values that a key may come to have.
func (g *growth) values(distinct int64) int64 {
	n := new(big.Int).Mul(g.factor.Num(), big.NewInt(distinct))
	n.Add(n, g.factor.Denom()).Sub(n, big.NewInt(1)).Quo(n, g.factor.Denom())
	if !n.IsInt64() || n.Int64() > 2*MaxRows {
		return 2 * MaxRows
	}
	return max(distinct, n.Int64())
}

func (g *growth) endurance(a *Candidate) endurance {
	e := endurance{distinct: a.Distinct, mostValues: a.Distinct}
	if !a.closed {
		e.mostValues = g.values(a.Distinct)
	}
	rows := g.limit(a.Rows)
	e.byRows = reach{a.Histogram.fill(rows.whole), rows}
	e.maxValues = e.byRows.values
	if a.Weights != nil {
		widths := g.limit(a.Weights.Total)
		e.byWeight = reach{a.Weights.Bins.fill(widths.whole), widths}
		e.maxValues = min(e.maxValues, e.byWeight.values)
	}
	return e
}

func (j *assessor) scale(total int64) Scale {
	scale, made := j.scales[total]
	if !made {
		scale = NewScale(total, j.size.Bytes, j.settings)
		j.scales[total] = scale
	}
	return scale
}

// assessIn judges one of a profile's keys, at the size that the table has under it.
func (j *assessor) assessIn(p *Profile, c *Column, closed bool) Candidate {
	a := j.assess(c, closed)
	if loaded := p.SizeUnder(c); loaded != j.size {
		stored := a
		a = newAssessor(loaded, j.settings).assess(c, closed)
		a.OwnShare = float64(loaded.Bytes)/float64(j.size.Bytes) - 1
		// The guide knows only the stored table, and that is what the loads read.
		a.GuideValues = stored.GuideValues
		a.spread = stored.spread
		a.tableBytes = stored.tableBytes
	}
	a.Unweighed = p.Unweighed(c)
	return a
}

// assess judges a key. A closed one, such as a hash, gains no values as the table grows.
func (j *assessor) assess(c *Column, closed bool) Candidate {
	a := Candidate{Column: c, Settings: j.settings, Scale: j.scale(c.Rows), Distinct: int64(len(c.Ordered)), closed: closed}
	a.topRows = c.Histogram.Running()
	if a.Distinct == 0 { // adding up the bins of a thousand columns would be felt in a key press
		a.Distinct = c.Histogram.Distinct()
	}
	if c.Weights != nil {
		a.WeightScale = j.scale(c.Weights.Total)
	}
	a.Sized = c.State == StateDone && (j.size.Known() || c.Rows == 0)
	a.now = j.now.endurance(&a)
	a.grown = j.roomy.endurance(&a)
	a.GuideValues = a.now.byRows.values
	a.MaxValues = a.now.maxValues
	a.MinLoads = a.now.fewestLoads()
	a.goal = a.grown
	if a.grown.maxValues == 0 && a.MaxValues > 0 {
		a.goal = j.halfRoom(&a).endurance(&a)
	}
	a.Roomy = a.goal.edge(j.settings.Reading)
	a.Fitness = a.fitness(j.size)
	a.Risky = a.Cautions().First(doubt.Cautions) != nil
	a.spread = c.Spread.at(j.size)
	if c.Expr != "" && a.spread != nil { // an older capture has a day skip files, which Delta doesn't do in an IN list
		a.spread = &Spread{Span: 1, Files: a.spread.Files}
	}
	a.tableBytes = float64(j.size.Bytes) * j.settings.Growth
	return a
}

// halfRoom is the growth that uses half of the room of a key's heaviest value.
func (j *assessor) halfRoom(a *Candidate) *growth {
	most := new(big.Rat).Quo(a.now.byRows.limit.exact, big.NewRat(a.Histogram.Top(1), 1))
	if a.Weights != nil && a.Weights.Bins.Top(1) > 0 {
		byWeight := new(big.Rat).Quo(a.now.byWeight.limit.exact, big.NewRat(a.Weights.Bins.Top(1), 1))
		if byWeight.Cmp(most) < 0 {
			most = byWeight
		}
	}
	half := most.Add(most, big.NewRat(1, 1))
	half.Quo(half, big.NewRat(2, 1))
	return j.grownBy(half.Mul(half, j.now.factor))
}

func (a *Candidate) fitness(size Size) Fitness {
	switch {
	case a.Pending() || a.State == StateUncounted:
		return Pending
	case a.State == StateFailed:
		return Failed
	case a.State == StateUnsupported:
		return Unsupported
	case a.Rows == 0:
		return Empty
	case a.Stability.Changes():
		return Unstable
	case a.Quirks().Has(doubt.Masked): // its NULLs and heavy values may be the mask's
		return InDoubt
	case a.NullRows > 0:
		return HasNulls
	case !size.Known():
		return SizeUnknown
	case a.MaxValues == 0:
		return ValueOverCap
	case a.Doubt() != nil:
		return InDoubt
	}
	return Usable
}
