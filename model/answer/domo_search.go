package answer

import (
	"cmp"
	"math"
	"slices"

	"skewscope/model"
	"skewscope/model/ask"
)

// slack is how many times the least cost a key may have, and still be as good an answer.
// The dates of a table that has grown steadily need twice the loads of even data.
const slack = 2

// oneByOne is how many columns a short search counts singly, before it counts all the rest together.
const oneByOne = 8

// Search is the one way in which a key is chosen. It is a pure function of the profile, and it reads of
// that only what it has asked for. So a full scan, a short one and a replay all come to the same key.
type Search struct {
	Key    *Key // the answer: Column, or a hash; nil if nothing passes
	Column *Key // the best plain column, or nil

	// Lacks is the measurement that must come next, or nil. Until then, the keys are only the best so far.
	Lacks ask.Question
	// WantsHash is set where no column lasts, or the best costs over twice what a hash would.
	WantsHash bool
}

// search takes the columns in the order of [Study.inSearchOrder].
func (s *Study) search(columns []Row) Search {
	var sound, cautioned []*Key // that are usable
	bounds := s.boundsAfter(columns)
	for i, row := range columns {
		if s.othersCouldWin(row, sound) {
			return Search{Key: cheapest(sound), Column: cheapest(sound), Lacks: ask.Ranges{Of: model.AllRanges}}
		}
		if row.Pending() {
			return s.uncounted(row.Name, i, sound)
		}
		switch {
		case row.Fitness == model.Usable && row.Risky:
			cautioned = append(cautioned, row.Key)
		case row.Fitness == model.Usable:
			sound = append(sound, row.Key)
		}
		if lacks := s.tableLacks(); len(sound) > 0 && lacks != nil && s.Evidence.Live { // which every bound rests on
			return Search{Key: cheapest(sound), Column: cheapest(sound), Lacks: lacks}
		}
		if key, lacks := s.earliestGood(sound, bounds[i]); key != nil {
			return s.against(key, lacks)
		}
	}
	return s.lastResort(sound, cautioned)
}

// boundsAfter gives, for each column, the least that any later one could cost.
func (s *Study) boundsAfter(columns []Row) []model.Cost {
	bounds := make([]model.Cost, len(columns))
	perfect := s.Plan.LeastCost(s.evenBatches)
	least := model.Cost(math.Inf(1))
	if s.isPartlyRanged() {
		least = perfect
	}
	for i, row := range slices.Backward(columns) {
		bounds[i] = max(least, perfect) // a column that reads less has files of NULLs alone, and is no key
		if !hopeless(row.Column) {
			least = min(least, s.Plan.Bound(row.Candidate, s.evenBatches))
		}
	}
	return bounds
}

// othersCouldWin reports whether the columns without ranges could change the choice, once a search has come to a row.
func (s *Study) othersCouldWin(row Row, sound []*Key) bool {
	hasPassedOverAKey := len(sound) > 0 // which may be good enough beside what they really cost
	return s.isPartlyRanged() && (hasPassedOverAKey || !s.leadsAnyway(row))
}

// isPartlyRanged reports whether some columns may yet turn out to follow the layout.
func (s *Study) isPartlyRanged() bool {
	return s.Evidence.Live && s.Plan.Profile.Sought.Ranges == model.LikelyRanges
}

// uncounted is a search that has come to a column which is yet to be counted.
func (s *Study) uncounted(name string, place int, sound []*Key) Search {
	found := Search{Column: cheapest(sound), Lacks: ask.Column{Name: name}}
	found.Key = found.Column
	p := s.Plan.Profile
	switch {
	case p.Measured() && (!p.Size.Known() || p.Rows == 0 || s.queryFault != ""): // no other column could do better
		found.Lacks = nil
	case place >= oneByOne:
		found.Lacks = ask.Columns{}
	}
	return found
}

// earliestGood is the first key that lasts and is within the slack of the least cost, which is at most a bound.
// A key that is not fully measured can only cost more than it seems to. If that leaves the choice open,
// the key is the best so far, and comes with the measurement that it waits for.
func (s *Study) earliestGood(keys []*Key, bound model.Cost) (good *Key, lacks ask.Question) {
	least := bound
	var unsure *Key // the cheapest that is not fully measured
	for _, key := range keys {
		switch {
		case key.lacks != nil && (unsure == nil || key.cost < unsure.cost):
			unsure = key
		case key.lacks == nil && key.isProven():
			least = min(least, key.cost)
		}
	}
	for _, key := range keys {
		switch {
		case key.cost > slack*least || key.lacks == nil && !key.isProven():
		case key.lacks != nil:
			return key, key.lacks
		case unsure != nil && key.cost > slack*unsure.cost:
			return key, unsure.lacks
		default:
			return key, nil
		}
	}
	return nil, nil
}

// isProven reports whether the key lasts, and no measurement that it lacks could say otherwise.
func (k *Key) isProven() bool { return k.lasts() && !k.Unweighed }

