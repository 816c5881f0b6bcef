package answer

import (
	"cmp"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
)

// A unique id always needs the fewest loads, yet is rarely the best key. So the
// keys that come close to the fewest are ranked by what else is good about them.

// manyValues is where a key starts to look like an id: the tile has to list every value before it can deal them.
const manyValues = 1_000_000

// merit is something that puts one of the leading keys ahead of another.
type merit struct {
	has      func(*Key) bool
	drawback func(lacking, best *Key) string
}

// merits lists them, the weightiest first.
var merits = []merit{
	{
		func(k *Key) bool { return k.Role != "" },
		func(k, best *Key) string {
			if k.FollowsLayout() {
				return fmt.Sprintf("is no %s column, so may not go on skipping files", best.Role)
			}
			return fmt.Sprintf("is no %s column, so can't skip files", best.Role)
		},
	},
	{
		func(k *Key) bool { return !k.Risky },
		func(k, _ *Key) string { return riskOf(k) },
	},
	{
		func(k *Key) bool { return k.Distinct < manyValues },
		func(k, _ *Key) string {
			return fmt.Sprintf("has %s values for the tile to list", say.Short(float64(k.Distinct)))
		},
	},
	{
		func(k *Key) bool { return k.Guaranteed() },
		func(_, _ *Key) string { return "is not declared NOT NULL" },
	},
}

func riskOf(k *Key) string {
	switch {
	case k.Kind == model.KindFloat:
		return "is floating-point"
	case k.IsMeasure():
		return "is an amount, not a code"
	case model.UpdatedInPlace(k.Name):
		return "may be updated in place"
	}
	return "is long text"
}

type tier int

const (
	tierFront tier = iota // within 25% of the fewest loads
	tierUsable
	tierBrief // no loads last
	tierPending
	tierNulls
	tierRest
)

// promising reports whether the key passes, or may once more is measured.
func (r *Row) promising() bool { return r.Fitness == model.Usable && r.Verdict.Outcome != Fails }

func (r *Row) lasts() bool { return r.promising() && !r.Brief }

func (r *Row) tier(fewest int64) tier {
	switch {
	case r.lasts() && r.Cost()-fewest <= fewest/4:
		return tierFront
	case r.lasts():
		return tierUsable
	case r.Fitness == model.Usable:
		return tierBrief
	case r.Fitness == model.Pending:
		return tierPending
	case r.Fitness == model.HasNulls:
		return tierNulls
	}
	return tierRest
}

func rankColumns(rows []Row) []Row {
	var fewest int64
	if leanest := leanest(rows); leanest != nil {
		fewest = leanest.Cost()
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		tier := a.tier(fewest)
		return cmp.Or(cmp.Compare(tier, b.tier(fewest)), compareWithin(tier, a.Key, b.Key))
	})
	return rows
}

// leanest is the lasting key that needs the fewest loads, or nil. One with a caution sets no standard for those without.
func leanest(rows []Row) (fewest *Key) {
	for _, row := range rows {
		if !row.lasts() {
			continue
		}
		if fewest == nil || cmp.Or(model.Prefer(!row.Risky, !fewest.Risky), cmp.Compare(row.Cost(), fewest.Cost())) < 0 {
			fewest = row.Key
		}
	}
	return fewest
}

func compareWithin(t tier, a, b *Key) int {
	switch t {
	case tierFront:
		for _, m := range merits {
			if order := model.Prefer(m.has(a), m.has(b)); order != 0 {
				return order
			}
		}
		return cmp.Or(cmp.Compare(a.Cost(), b.Cost()), cmp.Compare(b.Distinct, a.Distinct))
	case tierUsable:
		return cmp.Compare(a.Cost(), b.Cost())
	case tierBrief:
		return cmp.Or(cmp.Compare(b.daysLeft(b.Loads()), a.daysLeft(a.Loads())), cmp.Compare(a.Cost(), b.Cost()))
	case tierNulls, tierPending:
		return cmp.Compare(a.NullRows, b.NullRows)
	default:
		return 0
	}
}

// Rival is a key that ranks below the best one, though it takes fewer loads or would lead but for its reads.
type Rival struct {
	*Key
	Drawback  string // a clause that starts with its verb
	Fewer     bool   // it takes fewer loads
	ReadsMore bool   // which is its drawback
}

// Rival is nil if no key needs fewer loads than the best, and the best didn't win by its reads.
func (s *Study) Rival() *Rival {
	best := s.Best()
	if best == nil {
		return nil
	}
	if len(s.beaten) > 0 {
		return readingMore(s.beaten[0], best)
	}
	fewest := leanest(slices.DeleteFunc(slices.Clone(s.Columns), func(r Row) bool { return !r.lasts() || r.Cost() >= best.Cost() }))
	if fewest == nil {
		return nil
	}
	if least := best.OwnReads(); least.Known() && least.Times*readsSaved <= fewest.OwnReads().Times {
		return readingMore(fewest, best)
	}
	decisive := slices.IndexFunc(merits, func(m merit) bool { return m.has(best) != m.has(fewest) })
	return &Rival{Key: fewest, Drawback: merits[decisive].drawback(fewest, best), Fewer: true}
}

func readingMore(rival, best *Key) *Rival {
	drawback := "reads " + say.Times(rival.OwnReads().Times/best.OwnReads().Times) + " as much"
	return &Rival{Key: rival, Drawback: drawback, Fewer: rival.Cost() < best.Cost(), ReadsMore: true}
}

// OnlyChoice reports whether the best column has no competitor.
func (s *Study) OnlyChoice() bool { return len(s.Columns) == 1 || s.Columns[1].Fitness != model.Usable }

// AnyBrief reports whether some usable column is out of the running, since no loads of it last.
func (s *Study) AnyBrief() bool {
	return slices.ContainsFunc(s.Columns, func(r Row) bool { return r.Fitness == model.Usable && !r.lasts() })
}
