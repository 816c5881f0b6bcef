package forecast

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"skewscope/model"
)

// A clock says when each row arrived. It is chosen by the days alone, and
// never by the key or by what else was scanned, so that every command agrees.

const (
	farBehind = 8 * week // between two columns' newest days
	alike     = 0.85     // the share of the fastest growth that a column must show to be as good a clock
)

var (
	birthName = regexp.MustCompile(`(?i)birth|(^|[^a-z])(dob|born)($|[^a-z])`)
	laterName = regexp.MustCompile(`(?i)expir|deadline|renew|(^|[^a-z])(due|until|valid_?to)($|[^a-z])`)
)

// The ranks of a date column as the clock, the best first.
const (
	sound = iota
	lastResort
	short // it may be a migration's stamp
	undated
	misleading
)

// PossibleClocks names the columns whose days a forecast could go by: any that could be the clock, or keeps time with it.
func PossibleClocks(p *model.Profile, chosen string) (names []string) {
	if chosen = p.SpeltClock(chosen); chosen != "" {
		names = append(names, chosen)
	}
	all := rankClocks(p)
	for _, h := range all {
		keepsTime := !all[0].misleads && all[0].fault == Dated && h.keepsTime(all[0])
		if !h.misleads || keepsTime {
			names = append(names, h.name)
		}
	}
	return names
}

// rankClocks puts the clock first. If that one misleads or has a fault, there is none.
func rankClocks(p *model.Profile) []*history {
	all := histories(p)
	for _, h := range all {
		showsOtherwise := h.fault == Dated && (h.inFuture() || h.tailsOff() || slices.ContainsFunc(all, h.farBehind))
		h.misleads = showsOtherwise || h.misnamed() || h.withheld
	}
	rank := func(h *history) int {
		c := p.Column(h.name)
		switch {
		case h.misleads:
			return misleading
		case h.fault != Dated:
			return undated
		case len(h.rows) < month:
			return short
		case c != nil && c.Expr != "" || h.pilesUp() || h.runsAhead() || laterName.MatchString(h.name): // in old data, an expiry is no longer in the future
			return lastResort
		}
		return sound
	}
	slices.SortFunc(all, func(a, b *history) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a.name, b.name)) })
	if len(all) == 0 || rank(all[0]) > short {
		return all
	}
	leading := slices.IndexFunc(all, func(h *history) bool { return rank(h) > rank(all[0]) })
	if leading < 0 {
		leading = len(all)
	}
	byGrowth(all[:leading])
	return all
}

// byGrowth leads with the fastest: a signup date shows less growth than an order date does.
func byGrowth(clocks []*history) {
	var fastest float64
	for _, h := range clocks {
		fastest = max(fastest, h.growth())
	}
	slices.SortStableFunc(clocks, func(a, b *history) int {
		return cmp.Or(
			model.Prefer(a.growth() >= alike*fastest, b.growth() >= alike*fastest),
			model.Prefer(a.days.NullRows == 0, b.days.NullRows == 0),
			model.Prefer(!a.misdated(), !b.misdated()),
			model.Prefer(a.isPlain(), b.isPlain()),
			model.Prefer(a.days.Role == model.RolePartition, b.days.Role == model.RolePartition),
			model.Prefer(a.kind == model.KindDate, b.kind == model.KindDate),
			cmp.Compare(b.growth(), a.growth()),
		)
	})
}

// IsBirthDate reports whether a column's name says that it is one.
func IsBirthDate(name string) bool { return birthName.MatchString(name) }

func (h *history) misnamed() bool {
	return model.UpdatedInPlace(h.name) || IsBirthDate(h.name)
}

// isPlain reports whether a column's dates are taken as they stand.
func (h *history) isPlain() bool { return h.unit == "" && !h.isSplit }

// mayBeNoTime reports whether numbers that can be read as times lack the evidence that they are: a name
// that says so, or days that end about today. One row to a day is how ids run.
func (h *history) mayBeNoTime() bool {
	if h.unit == "" || h.unit.NamedBy(h.name) {
		return false
	}
	endsNow := h.fault == Dated && h.current && !h.inFuture() && !h.runsAhead()
	return !endsNow || h.days.Histogram.Top(1) == 1 || h.unit.DeniedBy(h.name)
}

// misdated reports whether enough rows are dated after today to be worth a word. They are no part of the history.
func (h *history) misdated() bool { return h.future > h.days.Rows/100 }

// inFuture reports whether those rows are too many to be slips, or the name says that they are not.
func (h *history) inFuture() bool {
	return h.future > h.days.Rows/20 || h.misdated() && laterName.MatchString(h.name)
}

// runsAhead reports whether those rows carry on from today, as a ship date's do. Slips are scattered.
func (h *history) runsAhead() bool {
	lastMonth := sum(h.rows[max(0, len(h.rows)-month):])
	return h.misdated() && (h.soon > h.future/2 || float64(h.soon) > lastMonth/4)
}

// farBehind reports whether rows went on arriving, by another column, long after this one's newest day.
func (h *history) farBehind(other *history) bool {
	credible := len(other.rows) >= week && !other.inFuture() && !other.runsAhead() && !other.misnamed() && !laterName.MatchString(other.name) && !other.tailsOff()
	return credible && daysBetween(h.newest, other.newest) > farBehind
}

// tailsOff reports whether the newest days are far lighter than the rest, as those
// of a date that comes well before or after its row are, and no season explains it.
func (h *history) tailsOff() bool {
	usual := sum(h.rows) / float64(len(h.rows))
	isLight := func(end int) bool {
		return end >= month && sum(h.rows[end-month:end])/month < usual/4
	}
	return isLight(len(h.rows)) && !isLight(len(h.rows)-year)
}

// pilesUp reports whether so much of an old table is on its newest day that the date must be changed in place.
func (h *history) pilesUp() bool {
	return len(h.rows) > model.RecentWeeks*week && h.rows[len(h.rows)-1] > float64(h.days.Rows)/10
}

// keepsTime reports whether a column's days rise with the clock's, so that each new day is a new value of it.
func (h *history) keepsTime(clock *history) bool {
	if h.fault != Dated || h.misnamed() || h.mayBeNoTime() {
		return false
	}
	lag := daysBetween(clock.newest, h.newest)
	ratio := h.growth() / clock.growth()
	return max(lag, -lag) <= week && ratio >= alike && ratio <= 1/alike
}
