package warehouse

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"skewscope/model"
)

// promise is how likely a column is to make a good key, before it is counted. The lowest is the likeliest.
type promise int

const (
	inLayout promise = iota
	firstDates
	anID
	inTime // a timestamp, or a further date
	plain
	unlikely
)

// earlyDates is how many dates go before the ids. A table's dates tend to be skewed alike, so more would tell little.
const earlyDates = 2

var idName = regexp.MustCompile(`(?i:(^|[^\pL])(id|key|uuid|guid|no|nr|num|number|sk))$|\p{Ll}(Id|ID|Key)$`)

func promiseOf(c *model.Column) promise {
	switch {
	case c.Kind == model.KindFloat || model.UpdatedInPlace(c.Name):
		return unlikely
	case c.Role != "":
		return inLayout
	case c.Kind == model.KindDate:
		return firstDates
	case c.Kind == model.KindTimestamp:
		return inTime
	case c.Kind == model.KindBoolean:
		return unlikely
	case idName.MatchString(c.Name):
		return anID
	case c.Kind == model.KindDecimal:
		return unlikely
	}
	return plain
}

// Likeliest names the waiting columns that are not known to hold NULLs, the likeliest key first.
// Among equals the table's own order stands, since its own id and date usually lead.
func (s *Scanner) Likeliest() (names []string) {
	promises := make(map[string]promise)
	dates := 0
	for _, c := range s.Profile().Columns {
		hasNulls := c.NullRows > 0 || s.table.Hints[c.Name].Nulls
		if hasNulls {
			continue
		}
		promises[c.Name] = promiseOf(&c)
		if promises[c.Name] == firstDates {
			dates++
		}
		if promises[c.Name] == firstDates && dates > earlyDates {
			promises[c.Name] = inTime
		}
		if c.State == model.StateWaiting {
			names = append(names, c.Name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(promises[a], promises[b]) })
	return names
}

// ScanOne counts one column, and leaves the rest waiting. A column that fails is marked, as [Scanner.Scan] marks it.
func (s *Scanner) ScanOne(ctx context.Context, name string) error {
	if s.findShare && !s.isTotalled() { // a query has no size until then
		s.totalling.Lock()
		err := s.scanTotals(ctx)
		s.totalling.Unlock()
		if err != nil {
			return err
		}
	}
	return s.scanColumn(ctx, *s.Profile().Column(name))
}

func (s *Scanner) isTotalled() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.totalled
}

// Sift finds which of a few waiting columns hold NULLs, in one statement. It runs none where the files or the totals have said so already.
func (s *Scanner) Sift(ctx context.Context, names []string) error {
	if s.isTotalled() || len(names) < 2 {
		return nil
	}
	s.totalling.Lock()
	defer s.totalling.Unlock()
	return s.total(ctx, names)
}
