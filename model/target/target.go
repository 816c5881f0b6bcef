// Package target judges a profile by the rules of tools other than Domo's tile.
// Each gives a verdict with reasons, a setting to move, and a snippet to paste.
package target

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"skewscope/model"
)

// Target is one tool's rules.
type Target interface {
	About(Options) About
	rate(in Input, a *model.Candidate) Rating
	advise(in Input, choice Choice) Advice
}

// All lists the targets that answer with advice. A new one takes a file, and its name here.
func All() []Target { return []Target{forePaaS{}, lakeflow{}, informatica{}, keboola{}} }

// Find returns the target of that name. It is nil for Domo, whose rules are the model itself.
func Find(name string) Target {
	for _, t := range All() {
		if t.About(Options{}).Name == name {
			return t
		}
	}
	return nil
}

// About is a target's vocabulary.
type About struct {
	Name      string // as --target takes it
	Tool      string
	Purpose   string // what is chosen for the tool
	Title     string
	List      string // what the columns are to this tool
	Figure    string // heads Rating.Figure
	Setting   string // empty if there is none to move
	Ordered   bool   // it takes several keys, in order
	Named     bool   // its setting stands for a name, and is no count of anything
	Segmented bool   // it takes a segmentation type
	Remedies  bool   // its key may be a computed one that was suggested
}

// Options are the choices that only some targets take.
type Options struct {
	Segmentation Segmentation
	Values       []string // a predefined set, or patterns of file names
	Connection   string   // a Lakeflow connection
}

// Input is what a target judges.
type Input struct {
	Plan    *model.Plan
	Earlier *model.Profile // may be nil
	Now     time.Time      // stands in when a profile has no date
	Options
}

// Choice is what the user has picked. What is left zero, the target picks.
type Choice struct {
	Keys    []string
	Setting int64
}

// Status is a target's verdict.
type Status string

// The statuses, best first.
const (
	OK      Status = "ok"
	Unknown Status = "unknown" // it rests on something that was not measured
	Fails   Status = "fails"
)

// Rating is one column as a target sees it.
type Rating struct {
	*model.Candidate
	Status  Status
	Figure  string
	Wary    bool      // it passes, with a caution
	OfNulls bool      // the figure counts NULL rows
	hopeful bool      // unknown only until one more scan, so it ranks among those that pass
	cost    []float64 // orders columns of one status, least first
}

// Level is how much a Fact matters.
type Level string

// The levels.
const (
	Problem Level = "problem"
	Caution Level = "caution"
	Note    Level = "note"
)

// Fact is one reason behind some advice.
type Fact struct {
	Level Level  `json:"level"`
	Text  string `json:"text"`
}

// Gauge is one figure against its limit.
type Gauge struct {
	Label, Text  string
	Value, Limit float64
}

// Advice is a target's answer for one choice.
type Advice struct {
	Status   Status
	Keys     []string
	Headline string
	Facts    []Fact // the gravest first
	Snippet  string
	Needs    *model.Question // what a live source could add

	Setting, MaxSetting int64
	SettingText         string

	Gauge    *Gauge
	BarLabel string
	Bars     []float64 // bytes
	BarLimit float64
}

// Rank rates every column, best first.
func Rank(t Target, in Input) []Rating {
	ratings := make([]Rating, len(in.Plan.Candidates))
	for i := range ratings {
		a := &in.Plan.Candidates[i]
		switch a.Fitness {
		case model.Pending, model.Failed:
			ratings[i] = Rating{Status: Unknown, Figure: string(a.State)}
		case model.Unsupported:
			ratings[i] = Rating{Status: Fails, Figure: "nested"}
		default:
			ratings[i] = t.rate(in, a)
		}
		ratings[i].Candidate = a
	}
	tier := func(r Rating) int {
		if r.hopeful {
			return 0
		}
		return slices.Index([]Status{OK, Unknown, Fails}, r.Status)
	}
	slices.SortStableFunc(ratings, func(a, b Rating) int {
		return cmp.Or(tier(a)-tier(b), slices.Compare(a.cost, b.cost))
	})
	return ratings
}

