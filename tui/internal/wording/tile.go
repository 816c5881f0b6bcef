package wording

import (
	"fmt"
	"math"
	"strings"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/answer"
)

// Voice is how a sentence tells the reader to take the next step.
type Voice struct{ Remedy, Size, Retry, Weigh string }

// The voices of the command line and of the screen.
var (
	Flags = Voice{Remedy: "Try --suggest", Size: "Pass --size", Retry: "Scan again", Weigh: "Open the data with it as --key"}
	Keys  = Voice{Remedy: "Press f", Size: "Press S", Retry: "Press R to try again", Weigh: "Press M"}
)

// Sentence says what a setting means, and what to do next.
func (v Voice) Sentence(t *answer.Tile) string {
	c := t.Key
	if c == nil {
		return v.noKey(t)
	}
	var finding string
	switch c.Fitness {
	case model.Usable:
		return v.standing(t)
	case model.Pending:
		return pending(c)
	case model.HasNulls:
		finding = Reason(c) + "."
	case model.SizeUnknown:
		finding = "No NULLs, but " + Reason(c) + "."
	case model.Failed:
		finding = "No verdict: " + Reason(c) + "."
	default:
		finding = "No setting fits: " + Reason(c) + "."
	}
	return Sentences(finding, v.step(t))
}

// Sentences joins those that are not empty.
func Sentences(texts ...string) string { return strings.Join(Filled(texts...), " ") }

func (v Voice) noKey(t *answer.Tile) string {
	switch {
	case t.Plan.Profile.Rows == 0:
		return "There are no rows to judge a key by."
	case t.Next == answer.GiveSize:
		return "No verdict: the table's size is unknown. " + v.step(t)
	case t.Next == answer.Rescan:
		return "? None of the columns that could be scanned can be the key."
	}
	return Sentences("✗ No column can be the key.", v.step(t))
}

func (v Voice) step(t *answer.Tile) string {
	switch t.Next {
	case answer.GiveSize:
		return v.Size + "."
	case answer.Rescan:
		return v.Retry + "."
	case answer.UseBest:
		return fmt.Sprintf("Use %s instead.", t.Plan.Best().Name)
	case answer.UseBestOrFill:
		return fmt.Sprintf("Use %s instead. %s to fill them in.", t.Plan.Best().Name, v.Remedy)
	case answer.Suggest:
		if t.Key == nil {
			return v.Remedy + " for a computed one."
		}
		return v.Remedy + " for a computed key."
	default:
		return ""
	}
}

func pending(c *model.Candidate) string {
	if c.NullRows > 0 {
		return fmt.Sprintf("Not counted yet, but %s with a NULL key would be silently lost.", say.N(c.NullRows, "row"))
	}
	return "Not counted yet."
}

func (v Voice) standing(t *answer.Tile) string {
	c := t.Key
	switch t.Standing {
	case answer.Unweighed:
		return v.unweighed()
	case answer.OneLoad:
		return fmt.Sprintf("The whole table fits in one load. %s to try a bigger, what-if size.", v.Size)
	case answer.TooMany:
		return "Too many. " + withAdvice(justFits(t), t)
	case answer.TooFew:
		return "Too few. " + withAdvice(justFits(t), t)
	case answer.Tight:
		return withAdvice(tight(t), t)
	case answer.Spare:
		return fmt.Sprintf("Fits, with room to grow %s: %s spare for new values.", Room(c, t.Loads), say.N(t.Loads-c.Distinct, "load"))
	case answer.Wasteful:
		return fmt.Sprintf("Fits, in more batches than it needs; %s will do.", say.N(c.Recommended, "load"))
	default:
		return Sentences(fmt.Sprintf("Fits, with room to grow %s.", Room(c, t.Loads)), edge(t))
	}
}

func (v Voice) unweighed() string {
	const finding = "Fits by rows, but is not yet weighed."
	if v.Weigh == "" {
		return finding
	}
	return finding + " " + v.Weigh + " to weigh it."
}

func justFits(t *answer.Tile) string {
	loads := t.Key.Edge()
	if t.Key.Unweighed {
		return "By rows alone, not yet weighed, " + say.N(loads, "load") + " " + Verb(loads, "fit")
	}
	if t.Roomy == 0 {
		return say.N(loads, "load") + " " + Verb(loads, "fit")
	}
	return say.N(loads, "load") + " just " + Verb(loads, "fit")
}

func withAdvice(clause string, t *answer.Tile) string {
	if t.Roomy == 0 {
		return clause + "."
	}
	share := say.Number(t.Key.Settings.Headroom) + "%"
	if !t.Key.LeavesHeadroom(t.Key.At(t.Roomy)) {
		share = Room(t.Key, t.Roomy)
	}
	return fmt.Sprintf("%s; %s %s room to grow %s.", clause, say.Count(t.Roomy), Verb(t.Roomy, "leave"), share)
}

func tight(t *answer.Tile) string {
	if t.Key.Room(t.Split) == 0 {
		return "Fits, but not with one more value"
	}
	return "Fits, but can grow only " + Room(t.Key, t.Loads)
}

// Room is how much the table can grow at some loads. It rounds down, since 19.7% must not read as the 20% that it misses.
func Room(c *model.Candidate, loads int64) string {
	share := c.Room(c.At(loads))
	if share >= 100 {
		return "over 100-fold"
	}
	if share >= 0.1 {
		share = math.Floor(share*100+1e-9) / 100
	}
	return say.Percent(share)
}

func edge(t *answer.Tile) string {
	loads := t.Key.Edge()
	if loads == t.Loads {
		return ""
	}
	return fmt.Sprintf("The %s is %s.", EdgeName(t.Key.Settings.Reading), say.Count(loads))
}

// EdgeName is what to call the setting that only just fits.
func EdgeName(r model.Reading) string {
	if r == model.ReadValues {
		return "maximum"
	}
	return "minimum"
}
