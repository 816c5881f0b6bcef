package tui

import (
	"errors"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/report"
	"skewscope/warehouse/source"
)

// markWatched marks the tables that have a flow.
func (s *surveying) markWatched() {
	all, _ := s.shell.host.Flows(s.file) // there need be no file yet, and saving says what is wrong with one
	if len(all) == 0 {
		return
	}
	watched := make(map[string][]answer.Request)
	for _, flow := range all {
		where := source.Where(flow.In(s.file, s.start.Spec, s.request).Spec)
		watched[where] = append(watched[where], flow.Request)
	}
	for _, row := range s.rows {
		row.watched = watched[source.Where(row.spec)]
	}
}

// saveFound adds a row's setting as soon as there is one, so that quitting loses none. It changes no flow.
func (s *surveying) saveFound(row *tableRow) {
	if row.Flow == nil {
		return
	}
	changes, err := s.shell.host.Add(s.file, []flows.Flow{*row.Flow})
	switch {
	case err != nil:
		row.Warnings = append(row.Warnings, say.Capital(err.Error())+".")
		s.shell.tell(row.Name + " was not saved; A tries again.")
	case changes[0].Alters():
		s.shell.tell("Left " + changes[0].Flow.Name + " as it is in " + s.file + "; A offers to change it.")
	case changes[0].Made:
		row.watched = append(row.watched, row.Flow.Request)
		row.Warnings = append(row.Warnings, say.Filled(report.Unclocked(changes))...)
	}
}

// save adds every setting to the watch file, and then asks about each flow there that one would change.
func (s *surveying) save() {
	var all []flows.Flow
	var leftOut []string
	for _, row := range s.rows {
		if row.Flow != nil {
			all = append(all, *row.Flow)
		}
		if row.Unsaved != nil {
			leftOut = append(leftOut, row.Name)
		}
	}
	if len(all)+len(leftOut) == 0 {
		s.shell.fail(errors.New("there is no setting to add yet; press s to scan, or Enter to explore"))
		return
	}
	changes, err := s.shell.host.Add(s.file, all)
	if err != nil {
		s.shell.fail(err)
		return
	}
	s.markWatched()
	told := report.Added(s.file, changes)
	if len(leftOut) > 0 {
		told = "Left out " + say.List(leftOut) + ", which check would not pass. " + told
	}
	s.shell.tell(told)
	replacer{shell: s.shell, file: s.file, replaced: s.markWatched}.offer(all, changes)
}
