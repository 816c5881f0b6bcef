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
	if s.Verdict.Outcome != answer.Fits {
		return result + "; " + strings.ToLower(Words(s.Verdict))
	}
	return result
}

// SuggestionCosts lists what to know before using a computed key.
func SuggestionCosts(s *answer.Study, key *answer.Key) []string {
	return append(suggestionSteps(s, key), suggestionFacts(s, key)...)
}

// suggestionSteps is the part of those that the reader may have to act on.
func suggestionSteps(s *answer.Study, key *answer.Key) []string {
	costs := s.Costs(key)
	var measure string
	if costs.Unmeasured {
		measure = "To measure it: " + measureCommand(s, key)
	}
	return say.Filled(
		measure,
		sayIf(costs.OtherHash, "Databricks hashes differently, so this is an estimate."),
		sayIf(costs.MayCollide, "Its columns have few or heavy combinations, and another hash could put two in one bucket; measure it on the table itself."),
		sayIf(costs.Sparse, "Its buckets average under 25 rows. If this is a sample, the table needs fewer loads."),
		Misreading(costs.Misread),
		sayIf(costs.NeedsTable, nameYourTable),
	)
}

func suggestionFacts(s *answer.Study, key *answer.Key) []string {
	costs := s.Costs(key)
	return say.Filled(
		sayIf(costs.ReadsAll, "A hashed key can't skip files, so each load reads the whole table."),
		"A computed key has not been tried in Domo itself.",
	)
}

func sayIf(applies bool, line string) string {
	if !applies {
		return ""
	}
	return line
}
