package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

func flowsDocument(results flows.Results, f Format) *document {
	d := &document{Kind: "Check", Subject: "Deployed flows", Facts: flowsTally(results), Note: "Dates are estimates.", Footer: Limits, Terms: terms}
	overview := &table{Name: "flow", Figures: []string{"key", "clock", "loads", "holds", "change to"}, Remark: "why", Worded: 2}
	d.add(section{Table: overview})
	if f != HTML { // where each flow has its own
		d.addList("Warnings", sharedWarnings(results))
	}
	for i, r := range results {
		anchor := fmt.Sprintf("flow-%d", i+1)
		overview.Rows = append(overview.Rows, row{
			Badge:   badgeOf(r.Verdict, string(r.Status())),
			Name:    r.Name,
			Anchor:  anchor,
			Figures: []string{flowKey(r), flowClock(r), say.Count(r.Request.Loads), flowUntil(r), changeTo(r)},
			Remark:  strings.Join(strings.Fields(flowReason(r)), " "), // an error may have several lines
		})
		d.add(flowSection(r, anchor))
	}
	return d
}

// flowSection gives no reason for the choice of key, since a check ranks no other columns.
func flowSection(r flows.Result, anchor string) section {
	s := section{Title: r.Name, Anchor: anchor, PageOnly: true}
	s.Summary = &summary{
		Badge:    badgeOf(r.Verdict, string(r.Status())),
		Subject:  flowKey(r) + " at " + say.N(r.Request.Loads, "load"),
		Headline: sentence(flowReason(r)),
	}
	if change := changeTo(r); change != "" {
		s.Summary.Fields = []field{{"Change to", change}}
	}
	for _, w := range flowWarnings(r) {
		s.Summary.Lines = append(s.Summary.Lines, w.Message)
	}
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

func flowReason(r flows.Result) string {
	a := r.Answer
	if a == nil {
		return r.Verdict.Reason
	}
	reason := because(a)
	if r.Verdict.Cause == answer.TooFew || r.Verdict.Cause == answer.TooMany {
		reason = fmt.Sprintf("its biggest batch is %s, over the %s cap", say.Bytes(a.Split.WorstBytes), say.Bytes(float64(a.Plan.Settings.Cap)))
	}
	if riser, breaks := Pressing(a); breaks && r.Verdict.Cause == answer.FewDays {
		reason += fmt.Sprintf(", as %s brings %s of new rows", riserName(a.Key, riser), say.Percent(riser.RecentShare))
	}
	if a.Plan.Profile.Warned("query_cte") {
		reason += "; but the tile can't run its query's CTE"
	}
	return reason
}

// flowUntil says how long the setting holds, or nothing if there is no date.
func flowUntil(r flows.Result) string {
	a := r.Answer
	switch {
	case r.HoldsUntil().IsZero():
		return ""
	case a.OutlastsForecast():
		return "over " + span(a.DaysLeft)
	case isPast(a.Key.Path.Table, a.DaysLeft):
		return span(a.DaysLeft)
	}
	return "until " + r.HoldsUntil().Format(time.DateOnly)
}

// changeTo says what to set, or nothing if the flow needs no change or can't be judged.
func changeTo(r flows.Result) string {
	switch {
	case r.Status() == flows.OK || r.Status() == flows.Unknown || r.Verdict.Cause == answer.Empty:
		return ""
	case r.Lasting == 0:
		return "another key"
	}
	return say.N(r.Lasting, "load")
}

func flowWarnings(r flows.Result) (all []model.Warning) {
	a := r.Answer
	if a == nil {
		return nil
	}
	asked := a.Request
	if asked.Size+asked.TableSize > 0 && asked.SizeRows == 0 {
		all = append(all, model.Warn("fixed_size", "Its size is fixed, which hides growth; add size_rows, the rows that had that size."))
	}
	if table := a.Future.Table; table != nil && table.Stale() {
		all = append(all, model.Warn("stale_clock", "The newest %s is %s, and the days left count from then.", a.Future.Clock, table.Newest.Format(time.DateOnly)))
	}
	if reading := a.Plan.Settings.Reading; asked.Probed != "" && asked.Probed != reading {
		all = append(all, model.Warn("reading_disproved", "Its reading is %s, but the probe found %s.", reading, asked.Probed))
	}
	if a.Misread != nil && asked.Probed == "" {
		all = append(all, model.Warn("other_reading", "%s", misreading(a.Misread)))
	}
	aboutOthers := func(w model.Warning) bool { return w.Code == "failed_columns" }
	return append(all, slices.DeleteFunc(slices.Concat(a.Cautions, a.Warnings), aboutOthers)...)
}

// sharedWarnings says each warning once, with the flows that it is about.
func sharedWarnings(results flows.Results) (lines []string) {
	var messages []string
	about := make(map[string][]string)
	for _, r := range results {
		for _, w := range flowWarnings(r) {
			if !slices.Contains(messages, w.Message) {
				messages = append(messages, w.Message)
			}
			about[w.Message] = append(about[w.Message], r.Name)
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
			Reason:      flowReason(r),
			Key:         flowKey(r),
			Loads:       r.Request.Loads,
			HoldsUntil:  jsonDate(r.HoldsUntil()),
			Clock:       nonZero(flowClock(r)),
			Recommended: nonZero(r.Lasting),
			Warnings:    list(flowWarnings(r)),
		})
	}
	return out
}
