package tui

import (
	"time"

	"skewscope/model/say"
	"skewscope/tui/report"
)

func (e *explorer) View(width, height int) []string {
	panes := e.panel.dashboard(listWidth(e.session.plan().Profile, width), e.listPane().Draw)
	return append([]string{header(e.session.shown, width)}, panes.Draw(width, height-1)...)
}

func (e *explorer) listPane() keyList {
	a := e.session.shown
	rows := e.list.rows(a)
	p := a.Plan.Profile
	note := p.Source.Note
	if note == "" && !a.Evidence.Live && !p.Taken.IsZero() {
		note = "captured " + p.Taken.Format(time.DateOnly)
	}
	var why string
	switch {
	case !a.About.Batches || e.list.filter != "" || e.list.order > 0: // the best key need not be on top
	case a.Recommended() != a.Best():
		why = report.Why(a.Study)
	default:
		why = report.Rival(a.Rival())
	}
	ticked := e.ticks()
	if a.About.Batches {
		ticked = say.Filled(e.part)
	}
	return keyList{
		Title:       e.list.title(a.About.List),
		FigureTitle: a.About.Figure,
		Rows:        rows,
		Cursor:      placeOf(e.session.current(), rows),
		Ticked:      ticked,
		Cautions:    a.About.Batches,
		Status:      e.work.status(),
		Note:        note,
		Why:         why,
		Scroll:      &e.list.scroll,
	}
}
