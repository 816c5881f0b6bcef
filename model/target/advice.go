package target

import (
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
)

// advice is a setting in the making.
type advice struct {
	answer.Setting
	headline string
	doubtful bool         // it rests on something that was not measured
	needs    ask.Question // what a live source could add
}

// conclude puts the gravest facts first, and gives the verdict that they come to.
func (a *advice) conclude() answer.Verdict {
	order := []answer.Level{answer.Problem, answer.Caution, answer.Note}
	slices.SortStableFunc(a.Facts, func(x, y answer.Fact) int { return slices.Index(order, x.Level) - slices.Index(order, y.Level) })
	v := answer.Verdict{Outcome: answer.Fits, Cause: answer.ToolRule, Reason: a.headline}
	switch {
	case a.has(answer.Problem):
		v.Outcome = answer.Fails
	case a.doubtful:
		v.Outcome = answer.Unknown
	case a.has(answer.Caution):
		v.Outcome = answer.Wary
	}
	leadsWithFact := v.Reason == "" || v.Outcome == answer.Fails
	if leadsWithFact && len(a.Facts) > 0 {
		v.Reason = a.Facts[0].Text
		a.Facts = a.Facts[1:]
	}
	return v
}

func (a *advice) has(level answer.Level) bool {
	return slices.ContainsFunc(a.Facts, func(f answer.Fact) bool { return f.Level == level })
}

func (a *advice) add(level answer.Level, format string, args ...any) {
	a.Facts = append(a.Facts, answer.Fact{Level: level, Text: fmt.Sprintf(format, args...)})
}

// sumUp sets the headline, which gives way to any problem.
func (a *advice) sumUp(format string, args ...any) { a.headline = fmt.Sprintf(format, args...) }

// unknown withholds the verdict, and says what it waits for.
func (a *advice) unknown(format string, args ...any) {
	a.doubtful = true
	a.sumUp(format, args...)
}

// find answers a question from the profile, or records that the advice needs it.
func (a *advice) find(in input, q model.Topic, what string) *model.Finding {
	f := in.Plan.Profile.Finding(q)
	if f == nil {
		a.needs = ask.Finding{Topic: q}
		a.unknown("Not measured yet: %s. That takes one more scan of the source itself.", what)
	}
	return f
}

// measured reports whether a column has counts, and says why if it has none.
func (a *advice) measured(c *model.Candidate) bool {
	switch c.Fitness {
	case model.Pending:
		a.unknown("%s has not been scanned yet.", c.Name)
	case model.Failed:
		a.unknown("The scan of %s failed: %s", c.Name, c.Failure)
	case model.Unsupported:
		a.add(answer.Problem, "%s is a nested type, which can't be used.", c.Name)
	case model.Empty:
		a.add(answer.Problem, "The table has no rows to judge %s by.", c.Name)
	default:
		return true
	}
	return false
}

// bars is nil if there is nothing to see.
func bars(label string, limit float64, sizes []float64) *answer.Bars {
	if len(sizes) == 0 || slices.Max(sizes) == 0 {
		return nil
	}
	return &answer.Bars{Label: label, Limit: limit, Sizes: sizes}
}
