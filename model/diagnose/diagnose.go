// Package diagnose finds why a load failed or came up short.
package diagnose

import (
	"cmp"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
)

// Gap is why finding no cause proves nothing.
type Gap int

// The gaps.
const (
	NoGap Gap = iota
	NothingChecked
	ColumnsFailed // and their NULLs may be the cause
	NestedKey
	NoVerdict // on the setting; the answer says why
)

// Diagnosis is what the evidence says of one load.
type Diagnosis struct {
	Causes    []Cause // likeliest first
	RuledOut  []Note
	Unchecked []Note
	Warnings  doubt.List
	Gap       Gap

	Answer *answer.Answer
	Plan   *model.Plan
	Key    *answer.Key // the deployed one; nil unless the user gave it
	Loads  int64       // the same; 0 if not
	Loaded *int64      // nil if not known

	earlier *model.Profile // may be nil
}

// Of diagnoses a load from an answer that is not void, and from the rows that arrived, if they are known.
func Of(a *answer.Answer, loadedRows *int64) *Diagnosis {
	d := &Diagnosis{Answer: a, Plan: a.Plan, Loads: a.Request.Loads, Loaded: loadedRows, earlier: a.Request.Earlier}
	if a.Request.Key() != "" { // otherwise the answer's key is our own proposal, which nobody has run
		d.Key = a.Key
	}
	d.checkCount(a.Future.Days())
	d.checkCap()
	d.checkStability()
	d.checkQuery(a.Warnings)
	slices.SortStableFunc(d.Causes, d.byLikelihood)
	if len(d.Causes) == 0 {
		d.Gap = d.gap()
	}
	return d
}

// gap is what kept the user's own question from being looked into.
func (d *Diagnosis) gap() Gap {
	verdict := d.Answer.Verdict
	askedOfCap := d.Loads > 0 || d.Key != nil && d.Loaded == nil
	capUnknown := d.Key != nil || !d.Plan.Profile.Size.Known()
	failed := verdict.Cause == answer.ScanFailed || d.Answer.Evidence.Failure != nil
	switch {
	case failed, askedOfCap && capUnknown && verdict.Outcome == answer.Unknown:
		return NoVerdict
	case d.Key == nil && d.Missing() > 0 && d.Plan.Profile.Unfinished():
		return ColumnsFailed
	case d.Key != nil && d.Key.Fitness == model.Unsupported:
		return NestedKey
	case len(d.RuledOut) == 0:
		return NothingChecked
	}
	return NoGap
}

// ExitStatus is what diagnose exits with: a cause is a failure, as a setting that doesn't fit is.
func (d *Diagnosis) ExitStatus() int {
	switch {
	case len(d.Causes) > 0:
		return answer.ExitFails
	case d.Gap != NoGap:
		return answer.ExitNoAnswer
	}
	return answer.ExitFits
}

// Missing is the table's rows less those loaded: negative for a surplus, and 0 if that is not known.
func (d *Diagnosis) Missing() int64 {
	if d.Loaded == nil {
		return 0
	}
	return d.Plan.Profile.Rows - *d.Loaded
}

// The kinds by likelihood, for a load with the wrong rows and for one that failed.
// NULL keys are lost in silence, and a batch over the cap fails aloud.
var (
	afterWrongCount = []Kind{
		NullKeys, NullKeysThen, AddedRows, AddedDays, DeletedRows, LoadedAgain, QueryCTE,
		UnstableKey, QueryChance, QueryLimit, ExtraRows, ValueOverCap, OverByRows, OverByWeight, OverIfOther, OverHeap,
	}
	afterFailure = []Kind{QueryCTE, ValueOverCap, OverByRows, OverByWeight, NullKeys, UnstableKey, QueryChance, QueryLimit, OverIfOther, OverHeap}
	byMatch      = []Match{Exact, Near, Partial, ""}
)

func (d *Diagnosis) byLikelihood(a, b Cause) int {
	kinds := afterFailure
	someArrived := d.Loaded != nil && *d.Loaded > 0
	if someArrived && d.Missing() != 0 {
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

func (d *Diagnosis) keyCounted() bool { return d.Key != nil && d.Key.State == model.StateDone }

func abs(n int64) int64 { return max(n, -n) }
