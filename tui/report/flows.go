package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/model/say"
)

func flowsDocument(results flows.Results, f Format) *document {
	d := &document{Kind: "Check", Subject: "Deployed flows", Facts: flowsTally(results), Note: "Dates are estimates.", Footer: Limits, Terms: terms}
	overview := &table{Name: "flow", Figures: []string{"key", "dated by", "loads", "holds", "change to"}, Remark: "why", Worded: 2}
	d.add(section{Table: overview})
	if f != HTML { // where each flow has its own
		d.addList("Culprits", culprits(results))
		for _, r := range results {
			if sql := insteadSelect(r.Instead); sql != "" {
				d.add(section{Title: r.Name + " needs this SELECT for " + r.Instead.Key.Name, Minor: true, SQL: sql})
			}
		}
		d.addList("Warnings", sharedWarnings(results))
	}
	for i, r := range results {
		anchor := fmt.Sprintf("flow-%d", i+1)
		overview.Rows = append(overview.Rows, row{
			Badge:   badgeOf(r.Verdict, string(r.Status())),
			Name:    r.Name,
			Anchor:  anchor,
			Figures: []string{flowKey(r), flowClock(r), say.Count(r.Request.Loads), flowUntil(r), changeTo(r)},
			Remark:  strings.Join(strings.Fields(FlowReason(r)), " "), // an error may have several lines
		})
		d.add(flowSection(r, anchor))
	}
	return d
}

func culprits(results flows.Results) (lines []string) {
	for _, r := range results {
		if text := CulpritOf(r); text != "" {
			lines = append(lines, r.Name+": "+text)
		}
	}
	return lines
}

// flowSection gives no reason for the choice of key, since a check ranks no other columns.
func flowSection(r flows.Result, anchor string) section {
	s := section{Title: r.Name, Anchor: anchor, PageOnly: true}
	s.Summary = &summary{
		Badge:    badgeOf(r.Verdict, string(r.Status())),
		Subject:  flowKey(r) + " at " + say.N(r.Request.Loads, "load"),
		Headline: sentence(FlowReason(r)),
	}
	if change := changeTo(r); change != "" {
		s.Summary.Fields = []field{{"Change to", change}}
		s.SQL = insteadSelect(r.Instead)
		s.SQLNote = fromNote(r.Instead)
	}
	s.Summary.Lines = append(say.Filled(CulpritOf(r)), messagesOf(r)...)
	a := r.Answer
	if a == nil {
		return s
	}
	source := a.Plan.Profile.Source
	s.Lines = say.Filled(source.Name+" · "+factsLine(a)+".", source.Note)
	if a.Key.Distinct > 0 {
		s.Trials = []*answer.Answer{a}
	}
	return s
}

// flowsTally counts the flows of each status.
func flowsTally(results flows.Results) string {
	var counts []string
	for _, status := range flows.Statuses {
		if n := results.Count(status); n > 0 {
			counts = append(counts, say.Count(int64(n))+" "+string(status))
		}
	}
	return strings.Join(counts, ", ")
}

// flowKey is in the source's own spelling, if that is known.
func flowKey(r flows.Result) string {
	if r.Answer == nil {
		return r.Request.Key()
	}
	return r.Answer.Key.Name
}

func flowClock(r flows.Result) string {
	if r.Answer == nil {
		return ""
	}
	return r.Answer.Future.Clock
}

// FlowReason is why a flow has its status, as a clause.
func FlowReason(r flows.Result) string {
	a := r.Answer
	if a == nil {
		return r.Verdict.Reason
	}
	reason := because(a)
	if r.Verdict.Cause == answer.TooFew || r.Verdict.Cause == answer.TooMany {
		reason = "its biggest batch is " + notUnderCap(a.Batching.WorstBytes, a.Plan.Settings.Cap)
	}
	if riser, breaks := Pressing(a); breaks && r.Verdict.Cause == answer.FewDays {
		reason += fmt.Sprintf(", as %s brings %s of new rows", riserName(a.Key, riser), say.Percent(riser.RecentShare))
	}
	if r.Disproved() && a.Plan.Settings.Settled {
		reason += ", with # of Loads as the probe found it"
	}
	if a.Plan.Settings.Growth != 1 {
		reason = "with " + growthWords(a.Request) + ": " + reason
	}
	return reason
}

// notUnderCap words a size that doesn't fit.
func notUnderCap(size float64, limit int64) string {
	figure := say.BytesBeside(size, limit)
	capFigure := say.Bytes(float64(limit))
	if figure == capFigure {
		return "exactly the " + capFigure + " cap, and must be under it"
	}
	return figure + ", over the " + capFigure + " cap"
}

// flowUntil says how long the setting holds, or nothing if there is no date.
func flowUntil(r flows.Result) string {
	a := r.Answer
	switch {
	case r.HoldsUntil().IsZero() || r.Verdict.Cause == answer.OldData:
		return ""
	case a.OutlastsForecast():
		return "over " + span(a.DaysLeft)
	case a.FromToday(a.DaysLeft) == 0:
		return "no longer"
	}
	return "until " + r.HoldsUntil().Format(time.DateOnly)
}

