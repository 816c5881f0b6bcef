package report

import (
	"fmt"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

// Suggestion describes a computed key in a few words.
func Suggestion(key *answer.Key) string {
	inputs := say.List(key.Suggestion.Inputs)
	switch key.Suggestion.Kind {
	case model.Hash:
		return fmt.Sprintf("a hash of %s into %s", inputs, say.N(key.Suggestion.BucketCount(), "bucket"))
	case model.Coalesce:
		return inputs + " with its NULLs filled in"
	default:
		return inputs + " cut to the day"
	}
}

// SuggestionResult says how a computed key does.
func SuggestionResult(s answer.Row) string {
	loads := say.N(s.Loads(), "load")
	switch {
	case s.Pending() && s.Loads() > 0:
		return fmt.Sprintf("unmeasured; %s at best", loads)
	case s.Pending():
		return "unmeasured"
	case s.Fitness != model.Usable:
		return "no use: " + Unfit(s.Candidate)
	case s.Unweighed:
		return loads + " or more; not weighed"
	case s.Provisional():
		return loads + " or more"
	}
	result := fmt.Sprintf("%s, up to %s", loads, say.BytesBeside(s.At(s.Loads()).WorstBytes, s.Settings.Cap))
	switch {
	case s.Verdict.Outcome != answer.Fits:
		return result + "; " + strings.ToLower(Words(s.Verdict))
	case s.Misread(s.Loads()) == nil && !s.Settings.Settled:
		return result + "; safe under both readings"
	}
	return result
}

// SuggestionCosts lists what to know before using a computed key.
func SuggestionCosts(s *answer.Study, key *answer.Key) (lines []string) {
	costs := s.Costs(key)
	add := func(applies bool, line string) {
		if applies {
			lines = append(lines, line)
		}
	}
	if costs.Unmeasured {
		lines = append(lines, "To measure it: "+measureCommand(s, key))
	}
	add(costs.OtherHash, "For the tile this is an estimate: Databricks hashes differently from what was measured here.")
	add(costs.ReadsAll, "A hashed key can't skip files, so each load reads the whole table.")
	add(costs.MayCollide, "Its columns have few or heavy combinations, and another hash could put two in one bucket; measure it on the table itself.")
	add(costs.Sparse, "Its buckets average under 25 rows. If this is a sample, the whole table will need fewer loads; measure it there.")
	add(costs.Misread != nil, Misreading(costs.Misread))
	add(costs.NeedsTable, nameYourTable)
	return append(lines, "A computed key has not been tried in Domo itself.")
}
