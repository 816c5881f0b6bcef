package diagnose

import (
	"slices"

	"skewscope/model"
)

func (d *Diagnosis) checkNulls() {
	switch {
	case d.keyCounted():
		d.checkKeyNulls()
	case d.Key != nil:
		d.skip(NullKeys, NotCounted, Figures{Columns: []string{d.Key.Name}})
	case d.Loaded == nil:
		d.skip(NullKeys, NoKey, Figures{})
	case d.Missing() <= 0:
		d.ruleOut(NullKeys, NoneMissing, Figures{})
	default:
		d.checkColumnNulls()
	}
}

func (d *Diagnosis) checkKeyNulls() {
	nulls := d.Key.NullRows
	cause := Cause{Kind: NullKeys, Figures: Figures{Columns: []string{d.Key.Name}, NullRows: nulls}, Instead: d.instead()}
	cause.Match, cause.OffBy = matchOf(nulls, d.Missing())
	mayBeHidden := d.Loaded == nil || d.Missing() < 0 // a surplus can hide a loss
	switch {
	case nulls == 0:
		d.ruleOut(NullKeys, NoNulls, d.lookalikes())
	case cause.Match != "" || mayBeHidden:
		d.blame(cause)
	case nulls > d.Missing():
		d.ruleOut(NullKeys, TooManyNulls, cause.Figures)
	case *d.Loaded == 0: // the load failed whole, which NULLs don't explain
		d.blame(cause)
	default:
		cause.Match = Partial
		d.blame(cause)
	}
}

// lookalikes are the columns whose NULLs equal the shortfall, in case the user has the key wrong.
func (d *Diagnosis) lookalikes() Figures {
	for _, c := range d.matchingNulls(NullKeys, d.Plan.Profile.Columns, 0) {
		if c.Match == Exact {
			return c.Figures
		}
	}
	return Figures{}
}

func (d *Diagnosis) checkColumnNulls() {
	p := d.Plan.Profile
	causes := d.matchingNulls(NullKeys, p.Columns, 0)
	d.Causes = append(d.Causes, causes...)
	if len(causes) > 0 {
		return
	}
	if p.Measured() {
		d.ruleOut(NullKeys, NoMatch, Figures{})
	}
	uncounted := slices.Clone(p.Unscanned)
	for _, c := range p.Columns {
		if c.Pending() || c.State == model.StateFailed {
			uncounted = append(uncounted, c.Name)
		}
	}
	if len(uncounted) > 0 {
		d.skip(NullKeys, NotCounted, Figures{Columns: uncounted})
	}
}

// checkEarlierNulls tries the NULLs of the earlier capture: alone, and for a load that ran then, with the rows added since.
func (d *Diagnosis) checkEarlierNulls() {
	explained := d.found(func(c Cause) bool { return c.Match == Exact })
	if d.earlier == nil || explained {
		return
	}
	columns := d.earlier.Columns
	if d.Key != nil {
		then := d.Answer.Drift.Earlier(d.Key)
		if then == nil || !then.Measured() {
			d.skip(NullKeysThen, NotCounted, Figures{Columns: []string{d.Key.Name}})
			return
		}
		columns = []model.Column{*then.Column}
	}
	causes := d.matchingNulls(NullKeysThen, slices.DeleteFunc(slices.Clone(columns), d.sameNullsToday), 0)
	added := d.Plan.Profile.Rows - d.earlier.Rows
	if added > 0 {
		causes = append(causes, d.matchingNulls(NullKeysThen, columns, added)...)
	}
	d.Causes = append(d.Causes, causes...)
	if len(causes) == 0 && !d.found(func(c Cause) bool { return c.Match == Near }) {
		d.ruleOut(NullKeysThen, NoMatch, Figures{})
	}
}

func (d *Diagnosis) sameNullsToday(then model.Column) bool {
	now := d.Plan.Profile.Column(then.Name)
	return now != nil && now.State == model.StateDone && now.NullRows == then.NullRows
}

// matchingNulls gives a cause for each count of NULLs that, with some added rows, matches the shortfall.
func (d *Diagnosis) matchingNulls(kind Kind, columns []model.Column, added int64) (causes []Cause) {
	for _, c := range columns {
		match, offBy := matchOf(c.NullRows, d.Missing()-added)
		if c.State != model.StateDone || match == "" {
			continue
		}
		i := slices.IndexFunc(causes, func(other Cause) bool { return other.Figures.NullRows == c.NullRows })
		if i >= 0 {
			causes[i].Figures.Columns = append(causes[i].Figures.Columns, c.Name)
			continue
		}
		figures := Figures{Columns: []string{c.Name}, NullRows: c.NullRows, AddedRows: added}
		causes = append(causes, Cause{Kind: kind, Match: match, OffBy: offBy, Figures: figures, Instead: d.instead()})
	}
	return causes
}
