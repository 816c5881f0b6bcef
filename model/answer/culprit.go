package answer

import (
	"slices"

	"skewscope/model"
)

// Blame is which rows break a setting, or soon will.
type Blame int

// The kinds of rows.
const (
	OnGrowth Blame = iota // the worst batch, which is like any other
	OnBatch               // the worst batch
	OnValue               // one value, which leads that batch
	OnRiser
	OnNulls
)

// Against a usual batch, one is like any other up to the first of these, and stands out by its size alone from the second.
// A table that has grown steadily from nothing comes to two.
const (
	likeAnyOther = 1.25
	standsOut    = 3
)

// surge is how far above the upper quartile of values the heaviest can be by steady growth alone, which comes to a third.
const surge = 1.4

// wideRows is the times the average width from which a batch is big by its widths, whatever its rows.
const wideRows = 1.5

// Culprit is the rows that break a setting, and who is behind them.
type Culprit struct {
	Blame Blame
	Of    model.Match
	Value *model.Match // nil unless they are one value, whose name is known
	Rows  int64

	Share float64 // for a value, its part of the worst batch; for a riser, of new rows
	Times float64 // their size against as many usual values
	Width float64 // of their rows, against the average

	Explained *Explained    // nil until they have been looked at
	Suspect   *model.Trait  // the trait that accounts for them; may be nil
	Commit    *model.Commit // one far above the usual; may be nil

	usualRows float64 // of as many median values
	busyRows  float64 // of as many at the upper quartile
}

// Culprit is nil unless the setting fails, or soon will, by some of its rows.
func (a *Answer) Culprit() *Culprit {
	c := a.blamed()
	if c == nil {
		return nil
	}
	if c.Value != nil && a.Explained(*c.Value) != nil { // as a capture may have it
		c.Of = *c.Value
	}
	if c.Blame != OnGrowth {
		c.Explained = a.Explained(c.Of)
	}
	if c.Explained != nil {
		c.Rows = c.Explained.Rows
		c.Suspect = a.suspectOf(c)
	}
	if log := a.Plan.Profile.OwnLog(); log != nil && log.Outlier != nil && c.mayHaveComeIn(log.Outlier) {
		c.Commit = log.Outlier
	}
	return c
}

func (a *Answer) blamed() *Culprit {
	key := a.Key
	switch a.Verdict.Cause {
	case HasNulls:
		return &Culprit{Blame: OnNulls, Of: model.Match{Column: key.Name, Null: true}, Rows: key.NullRows}
	case ValueOverCap:
		return blameBatch(key, 1)
	case FewDays:
		if riser := a.blameRiser(); riser != nil {
			return riser
		}
		return blameBatch(key, a.Batching.ValuesPerBatch)
	case TooFew, TooMany, LittleRoom:
		return blameBatch(key, a.Batching.ValuesPerBatch)
	default:
		return nil
	}
}

func (a *Answer) blameRiser() *Culprit {
	if a.Key.Path == nil {
		return nil
	}
	riser := a.Key.Path.Breaker(a.Dial)
	if riser == nil || riser.Unnamed {
		return nil
	}
	value := model.Match{Column: a.Key.Name, Label: riser.Label}
	return &Culprit{Blame: OnRiser, Of: value, Value: &value, Rows: riser.Rows, Share: riser.RecentShare, usualRows: float64(medianRows(a.Key))}
}

// blameBatch narrows the worst batch to its heaviest value, if that leads it.
func blameBatch(key *Key, values int64) *Culprit {
	batch := heaviestOf(key, values)
	top := heaviestOf(key, 1)
	top.Share = key.TopBytes(1) / key.TopBytes(values)
	leads := top.Times >= standsOut
	if values > 1 {
		eachOther := (1 - top.Share) / float64(values-1)
		leads = top.Share >= model.LeastGap && top.Share >= 2*eachOther && top.Times >= standsOut
	}
	switch {
	case leads:
		top.Blame = OnValue
		if _, named := key.Members(top.Of.Batch); len(named) > 0 {
			top.Value = &named[0]
		}
		return top
	case batch.Times > likeAnyOther:
		batch.Blame = OnBatch
	}
	return batch
}

func heaviestOf(key *Key, values int64) *Culprit {
	c := &Culprit{Of: key.Worst(values), usualRows: float64(values * medianRows(key))}
	c.busyRows = float64(values * key.Histogram.At(key.Distinct/4))
	c.Rows = key.RowsOf(c.Of.Batch)
	c.Times = key.TopBytes(values) / (key.Scale.Each() * c.usualRows)
	c.Width = key.TopBytes(values) / key.Scale.Bytes(c.Rows)
	return c
}

func medianRows(key *Key) int64 { return key.Histogram.At(key.Distinct / 2) }

// suspectOf takes the widest gap that says who, and not when. A value says more than a NULL.
func (a *Answer) suspectOf(c *Culprit) *model.Trait {
	traits := slices.DeleteFunc(slices.Clone(c.Explained.Traits), func(t model.Trait) bool {
		return t.Column == c.Explained.Clock || t.NamesPeriod() || !c.isDueTo(t, a.goesByTime())
	})
	if len(traits) == 0 {
		return nil
	}
	return &traits[max(0, slices.IndexFunc(traits, func(t model.Trait) bool { return !t.Null }))]
}

// goesByTime reports whether the key's values take turns, so that anything which changes with time marks some of them out.
func (a *Answer) goesByTime() bool {
	trend := a.Key.TrendBy(a.Future.Clock)
	return a.Key.Kind.Temporal() || a.Key.Name == a.Future.Clock || trend != nil && trend.Life > 0
}

// isDueTo reports whether a trait brings half of the rows beyond the usual. By time, it must also
// come on top of the usual rows: a new version of an app has all of the latest days, and adds nothing.
func (c *Culprit) isDueTo(t model.Trait, byTime bool) bool {
	here, elsewhere := c.Explained.Shares(t)
	switch {
	case c.Blame == OnNulls:
		return true
	case c.Wide(): // a trait of a few rows says nothing of which are the wide ones
		return here >= 0.5
	}
	added := float64(t.Rows) - elsewhere*c.usualRows
	isOnTop := float64(c.Rows-t.Rows) >= (1-elsewhere)*c.usualRows/2
	return added >= (float64(c.Rows)-c.usualRows)/2 && (isOnTop || !byTime)
}

// mayHaveComeIn keeps a big commit from being blamed for a few NULLs.
func (c *Culprit) mayHaveComeIn(commit *model.Commit) bool {
	return c.Blame != OnNulls || 2*c.Rows >= commit.Rows
}

// Wide reports whether the rows are far wider than the average.
func (c *Culprit) Wide() bool { return c.Width >= wideRows }

// Unexamined reports whether the rows are worth explaining, and have not been.
func (c *Culprit) Unexamined() bool { return c.Blame != OnGrowth && c.Explained == nil }

// Partial reports whether a suspect may be hidden, since a trait was withheld or a column passed over.
func (c *Culprit) Partial() bool {
	return c.Explained != nil && (c.Explained.Withheld > 0 || len(c.Explained.Among) > 0)
}

// Grown reports whether everything was looked at, and nothing has changed but the table's size.
func (c *Culprit) Grown() bool {
	switch {
	case c.Commit != nil:
		return false
	case c.Blame == OnGrowth:
		return true
	case c.Explained == nil || c.Wide():
		return false
	case c.Blame == OnValue:
		return c.Explained.KeepsPace()
	}
	isSmooth := c.Times < standsOut && float64(c.Rows) < surge*c.busyRows
	return c.Blame == OnBatch && isSmooth && !c.Partial() && c.Suspect == nil
}
