package report

import (
	"skewscope/model"
	"skewscope/model/target"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/draw"
	"skewscope/tui/internal/wording"
)

// Voice is how a sentence tells the reader to take the next step.
type Voice struct{ Remedy, Size, Retry string }

// Sentence says what a setting means, and what to do next.
func Sentence(plan *model.Plan, c *model.Candidate, loads int64, v Voice) string {
	voice := wording.Flags
	voice.Remedy = v.Remedy
	voice.Size = v.Size
	voice.Retry = v.Retry
	return voice.Sentence(answer.TileAt(plan, c, loads))
}

// Facts sums up a plan's table and settings, most important first.
func Facts(plan *model.Plan) []string { return wording.FactsOf(plan).List() }

// Mark is a glyph for a verdict, so that colour is never the only sign.
func Mark(v model.Fitness) string { return wording.VerdictMark(v) }

// StatusMark is Mark for a target's verdict.
func StatusMark(s target.Status, wary bool) string { return wording.Mark(answer.GradeStatus(s, wary)) }

// Figure is a column's minimum loads, or in a word or two why it has none.
func Figure(c *model.Candidate) string { return wording.Minimum(c) }

// Distinct is a column's number of values, or nothing if it was not measured.
func Distinct(c *model.Candidate) string { return wording.Distinct(c) }

// Reason says why a column that is not ok can't be the key.
func Reason(c *model.Candidate) string { return wording.Reason(c) }

// Shorten cuts a long value for use in a sentence.
func Shorten(label string) string { return wording.Shorten(label) }

// Batches says what a split deals.
func Batches(s model.Split) string { return wording.Batches(s) }

// Setting is the tile's two fields, ready to copy, and the SELECT if the key is computed.
func Setting(plan *model.Plan, c *model.Candidate, loads int64) string {
	return wording.Setting(plan, c, loads)
}

// Table lines up rows of text for a terminal; align has an l or an r for each column.
func Table(align string, rows [][]string) []string { return draw.Table(align, rows) }

// Useful lists the remedies worth showing: those that fit, the best first, and those not yet measured.
func Useful(plan *model.Plan) []*model.Suggestion { return answer.Useful(plan) }

// HashWouldHelp reports whether to point from a key to a hashed one: not if it is one, or needs no splitting.
func HashWouldHelp(plan *model.Plan, c *model.Candidate) bool { return answer.HashWouldHelp(plan, c) }

// FillWouldHelp reports whether a key would fit if its NULLs were one more value.
func FillWouldHelp(c *model.Candidate) bool { return answer.FillWouldHelp(c) }

// Remedy describes a computed key in a few words.
func Remedy(s *model.Suggestion) string { return wording.Remedy(s) }

// RemedyResult says how a computed key does.
func RemedyResult(s *model.Suggestion) string { return wording.RemedyResult(s) }

// RemedyCosts lists what to know before using a computed key.
func RemedyCosts(plan *model.Plan, s *model.Suggestion) []string { return wording.RemedyCosts(plan, s) }

// DriftAlign is the alignment of DriftTable's columns.
const DriftAlign = wording.DriftAlign

// DriftTitle says what the comparison is with.
func DriftTitle(d *model.Drift) string { return wording.DriftTitle(d) }

// DriftLines says what changed in the table, and whether a setting still fits.
// The key may be nil; if not, its line comes first.
func DriftLines(d *model.Drift, key *model.Candidate, loads int64) []string {
	var change answer.Change
	if key != nil && key.Sized && loads > 0 {
		change.Answered = answer.FateOf(d, key.Name, loads)
	}
	return wording.DriftLines(d, &change)
}

// DriftTable lists the columns whose minimum loads or NULLs changed, under a header.
func DriftTable(d *model.Drift) [][]string { return wording.DriftTable(d) }
