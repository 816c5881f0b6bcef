package forecast

import (
	"math"
	"slices"

	"skewscope/model"
)

// Days, runs and sessions take turns: each is young before it is old, so to have gained lately is not yet to be rising.

// slack is the days by which one turn may outlast or overlap another.
const slack = 2

// takesItsTurn reports whether a value will stop gaining, as those before it did.
func (t *Table) takesItsTurn(r *model.Riser, trend *model.Trend) bool {
	return trend.Life > 0 && !outlives(r, trend) && !t.gainsBesideCurrent(r, trend)
}

// outlives reports whether a value is still gaining at an age by which the others had stopped, and fast enough to pass them.
func outlives(r *model.Riser, trend *model.Trend) bool {
	life := trend.Life
	if !outgrows(r, trend.Turns) {
		life = trend.Turns.Longest
		if inAYear := float64(r.Rows) / float64(r.Age) * year; inAYear < float64(trend.Turns.MostRows) {
			return false
		}
	}
	laterHalf := min(model.RecentWeeks, 1+r.Age/(2*week))
	return r.Active().Days() > life+slack && keepsPace(r, laterHalf)
}

// gainsBesideCurrent reports whether it is another value's turn all the while, as it is this month's.
func (t *Table) gainsBesideCurrent(r *model.Riser, trend *model.Trend) bool {
	return keepsPace(r, 1) && slices.ContainsFunc(trend.Risers, func(other model.Riser) bool {
		bringsMost := float64(other.Weeks[0]) > t.between(&t.rows, -week, 0)/2
		overlaps := r.Active().Idle+slack < other.Active().Age && other.Active().Idle+slack < r.Active().Age
		return other != *r && bringsMost && overlaps
	})
}

// keepsPace reports whether a value's last weeks came at half its mean pace or more, which late rows alone don't.
func keepsPace(r *model.Riser, weeks int) bool {
	recent := float64(r.RowsIn(weeks)) / float64(min(weeks*week, r.Age))
	return recent >= float64(r.Rows)/float64(r.Age)/2
}

// outgrows reports whether a value is on course to end well above all before it, beyond chance. If they are not known, it may be.
func outgrows(r *model.Riser, before *model.Turns) bool {
	const sigmas, marked = 3, 1.25
	if before == nil {
		return true
	}
	leastGrowth := (1 - sigmas/math.Sqrt(float64(r.Rows))) / before.ShareBy(r.Active().Age)
	exceeds := func(amount, most int64) bool { return float64(amount)*leastGrowth > marked*float64(most) }
	return exceeds(r.Rows, before.MostRows) || exceeds(r.Weight, before.MostWeight)
}

// endLike gives a value the life of those before it. It reports false if the table's growth as a whole covers the value.
func (r *Riser) endLike(trend *model.Trend) bool {
	active := r.Active()
	life := trend.Life
	if trend.Turns != nil { // where most rows come early, it takes fewer days at the pace so far
		life = min(life, int(math.Ceil(float64(active.Age)/trend.Turns.ShareBy(active.Age))))
	}
	r.left = max(0, life-active.Age)
	r.ordinary = !outgrows(r.Riser, trend.Turns)
	if life >= week && r.RecentShare >= notable && active.Idle < r.left+slack {
		r.life = life
	}
	switch {
	case active.Idle >= week:
		return false
	case r.ordinary: // a month is followed even so, since that shows where all new rows go
		return r.life > 0 && r.RecentShare > 0.5
	}
	return r.left > 0 || r.life > 0
}
