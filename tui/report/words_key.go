package report

import (
	"fmt"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

// Distinct is a key's number of values, or nothing if it was not measured.
func Distinct(key *answer.Key) string {
	if !key.Measured() {
		return ""
	}
	return say.Count(key.Distinct)
}

// Minimum is a key's minimum loads, or in a word or two why it has none.
func Minimum(c *model.Candidate) string {
	switch {
	case c == nil:
		return "absent"
	case c.Fitness != model.Usable:
		return answer.Unfit(c)
	case c.Unweighed:
		return "≥ " + say.Count(c.MinLoads)
	}
	return say.Count(c.MinLoads)
}

var unfitWords = map[model.Fitness]string{
	model.Unsupported: "a nested type can't be a key",
	model.Empty:       "the table has no rows",
	model.SizeUnknown: "the table's size is unknown",
	model.Pending:     "not counted yet",
}

// Unfit says why a key is not usable, or nothing if it is.
func Unfit(c *model.Candidate) string {
	lost := say.N(c.NullRows, "row") + " with a NULL key would be silently lost"
	switch {
	case c.Fitness == model.HasNulls:
		return lost
	case c.Fitness == model.Pending && c.NullRows > 0:
		return "not counted yet, but " + lost
	case c.Fitness == model.ValueOverCap:
		return overCap(c)
	case c.Fitness == model.InDoubt:
		return strings.TrimSuffix(c.Doubt().Message, ".")
	case c.Fitness == model.Failed:
		return "its scan failed: " + strings.TrimSuffix(c.Failure, ".")
	case c.Fitness == model.Unstable && c.Stability == model.Differed:
		return "it differed between two statements, so loads would lose and double rows"
	case c.Fitness == model.Unstable && c.Stability == model.Tied:
		return "its window's order has ties, so loads would lose and double rows; add a unique column to that ORDER BY"
	case c.Fitness == model.Unstable:
		return "it is built on the clock or on chance, so loads would lose and double rows"
	}
	return unfitWords[c.Fitness]
}

func overCap(c *model.Candidate) string {
	return fmt.Sprintf("%s alone is %s", heaviestValue(c), say.Bytes(c.TopBytes(1)))
}

func heaviestValue(c *model.Candidate) string {
	byWeight := c.TopBytes(1) > c.Scale.Bytes(c.Histogram.Top(1))
	switch {
	case byWeight && len(c.Weights.Heaviest) > 0:
		return "the value " + say.Value(c.Weights.Heaviest[0].Name())
	case !byWeight && len(c.Heaviest) > 0:
		return "the value " + say.Value(c.HeavyName(0))
	}
	return "its heaviest value"
}

// Wide says why a key needs more than the guide says, or nothing if it doesn't.
func Wide(key *answer.Key) string {
	if !key.BeyondGuide() {
		return ""
	}
	var reasons []string
	if key.OwnShare > 0 {
		reasons = append(reasons, "the key itself adds "+say.Percent(key.OwnShare)+" to the table")
	}
	if wide := key.Wide(); wide != nil && (key.OwnShare == 0 || wide.Notable()) {
		reasons = append(reasons, wide.Clause(key.Column))
	}
	return fmt.Sprintf("Domo's guide gives %s, but %s.", say.N(key.GuideLoads(), "load"), strings.Join(reasons, ", and "))
}

// Guarantee says whether anything keeps NULLs out of a usable key.
func Guarantee(key *answer.Key) string {
	switch {
	case key.Suggestion != nil && key.Suggestion.Kind != model.Day:
		return "Its expression can't be NULL."
	case key.Guaranteed():
		return "The schema declares it NOT NULL."
	case key.NotNull != nil:
		return "It has no NULLs today, but the schema allows them."
	}
	return "It has no NULLs today, but nothing here guarantees that."
}

// Why says what puts the best column first. There must be one.
func Why(s *answer.Study) string {
	p := s.Plan.Profile
	column := "column"
	if len(p.Unscanned) > 0 || p.Unfinished() { // the others may be better
		column = "scanned column"
	}
	best := s.Best()
	rival := s.Rival()
	switch {
	case s.OnlyChoice():
		return "It is the only " + column + " with no NULLs and no value over the cap."
	case best.Brief:
		return "It has no NULLs, and no " + column + " lasts longer."
	case rival != nil && rival.ReadsMore:
		return "It has no NULLs, and its loads skip files. " + Rival(rival)
	case rival != nil:
		return "It has no NULLs and needs close to the fewest loads. " + Rival(rival)
	}
	why := "It has no NULLs, and no " + column + " needs fewer loads"
	if s.AnyBrief() {
		why = "It has no NULLs, and no " + column + " that lasts needs fewer loads"
	}
	if best.Role != "" && (best.Spread == nil || best.FollowsLayout()) {
		why += fmt.Sprintf("; as a %s column it lets each load skip files", best.Role)
	}
	return why + "."
}

// Rival says why a key that might have been the best is not; nothing if there is none.
func Rival(r *answer.Rival) string {
	switch {
	case r == nil:
		return ""
	case !r.Fewer:
		return fmt.Sprintf("%s %s.", r.Name, r.Drawback)
	}
	needs := "needs fewer"
	if r.Unweighed {
		needs = "may need fewer"
	}
	if r.ReadsMore { // no loads have been spoken of
		needs += " loads"
	}
	return fmt.Sprintf("%s %s, but %s.", r.Name, needs, r.Drawback)
}
