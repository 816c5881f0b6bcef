package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"skewscope/model/doubt"
	"skewscope/model/say"
)

// MaxRows is far above any real table, and keeps sums of counts within 64 bits.
const MaxRows int64 = 1 << 60

// Validate checks that a finished profile is whole and agrees with itself.
func (p *Profile) Validate() error { return p.validate((*Column).Validate) }

// Restore is [Profile.Validate] for a profile that is just read and not yet published.
// A column that has counts in key order but no histogram is given the one they make.
func (p *Profile) Restore() error { return p.validate((*Column).restore) }

func (p *Profile) validate(check func(*Column) error) error {
	origins := []SizeOrigin{SizeFromUser, SizeFromFiles, SizeFromDetail, SizeFromView, SizeFromStatistics, SizeFromScaling, SizeFromQuery}
	switch {
	case p.Rows < 0 || p.Rows > MaxRows || p.Size.Bytes < 0 || p.Size.Own < 0:
		return errors.New("the row total or the size is out of range")
	case p.Size.Known() && !slices.Contains(origins, p.Size.Origin):
		return errors.New("the size has no known origin")
	case len(p.Columns) == 0:
		return errors.New("it has no columns")
	}
	seen := make(map[string]bool)
	for i := range p.Suggestions {
		r := &p.Suggestions[i]
		if r.Loads < 0 || r.Buckets < 0 || !slices.Contains([]SuggestionKind{Hash, Coalesce, Day}, r.Kind) {
			return fmt.Errorf("suggestion %q is malformed", r.Key.Name)
		}
	}
	for i, c := range p.Keys() {
		if c.Name == "" {
			return fmt.Errorf("column %d has no name", i+1)
		} else if seen[c.Name] {
			return fmt.Errorf("column %q is listed twice", c.Name)
		}
		seen[c.Name] = true
		if err := check(c); err != nil {
			return fmt.Errorf("column %q: %w", c.Name, err)
		}
		if c.State == StateDone && c.Rows != p.Rows && !p.Warnings.Has(doubt.RowsChanged) {
			return fmt.Errorf("column %q has %s, but the table has %s", c.Name, say.N(c.Rows, "row"), say.Count(p.Rows))
		}
		if c.Weights != nil && !c.Weights.Covers(c) && !p.Warnings.Has(doubt.RowsChanged) {
			return fmt.Errorf("the weights of column %q disagree with its counts", c.Name)
		}
	}
	for _, f := range p.Findings {
		if err := f.validate(check); err != nil {
			return fmt.Errorf("the %s finding: %w", f.Topic.Kind, err)
		}
	}
	return p.validateExtras()
}

func (p *Profile) validateExtras() error {
	var errs []error
	if p.Widths != nil {
		errs = append(errs, p.Widths.validate())
	}
	if p.Share != nil {
		errs = append(errs, p.Share.validate())
	}
	if p.Log != nil {
		errs = append(errs, p.Log.validate())
	}
	if p.Chosen != nil {
		errs = append(errs, p.Chosen.validate())
	}
	for i := range p.Explanations {
		errs = append(errs, p.Explanations[i].validate())
	}
	for i := range p.Histories {
		errs = append(errs, p.Histories[i].validate())
	}
	return cmp.Or(errs...)
}

// Validate checks that a column adds up. This is what catches a cut-off download.
func (c *Column) Validate() error {
	if err := c.validateCounts(); err != nil {
		return err
	}
	if len(c.Ordered) > 0 && !slices.Equal(HistogramOf(c.Ordered), c.Histogram) {
		return errors.New("the counts in key order disagree with the rest")
	}
	return nil
}

func (c *Column) restore() error {
	if len(c.Histogram) > 0 {
		return c.Validate()
	}
	c.Histogram = HistogramOf(c.Ordered)
	return c.validateCounts()
}

