package report

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/model/target"
)

// Voice is how a sentence tells the reader to take the next step.
type Voice struct{ Remedy, Size, Retry string }

var flagVoice = Voice{Remedy: "Try --suggest", Size: "Pass --size", Retry: "Scan again"}

// Facts sums up a plan's table and settings, most important first.
func Facts(plan *model.Plan) []string {
	p, s, defaults := plan.Profile, plan.Settings, model.DefaultSettings()
	size := "size unknown"
	if p.Size.Known() {
		size = fmt.Sprintf("%s (%s)", say.Bytes(float64(p.Size.Bytes)), p.Size.Label())
	}
	if s.Growth != defaults.Growth {
		size += " ×" + say.Number(s.Growth)
	}
	facts := []string{size, "cap " + say.Bytes(float64(s.Cap))}
	if s.Reading != defaults.Reading {
		facts = append(facts, "loads read as values")
	}
	rows := say.N(p.Rows, "row")
	if p.Source.Query != "" {
		rows += " by query"
	}
	return append([]string{rows}, facts...)
}

// Mark is a glyph for a verdict, so that colour is never the only sign.
func Mark(v model.Verdict) string {
	switch v {
	case model.OK:
		return "✓"
	case model.Pending:
		return "·"
	case model.SizeUnknown:
		return "?"
	case model.Failed:
		return "!"
	default:
		return "✗"
	}
}

// StatusMark is Mark for a target's verdict.
func StatusMark(s target.Status, wary bool) string {
	if s == target.OK && wary {
		return "!"
	}
	return map[target.Status]string{target.OK: "✓", target.Unknown: "?", target.Fails: "✗"}[s]
}

// Figure is a column's minimum loads, or in a word or two why it has none.
func Figure(c *model.Candidate) string {
	switch {
	case c.Verdict == model.OK:
		return say.Count(c.MinLoads)
	case c.NullRows > 0 && c.Verdict != model.Failed:
		return say.Count(c.NullRows) + " NULL"
	case c.Verdict == model.Pending:
		return string(c.State)
	}
	return map[model.Verdict]string{
		model.Failed: "failed", model.Unsupported: "nested", model.Empty: "no rows", model.SizeUnknown: "no size", model.ValueOverCap: "too big",
	}[c.Verdict]
}

// Distinct is a column's number of values, or nothing if it was not measured.
func Distinct(c *model.Candidate) string {
	if c.State != model.StateDone {
		return ""
	}
	return say.Count(c.Distinct)
}

// Reason says why a column that is not ok can't be the key.
func Reason(c *model.Candidate) string {
	switch c.Verdict {
	case model.HasNulls:
		return fmt.Sprintf("%s with a NULL key would be silently lost", say.N(c.NullRows, "row"))
	case model.ValueOverCap:
		name := "its heaviest value"
		if len(c.Heaviest) > 0 {
			label := Shorten(c.HeavyName(0))
			if strings.IndexFunc(label, unicode.IsLetter) == 0 { // or a word would read as part of the sentence
				label = `"` + label + `"`
			}
			name = "the value " + label
		}
		return fmt.Sprintf("%s alone is %s", name, say.Bytes(c.Scale.Bytes(c.Histogram.Top(1))))
	case model.Failed:
		return "its scan failed: " + strings.TrimSuffix(c.Failure, ".")
	case model.Unsupported:
		return "a nested type can't be a key"
	case model.Empty:
		return "the table has no rows"
	case model.SizeUnknown:
		return "the table's size is unknown"
	case model.Pending:
		return "not scanned yet"
	default:
		return ""
	}
}

// Shorten cuts a long value for use in a sentence.
func Shorten(label string) string {
	if cut := model.Cut(label, 40); cut != label {
		return cut + "…"
	}
	return label
}

