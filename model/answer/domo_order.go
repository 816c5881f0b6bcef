package answer

import (
	"cmp"
	"slices"

	"skewscope/model"
)

// promise is how likely a column is to make a good key. The lowest is the likeliest.
type promise int

const (
	laidOutBy promise = iota // a partition or clustering column
	followsLayout
	aDate
	anID
	aTimestamp
	plain
	unlikely
)

// promiseByType goes by a column's type and name.
func promiseByType(c *model.Column) promise {
	switch {
	case c.Kind == model.KindDate:
		return aDate
	case c.Kind == model.KindTimestamp:
		return aTimestamp
	case c.Kind == model.KindBoolean:
		return unlikely
	case c.NamedAsID():
		return anID
	case c.Kind == model.KindDecimal:
		return unlikely
	}
	return plain
}

// hopeless reports whether the schema alone shows that a column is no key, or would carry a caution.
func hopeless(c *model.Column) bool {
	return c.Kind == model.KindNested || c.Kind == model.KindFloat || model.UpdatedInPlace(c.Name)
}

// promiseOf goes by the table's layout first.
func (s *Study) promiseOf(row Row) promise {
	switch {
	case hopeless(row.Column):
		return unlikely
	case row.Role != "":
		return laidOutBy
	case s.Plan.Ranged(row.Candidate).Narrow():
		return followsLayout
	}
	return promiseByType(row.Column)
}

// leadsAnyway reports whether a column comes before every one that [model.LikelyRanges] leaves out, however those lie.
func (s *Study) leadsAnyway(row Row) bool {
	group := s.promiseOf(row)
	return group == laidOutBy || group == followsLayout && promiseByType(row.Column) < plain
}

// inSearchOrder puts the likeliest key first. It uses nothing that counting finds, so a full scan and a short one agree.
// Among equals the table's own order stands, since its own id and date usually lead.
func (s *Study) inSearchOrder(rows []Row) []Row {
	type placed struct {
		Row
		group, byType promise
	}
	all := make([]placed, len(rows))
	for i, row := range rows {
		all[i] = placed{Row: row, group: s.promiseOf(row), byType: promiseByType(row.Column)}
	}
	slices.SortStableFunc(all, func(a, b placed) int {
		return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.byType, b.byType), model.Prefer(a.Guaranteed(), b.Guaranteed()))
	})
	ordered := make([]Row, len(all))
	for i := range all {
		ordered[i] = all[i].Row
	}
	return ordered
}

// tier is a part of the list of keys.
type tier int

const (
	tierAnswer tier = iota
	tierLasting
	tierBrief // no loads last
	tierPending
	tierNulls
	tierRest
)

// listed puts the answer first, and the rest by cost.
func (s *Study) listed(rows []Row, first *Key) []Row {
	tierOf := func(r Row) tier {
		switch {
		case r.Key == first:
			return tierAnswer
		case r.lasts():
			return tierLasting
		case r.Fitness == model.Usable:
			return tierBrief
		case r.Pending():
			return tierPending
		case r.Fitness == model.HasNulls:
			return tierNulls
		}
		return tierRest
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		tier := tierOf(a)
		switch {
		case tier != tierOf(b):
			return cmp.Compare(tier, tierOf(b))
		case tier == tierLasting || tier == tierBrief:
			return cmp.Compare(a.cost, b.cost)
		}
		return cmp.Compare(a.NullRows, b.NullRows)
	})
	return rows
}
