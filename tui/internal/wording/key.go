package wording

import (
	"fmt"
	"strings"
	"unicode"

	"skewscope/model"
	"skewscope/model/say"
)

// Distinct is a column's number of values, or nothing if it was not measured.
func Distinct(c *model.Candidate) string {
	if c.State != model.StateDone {
		return ""
	}
	return say.Count(c.Distinct)
}

// Reason says why a column that is not ok can't be the key.
func Reason(c *model.Candidate) string {
	switch c.Fitness {
	case model.Unstable:
		return unstable(c.Stability)
	case model.HasNulls:
		return fmt.Sprintf("%s with a NULL key would be silently lost", say.N(c.NullRows, "row"))
	case model.ValueOverCap:
		return fmt.Sprintf("%s alone is %s", heaviestValue(c), say.Bytes(c.TopBytes(1)))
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

func unstable(s model.Stability) string {
	if s == model.Differed {
		return "it differed between two statements, so loads would lose and double rows"
	}
	return "it is built on the clock or on chance, so loads would lose and double rows"
}

func heaviestValue(c *model.Candidate) string {
	byWeight := c.TopBytes(1) > c.Scale.Bytes(c.Histogram.Top(1))
	switch {
	case byWeight && len(c.Weights.Heaviest) > 0:
		return "the value " + quoted(c.Weights.Heaviest[0].Name())
	case !byWeight && len(c.Heaviest) > 0:
		return "the value " + quoted(c.HeavyName(0))
	}
	return "its heaviest value"
}

// quoted keeps a value that is a word from reading as part of the sentence.
func quoted(label string) string {
	label = Shorten(label)
	if strings.IndexFunc(label, unicode.IsLetter) == 0 {
		return `"` + label + `"`
	}
	return label
}

// Shorten cuts a long value for use in a sentence.
func Shorten(label string) string {
	cut := model.Cut(label, 40)
	if cut != label {
		return cut + "…"
	}
	return label
}

// Batches says what a split deals.
func Batches(s model.Split) string {
	if s.ValuesPerBatch == 1 {
		return say.N(s.Batches, "batch") + " of 1 value"
	}
	return fmt.Sprintf("%s of up to %s", say.N(s.Batches, "batch"), say.N(s.ValuesPerBatch, "value"))
}

// Worst is the size of the biggest batch at some loads.
func Worst(c *model.Candidate, loads int64) string {
	return say.Bytes(c.At(loads).WorstBytes)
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
