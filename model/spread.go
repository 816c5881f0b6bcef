package model

import "errors"

// Spread is how a key's values lie among a table's files. Row groups count as files.
type Spread struct {
	// Span is the share of the key's values, by rank, that a file's range runs across. Files count by their bytes.
	Span     float64 `json:"span"`
	NullOnly float64 `json:"null_only,omitempty"` // the share of bytes in files that hold no value, which no batch reads
	Files    int64   `json:"files"`
}

// narrowSpan is the span up to which a key follows the layout.
const narrowSpan = 0.2

// FewFiles is the files under which a sample says nothing of how a bigger table would lie.
const FewFiles = 20

// FollowsLayout reports whether a load by the column can skip most of the table's files.
func (c *Column) FollowsLayout() bool {
	if c.Role == RolePartition {
		return true
	}
	if c.Spread == nil || c.Histogram.Distinct() < 2 {
		return false
	}
	return c.Spread.Span <= narrowSpan*(1-c.Spread.NullOnly)
}

// at is the spread if it holds for a table of that size, and else nil.
func (s *Spread) at(size Size) *Spread {
	isWhatIf := size.Own > 0 && size.Own != size.Bytes
	if s == nil || !size.Known() || isWhatIf && s.Files < FewFiles {
		return nil
	}
	return s
}

func (s *Spread) validate() error {
	isShare := func(x float64) bool { return x >= 0 && x <= 1 }
	if !isShare(s.Span) || !isShare(s.NullOnly) || s.Files < 1 {
		return errors.New("its spread among the files is out of range")
	}
	return nil
}

// Reads is what all the loads of a setting read together, if the tile deals values in key order. It is zero if unknown.
type Reads struct {
	Times float64 // the table
	Bytes float64
}

// Known reports whether there is a figure.
func (r Reads) Known() bool { return r.Times > 0 }

// Reads estimates what some loads read. A file is read once, and once more for each edge between batches that it spans.
func (a *Candidate) Reads(loads int64) Reads {
	if a.spread == nil || a.Distinct == 0 || loads < 1 {
		return Reads{}
	}
	batches := CeilDiv(a.Distinct, a.Settings.Reading.ValuesPerBatch(a.Distinct, loads))
	times := 1 - a.spread.NullOnly + float64(batches-1)*a.spread.Span
	return Reads{Times: times, Bytes: times * a.tableBytes}
}
