package diagnose

import (
	"skewscope/model"
	"skewscope/model/doubt"
)

// queryKinds are the causes that a profile's warnings stand for, by code.
var queryKinds = map[doubt.Code]Kind{doubt.QueryCTE: QueryCTE, doubt.UnstableOrder: QueryLimit, doubt.TiedOrder: QueryLimit, doubt.Volatile: QueryChance}

func (d *Diagnosis) checkStability() {
	if d.Key == nil {
		d.skip(UnstableKey, NoKey, Figures{})
		return
	}
	figures := Figures{Columns: []string{d.Key.Name}}
	switch {
	case d.Key.Stability.Changes():
		d.blame(Cause{Kind: UnstableKey, Figures: figures, Instead: d.instead()})
	case !d.keyCounted():
		d.skip(UnstableKey, NotCounted, figures)
	case d.Key.Stability == model.Unproven || model.UpdatedInPlace(d.Key.Name):
		d.skip(UnstableKey, MayMove, figures)
	default:
		d.ruleOut(UnstableKey, NotSeen, figures)
	}
}

// checkQuery makes causes of the warnings about the query, and keeps the rest as warnings.
func (d *Diagnosis) checkQuery(warnings doubt.List) {
	for _, w := range warnings {
		kind, isCause := queryKinds[w.Code]
		if isCause {
			d.blame(Cause{Kind: kind, Warning: w.Message})
		} else {
			d.Warnings = append(d.Warnings, w)
		}
	}
	switch {
	case len(d.Warnings) < len(warnings):
	case d.Plan.Profile.Source.Query == "":
		d.skip(QueryCTE, NoQuery, Figures{})
	default:
		d.ruleOut(QueryCTE, NotSeen, Figures{})
	}
}
