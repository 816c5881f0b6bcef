package wording

import (
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/answer"
)

// Remedy describes a computed key in a few words.
func Remedy(s *model.Suggestion) string {
	inputs := say.List(s.Remedy.Inputs)
	switch s.Remedy.Kind {
	case model.RemedyHash:
		return fmt.Sprintf("a hash of %s into %s", inputs, say.N(s.Remedy.Loads*s.Remedy.Loads, "bucket"))
	case model.RemedyCoalesce:
		return inputs + " with a stand-in for NULL"
	default:
		return inputs + " cut to the day"
	}
}

// RemedyResult says how a computed key does.
func RemedyResult(s *model.Suggestion) string {
	loads := say.N(s.Recommended, "load")
	switch {
	case s.Fitness == model.Usable && s.Unweighed:
		return fmt.Sprintf("%s or more; not weighed", loads)
	case s.Fitness == model.Usable && s.SafeBoth(s.Recommended) && !s.Settings.Settled:
		return fmt.Sprintf("%s, up to %s; safe under both readings", loads, Worst(&s.Candidate, s.Recommended))
	case s.Fitness == model.Usable:
		return fmt.Sprintf("%s, up to %s", loads, Worst(&s.Candidate, s.Recommended))
	case s.Fitness == model.Pending && s.Recommended > 0:
		return fmt.Sprintf("unmeasured; %s at best", loads)
	case s.Fitness == model.Pending:
		return "unmeasured"
	}
	return "no use: " + Reason(&s.Candidate)
}

// RemedyCosts lists what to know before using a computed key.
func RemedyCosts(plan *model.Plan, s *model.Suggestion) (lines []string) {
	costs := answer.CostsOf(plan, s)
	add := func(applies bool, line string) {
		if applies {
			lines = append(lines, line)
		}
	}
	add(costs.Unmeasured, "To measure it: "+measureCommand(plan))
	add(costs.OtherHash, "For the tile this is an estimate: Databricks hashes differently from what was measured here.")
	add(costs.ReadsAll, "A hashed key can't skip files, so each load reads the whole table.")
	add(costs.MayCollide, "Its columns have few or heavy combinations, and another hash could put two in one bucket; measure it on the table itself.")
	add(costs.Sparse, "Its buckets average under 25 rows. If this is a sample, the whole table will need fewer loads; measure it there.")
	add(costs.OneReading, Doubt(answer.TileAt(plan, &s.Candidate, s.Recommended)))
	add(costs.NeedsTable, "For the tile, put your Databricks table's name after FROM.")
	return append(lines, "A computed key has not been tried in Domo itself.")
}

// UnsaidCosts leaves out the costs that have been said already.
func UnsaidCosts(plan *model.Plan, s *model.Suggestion, said []string) []string {
	return slices.DeleteFunc(RemedyCosts(plan, s), func(line string) bool { return slices.Contains(said, line) })
}
