package diagnose

import (
	"slices"

	"skewscope/model/forecast"
)

// nearParts makes a near match one that is off by at most a hundredth of the rows to explain, not of the table.
const nearParts = 100

// matchOf compares the rows that a cause would lose with those that are missing.
func matchOf(lost, missing int64) (match Match, offBy int64) {
	offBy = lost - missing
	switch {
	case lost <= 0 || missing <= 0:
		return "", 0
	case offBy == 0:
		return Exact, 0
	case abs(offBy) <= missing/nearParts:
		return Near, offBy
	}
	return "", 0
}

// checkCount looks for what would leave the rows that were loaded.
func (d *Diagnosis) checkCount(clocks []forecast.Days) {
	d.checkNulls()
	switch {
	case d.Loaded == nil:
		d.skip(AddedDays, NoCount, Figures{})
	case d.Missing() > 0:
		d.checkEarlierNulls()
		d.checkEarlierRows()
		d.checkDays(clocks)
		d.dropNearMatches()
	case d.Missing() < 0:
		d.blame(d.surplus())
	default:
		d.ruleOut(AddedDays, NoneMissing, Figures{})
	}
}

// dropNearMatches takes them for chance where something matches exactly. The deployed key's NULLs are no guess.
func (d *Diagnosis) dropNearMatches() {
	if !d.found(func(c Cause) bool { return c.Match == Exact }) {
		return
	}
	var kept []Cause
	for _, c := range d.Causes {
		isCertain := c.Kind == NullKeys && d.Key != nil
		if c.Match == Near && !isCertain {
			d.ruleOut(c.Kind, BetterMatch, c.Figures)
			continue
		}
		kept = append(kept, c)
	}
	d.Causes = kept
}

func (d *Diagnosis) found(is func(Cause) bool) bool { return slices.ContainsFunc(d.Causes, is) }

func (d *Diagnosis) checkEarlierRows() {
	if d.earlier == nil {
		return
	}
	added := d.Plan.Profile.Rows - d.earlier.Rows
	figures := Figures{EarlierRows: d.earlier.Rows, AddedRows: max(0, added)}
	match, offBy := matchOf(added, d.Missing())
	if match == "" {
		d.ruleOut(AddedRows, NoMatch, figures)
		return
	}
	d.blame(Cause{Kind: AddedRows, Match: match, OffBy: offBy, Figures: figures})
}

// surplus explains a DataSet with more rows than the table.
func (d *Diagnosis) surplus() Cause {
	extra := -d.Missing()
	cause := Cause{Kind: ExtraRows, Figures: Figures{ExtraRows: extra}}
	if d.earlier != nil {
		match, offBy := matchOf(d.earlier.Rows-d.Plan.Profile.Rows, extra)
		if match != "" {
			return Cause{Kind: DeletedRows, Match: match, OffBy: -offBy, Figures: Figures{ExtraRows: extra, EarlierRows: d.earlier.Rows}}
		}
	}
	oneRun := d.Plan.Profile.Rows - d.keyNulls()
	if oneRun > 0 && *d.Loaded%oneRun == 0 {
		cause.Kind = LoadedAgain
		cause.Match = Exact
		cause.Figures.Copies = *d.Loaded / oneRun
	}
	return cause
}

// keyNulls is the rows that the deployed key is known to lose.
func (d *Diagnosis) keyNulls() int64 {
	if !d.keyCounted() {
		return 0
	}
	return d.Key.NullRows
}