// changeTo says what to set, or nothing if the flow needs no change or can't be judged.
func changeTo(r flows.Result) string {
	switch {
	case r.Status() == flows.OK || r.Status() == flows.Unknown || r.Verdict.Cause == answer.Empty:
		return ""
	case r.Verdict.Cause == answer.BadQuery:
		return "another query"
	case r.Instead != nil:
		return Subject(r.Instead)
	case r.Lasting == 0:
		return "another key"
	}
	return say.N(r.Lasting, "load")
}

func flowWarnings(r flows.Result) (all doubt.List) {
	a := r.Answer
	if a == nil {
		return nil
	}
	asked := r.Request
	if table := a.Future.Table; table != nil && table.Stale() && r.Verdict.Cause != answer.OldData {
		all = append(all, doubt.Warn(doubt.StaleClock, "The newest %s is %s.", doubt.Words(datedBy(a.Future)), doubt.Words(table.Newest.Format(time.DateOnly))))
	}
	if r.Disproved() {
		all = append(all, doubt.Warn(doubt.ReadingDisproved, "Its reading is %s, but the probe found %s, so it was judged under both. Remove its reading line.",
			doubt.Words(string(asked.Reading)), doubt.Words(string(asked.Probed))))
	}
	if a.Misread != nil && asked.Probed == "" {
		all = append(all, doubt.Warn(doubt.OtherReading, "%s", doubt.Words(Misreading(a.Misread))))
	}
	return slices.Concat(all, a.Cautions, a.Warnings.Without(doubt.OfSearch))
}

// messagesOf is a flow's own warnings, and then what to know of any key that it should change to.
func messagesOf(r flows.Result) (messages []string) {
	for _, w := range flowWarnings(r) {
		messages = append(messages, w.Message)
	}
	return append(messages, InsteadMessages(r.Instead)...)
}

// InsteadMessages is what to know of another key's setting, which may be nil.
func InsteadMessages(a *answer.Answer) (messages []string) {
	if a == nil {
		return nil
	}
	var cautions []string
	for _, w := range insteadWarnings(a) {
		cautions = append(cautions, w.Message)
	}
	for _, caution := range append(cautions, insteadNotes(a)...) {
		messages = append(messages, "If you change to "+a.Key.Name+": "+caution)
	}
	return messages
}

// insteadWarnings are about the key alone, since those about its table are the flow's too.
func insteadWarnings(a *answer.Answer) doubt.List {
	var young doubt.List
	if a.Verdict.Cause == answer.Young {
		young = doubt.List{doubt.Warn(doubt.YoungTable, "%s.", doubt.Words(a.Verdict.Reason))}
	}
	if a.Key.Suggestion != nil { // whose notes tell of the other reading
		return slices.Concat(young, a.Cautions)
	}
	return slices.Concat(young, keyWarnings(a.Key))
}

func insteadNotes(a *answer.Answer) []string {
	if a.Key.Suggestion == nil {
		return nil
	}
	return SuggestionCosts(a.Study, a.Key)
}

// sharedWarnings says each warning once, with the flows that it is about.
func sharedWarnings(results flows.Results) (lines []string) {
	var messages []string
	about := make(map[string][]string)
	for _, r := range results {
		for _, message := range messagesOf(r) {
			if !slices.Contains(messages, message) {
				messages = append(messages, message)
			}
			about[message] = append(about[message], r.Name)
		}
	}
	for _, message := range messages {
		lines = append(lines, say.List(about[message])+": "+message)
	}
	return lines
}

func jsonFlowsOf(results flows.Results) (out jsonFlows) {
	for _, r := range results {
		out.Flows = append(out.Flows, jsonFlow{
			Name:        r.Name,
			Status:      r.Status(),
			Reason:      FlowReason(r),
			Key:         flowKey(r),
			Loads:       r.Request.Loads,
			HoldsUntil:  jsonDate(r.HoldsUntil()),
			Clock:       nonZero(flowClock(r)),
			Recommended: nonZero(r.Lasting),
			Instead:     jsonInsteadOf(r.Instead),
			Culprit:     jsonCulpritOf(r),
			Warnings:    list(flowWarnings(r)),
		})
	}
	return out
}

// insteadSelect is the SELECT that makes a setting's key, if it is a computed one. The setting may be nil.
func insteadSelect(a *answer.Answer) string {
	if a == nil || a.Key.Suggestion == nil {
		return ""
	}
	return a.Key.Suggestion.TileSelect
}

func jsonInsteadOf(a *answer.Answer) *jsonInstead {
	if a == nil {
		return nil
	}
	return &jsonInstead{
		Key: a.Key.Name, Loads: a.Loads, Select: nonZero(insteadSelect(a)), Warnings: list(insteadWarnings(a)), Notes: list(insteadNotes(a)),
	}
}
