// Package answer judges a request against what has been measured. Every decision is made
// here, once, and held as a value; reports and screens only word it.
//
// Domo's rules are in the files named domo. Package target has the other tools'.
package answer

import (
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/doubt"
	"skewscope/model/say"
)

// Evidence is what a source has to show so far.
type Evidence struct {
	Profile    *model.Profile
	TableBytes int64      // the size of what a live source reads, if that is known
	Free       bool       // measuring costs no money
	Live       bool       // there is data behind the profile, to measure more from
	Stamp      string     // of local files, which differs once they change; else empty
	Warnings   doubt.List // about how the source was opened
	Trail      []string   // each change that the user has made to the rows, in a few words
	Failure    error      // what stopped a measurement that the answer needs
}

// Answer is everything that is decided about one request.
type Answer struct {
	*Study
	Setting
	Request Request
	Split   *Split // two that load the table between them, if that was asked for and found

	// With an earlier capture, for Domo's tile.
	Fate   *Fate // of this setting; nil if there is none to compare
	Former *Fate // of the earlier capture's own, when this is another
}

// Of answers a request.
func Of(r Request, e Evidence) *Answer { return NewStudy(r, e).Ask(r) }

// Ask answers a request that differs from the study's own by its key and loads alone.
func (s *Study) Ask(r Request) *Answer {
	a := &Answer{Study: s, Request: r}
	if err := s.checkKeys(r.Keys); err != nil {
		a.Verdict = Verdict{Outcome: Unknown, Cause: NoSuchKey, Reason: err.Error()}
		return a
	}
	a.Setting = r.target().Judge(s, r)
	if s.Drift != nil && s.About.Batches {
		a.Fate, a.Former = s.Drift.fates(a)
	}
	return a
}

// At answers the same request about one key, at some loads or, if 0, at those recommended.
func (a *Answer) At(key *Key, loads int64) *Answer {
	r := a.Request.WithKey(key.Name)
	r.Loads = loads
	return a.Ask(r)
}

// checkKeys makes sure that each key is one that the target takes, and is named once.
func (s *Study) checkKeys(names []string) error {
	var found []*Key
	for _, name := range names {
		key := s.Find(name)
		if key == nil || key.Suggestion != nil && !s.About.Batches {
			return s.Plan.Profile.Missing(name)
		}
		if slices.Contains(found, key) {
			return fmt.Errorf("--key names %s twice", say.Safe(key.Name))
		}
		found = append(found, key)
	}
	return nil
}

// Void reports whether there is nothing to show but why there is no verdict.
func (a *Answer) Void() bool {
	p := a.Plan.Profile
	isAllNested := p.Rows > 0 && !p.Unfinished() // its rows were counted, though no column could be
	return a.Verdict.Cause == NoSuchKey || a.Verdict.Outcome == Unknown && !p.Measured() && !isAllNested
}
