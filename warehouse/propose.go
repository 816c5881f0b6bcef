package warehouse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/sqltext"
)

const (
	hashInputs = 5 // enough to tell rows apart, few enough to read
	perKind    = 2 // proposals of each other kind; each costs a scan
)

// proposal is a suggestion before it is spelled in a dialect.
type proposal struct {
	kind        model.SuggestionKind
	name        string
	inputs      []string
	otherInputs []string   // for a hash, if those won't do; may be nil
	shape       rung       // of a hash
	fillers     []filler   // for NULLs, in the order to try them
	instant     bool       // its input is one
	keyKind     model.Kind // of the computed key
	keyType     string
}

// filler is a value that real data is unlikely to hold. They are fixed, so a
// shared SELECT gives nothing away.
type filler struct{ sql, label string }

func fillersFor(c *model.Column) []filler {
	var all []filler
	switch kind := model.KindOf(c.Type); {
	case kind.Numeric():
		all = []filler{{"-1", "-1"}, {"-999999999", "-999999999"}, {"-987654321012345", "-987654321012345"}}
	case kind.Temporal():
		all = []filler{{"DATE '1900-01-01'", "1900-01-01"}, {"DATE '1901-02-03'", "1901-02-03"}, {"DATE '2198-07-06'", "2198-07-06"}}
	case kind == model.KindText:
		all = []filler{{"'(null)'", "(null)"}, {"'(no value)'", "(no value)"}, {"'(null 7f3a9c)'", "(null 7f3a9c)"}}
	}
	// Try first those outside the column's range, which can't be in it.
	inRange := func(s filler) int {
		if c.Least == nil || c.Greatest == nil || c.Kind.Compare(c.Least.Label, s.label) <= 0 && c.Kind.Compare(s.label, c.Greatest.Label) <= 0 {
			return 1
		}
		if strings.HasPrefix(c.Least.Label, s.label) { // midnight of that day
			return 1
		}
		return 0
	}
	slices.SortStableFunc(all, func(a, b filler) int { return inRange(a) - inRange(b) })
	return all
}

func (r proposal) expr(d dialect) string {
	if r.kind == model.Hash {
		return d.bucket(d.hash(r.inputs), fmt.Sprint(r.shape.buckets))
	}
	expr := d.Name(r.inputs[0])
	switch {
	case r.kind == model.Day && r.instant:
		return d.UTCDay(expr)
	case r.kind == model.Day:
		return "CAST(" + expr + " AS DATE)"
	case r.instant:
		return "COALESCE(" + expr + ", " + d.Instant(r.fillers[0].label) + ")"
	}
	return "COALESCE(" + expr + ", " + r.fillers[0].sql + ")"
}

// suggestion spells a proposal out, with its key waiting to be measured.
func (r proposal) suggestion(source model.Source) model.Suggestion {
	d := dialectOf(source.Engine)
	tile := dialect{sqltext.Databricks}
	var buckets int64
	if r.shape.buckets != r.shape.loads*r.shape.loads {
		buckets = r.shape.buckets
	}
	return model.Suggestion{
		Kind: r.kind, Inputs: r.inputs, Loads: r.shape.loads, Buckets: buckets,
		Select:     d.WithKey(r.name, r.expr(d), source.From),
		TileSelect: tile.WithKey(r.name, r.expr(tile), sqltext.TileFrom(source)),
		Key:        model.Column{Name: r.name, Type: r.keyType, Kind: r.keyKind, Expr: r.expr(d), State: model.StateWaiting},
	}
}

// Propose returns a profile with the suggestions that look promising, unmeasured.
// It is for a profile whose source is not at hand; measured ones stay as they are.
// A focus column, if any, is tried first.
func Propose(p *model.Profile, s model.Settings, focus string) *model.Profile {
	q := p.Clone()
	q.Suggestions = slices.DeleteFunc(q.Suggestions, func(r model.Suggestion) bool { return r.Key.Pending() })
	plan := model.Judge(q, s)
	for _, r := range slices.Concat(hopeful(plan, proposeHash(plan)), proposeFixes(plan, focus)) {
		known := slices.IndexFunc(plan.Suggestions, func(m model.Candidate) bool {
			return m.Suggestion.Kind == r.kind && (r.kind == model.Hash || slices.Equal(m.Suggestion.Inputs, r.inputs))
		})
		// A hash measured for another size or cap no longer answers the question.
		if known < 0 || r.kind == model.Hash && plan.Suggestions[known].Roomy != plan.Suggestions[known].Suggestion.Loads {
			r.name = q.FreeName(r.name)
			q.Suggestions = append(q.Suggestions, r.suggestion(p.Source))
		}
	}
	return q
}

// hopeful leaves out a hash that is already known not to fit, since no scan is coming to show that.
func hopeful(plan *model.Plan, hashes []proposal) (kept []proposal) {
	for _, r := range hashes {
		if keepsTooMuchTogether(plan, r.inputs) {
			r.inputs = r.otherInputs
		}
		if r.inputs != nil && !keepsTooMuchTogether(plan, r.inputs) {
			kept = append(kept, r)
		}
	}
	return kept
}

