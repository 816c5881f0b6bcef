package forecast

import (
	"sort"

	"skewscope/model"
)

// Path is how one key fares as its table grows.
type Path struct {
	*Table
	key *model.Candidate

	// A date that is the clock gains exactly the days that are forecast. Any other key follows the growth rule.
	literal bool
	values  *dayValues // nil unless the key is the clock
}

// Path follows a key, which must be usable.
func (t *Table) Path(key *model.Candidate, isClock bool) *Path {
	p := &Path{Table: t, key: key}
	p.literal = isClock && key.Kind == model.KindDate && key.Settings.Growth == 1
	getsHeavier := key.Distinct <= key.Rows/2 // nearly unique timestamps only get more
	if p.literal || isClock && getsHeavier {
		p.values = t.dayValues()
	}
	return p
}

// Worst returns the biggest batch at some loads, on each day.
func (p *Path) Worst(loads int64) func(day int) float64 {
	if p.literal {
		size := p.key.Scale.Bytes(p.key.Rows)
		return func(day int) float64 {
			m := p.key.Settings.Reading.ValuesPerBatch(p.values.distinct(day), loads)
			return size * p.values.top(float64(m), day)
		}
	}
	split := p.key.At(loads)
	return func(day int) float64 { return p.key.GrownBytes(split, p.factor(split, day)) }
}

// factor is the growth that a key must survive by some day. A clock's new values are
// those of its new days, which on a rising table outweigh the old by more than the table grows.
func (p *Path) factor(split model.Split, day int) float64 {
	factor := p.growth(day)
	if p.values == nil || day <= 0 {
		return factor
	}
	heaviest := func(day int) float64 {
		daysCounted := p.values.distinct(day)
		if split.Reading == model.ReadValues {
			daysCounted = p.values.distinct(0)
		}
		return p.values.top(float64(daysCounted)/float64(split.Batches), day)
	}
	return max(factor, heaviest(day)/heaviest(0))
}

// fits returns whether some loads fit on each day.
func (p *Path) fits(loads int64) func(day int) bool {
	split := p.key.At(loads)
	if !split.Fits {
		return func(int) bool { return false }
	}
	if p.literal {
		worst := p.Worst(loads)
		return func(day int) bool { return day <= 0 || worst(day) < float64(p.key.Settings.Cap) }
	}
	room := p.key.Room(split)
	return func(day int) bool { return day <= 0 || p.factor(split, day) < 1+room }
}

// LastDay is the last day on which some loads fit: -1 if they don't now, and at most Ahead.
func (p *Path) LastDay(loads int64) int {
	fits := p.fits(loads)
	return sort.Search(p.Ahead+1, func(day int) bool { return !fits(day) }) - 1
}

// Safest is the setting that gives each value a batch of its own for as long as is forecast.
func (p *Path) Safest() int64 {
	if p.key.Settings.Reading == model.ReadValues {
		return 1
	}
	const mostLoads = 1 << 40
	return int64(min(mostLoads, float64(p.key.Distinct)*p.growth(p.Ahead)*max(1, p.key.Settings.Growth)+float64(p.Ahead)+1))
}

// Edge is the setting that only just holds through some day: the fewest batches, or the most values. It is 0 if none does.
func (p *Path) Edge(day int) int64 {
	unsafe := int64(0)
	if p.key.Settings.Reading == model.ReadValues {
		unsafe = p.key.MaxValues + 1
	}
	return Nearest(p.Safest(), unsafe, func(loads int64) bool { return p.fits(loads)(day) })
}

// Nearest bisects for the loads that hold and are nearest to some that don't. It is 0 if even the safest don't.
func Nearest(safe, unsafe int64, holds func(loads int64) bool) int64 {
	if !holds(safe) {
		return 0
	}
	for max(safe, unsafe)-min(safe, unsafe) > 1 {
		middle := (safe + unsafe) / 2
		if holds(middle) {
			safe = middle
		} else {
			unsafe = middle
		}
	}
	return safe
}

// NewValues reports whether what outgrows the cap is a value yet to come, and not today's heaviest.
func (p *Path) NewValues() bool { return p.values != nil }
