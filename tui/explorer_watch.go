package tui

import (
	"errors"
	"fmt"
	"strings"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/model/say"
	"skewscope/tui/report"
)

// watch records the setting on show, for skewscope check.
func (e *explorer) watch() {
	if e.work.busy() {
		e.shell.fail(errors.New("not saved: a scan is running; press A again when it ends"))
		return
	}
	flow, err := flows.Of(e.session.shown, e.work.source.Spec)
	if err == nil {
		err = e.checkFinished(flow)
	}
	if err != nil {
		e.shell.fail(err)
		return
	}
	e.record(flow, nil)
}

// checkFinished refuses a setting whose verdict may yet change.
func (e *explorer) checkFinished(flow flows.Flow) error {
	checked := flow.Judge(e.session.shown)
	_, lacking := e.work.source.Next(checked)
	switch {
	case e.session.shown.Verdict.Outcome == answer.Unknown:
		return errors.New("not saved: " + headline(e.session.shown))
	case e.session.request.NoWeigh && checked.Verdict.Cause == answer.Unweighed:
		return errors.New("not saved: check weighs the rows; press a, and turn weighing on")
	case lacking && e.work.live():
		return errors.New("not saved: press M first, to measure what check will")
	}
	return nil
}

// record saves a flow, and asks first if that would change one in the file.
func (e *explorer) record(flow flows.Flow, agreed *flows.Change) {
	place := e.shell.watchPlace(e)
	keepsSource := place.Name != ""
	if asked := e.session.request; keepsSource && asked.Size+asked.TableSize == 0 { // a capture's own size needs no field
		flow.Request.Size = 0
		flow.Request.SizeRows = 0
	}
	change, err := e.shell.host.Record(place, flow, agreed)
	switch {
	case err != nil:
		e.shell.fail(err)
	case change.Made:
		e.shell.tell(e.recorded(place.File, change))
	default:
		replace := func() { e.record(flow, &change) }
		e.shell.askToReplace(place.File, change, e.kept(flow, change), replace, func() {})
	}
}

// kept says what a flow would keep that the screen has not taken into account.
func (e *explorer) kept(flow flows.Flow, c flows.Change) string {
	var kept []string
	flow.Name = c.Flow.Name
	flow.Spec.Source = c.Flow.Spec.Source
	for _, d := range flows.Differences(flow, c.Flow) {
		kept = append(kept, d.Field+": "+d.Is)
	}
	if len(kept) == 0 {
		return e.otherVerdict(c.Flow)
	}
	return say.Sentences("It keeps "+strings.Join(kept, ", ")+".", e.otherVerdict(c.Flow))
}

func (e *explorer) recorded(file string, c flows.Change) string {
	r := c.Flow.Request
	text := fmt.Sprintf("Added %s in %s: %s at %s", c.Flow.Name, file, r.Key(), say.N(r.Loads, "load"))
	if c.Was != nil {
		text = fmt.Sprintf("Updated %s: %s at %s", c.Flow.Name, r.Key(), say.N(r.Loads, "load"))
	}
	if r.Clock == forecast.NoClock && e.session.shown.Future.Table != nil {
		text += ", with clock: none"
	}
	return say.Sentences(text+".", e.otherVerdict(c.Flow))
}

// otherVerdict says what check will make of a flow, if that is not what the screen shows.
func (e *explorer) otherVerdict(flow flows.Flow) string {
	if !flow.ReadsAs(e.work.source.Spec) {
		return "It reads the files otherwise than this screen did, so run skewscope check."
	}
	checked := flows.Judged(flow, flow.Judge(e.session.shown))
	if checked.Verdict.Outcome == e.session.shown.Verdict.Outcome {
		return ""
	}
	return fmt.Sprintf("For check it is %s: %s.", checked.Status(), strings.TrimSuffix(report.FlowReason(checked), "."))
}
