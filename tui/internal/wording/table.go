// Package wording puts an answer's values into the sentences that the screen
// and the printed formats share. It decides nothing.
package wording

import (
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/answer"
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
		f.Size = fmt.Sprintf("%s (%s)", say.Bytes(float64(p.Size.Bytes)), p.Size.Label())
	}
	if s.Growth != defaults.Growth {
		f.Size += " ×" + say.Number(s.Growth)
	}
	if s.Reading != defaults.Reading {
		f.Reading = "loads read as values"
	}
	return f
}

// List gives the facts, most important first.
func (f Facts) List() []string { return Filled(f.Rows, f.Size, f.Cap, f.Reading) }

// Filled leaves out the texts that are empty.
func Filled(texts ...string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// Limits says what no answer can know.
const Limits = "Rows are exact. Bytes are an estimate: the stored size, shared among rows by their widths where those are weighed. None of this has been tried in Domo itself."

// Mark is a glyph for a grade, so that colour is never the only sign.
func Mark(g answer.Grade) string {
	switch g {
	case answer.Good:
		return "✓"
	case answer.Waiting:
		return "·"
	case answer.Unsure:
		return "?"
	case answer.Wary, answer.Unread:
		return "!"
	default:
		return "✗"
	}
}

// VerdictMark is Mark for the tile's verdict on a key.
func VerdictMark(v model.Fitness) string { return Mark(answer.GradeVerdict(v)) }

// NullWords warns of the columns in which a word for NULL stands as text.
func NullWords(columns []string) string {
	return fmt.Sprintf("A word like NULL, NA, nan or None stands as text in %s. If a file means NULL by it, pass --null.", say.List(columns))
}

// Verb agrees with the number of its subjects.
func Verb(subjects int64, plural string) string {
	if subjects == 1 {
		return plural + "s"
	}
	return plural
}
