// Package diagnose says why a load failed or came up short. [Of] decides, and [Text] and [JSON] only word it.
package diagnose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/tui/internal/answer"
)

var errNothingChecked = errors.New("nothing could be checked; give what you know of the load: --loaded-rows, --key, --loads or --since")

// Diagnosis is what the evidence says of one load.
type Diagnosis struct {
	Causes    []Cause // likeliest first
	RuledOut  []Note
	Unchecked []Note
	Warnings  []model.Warning
	Problem   error // with no cause: why that proves nothing

	plan    *model.Plan
	earlier *model.Profile   // may be nil
	key     *model.Candidate // the deployed one; nil unless the user gave it
	loads   int64            // the same; 0 if not
	loaded  *int64           // nil if not known
}

// Of diagnoses a load from an answer that is not void, and from the rows that arrived, if they are known.
func Of(a *answer.Answer, loadedRows *int64) *Diagnosis {
	d := &Diagnosis{plan: a.Plan, earlier: a.Request.Earlier, loads: a.Request.Loads, loaded: loadedRows}
	if a.Request.Key() != "" { // otherwise the answer's key is our own proposal, which nobody has run
		d.key = a.Key
	}
	d.checkCount(a.Days())
	d.checkCap()
	d.checkStability()
	d.checkQuery(a.Warnings)
	slices.SortStableFunc(d.Causes, d.byLikelihood)
	if len(d.Causes) == 0 {
		d.Problem = d.problem(a)
	}
	return d
}

// problem is what kept the user's own question from being looked into.
func (d *Diagnosis) problem(a *answer.Answer) error {
	askedOfCap := d.loads > 0 || d.key != nil && d.loaded == nil
	capUnknown := d.key != nil || !d.plan.Profile.Size.Known()
	keyFailed := d.key != nil && d.key.Fitness == model.Failed
	keyMayHaveFailed := d.key == nil && d.missing() > 0 && d.plan.Profile.Unfinished()
	switch {
	case keyMayHaveFailed:
		return errors.New("some columns could not be scanned, and their NULLs may be the cause; scan again, or pass --key")
	case d.key != nil && d.key.Fitness == model.Unsupported:
		return fmt.Errorf("%s has a nested type, which can't be a key; check --key against the tile", d.key.Name)
	case keyFailed, askedOfCap && capUnknown && a.Problem != nil:
		return a.Problem
	case len(d.RuledOut) == 0:
		return errNothingChecked
	}
	return nil
}

// missing is the table's rows less those loaded: negative for a surplus, and 0 if that is not known.
func (d *Diagnosis) missing() int64 {
	if d.loaded == nil {
		return 0
	}
	return d.plan.Profile.Rows - *d.loaded
}

// The kinds by likelihood, for a load with the wrong rows and for one that failed.
// NULL keys are lost in silence, and a batch over the cap fails aloud.
var (
	afterWrongCount = []Kind{
		nullKeys, nullKeysThen, addedRows, addedDays, deletedRows, loadedAgain, queryCTE,
		unstableKey, queryChance, queryLimit, extraRows, valueOverCap, overByRows, overByWeight, overIfOther,
	}
	afterFailure = []Kind{queryCTE, valueOverCap, overByRows, overByWeight, nullKeys, unstableKey, queryChance, queryLimit, overIfOther}
	byMatch      = []Match{exact, near, partial, ""}
)

func (d *Diagnosis) byLikelihood(a, b Cause) int {
	kinds := afterFailure
	someArrived := d.loaded != nil && *d.loaded > 0
	if someArrived && d.missing() != 0 {
		kinds = afterWrongCount
	}
	return cmp.Or(
		cmp.Compare(slices.Index(byMatch, a.Match), slices.Index(byMatch, b.Match)),
		cmp.Compare(abs(a.OffBy), abs(b.OffBy)),
		cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind)),
	)
}

func (d *Diagnosis) blame(c Cause) { d.Causes = append(d.Causes, c) }

func (d *Diagnosis) ruleOut(kind Kind, why Reason, f Figures) {
	d.RuledOut = append(d.RuledOut, Note{Kind: kind, Reason: why, Figures: f})
}

func (d *Diagnosis) skip(kind Kind, why Reason, f Figures) {
	d.Unchecked = append(d.Unchecked, Note{Kind: kind, Reason: why, Figures: f})
}

func (d *Diagnosis) keyCounted() bool { return d.key != nil && d.key.State == model.StateDone }

// instead is the deployed key at its recommended loads if it can be used, else the best key, else nil.
func (d *Diagnosis) instead() *Setting {
	key := d.plan.Best()
	if d.key != nil && d.key.Fitness == model.Usable {
		key = d.key
	}
	if key == nil {
		return nil
	}
	return &Setting{Key: key.Name, Loads: key.Recommended, Unweighed: key.Unweighed}
}

func abs(n int64) int64 { return max(n, -n) }
