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
	case c.State == model.StateUncounted:
		return "not counted, since it is long text"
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
		return "it is built on the current time or on chance, so loads would lose and double rows"
	}
	return unfitWords[c.Fitness]
}

func overCap(c *model.Candidate) string {
	return fmt.Sprintf("%s alone is %s", heaviestValue(c), say.BytesAgainst(c.TopBytes(1), c.Settings.Cap))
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

// Guarantee says what keeps NULLs out of a usable key, if anything does.
func Guarantee(key *answer.Key) string {
	switch {
	case key.Suggestion != nil && key.Suggestion.Kind != model.Day:
		return "Its expression can't be NULL."
	case key.Guaranteed():
		return "The schema declares it NOT NULL."
	}
	return ""
}

// Why says in a line why the recommended key won. There must be one.
func Why(s *answer.Study) string {
	p := s.Plan.Profile
	column := "column"
	if len(p.Unscanned) > 0 || p.Unfinished() { // the others may be better
		column = "scanned column"
	}
	best := s.Best()
	switch key := s.Recommended(); {
	case key != best:
		return plainInstead(best, column)
	case s.Search.WantsHash && len(s.Useful()) == 0 && !s.Evidence.Live:
		return fmt.Sprintf("No %s does better, but even data needs only %s; open the data itself to try a computed key.", column, say.N(s.Plan.Floor(), "load"))
	case s.OnlyChoice():
		return "It is the only " + column + " with no NULLs and no value over the cap."
	case best.Risky:
		return "Nothing without a caution passes."
	case best.Brief:
		return "No " + column + " lasts longer."
	case best.OwnBatches() > 1 && best.OwnReads().Known() && best.FollowsLayout():
		return say.Sentences("Its loads skip files.", Rival(s.Rival()))
	}
	return say.Sentences("No "+column+" takes much less work.", Rival(s.Rival()))
}

// plainInstead says what the best plain column, which may be nil, would take.
func plainInstead(best *answer.Key, column string) string {
	if best == nil {
		return "No plain " + column + " can be the key."
	}
	takes := fmt.Sprintf("The best plain %s, %s, would take %s", column, best.Name, say.N(best.Loads(), "load"))
	switch {
	case best.Risky:
		return takes + ", but " + best.Caution() + "."
	case best.Brief:
		return takes + ", and would not last."
	}
	return takes + "."
}

// Rival says why a key that takes fewer loads is not the best; nothing if there is none.
func Rival(r *answer.Rival) string {
	switch {
	case r == nil:
		return ""
	case r.Provisional():
		return fmt.Sprintf("%s may need fewer loads, but %s.", r.Name, r.Drawback)
	}
	return fmt.Sprintf("%s needs fewer loads, but %s.", r.Name, r.Drawback)
}