// Sentence says what a setting means, and what to do next.
func Sentence(plan *model.Plan, c *model.Candidate, loads int64, v Voice) string {
	next := v.Remedy + " for a computed key."
	if best := plan.Best(); best != nil {
		next = fmt.Sprintf("Use %s instead.", best.Name)
	}
	switch c.Verdict {
	case model.OK:
		return fitSentence(c, loads, v)
	case model.HasNulls:
		if plan.Best() != nil && FillWouldHelp(c) {
			next += " " + v.Remedy + " to fill them in."
		}
		return fmt.Sprintf("%s. %s", Reason(c), next)
	case model.ValueOverCap:
		return fmt.Sprintf("No setting fits: %s. %s", Reason(c), next)
	case model.SizeUnknown:
		return fmt.Sprintf("No NULLs, but %s. %s.", Reason(c), v.Size)
	case model.Failed:
		return fmt.Sprintf("No verdict: %s. %s.", Reason(c), v.Retry)
	case model.Pending:
		if c.NullRows > 0 {
			return fmt.Sprintf("Not counted yet, but %s with a NULL key would be silently lost.", say.N(c.NullRows, "row"))
		}
		return "Not counted yet."
	default:
		return fmt.Sprintf("No setting fits: %s.", Reason(c))
	}
}

func fitSentence(c *model.Candidate, loads int64, v Voice) string {
	if c.Rows <= c.Scale.RoomyLimit {
		return fmt.Sprintf("The whole table fits in one load. %s to try a bigger, what-if size.", v.Size)
	}
	split, edge, roomy := c.At(loads), c.Edge(), c.At(c.Recommended)
	byValues := c.Settings.Reading == model.ReadValues
	hasRoom := roomy.WorstRows <= c.Scale.RoomyLimit
	advice := ""
	if hasRoom && c.Recommended != edge {
		advice = fmt.Sprintf("%s %s room to grow %s%%", say.Count(c.Recommended), verb(c.Recommended, "leave"), say.Number(c.Settings.Headroom))
	}
	limit := fmt.Sprintf("%s just %s", say.N(edge, "load"), verb(edge, "fit"))
	if advice == "" {
		limit = fmt.Sprintf("%s %s", say.N(edge, "load"), verb(edge, "fit"))
	}
	room := say.Percent(c.Room(split))
	if c.Room(split) >= 0.1 { // 19.7% must not read as the 20% that it misses
		room = say.Percent(math.Floor(c.Room(split)*100) / 100)
	}
	switch {
	case !split.Fits && byValues:
		return "Too many. " + joinClauses(limit, advice)
	case !split.Fits:
		return "Too few. " + joinClauses(limit, advice)
	case split.WorstRows > c.Scale.RoomyLimit:
		return joinClauses("Fits, but can grow only "+room, advice)
	case loads > c.Distinct && !byValues:
		return fmt.Sprintf("Fits. With %s, more than %s change nothing.", say.N(c.Distinct, "value"), say.N(c.Distinct, "load"))
	case split.Batches >= 2*roomy.Batches:
		return fmt.Sprintf("Fits, in more batches than it needs; %s will do.", say.N(c.Recommended, "load"))
	case loads == edge:
		return fmt.Sprintf("Fits, with room to grow %s.", room)
	case byValues:
		return fmt.Sprintf("Fits, with room to grow %s. The maximum is %s.", room, say.Count(edge))
	}
	return fmt.Sprintf("Fits, with room to grow %s. The minimum is %s.", room, say.Count(edge))
}

func verb(subjects int64, plural string) string {
	if subjects == 1 {
		return plural + "s"
	}
	return plural
}

func joinClauses(first, second string) string {
	if second == "" {
		return first + "."
	}
	return first + "; " + second + "."
}

// Batches says what a split deals.
func Batches(s model.Split) string {
	if s.ValuesPerBatch == 1 {
		return say.N(s.Batches, "batch") + " of 1 value"
	}
	return fmt.Sprintf("%s of up to %s", say.N(s.Batches, "batch"), say.N(s.ValuesPerBatch, "value"))
}

// Setting is the tile's two fields, ready to copy, and the SELECT if the key is computed.
func Setting(plan *model.Plan, c *model.Candidate, loads int64) string {
	text := fmt.Sprintf("Query partition key: %s\n# of Loads: %d\n", c.Name, loads)
	if s := plan.Suggestion(c.Name); s != nil {
		return text + "\n" + s.Remedy.TileSelect + "\n"
	}
	if c.Expr != "" {
		text += fmt.Sprintf("Add %s to the tile's SELECT, as %s\n", c.Name, c.Expr)
	}
	return text
}
