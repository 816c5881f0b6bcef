package forecast

import (
	"cmp"
	"math"
	"slices"

	"skewscope/model"
)

const (
	speedsUpFor = model.RecentWeeks * week // days for which a quickening pace goes on quickening
	goneAfter   = 5 * week                 // days of silence; a value may gain its rows once a month
	notable     = 0.05                     // the share of new rows from which a value that ends is taken to have an heir
)

// Riser is a value that is taking a growing share of the table.
type Riser struct {
	*model.Riser
	Share       float64 // of the table's rows
	RecentShare float64 // of the rows that have lately arrived

	window int     // of model.RiseWindows: the one in which it gains fastest
	pace   float64 // rows a day
	rise   float64 // what each day adds to that
	left   int     // days for which it goes on gaining
	life   int     // the days of each value that follows it; 0 if none does

	ordinary bool // it is only taking its turn, and will end no heavier than those before it
}

// riserOf finds a value's pace, and how long it will keep it up. It reports false if the value need not be followed.
func (t *Table) riserOf(measured *model.Riser, trend *model.Trend) (Riser, bool) {
	r := Riser{Riser: measured, Share: float64(measured.Rows) / t.rows.total, left: t.Ahead}
	byRows, byWeight := t.RecentShares()
	for i, weeks := range model.RiseWindows {
		days := min(weeks*week, r.Age)
		rows := float64(r.RowsIn(weeks))
		if sigmasAbove(measured, i, byRows[i], byWeight[i]) > model.RiseSigmas && rows/float64(days) > r.pace {
			r.window = i
			r.pace = rows / float64(days)
			r.RecentShare = min(1, rows/t.between(&t.rows, -days, 0))
		}
	}
	switch {
	case r.pace == 0 || r.Idle > goneAfter:
		return r, false
	case t.takesItsTurn(measured, trend):
		return r, r.endLike(trend)
	}
	r.rise = r.quickening()
	return r, true
}

// sigmasAbove is the standard deviations by which a value has more in one window than its share of the table predicts.
// The statement that finds risers works out the same, with the share by rows for both.
func sigmasAbove(r *model.Riser, window int, rowShare, weightShare float64) float64 {
	rows := float64(r.RowsIn(model.RiseWindows[window]))
	weight := float64(r.Weights[window])
	expected := float64(r.Rows) * rowShare
	excess := rows - expected
	if weight > 0 {
		excess = max(excess, rows*(1-float64(r.Weight)*weightShare/weight))
	}
	return excess / math.Sqrt(max(1, expected*(1-rowShare)))
}

// Rising keeps those of a statement's risers that stand out most, now that the table's own weight in each window is known.
func (t *Table) Rising(found []model.Riser) []model.Riser {
	byRows, byWeight := t.RecentShares()
	score := func(r model.Riser) (most float64) {
		for i := range model.RiseWindows {
			most = max(most, sigmasAbove(&r, i, byRows[i], max(byRows[i], byWeight[i])))
		}
		return most
	}
	var rising []model.Riser
	for _, r := range found {
		if score(r) > model.RiseSigmas {
			rising = append(rising, r)
		}
	}
	slices.SortFunc(rising, func(a, b model.Riser) int {
		return cmp.Or(cmp.Compare(score(b), score(a)), cmp.Compare(a.Label, b.Label))
	})
	return rising[:min(len(rising), model.MaxRisers)]
}

// quickening is how much the pace is rising each day, if the last weeks are above
// as many before beyond chance. A step that has levelled off is no such rise.
func (r *Riser) quickening() float64 {
	const sigmas = 3
	for _, weeks := range []int{4, 6} { // a slow rise takes longer to show
		recent := float64(r.RowsIn(weeks))
		before := float64(r.RowsIn(2*weeks)) - recent
		if r.Age >= 2*weeks*week && recent-before > sigmas*math.Sqrt(recent+before) {
			rate := math.Log(recent/max(1, before)) / float64(weeks*week)
			return max(0, min(r.pace*rate, r.steepest()))
		}
	}
	return 0
}

// steepest is the greatest daily rise in pace that the last four weeks leave room for.
func (r *Riser) steepest() float64 {
	const sigmas, fortnight = 2, 2 * week
	recent := float64(r.RowsIn(2))
	before := float64(r.RowsIn(4)) - recent
	return (recent - before + sigmas*math.Sqrt(recent+before)) / fortnight / fortnight
}

// gain is the rows that the value, or an heir of it, gains after one day up to
// another: at its own pace, or at its share of the table's if that is faster.
func (t *Table) gain(r *Riser, from, to int) float64 {
	if t.Window > 0 {
		from = max(from, to-t.Window)
	}
	if to <= from {
		return 0
	}
	quickened := func(day int) float64 {
		rising := float64(min(day, speedsUpFor))
		return r.rise * rising * (float64(day) - rising/2)
	}
	days := to - from
	if from == 0 && r.Idle > week { // it gains in lumps, and is owed the days since its last
		days += r.Idle
	}
	ownPace := r.pace*float64(days) + quickened(to) - quickened(from)
	return max(ownPace, r.RecentShare*t.between(&t.rows, from, to))
}

// rowsOn is the value's rows on some day. Its last weeks are as they were measured.
func (t *Table) rowsOn(r *Riser, day int) float64 {
	total := float64(r.Rows)
	ago := -day
	const measured = model.RecentWeeks * week
	switch {
	case day > 0 && t.Window > 0 && day >= t.Window:
		return max(total, t.gain(r, 0, min(day, r.left)))
	case day > 0:
		return t.kept(r, day) + t.gain(r, 0, min(day, r.left))
	case ago >= r.Age:
		return 0
	case ago >= measured:
		return (total - float64(r.RowsIn(model.RecentWeeks))) * float64(r.Age-ago) / float64(r.Age-measured)
	}
	weeks := ago / week
	daysOfWeek := min(week, r.Age-weeks*week)
	return total - float64(r.RowsIn(weeks)) - float64(r.Weeks[weeks])*float64(ago%week)/float64(daysOfWeek)
}

// kept is how many of the value's present rows are still in the table on a day ahead.
func (t *Table) kept(r *Riser, day int) float64 {
	if t.Window == 0 {
		return float64(r.Rows)
	}
	return float64(r.Rows) - t.rowsOn(r, day-t.Window)
}

// weightOf turns the rows that a value has on some day into their weight. Those it gains or lacks are as wide as its latest.
func (r *Riser) weightOf(rows float64, isHeir bool) float64 {
	width := float64(r.Weights[r.window]) / float64(r.RowsIn(model.RiseWindows[r.window]))
	if isHeir {
		return rows * width
	}
	return max(0, float64(r.Weight)+(rows-float64(r.Rows))*width)
}