// validateCounts checks everything but that the histogram is that of the counts in key order.
func (c *Column) validateCounts() error {
	kinds := []Kind{
		KindInteger, KindDecimal, KindFloat, KindText, KindDate, KindTimestamp, KindBoolean, KindBinary, KindOther, KindNested,
	}
	switch {
	case !slices.Contains(kinds, c.Kind):
		return fmt.Errorf("unknown kind %q", c.Kind)
	case !c.Stability.known():
		return fmt.Errorf("unknown stability %q", c.Stability)
	case c.Ranged.validate() != nil:
		return c.Ranged.validate()
	case c.State == StateFailed || c.State == StateUnsupported || c.State == StateUncounted:
		if len(c.Histogram)+len(c.Heaviest)+len(c.Ordered)+len(c.Labels) > 0 || c.Weights != nil || c.Spread != nil {
			return errors.New("it has counts, but was not measured")
		}
		return nil
	case c.State != StateDone:
		return fmt.Errorf("unknown state %q", c.State)
	case c.Rows > MaxRows || min(c.NullRows, c.EmptyRows, c.NullWordRows) < 0 || max(c.NullRows, c.EmptyRows, c.NullWordRows) > c.Rows:
		return errors.New("a total is out of range")
	}
	rows, err := c.Histogram.rows()
	if err != nil {
		return err
	}
	if rows+c.NullRows != c.Rows {
		return fmt.Errorf("its counts add up to %s, not %s", say.N(rows+c.NullRows, "row"), say.Count(c.Rows))
	}
	return c.validateValues()
}

func (c *Column) validateValues() error {
	distinct := c.Histogram.Distinct()
	named := int64(len(c.Heaviest))
	mayStopShort := named == 0 || c.Withheld != nil || distinct > MaxOrdered // a huge column names only the values that stand out
	if named > min(distinct, MaxHeaviest) || named < min(distinct, MaxHeaviest) && !mayStopShort {
		return errors.New("the list of heaviest values is incomplete")
	}
	for i, v := range c.Heaviest {
		if v.Rows != c.Histogram.Top(int64(i+1))-c.Histogram.Top(int64(i)) {
			return errors.New("the heaviest values disagree with the counts")
		}
	}
	if len(c.Labels) > 0 && len(c.Labels) != len(c.Ordered) {
		return errors.New("the list of values is incomplete")
	}
	for i := range c.Trends {
		if err := c.Trends[i].validate(); err != nil {
			return err
		}
	}
	if err := c.Spread.validate(); err != nil {
		return err
	}
	if c.Weights != nil {
		return c.Weights.validate(c)
	}
	return nil
}

// rows checks the bins and adds them up.
func (h Histogram) rows() (int64, error) {
	var sum int64
	for i, b := range h {
		if b.Rows <= 0 || b.Values <= 0 || b.Values > (MaxRows-sum)/b.Rows || i > 0 && b.Rows >= h[i-1].Rows {
			return 0, errors.New("its counts are out of order or out of range")
		}
		sum += b.Rows * b.Values
	}
	return sum, nil
}

func (f *Finding) validate(check func(*Column) error) error {
	q := f.Topic
	switch {
	case len(q.Columns) == 0 || f.Rows < 0 || slices.ContainsFunc(f.Listed, func(v Value) bool { return v.Rows <= 0 || v.Rows > MaxRows }):
	case q.Kind == AtOrBelow && len(q.Values) == 1, q.Kind == Listed:
		return nil
	case q.Kind == ByDay && f.Days != nil && (f.Unit == "" || slices.Contains(TimeCounts, f.Unit)):
		return check(f.Days)
	case q.Kind == ByFolder && f.Folders != nil && len(f.Folders.ValueChars) == len(q.Columns) &&
		(len(f.Folders.Biggest) == 0 || len(f.Folders.Biggest) == len(q.Columns)):
		_, err := f.Folders.Histogram.rows()
		return err
	}
	return errors.New("it is malformed")
}
