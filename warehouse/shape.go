package warehouse

import (
	"context"
	"fmt"
	"math"
	"math/bits"

	"skewscope/model"
)

// DuckDB can hold a key's groups, and read them three ways in one statement. Spark would finish the
// aggregation three times, so there a key gets one plain aggregation, in one of two shapes: every
// value if there are few, or else only the bins. An estimate picks the shape, never a result.

// count measures one key.
func (s *Scanner) count(ctx context.Context, c model.Column) (model.Column, error) {
	k := s.keyOf(&c)
	if s.holdsGroups {
		result, err := s.query(ctx, s.dialect.countStatement(k, s.fromFor(c)))
		if err != nil {
			return c, err
		}
		return readCounts(c, result)
	}
	if !s.likelyMany(&c) {
		counted, few, err := s.countValues(ctx, c, k)
		if err != nil || few {
			return counted, err
		}
		if s.foundEmpty() {
			return uncounted(c), nil
		}
	}
	counted, err := s.countBins(ctx, c, k)
	distinct := counted.Histogram.Distinct()
	if err != nil || distinct > model.MaxOrdered || counted.Rows == 0 {
		return counted, err
	}
	counted, few, err := s.countValues(ctx, c, k)
	if err == nil && !few {
		return c, errCut
	}
	return counted, err
}

// fromFor is what a statement reads if it needs only one key.
func (s *Scanner) fromFor(c model.Column) string {
	if s.table.Alone == nil || c.Expr != "" || s.from != s.table.Source.From {
		return s.from
	}
	return s.table.Alone(c.Name)
}

// likelyMany waits for the totals, which carry the estimate, unless the type settles it.
func (s *Scanner) likelyMany(c *model.Column) bool {
	const narrow = 2 // bytes that can't tell so many values apart
	width := model.FixedWidth(c.Type)
	if c.Kind == model.KindDate || width > 0 && width <= narrow {
		return false
	}
	s.totalling.RLock()
	defer s.totalling.RUnlock()
	return s.many[c.Name]
}

// foundEmpty waits for the totals, which tell no values at all from too many to fetch.
func (s *Scanner) foundEmpty() bool {
	s.totalling.RLock()
	defer s.totalling.RUnlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.counted && s.profile.Rows == 0
}

// A sketch hashes values into sketchBuckets, and marks which of the first sketchBits are hit. It is
// within about a fifth where it matters, for one bit_or; approx_count_distinct costs several times as much.
const (
	sketchBuckets = 1 << 17
	sketchBits    = 62
)

// sketch sends every other bucket to one more bit, so that it hashes once and has no branch.
func (d dialect) sketch(column string) string {
	bit := fmt.Sprintf("least(hash(%s) & %d, %d)", d.Name(column), sketchBuckets-1, sketchBits)
	if d.isDuckDB() {
		return fmt.Sprintf("bit_or(CAST(1 AS BIGINT) << CAST(%s AS BIGINT))", bit)
	}
	return fmt.Sprintf("bit_or(shiftleft(1L, %s))", bit)
}

// sketchedValues estimates the distinct values from the share of buckets that none hit.
func sketchedValues(sketch int64) float64 {
	missed := 1 - float64(bits.OnesCount64(uint64(sketch)&^(1<<sketchBits)))/sketchBits
	return -math.Log(missed) * sketchBuckets
}
