package answer

import (
	"slices"

	"skewscope/model"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
)

// Settle is the one place where doubt changes a verdict. Own is what is said against the setting's keys.
// A setting that fails still fails; but that a search found nothing is a claim like any other.
func (s *Study) Settle(v Verdict, own doubt.List, searched bool) Verdict {
	open := slices.Concat(s.doubts, own)
	failsWithAnyKey := v.Cause == BadQuery || v.Cause == Empty
	foundNothing := searched && v.Outcome == Fails && !failsWithAnyKey
	awaitsEvidence := v.Outcome == Unknown && v.Cause != InDoubt
	switch {
	case foundNothing:
	case v.FitsToday() || v.Cause == InDoubt:
		open = open.Without(doubt.OfSearch)
	case awaitsEvidence && open.Has(doubt.SourceFailed): // which is why it waits
	default:
		return v
	}
	if v.Cause == OneLoad { // however its bytes are shared
		open = slices.DeleteFunc(open, func(w doubt.Warning) bool { return w.Code == doubt.RowsAsEven })
	}
	if w := open.First(doubt.Withholds); w != nil {
		return Verdict{Outcome: Unknown, Cause: causeOf(w.Code), Reason: w.Message}
	}
	w := open.First(doubt.Reserves)
	switch {
	case w == nil || v.Outcome != Fits:
		return v
	case v.Cause == ToolRule:
		return Verdict{Outcome: Wary, Cause: ToolRule, Reason: v.Reason}
	}
	return Verdict{Outcome: Wary, Cause: causeOf(w.Code), Reason: w.Message}
}

// causeOf is the cause that a doubt gives a verdict.
func causeOf(code doubt.Code) Cause {
	switch code {
	case doubt.SourceFailed:
		return SourceFailed
	case doubt.Unweighed:
		return Unweighed
	case doubt.ClockUnweighed:
		return ClockUnweighed
	case doubt.Undated, doubt.Searching:
		return Unmeasured
	case doubt.FailedColumns, doubt.Uncounted, doubt.FailedSuggestion:
		return Unfinished
	case doubt.RowsAsEven:
		return NoWidths
	case doubt.YoungTable:
		return Young
	}
	return InDoubt
}

// warnings lists what is said against every setting, less what the user has settled.
func warnings(r Request, e Evidence, plan *model.Plan) doubt.List {
	all := slices.Concat(sizeWarnings(r, e.Profile), e.Warnings, plan.Warnings())
	if plan.Profile.Widths == nil && !r.NoWeigh {
		all = append(all, doubt.Warn(doubt.RowsAsEven,
			"Rows were taken as equally wide, since this source has no widths. If some are far wider, a batch can be bigger than shown."))
	}
	return all.After(plan.Steps()...)
}

// openDoubts is the warnings, between the doubts that only a verdict speaks of.
func (s *Study) openDoubts() doubt.List {
	var failure doubt.List
	if err := s.Evidence.Failure; err != nil {
		failure = doubt.List{doubt.Warn(doubt.SourceFailed, "%s", doubt.Cited(err.Error()))}
	}
	return slices.Concat(failure, s.Warnings.Without(doubt.OfSearch), s.unseen(), s.Warnings)
}

// unseen lists where a key might be that a search has not judged.
func (s *Study) unseen() (all doubt.List) {
	if waiting := s.Plan.Profile.Waiting(); waiting > 0 {
		all = append(all, doubt.Warn(doubt.Uncounted, "nothing that was scanned fits, with %s to go", doubt.Count(waiting, "column")))
	}
	if c := firstWith(s.Plan.Candidates, model.Failed); c != nil {
		all = append(all, s.failedColumn(c))
	}
	if firstWith(s.Plan.Candidates, model.Usable) != nil { // then it is the loads that fail, and no key is missing
		return all
	}
	if long := s.Plan.Profile.Uncounted(); len(long) > 0 {
		all = append(all, doubt.Warn(doubt.Uncounted, "nothing that was scanned fits, but %[1]s was not counted; try the data itself with --key %[1]s", doubt.Words(long[0])))
	}
	if c := firstWith(s.Plan.Candidates, model.InDoubt); c != nil {
		all = append(all, doubt.Warn(doubt.DoubtedColumn, "the key might be %s. %s", doubt.Words(c.Name), doubt.Cited(c.Doubt().Message)))
	}
	if c := firstWith(s.Plan.Suggestions, model.Failed); c != nil {
		all = append(all, doubt.Warn(doubt.FailedSuggestion,
			"no column can be the key, and the computed %s could not be measured: %s", doubt.Words(c.Name), doubt.Cited(c.Failure)))
	}
	if c := firstWith(s.Plan.Candidates, model.Unsupported); c != nil {
		command := "plan"
		if s.Plan.Profile.Source.FromEditor() {
			command = "sql"
		}
		all = append(all, doubt.Warn(doubt.NestedColumn,
			"the key might be inside %s, which is nested; try a field with skewscope %s --derive %s",
			doubt.Words(c.Name), doubt.Words(command), doubt.Cited(reachInto(c.Column, sqltext.DialectOf(s.Plan.Profile.Source.Engine)))))
	}
	return all
}

func (s *Study) failedColumn(c *model.Candidate) doubt.Warning {
	if !s.Plan.Profile.Measured() {
		return doubt.Warn(doubt.FailedColumns, "no column could be scanned: %s", doubt.Cited(c.Failure))
	}
	return doubt.Warn(doubt.FailedColumns, "nothing that was scanned fits, but %s might; its scan failed: %s", doubt.Words(c.Name), doubt.Cited(c.Failure))
}

func firstWith(candidates []model.Candidate, fitness model.Fitness) *model.Candidate {
	i := slices.IndexFunc(candidates, func(c model.Candidate) bool { return c.Fitness == fitness })
	if i < 0 {
		return nil
	}
	return &candidates[i]
}

// doubtsOf lists what is said against the batches of one key.
func (s *Study) doubtsOf(key *Key, loads int64) doubt.List {
	all := key.Quirks()
	if key.Unweighed {
		all = append(all, doubt.Warn(doubt.Unweighed, "it fits by rows, but has not been weighed"))
	}
	if s.Future.Unweighed != nil && !key.FitsWhole() {
		all = append(all, doubt.Warn(doubt.ClockUnweighed,
			"it fits today, but the days of %s have not been weighed, so its growth is not known", doubt.Words(s.Future.Clock)))
	}
	if key.lacks != nil {
		all = append(all, doubt.Warn(doubt.Undated, "it fits today, but how it grows has not been measured"))
	}
	if s.collisionWouldBreak(key, loads) {
		all = append(all, doubt.Warn(doubt.HashMayCollide,
			"its columns have heavy combinations, and Databricks' hash could put two in one bucket, over the cap. Measure the table itself, with skewscope plan or skewscope sql"))
	}
	if column, days := s.Future.Young(); column != "" {
		all = append(all, doubt.Warn(doubt.YoungTable,
			"the table may be too young to forecast: %s has only %s. Judge it again later, or pass --clock with another date column, or none",
			doubt.Words(column), doubt.Count(days, "day")))
	}
	return all
}

// searchDoubts keeps a recommendation from showing a tick while it may still change.
func (s *Study) searchDoubts(r Request) doubt.List {
	if !r.isOpen() || s.Search.Lacks == nil || !s.Evidence.Live {
		return nil
	}
	return doubt.List{doubt.Warn(doubt.Searching, "the search for the best key has more to measure")}
}
