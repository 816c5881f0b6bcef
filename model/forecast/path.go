package forecast

import (
	"cmp"
	"slices"
	"sort"

	"skewscope/model"
	"skewscope/model/ask"
)

// Path is how one key fares as its table grows. It holds until the earlier of two days:
// that on which growth spread over all values breaks it, and that on which its rising values do.
type Path struct {
	*Table
	Needs ask.Question // what would show its rising values; nil if they are known, or there can be none

	key     *model.Candidate
	values  *dayValues // nil unless the key keeps time with the clock, or its values take short turns
	runs    bool       // its values are not the days themselves, and need not be as uneven
	literal bool       // it is a date, so it gains exactly the days that are forecast
	risers  *risers    // nil if there are none
}

// Follow gives the path of a key, which must be usable. It is nil if there is no forecast.
func (f *Future) Follow(key *model.Candidate) *Path {
	if f.Table == nil {
		return nil
	}
	p := &Path{Table: f.Table, key: key}
	if key.Closed() || !f.Table.Clocked() {
		return p
	}
	if own := f.ownDays(key); own != nil {
		const sentinels = 3
		isDate := key.Distinct <= int64(len(own.clock.days.Ordered))+sentinels
		getsHeavier := key.Distinct <= key.Rows/2 // nearly unique timestamps only get more
		p.literal = isDate && key.Settings.Growth == 1 && !f.Table.outpaced
		if p.literal || getsHeavier {
			p.values = own.dayValues()
		}
		return p
	}
	switch trend := key.TrendBy(f.Clock); {
	case trend != nil:
		p.risers = f.Table.risersOf(key, trend)
		if trend.Life > 0 && !p.risers.haveHeirs() { // a busier day makes a heavier run
			p.values = f.Table.dayValues()
			p.runs = true
		}
	case key.CanRise():
		p.Needs = ask.Trend{Key: key.Name, Clock: f.Clock, Uneven: f.profile.Widths.Uneven()}
	}
	return p
}

// ownDays is a key's own days, extended, if it is the clock or keeps time with it; else nil.
func (f *Future) ownDays(key *model.Candidate) *Table {
	if key.Name == f.Clock {
		return f.Table
	}
	if !key.Kind.MayHoldDays() {
		return nil
	}
	h := historyOfColumn(f.profile, key.Column)
	if !h.keepsTime(f.Table.clock) {
		return nil
	}
	return h.extended(Assumptions{Keep: f.Table.Window, Until: h.newest.AddDate(0, 0, f.Table.Ahead)})
}

// Risers lists the values that are taking a growing share, the most pressing first.
func (p *Path) Risers() []Riser {
	if p.risers == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.risers.all), func(r Riser) bool { return r.ordinary })
}

// Worst returns the biggest batch at some loads, on each day.
func (p *Path) Worst(loads int64) func(day int) float64 {
	spread := p.worstIfSpread(loads)
	return func(day int) float64 {
		if p.risers == nil {
			return spread(day)
		}
		isMeasured := day < 0
		if isMeasured || day > 0 && p.risers.bringAll() {
			return p.risers.worst(loads, day)
		}
		return max(spread(day), p.risers.worst(loads, day))
	}
}

func (p *Path) worstIfSpread(loads int64) func(day int) float64 {
	if p.literal {
		size := p.key.Scale.Bytes(p.key.Rows)
		return func(day int) float64 {
			m := p.key.Settings.Reading.ValuesPerBatch(p.values.distinct(day), loads)
			return size * p.values.top(float64(m), day)
		}
	}
	batching := p.key.At(loads)
	return func(day int) float64 { return p.key.GrownBytes(batching, p.factor(batching, day)) }
}

// factor is the growth that a key must survive by some day. A clock's new values are
// those of its new days, which on a rising table outweigh the old by more than the table grows.
func (p *Path) factor(batching model.Batching, day int) float64 {
	factor := p.Growth(day)
	if p.values == nil || day <= 0 {
		return factor
	}
	heaviest := func(day int) float64 {
		daysCounted := p.values.distinct(day)
		if batching.Reading == model.ReadValues {
			daysCounted = p.values.distinct(0)
		}
		return p.values.top(float64(daysCounted)/float64(batching.Batches), day)
	}
	heavier := heaviest(day) / heaviest(0)
	if p.runs { // the heaviest run so far shows what the busiest day so far makes of one
		allAsHeavy := float64(batching.ValuesPerBatch) * p.key.TopBytes(1) / p.key.TopBytes(batching.ValuesPerBatch)
		heavier = min(heavier, allAsHeavy*p.values.top(1, day)/p.values.top(1, 0))
	}
	return max(factor, heavier)
}

// fitsIfSpread returns whether some loads fit on each day, if no value outgrows the others.
func (p *Path) fitsIfSpread(loads int64) func(day int) bool {
	batching := p.key.At(loads)
	if !batching.Fits {
		return func(int) bool { return false }
	}
	if p.risers != nil && p.risers.bringAll() {
		return func(int) bool { return true }
	}
	if p.literal {
		worst := p.worstIfSpread(loads)
		return func(day int) bool { return day <= 0 || worst(day) < float64(p.key.Settings.Cap) }
	}
	room := p.key.Room(batching)
	return func(day int) bool {
		factor := p.factor(batching, day)
		return day <= 0 || factor <= 1 || factor < 1+room
	}
}

// Holds reports whether some loads still fit on a day.
func (p *Path) Holds(loads int64, day int) bool {
	return p.fitsIfSpread(loads)(day) && p.fitsRisers(loads, day)
}

func (p *Path) fitsRisers(loads int64, day int) bool {
	return p.risers == nil || day <= 0 || p.risers.worst(loads, day) < float64(p.key.Settings.Cap)
}

// LastDay is the last day on which some loads fit: -1 if they don't now, and at most Ahead.
func (p *Path) LastDay(loads int64) int {
	fitsIfSpread := p.fitsIfSpread(loads)
	return sort.Search(p.Ahead+1, func(day int) bool { return !fitsIfSpread(day) || !p.fitsRisers(loads, day) }) - 1
}

// Breaker is the rising value that some loads will give way to. It is nil if the table's growth as a whole gets there first.
func (p *Path) Breaker(loads int64) *Riser {
	breaks := p.LastDay(loads) + 1
	if p.risers == nil || breaks > p.Ahead || !p.fitsIfSpread(loads)(breaks) {
		return nil
	}
	heaviest := slices.MaxFunc(p.risers.all, func(a, b Riser) int { return cmp.Compare(p.risers.bytesOf(&a, breaks), p.risers.bytesOf(&b, breaks)) })
	if heaviest.life > 0 && breaks > heaviest.left { // by then it has made way for others
		return nil
	}
	return &heaviest
}

// Safest is the setting that gives each value a batch of its own, however many there come to be.
func Safest(r model.Reading) int64 {
	if r == model.ReadValues {
		return 1
	}
	return 1 << 40
}

// Edge is the setting that only just holds through some day: the fewest batches, or the most values. It is 0 if none does.
func (p *Path) Edge(day int) int64 {
	unsafe := int64(0)
	if p.key.Settings.Reading == model.ReadValues {
		unsafe = p.key.MaxValues + 1
	}
	return Nearest(Safest(p.key.Settings.Reading), unsafe, func(loads int64) bool { return p.Holds(loads, day) })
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
