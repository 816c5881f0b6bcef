// Package target holds the rules of the tools other than Domo's tile, a file to a tool.
// Each gives a verdict with reasons, a number to move, and a snippet to paste.
package target

import (
	"cmp"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/doubt"
)

// All lists every target, the default first. A new one takes a file, and its name here.
func All() []answer.Target {
	return []answer.Target{answer.Domo, tool{forePaaS{}}, tool{lakeflow{}}, tool{informatica{}}, tool{keboola{}}}
}

// Name is a target's name, as --target takes it.
func Name(t answer.Target) string { return t.About(answer.Request{}).Name }

// Named returns the target of that name, or nil.
func Named(name string) answer.Target {
	for _, t := range All() {
		if Name(t) == name {
			return t
		}
	}
	return nil
}

// rules are what one tool asks of a table.
type rules interface {
	About(answer.Request) answer.About
	rate(in input, a *model.Candidate) rating
	advise(in input) advice
}

// tool adds to some rules what all tools share.
type tool struct{ rules }

// input is what a tool judges.
type input struct {
	answer.Request
	Plan    *model.Plan
	columns []answer.Row // in Domo's order, which breaks ties
}

func inputOf(s *answer.Study, r answer.Request) input {
	return input{Request: r, Plan: s.Plan, columns: s.Columns}
}

// Rank rates every column, best first.
func (t tool) Rank(s *answer.Study, r answer.Request) (rows []answer.Row) {
	for _, rated := range rank(t, inputOf(s, r)) {
		verdict := answer.Verdict{Outcome: rated.Outcome, Cause: answer.ToolRule}
		if rated.Pending() {
			verdict.Cause = answer.Pending
		}
		rows = append(rows, answer.Row{Key: rated.Key, Verdict: verdict, Figure: rated.Figure, OfNulls: rated.OfNulls})
	}
	return rows
}

// Judge leads with the gravest fact, unless the rules have summed them up.
func (t tool) Judge(s *answer.Study, r answer.Request) answer.Setting {
	a := t.advise(inputOf(s, r))
	computed := slices.ContainsFunc(a.Keys, func(name string) bool { return s.Find(name).Expr != "" })
	if a.Snippet != "" && (computed || s.Plan.Profile.Source.Query != "") {
		a.add(answer.Caution, "This judged a query or an expression, but the snippet reads a table; make a view with the same columns, and name that.")
	}
	var doubts doubt.List
	for _, name := range a.Keys {
		doubts = append(doubts, s.Find(name).Quirks()...)
	}
	a.Verdict = s.Settle(a.conclude(), doubts, false)
	a.Dial = a.Loads
	if a.needs != nil {
		a.Needs = []ask.Question{a.needs}
	}
	if len(a.Keys) > 0 {
		a.Key = s.Find(a.Keys[0])
		a.Cautions = a.Key.Quirks()
	}
	return a.Setting
}

// rating is one column as a tool sees it.
type rating struct {
	*answer.Key
	Outcome answer.Outcome
	Figure  string
	OfNulls bool      // the figure counts NULL rows
	hopeful bool      // unknown only until one more scan, so it ranks among those that pass
	cost    []float64 // orders columns of one tier, least first
}

func (r rating) passes() bool { return r.Outcome == answer.Fits || r.Outcome == answer.Wary }

func (r rating) tier() int {
	switch {
	case r.passes() || r.hopeful:
		return 0
	case r.Outcome == answer.Unknown:
		return 1
	}
	return 2
}

func rank(t rules, in input) []rating {
	ratings := make([]rating, len(in.columns))
	for i, column := range in.columns {
		switch column.Fitness {
		case model.Pending, model.Failed:
			ratings[i] = rating{Outcome: answer.Unknown, Figure: string(column.State)}
		case model.Unsupported:
			ratings[i] = rating{Outcome: answer.Fails, Figure: "nested"}
		default:
			ratings[i] = t.rate(in, column.Candidate)
		}
		ratings[i].Key = column.Key
	}
	slices.SortStableFunc(ratings, func(a, b rating) int {
		return cmp.Or(a.tier()-b.tier(), slices.Compare(a.cost, b.cost))
	})
	return ratings
}

// key is the chosen column, or else the tool's best.
func key(t rules, in input) *model.Candidate {
	if in.Key() != "" {
		return in.Plan.Find(in.Key())
	}
	return rank(t, in)[0].Candidate
}