// keepsTooMuchTogether reports whether some bucket of any hash of these columns is over the cap.
// One column's heaviest value, or its NULL, is split at best among every combination of the others.
func keepsTooMuchTogether(plan *model.Plan, inputs []string) bool {
	values := func(a *model.Candidate) float64 { return float64(a.Distinct + min(1, a.NullRows)) }
	combinations := 1.0
	for _, name := range inputs {
		combinations *= values(plan.Find(name))
	}
	return slices.ContainsFunc(inputs, func(name string) bool {
		a := plan.Find(name)
		ways := combinations / values(a)
		tooMany := float64(max(a.Histogram.Top(1), a.NullRows)) > ways*float64(a.Scale.Limit)
		if a.Weights == nil {
			return tooMany
		}
		ofNulls := a.WeightOf(model.Match{Column: name, Null: true})
		return tooMany || float64(max(a.Weights.Bins.Top(1), ofNulls)) > ways*float64(a.WeightScale.Limit)
	})
}

// materials lists the columns that a key can be made from.
func materials(plan *model.Plan) (columns []*model.Candidate) {
	if plan.Scale.RoomyLimit == 0 {
		return nil
	}
	for i := range plan.Candidates {
		a := &plan.Candidates[i]
		if a.State == model.StateDone && a.Expr == "" && a.Distinct > 0 && !a.Stability.Changes() {
			columns = append(columns, a)
		}
	}
	return columns
}

func proposeFixes(plan *model.Plan, focus string) []proposal {
	columns := materials(plan)
	slices.SortStableFunc(columns, model.ByMinLoads)
	return slices.Concat(proposeFills(plan, columns, focus), proposeDays(plan, columns, focus))
}

// proposeHash gives one proposal, or none. It never takes a column that is updated in place, which would move rows between batches.
func proposeHash(plan *model.Plan) []proposal {
	all := slices.DeleteFunc(materials(plan), func(a *model.Candidate) bool { return model.UpdatedInPlace(a.Name) })
	if len(all) == 0 {
		return nil
	}
	sound := slices.DeleteFunc(slices.Clone(all), func(a *model.Candidate) bool { return a.Risky || a.Doubt() != nil })
	r := proposal{kind: model.Hash, name: model.HashName, inputs: mostTelling(sound), otherInputs: mostTelling(all), keyKind: model.KindInteger, keyType: "BIGINT"}
	if len(sound) == 0 || slices.Equal(r.inputs, r.otherInputs) {
		r.inputs = r.otherInputs
		r.otherInputs = nil
	}
	loads := min(model.EstimateHashLoads(plan.Profile.Rows, hashLimit(plan, plan.Profile.Rows)), maxHashLoads)
	r.shape = squareRung(loads)
	return []proposal{r}
}

// mostTelling names the few columns that best tell rows apart.
func mostTelling(columns []*model.Candidate) (names []string) {
	columns = slices.Clone(columns)
	slices.SortStableFunc(columns, func(a, b *model.Candidate) int { return cmp.Compare(b.Distinct, a.Distinct) })
	for _, a := range columns[:min(hashInputs, len(columns))] {
		names = append(names, a.Name)
		if a.Distinct == a.Rows {
			break
		}
	}
	return names
}

// proposeFills needs no scan to know which would fit: NULL's rows become one more value.
func proposeFills(plan *model.Plan, columns []*model.Candidate, focus string) []proposal {
	var filled []*model.Candidate
	for _, a := range columns {
		if a.Fitness != model.HasNulls || fillersFor(a.Column) == nil || a.HoldsLongText() {
			continue
		}
		c := *a.Column
		c.Weights = nil // by rows is a bound, and the measurement has the last word
		c.Histogram, c.NullRows = model.NewHistogram(append(slices.Clone(c.Histogram), model.Bin{Rows: c.NullRows, Values: 1})), 0
		if f := model.Assess(&c, plan.Profile.Size, plan.Settings); f.Fitness == model.Usable {
			filled = append(filled, &f)
		}
	}
	slices.SortStableFunc(filled, func(a, b *model.Candidate) int { return cmp.Compare(a.MinLoads, b.MinLoads) })
	var out []proposal
	for _, a := range shortlist(filled, focus) {
		out = append(out, proposal{
			kind: model.Coalesce, name: a.Name + "_filled", inputs: []string{a.Name}, instant: isInstant(plan, a),
			fillers: fillersFor(a.Column), keyKind: model.KindOf(a.Type), keyType: a.Type,
		})
	}
	return out
}

// proposeDays skips a timestamp that doesn't fit as it is: merging values can't help it.
func proposeDays(plan *model.Plan, columns []*model.Candidate, focus string) []proposal {
	timestamps := slices.DeleteFunc(slices.Clone(columns), func(a *model.Candidate) bool {
		return a.Kind != model.KindTimestamp || a.Fitness != model.Usable
	})
	var out []proposal
	for _, a := range shortlist(timestamps, focus) {
		out = append(out, proposal{
			kind: model.Day, name: a.Name + "_day", inputs: []string{a.Name}, instant: isInstant(plan, a),
			keyKind: model.KindDate, keyType: "DATE",
		})
	}
	return out
}

func isInstant(plan *model.Plan, a *model.Candidate) bool {
	return sqltext.DialectOf(plan.Profile.Source.Engine).IsInstant(a.Type)
}

func shortlist(columns []*model.Candidate, focus string) []*model.Candidate {
	if i := slices.IndexFunc(columns, func(a *model.Candidate) bool { return strings.EqualFold(a.Name, focus) }); i > 0 {
		columns = slices.Concat(columns[i:i+1], columns[:i], columns[i+1:])
	}
	return columns[:min(perKind, len(columns))]
}
