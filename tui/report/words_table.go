package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

// Facts sums up a table and the settings. One that is not worth saying is empty.
type Facts struct{ Rows, Size, Cap, Reading string }

// FactsOf words a plan's facts.
func FactsOf(plan *model.Plan) Facts {
	p := plan.Profile
	s := plan.Settings
	defaults := model.DefaultSettings()
	f := Facts{Rows: say.N(p.Rows, "row"), Size: "size unknown", Cap: "cap " + say.Bytes(float64(s.Cap))}
	if p.Source.Query != "" {
		f.Rows += " by query"
	}
	if p.Size.Known() {
		f.Size = Size(p.Size)
	}
	if s.Growth != defaults.Growth {
		f.Size += " ×" + say.Number(s.Growth)
	}
	if s.Reading != defaults.Reading {
		f.Reading = "loads as values"
	}
	return f
}

// Size is a known size, and where it came from.
func Size(size model.Size) string {
	return fmt.Sprintf("%s (%s)", say.Bytes(float64(size.Bytes)), size.Label())
}

// List gives the facts, most important first.
func (f Facts) List() []string { return say.Filled(f.Rows, f.Size, f.Cap, f.Reading) }

func factsLine(a *answer.Answer) string {
	p := a.Plan.Profile
	table := FactsOf(a.Plan)
	if !a.About.Capped {
		table.Cap = ""
	}
	facts := append(table.List(), Weighing(p))
	if !p.Taken.IsZero() {
		facts = append(facts, "measured "+p.Taken.Format(time.DateOnly)+dataEnds(a))
	}
	return strings.Join(facts, " · ")
}

// dataEnds follows the day of a scan, which would otherwise make old rows look new.
func dataEnds(a *answer.Answer) string {
	if !a.Future.Stale() {
		return ""
	}
	return ", with data to " + a.Future.Newest.Format(time.DateOnly)
}

// Weighing says in a few words what the bytes of a table's leading keys rest on.
func Weighing(p *model.Profile) string {
	switch {
	case p.Widths == nil:
		return "rows taken as equally wide"
	case !p.Widths.Known():
		return "not weighed"
	case p.Widths.Even():
		return "equally wide rows"
	}
	return "rows weighed"
}

// Limits says what no answer can know.
const Limits = "Rows are exact. Bytes are an estimate: the stored size, shared among rows by their widths where those are weighed. None of this has been tried in Domo itself."

// Warnings lists what is worth knowing of an answer's key, and then of its table.
func Warnings(a *answer.Answer) []string {
	lines := cautions(a)
	for _, w := range a.Warnings {
		lines = append(lines, w.Message)
	}
	var nullWorded []string
	for _, c := range a.Plan.Profile.Columns {
		isStored := c.Expr == "" // a computed column's word may be its filler, which --null would not touch
		if isStored && c.NullWordRows > 0 && !slices.Contains(a.Keys, c.Name) {
			nullWorded = append(nullWorded, c.Name)
		}
	}
	if len(nullWorded) > 0 {
		lines = append(lines, fmt.Sprintf("A word like NULL, NA, nan or None stands as text in %s. If a file means NULL by it, pass --null.", say.List(nullWorded)))
	}
	return lines
}

func cautions(a *answer.Answer) (lines []string) {
	for _, w := range a.Cautions {
		lines = append(lines, a.Key.Name+": "+w.Message)
	}
	return lines
}