// Advise answers for a choice. Keys must name columns of the plan.
func Advise(t Target, in Input, choice Choice) Advice {
	a := t.advise(in, choice)
	computed := slices.ContainsFunc(a.Keys, func(name string) bool { return in.Plan.Find(name).Expr != "" })
	if a.Snippet != "" && (computed || in.Plan.Profile.Source.Query != "") {
		a.add(Caution, "This judged a query or an expression, but the snippet reads a table; make a view with the same columns, and name that.")
	}
	order := []Level{Problem, Caution, Note}
	slices.SortStableFunc(a.Facts, func(x, y Fact) int { return slices.Index(order, x.Level) - slices.Index(order, y.Level) })
	if len(a.Facts) > 0 && a.Facts[0].Level == Problem {
		a.Status = Fails
	}
	a.Status = cmp.Or(a.Status, OK)
	if a.Headline == "" && len(a.Facts) > 0 {
		a.Headline, a.Facts = a.Facts[0].Text, a.Facts[1:]
	}
	return a
}

// Wary reports whether the advice comes with a caution.
func (a Advice) Wary() bool {
	return slices.ContainsFunc(a.Facts, func(f Fact) bool { return f.Level == Caution })
}

func (a *Advice) add(level Level, format string, args ...any) {
	a.Facts = append(a.Facts, Fact{level, fmt.Sprintf(format, args...)})
}

// sumUp sets the headline, unless there is a problem to lead with.
func (a *Advice) sumUp(format string, args ...any) {
	if !slices.ContainsFunc(a.Facts, func(f Fact) bool { return f.Level == Problem }) {
		a.Headline = fmt.Sprintf(format, args...)
	}
}

// unknown withholds the verdict, and says what it waits for.
func (a *Advice) unknown(format string, args ...any) {
	a.Status = Unknown
	a.sumUp(format, args...)
}

// find answers a question from the profile, or records that the advice needs it.
func (a *Advice) find(in Input, q model.Question, what string) *model.Finding {
	f := in.Plan.Profile.Finding(q)
	if f == nil {
		a.Needs = &q
		a.unknown("Not measured yet: %s. That takes one more scan of the source itself.", what)
	}
	return f
}

// measured reports whether a column has counts, and says why if it has none.
func (a *Advice) measured(c *model.Candidate) bool {
	switch c.Fitness {
	case model.Pending:
		a.unknown("%s has not been scanned yet.", c.Name)
	case model.Failed:
		a.unknown("The scan of %s failed: %s", c.Name, c.Failure)
	case model.Unsupported:
		a.add(Problem, "%s is a nested type, which can't be used.", c.Name)
	case model.Empty:
		a.add(Problem, "The table has no rows to judge %s by.", c.Name)
	default:
		return true
	}
	return false
}

// key is the chosen column, or else the target's best.
func key(t Target, in Input, choice Choice) *model.Candidate {
	if len(choice.Keys) > 0 {
		return in.Plan.Find(choice.Keys[0])
	}
	return Rank(t, in)[0].Candidate
}

// tableName is the source's catalog, schema and table, with placeholders for what is not known.
func tableName(p *model.Profile) (catalog, schema, table string) {
	parts := p.Source.Table
	if len(parts) == 0 {
		stem, _, _ := strings.Cut(path.Base(strings.TrimPrefix(p.Source.Name, "demo:")), ".")
		if stem == "" || p.Redacted || strings.Contains(stem, "*") {
			stem = model.AnyTable
		}
		parts = []string{stem}
	}
	parts = append([]string{"your_catalog", "your_schema"}[:max(0, 3-len(parts))], parts...)
	return parts[0], parts[1], parts[2]
}

func toJSON[T any](snippet T) string {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(snippet) // snippets hold only strings, integers and booleans
	return b.String()
}

// spread gives the sizes of some items, biggest first, thinned to a number that a chart can use.
func spread(items int64, sizeAt func(rank int64) float64) []float64 {
	sizes := make([]float64, min(items, 512))
	for i := range sizes {
		sizes[i] = sizeAt(int64(float64(i) / float64(len(sizes)) * float64(items)))
	}
	return sizes
}
