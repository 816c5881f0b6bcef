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
	return c.Role == RolePartition || c.Histogram.Distinct() >= 2 && c.Spread.Narrow()
}

// Narrow reports whether the files follow the key. The spread may be nil.
func (s *Spread) Narrow() bool { return s != nil && s.Span <= narrowSpan*(1-s.NullOnly) }

// Scattered reports whether most files hold most of the key's range, and would not if they were sorted by it.
func (s *Spread) Scattered() bool { return s != nil && s.Span > max(0.5, 2/float64(s.Files)) }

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
	if s != nil && (!isShare(s.Span) || !isShare(s.NullOnly) || s.Files < 1) {
		return errors.New("its spread among the files is out of range")
	}
	return nil
}

// reads is the times that so many batches read the table. A file is read once, and once more
// for each edge between batches that it spans. With no spread, every batch reads every file.
func (s *Spread) reads(batches int64) float64 {
	if s == nil {
		return float64(batches)
	}
	return 1 - s.NullOnly + float64(batches-1)*s.Span
}

// RangeScope is which columns' ranges are known. The ranges of all can take most of a search's reading.
type RangeScope int

// The scopes, each within the next.
const (
	NoRanges RangeScope = iota
	LikelyRanges
	AllRanges
)

// Covers reports whether a column is in the scope.
func (s RangeScope) Covers(c *Column) bool {
	isLikelyKey := c.Role != "" || c.Kind.Temporal() || c.NamedAsID()
	return s == AllRanges || s == LikelyRanges && isLikelyKey
}
