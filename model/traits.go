package model

import (
	"cmp"
	"math"
	"slices"
)

// What counts as a trait.
const (
	LeastGap        = 0.2 // between its share of the explained rows and of the rest
	traitsPerColumn = 2
	maxTraits       = 40
	flukes          = 0.01 // the odds that a table with no traits at all shows one
)

// Trait is another column's value that is far more common in some rows than in the rest.
type Trait struct {
	Match
	Rows      int64 `json:"rows"`
	Elsewhere int64 `json:"elsewhere"`
}

// Shares gives a trait's share of the explained rows, and of the rest.
func (e *Explanation) Shares(t Trait) (here, elsewhere float64) {
	return float64(t.Rows) / float64(e.Rows), float64(t.Elsewhere) / float64(e.Others)
}

func (e *Explanation) gap(t Trait) float64 {
	here, elsewhere := e.Shares(t)
	return here - elsewhere
}

// TraitsAmong keeps the values that mark the rows out, the widest gap first. They were found in so many columns.
func (e *Explanation) TraitsAmong(candidates []Trait, columns int) (traits []Trait) {
	if e.Others == 0 {
		return nil
	}
	const rounding = 1e-9 // so that a gap of exactly 20 points counts
	candidates = slices.Clone(candidates)
	slices.SortStableFunc(candidates, func(a, b Trait) int { return cmp.Compare(e.gap(b), e.gap(a)) })
	kept := make(map[string]int)
	for _, t := range candidates {
		marksOut := e.gap(t) >= LeastGap-rounding && e.beyondChance(t, columns)
		if marksOut && kept[t.Column] < traitsPerColumn && len(traits) < maxTraits {
			kept[t.Column]++
			traits = append(traits, t)
		}
	}
	return traits
}

// beyondChance bounds the odds of so wide a gap, as Chernoff does. It allows for every value that was
// looked at: each column can have 1/p as common as this one. So one row never has traits, however rare its values.
func (e *Explanation) beyondChance(t Trait, columns int) bool {
	here, elsewhere := e.Shares(t)
	overall := float64(t.Rows+t.Elsewhere) / float64(e.Rows+e.Others)
	surprise := float64(e.Rows)*divergence(here, overall) + float64(e.Others)*divergence(elsewhere, overall)
	tries := float64(columns) / overall
	return surprise > math.Log(tries/flukes)
}

// divergence is Kullback and Leibler's, of a share that was seen from the one expected.
func divergence(seen, expected float64) float64 {
	term := func(p, q float64) float64 {
		if p == 0 {
			return 0
		}
		return p * math.Log(p/q)
	}
	return term(seen, expected) + term(1-seen, 1-expected)
}
