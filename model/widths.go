package model

import (
	"errors"
	"slices"
)

// EvenWithin is how far the widest row may be above the mean, in a table that counts as even.
const EvenWithin = 0.05

// Widths describes how wide a table's rows are, in decoded bytes.
type Widths struct {
	State   State      `json:"state"` // waiting until it is done
	Rows    int64      `json:"rows,omitempty"`
	Total   int64      `json:"total,omitempty"`
	Max     int64      `json:"max,omitempty"`
	Bins    WeightBins `json:"bins,omitempty"`    // each row as a value of its own; may be absent
	Rough   bool       `json:"rough,omitempty"`   // each row was measured as text, since its types were not known
	Decodes float64    `json:"decodes,omitempty"` // decoded bytes to each stored one; 0 for text, or if not known
}

// Known reports whether the widths, which may be nil, were measured.
func (w *Widths) Known() bool { return w != nil && w.State == StateDone }

// Mean is the average row's width.
func (w *Widths) Mean() float64 { return float64(w.Total) / float64(max(1, w.Rows)) }

// Even reports whether the rows are known to be alike enough for the guide's figures to stand.
func (w *Widths) Even() bool { return w.Known() && float64(w.Max) <= w.Mean()*(1+EvenWithin) }

// Uneven reports whether the rows are known to differ, so that keys must be weighed.
func (w *Widths) Uneven() bool { return w.Known() && !w.Even() }

// NeedsWeights reports whether the rows are known to differ in width as the tile would load them by some key.
func (p *Profile) NeedsWeights(key *Column) bool {
	return p.Widths.Uneven() || p.Widths.Known() && key.addsVaryingBytes()
}

// Unweighed reports whether a column's figures leave out some widths, and so may be too low.
func (p *Profile) Unweighed(c *Column) bool {
	switch {
	case p.Widths == nil:
		return false
	case c.addsVaryingBytes():
		return c.Weights == nil || !c.Weights.WithKey
	}
	return !p.Widths.Even() && c.Weights == nil
}

// AsEven returns p with its rows taken as equally wide, as the guide takes them.
func (p *Profile) AsEven() *Profile {
	if p.Widths == nil {
		return p
	}
	q := p.Clone()
	q.Widths = nil
	for i := range q.Columns {
		q.Columns[i].Weights = nil
	}
	for i := range q.Suggestions {
		q.Suggestions[i].Key.Weights = nil
	}
	for i := range q.Findings {
		q.Findings[i] = q.Findings[i].asEven()
	}
	if p.Share == nil {
		return q
	}
	q.Share = &Share{SourceBytes: p.Share.SourceBytes, ByRows: p.Share.ByRows}
	if p.Size.Origin == SizeFromQuery {
		q.Size = p.Size.times(p.Share.ByRows / p.Share.Fraction())
	}
	return q
}

func (f Finding) asEven() Finding {
	if f.Days != nil {
		f.Days = new(*f.Days)
		f.Days.Weights = nil
	}
	if f.Folders != nil {
		f.Folders = new(*f.Folders)
		f.Folders.Weights = nil
		f.Folders.Weightiest = nil
	}
	f.ListedWeights = nil
	return f
}

func (w *Widths) validate() error {
	knownState := slices.Contains([]State{StateDone, StateWaiting}, w.State)
	inRange := min(w.Rows, w.Max) >= 0 && w.Max <= w.Total && w.Total <= MaxRows && w.Decodes >= 0
	if !knownState || !inRange {
		return errors.New("the rows' widths are malformed")
	}
	sum, err := w.Bins.sum()
	if err == nil && len(w.Bins) > 0 && (sum.Sum != w.Total || sum.Rows != w.Rows) {
		return errors.New("the rows' widths don't add up")
	}
	return err
}