// against sets the best column against a hash, which wins if it costs half as much or less.
func (s *Study) against(column *Key, lacks ask.Question) Search {
	found := Search{Key: column, Column: column, Lacks: lacks}
	if lacks != nil || column.cost <= slack*s.Plan.ScanningCost(s.evenBatches) {
		return found
	}
	found.WantsHash = true
	found.Lacks = s.hashLacks()
	if hash := s.bestHash(); hash != nil && hash.isProven() && slack*hash.cost <= column.cost {
		found.Key = hash
	}
	return found
}

// lastResort is the search where no column without a caution lasts.
func (s *Study) lastResort(sound, cautioned []*Key) Search {
	p := s.Plan.Profile
	if s.Evidence.Live && !p.Measured() && p.Rows == 0 { // every column is nested, so no count has given the rows
		return Search{Lacks: ask.Columns{}}
	}
	noneUsable := len(sound)+len(cautioned) == 0
	mayBeSettled := noneUsable && firstWith(s.Plan.Candidates, model.InDoubt) != nil // by one flag, which beats a computed key
	found := Search{WantsHash: p.Size.Known() && p.Rows > 0 && s.queryFault == "" && !mayBeSettled}

	found.Column = longestLived(sound)
	if found.Column == nil {
		found.Column, found.Lacks = s.earliestGood(cautioned, model.Cost(math.Inf(1)))
	}
	found.Column = cmp.Or(found.Column, longestLived(cautioned), cheapest(sound), cheapest(cautioned))
	found.Key = found.Column
	if !found.WantsHash {
		return found
	}
	if found.Lacks == nil {
		found.Lacks = s.hashLacks()
	}
	hash := s.bestHash()
	columnWillDo := found.Column != nil && found.Column.passes && !found.Column.Risky
	if hash != nil && (hash.isProven() || !columnWillDo) {
		found.Key = hash
	}
	nothingPasses := found.Key == nil || !found.Key.passes
	if long := p.Uncounted(); nothingPasses && found.Lacks == nil && s.Evidence.Live && len(long) > 0 {
		found.Lacks = ask.Column{Name: long[0], Long: true}
	}
	return found
}

// longestLived is the key that passes for longest, or nil if none passes.
func longestLived(keys []*Key) *Key {
	keys = slices.DeleteFunc(slices.Clone(keys), func(k *Key) bool { return !k.passes || k.Unweighed })
	if len(keys) == 0 {
		return nil
	}
	return slices.MinFunc(keys, func(a, b *Key) int {
		return cmp.Or(cmp.Compare(b.daysLeft(b.Loads()), a.daysLeft(a.Loads())), cmp.Compare(a.cost, b.cost))
	})
}

// cheapest prefers a key that passes. It is nil if there are none.
func cheapest(keys []*Key) *Key {
	if len(keys) == 0 {
		return nil
	}
	return slices.MinFunc(keys, func(a, b *Key) int {
		return cmp.Or(model.Prefer(a.isProven(), b.isProven()), model.Prefer(a.passes, b.passes), cmp.Compare(a.cost, b.cost))
	})
}

// bestHash is the cheapest that has been measured and passes, or nil.
func (s *Study) bestHash() *Key {
	var hashes []*Key
	for _, row := range s.Suggestions {
		if row.IsHash() && row.passes {
			hashes = append(hashes, row.Key)
		}
	}
	return cheapest(hashes)
}

// hashLacks is nil once a hash has been built for this size, or if there is no data to build one from.
func (s *Study) hashLacks() ask.Question {
	p := s.Plan.Profile
	switch {
	case !s.Evidence.Live || p.Sought.Hash == s.hashGoal():
		return nil
	case p.Waiting() > 0: // any column may be an input, even one with NULLs
		return ask.Columns{}
	}
	return cmp.Or(s.tableLacks(), s.widthsLack(), s.clockLacks(), ask.Question(ask.Hash{HashGoal: s.hashGoal()}))
}

// bestAt is the key for some loads that the user chose: the first listed that holds at them, or else that comes nearest.
func (s *Study) bestAt(r Request) *Key {
	rows := slices.Clone(s.Columns)
	if r.Suggest {
		rows = append(rows, s.Useful()...)
	}
	rows = slices.DeleteFunc(rows, func(row Row) bool { return row.Fitness != model.Usable })
	if len(rows) == 0 {
		return nil
	}
	shortfall := func(row Row) int {
		verdict := s.byFigures(row.Key, r.Loads)
		switch {
		case verdict.Outcome == Fails:
			return 4
		case row.Unweighed && !s.Evidence.Live:
			return 3
		case row.Risky:
			return 2
		case verdict.Outcome == Wary:
			return 1
		}
		return 0
	}
	return slices.MinFunc(rows, func(a, b Row) int { return shortfall(a) - shortfall(b) }).Key
}
