package report

import (
	"fmt"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

// Mark is a glyph for a verdict, so that colour is never the only sign.
func Mark(v answer.Verdict) string {
	if v.Cause == answer.Pending {
		return "·"
	}
	return marks[v.Outcome]
}

var marks = map[answer.Outcome]string{answer.Fits: "✓", answer.Wary: "!", answer.Fails: "✗", answer.Unknown: "?"}

var toolWords = map[answer.Outcome]string{answer.Fits: "Works", answer.Wary: "Works, with care", answer.Fails: "Doesn't work"}

// Words is a verdict in a few words.
func Words(v answer.Verdict) string {
	switch {
	case v.Outcome == answer.Unknown:
		return "No verdict"
	case v.Cause == answer.ToolRule:
		return toolWords[v.Outcome]
	case v.Outcome == answer.Fits:
		return "Fits"
	case v.Holds():
		return "Fits, with care"
	case v.Outcome == answer.Wary:
		return "Fits, but not for long"
	case v.Cause == answer.TooFew || v.Cause == answer.TooMany:
		return "Doesn't fit"
	case v.Cause == answer.WontLast:
		return "Won't last"
	case v.Cause == answer.BadQuery:
		return "The query won't load"
	case v.Cause == answer.NoKey || v.Cause == answer.Empty:
		return "No key works"
	}
	return "Can't be the key"
}

// Subject is what a verdict is about. It is empty if there is no key.
func Subject(a *answer.Answer) string {
	keys := strings.Join(a.Keys, " / ")
	switch {
	case !a.About.Batches && a.LoadsText != "":
		return strings.Join(say.Filled(keys, strings.ToLower(a.About.Dial)+" "+a.LoadsText), " · ")
	case a.About.Batches && a.Key != nil && a.Key.Fitness == model.Usable:
		return keys + " at " + say.N(a.Loads, "load")
	}
	return keys
}

// Voice is how a sentence tells the reader to take a next step. Where it has no words for one, that goes unsaid.
type Voice struct{ Suggest, Size, Retry, Weigh, Clock string }

// The voices of the command line and of the screen.
var (
	Flags = Voice{Suggest: "Try --suggest", Size: "Pass --size", Retry: "Scan again", Weigh: "Open the data itself", Clock: "Pass --clock"}
	Keys  = Voice{Suggest: "Press f", Size: "Press a", Retry: "Press R to try again", Weigh: "Press M"}
)

// Headline says what decided a verdict, and what to do next.
func (v Voice) Headline(a *answer.Answer) string {
	if a.Verdict.Cause == answer.ToolRule {
		return a.Verdict.Reason
	}
	return say.Sentences(sentence(because(a)), v.next(a))
}

// Problem says why an answer has no verdict, for whoever gave the flags.
func Problem(a *answer.Answer) string {
	if a.Verdict.Reason != "" && Flags.next(a) == "" {
		return a.Verdict.Reason
	}
	return say.Safe(strings.Join(say.Filled(Subject(a), Flags.Headline(a)), ": "))
}

// sentence gives a clause its capital, and one full stop.
func sentence(clause string) string { return say.Capital(strings.TrimSuffix(clause, ".")) + "." }

// because is a verdict's cause, as a clause.
func because(a *answer.Answer) string {
	key := a.Key
	switch a.Verdict.Cause {
	case answer.OneLoad:
		return "the whole table fits in one load"
	case answer.Roomy:
		return "it can grow " + Room(key, a.Loads)
	case answer.Spare:
		return fmt.Sprintf("it can grow %s, with %s spare for new values", Room(key, a.Loads), say.N(a.Loads-key.Distinct, "load"))
	case answer.Wasteful:
		return "it can grow " + Room(key, a.Loads) + ", in more batches than it needs"
	case answer.Tight, answer.LittleRoom:
		return littleRoom(a)
	case answer.FewDays:
		return fewDays(a)
	case answer.TooFew:
		return "too few loads"
	case answer.TooMany:
		return "too many loads"
	case answer.WontLast:
		return "it fits today, but not until " + key.Goal.Date.Format(time.DateOnly)
	case answer.NoForecast:
		return "it fits today, but there is no forecast to judge " + a.Request.Until.Format(time.DateOnly) + " by"
	case answer.DatePassed:
		return fmt.Sprintf("the date to hold until must be after the newest %s, %s", datedBy(a.Future), a.Future.Newest.Format(time.DateOnly))
	case answer.OldData:
		return fmt.Sprintf("the newest %s is %s, so its forecast has run out; refresh the source, or if it no longer grows add the line clock: none",
			datedBy(a.Future), a.Future.Newest.Format(time.DateOnly))
	case answer.NoKey:
		return "no column can be the key"
	case answer.Empty, answer.SizeUnknown:
		return unfitWords[model.Fitness(a.Verdict.Cause)]
	case answer.HasNulls, answer.ValueOverCap, answer.Unstable, answer.Unsupported, answer.Pending, answer.ScanFailed:
		return Unfit(key.Candidate)
	default:
		return a.Verdict.Reason
	}
}

func littleRoom(a *answer.Answer) string {
	if a.Key.Room(a.Batching) == 0 {
		return "it can't take one more value"
	}
	return "it can grow only " + Room(a.Key, a.Loads)
}

func fewDays(a *answer.Answer) string {
	days := a.FromToday(a.DaysLeft)
	switch {
	case days == 0:
		return "it may break with the next day's rows"
	case a.Key.Unfollowed():
		return "it has " + say.N(days, "day") + " left at most"
	}
	return "it has about " + say.N(days, "day") + " left"
}

// next is the step that follows from a verdict, or nothing.
func (v Voice) next(a *answer.Answer) string {
	switch a.Verdict.Cause {
	case answer.OneLoad:
		return step(v.Size, " to try a bigger, what-if size.")
	case answer.Roomy:
		return edge(a)
	case answer.Wasteful:
		return say.N(a.Key.Recommended, "load") + " will do."
	case answer.Tight:
		return roomier(a)
	case answer.FewDays, answer.LittleRoom:
		return lasting(a)
	case answer.TooFew, answer.TooMany:
		return justFits(a)
	case answer.WontLast:
		return toHold(a.Key)
	case answer.NoForecast:
		if a.Key.Unfollowed() {
			return step(v.Weigh, " to follow its values.")
		}
		return step(v.Clock, " to name a date column to make one from.")
	case answer.Unweighed, answer.ClockUnweighed:
		return step(v.Weigh, " to weigh it.")
	case answer.Unmeasured:
		return step(v.Weigh, " to go on.")
	case answer.SizeUnknown:
		return step(v.Size, " to give it: the sizeInBytes of DESCRIBE DETAIL.")
	case answer.ScanFailed, answer.Unfinished:
		return step(v.Retry, ".")
	case answer.HasNulls, answer.ValueOverCap, answer.Unstable, answer.NoKey:
		return v.otherKey(a)
	default:
		return ""
	}
}

func step(how, why string) string {
	if how == "" {
		return ""
	}
	return how + why
}

func (v Voice) otherKey(a *answer.Answer) string {
	best := a.Recommended()
	switch {
	case a.Request.Deployed || !a.Plan.Profile.Size.Known(): // the other columns were not ranked
		return ""
	case best == nil:
		return v.tryComputed(a)
	case best.Suggestion != nil:
		return "Use the computed " + best.Name + " instead."
	case a.Key != nil && a.Key.FillWouldHelp() && !a.Request.Suggest:
		return say.Sentences("Use "+best.Name+" instead.", step(v.Suggest, " to fill them in."))
	}
	return "Use " + best.Name + " instead."
}

// tryComputed points to a computed key, unless one has been tried.
func (v Voice) tryComputed(a *answer.Answer) string {
	if a.Request.Suggest || a.Plan.Profile.Sought.Hash.EvenBatches > 0 {
		return ""
	}
	return step(v.Suggest, " for a computed key.")
}
