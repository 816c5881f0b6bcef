package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/model/say"
)

// Standing is how one table or flow stands, in words. Only a flow that needs a change holds its profile, so a survey can keep thousands.
type Standing struct {
	Name     string
	Size     model.Size // with no origin, it is not known
	Verdict  answer.Verdict
	Status   flows.Status
	Reason   string // a clause
	Assumed  string // what its verdict assumes, and the rest of its survey doesn't
	Warnings []string

	// The setting, if there is one.
	Key        string
	Loads      int64
	Suggested  bool   // the key is one that a search computed
	Select     string // in the source's dialect
	TileSelect string
	HoldsUntil time.Time
	Holds      string
	Gauge      *answer.Gauge // for a flow that is judged by its size

	// For a flow that needs a change.
	ChangeTo string
	Mends    bool            // that is a setting
	Culprit  *answer.Culprit // may be nil
	Blame    string          // that in words
	Result   *flows.Result

	// For a table with a setting, one of these.
	Flow    *flows.Flow
	Unsaved error // why check would not pass it
}

// Unanswered is a table or a flow whose answer is yet to come.
func Unanswered(name string) Standing {
	pending := answer.Verdict{Outcome: answer.Unknown, Cause: answer.Pending}
	return Standing{Name: name}.judged(pending, "it has not been scanned")
}

// Pending reports whether the answer is yet to come.
func (s Standing) Pending() bool { return s.Verdict.Cause == answer.Pending }

// SizeText is empty if the size is not known.
func (s Standing) SizeText() string {
	if s.Size.Origin == "" {
		return ""
	}
	return say.Bytes(float64(s.Size.Bytes))
}

// LoadsText is empty if there is no setting.
func (s Standing) LoadsText() string {
	if s.Loads == 0 {
		return ""
	}
	return say.Count(s.Loads)
}

// judged is the same table with another verdict, and no setting.
func (s Standing) judged(v answer.Verdict, reason string) Standing {
	oneLine := strings.Join(strings.Fields(reason), " ") // an error may have several
	return Standing{Name: s.Name, Size: s.Size, Verdict: v, Status: flows.Surveyed(v), Reason: oneLine}
}

// Failed is the same table, once something has kept it from an answer.
func (s Standing) Failed(err error) Standing { return s.judged(answer.Failure(err), err.Error()) }

// Sized is the same table, judged by its size alone.
func (s Standing) Sized(size model.Size, r answer.Request) Standing {
	s.Size = size
	verdict := r.BySize(size)
	switch verdict.Cause {
	case answer.OneLoad:
		return s.judged(verdict, inOneLoad(size, r.Settings()))
	case answer.SizeUnknown:
		return s.judged(verdict, "it has no size, as a view has none; give it one with skewscope plan --size")
	default:
		return s.judged(verdict, s.Reason)
	}
}

func inOneLoad(size model.Size, settings model.Settings) string {
	const ample = 10
	times := float64(settings.Cap) / float64(max(1, size.Bytes)) / settings.Growth
	if times >= ample {
		return "it fits in one load"
	}
	return "it fits in one load, and can grow " + say.Percent(times-1)
}

// Searched is the same table with the answer that was found for it, from a source that is read as the spec says.
func (s Standing) Searched(a *answer.Answer, spec answer.Spec) Standing {
	s = s.judged(a.Verdict, searchReason(a))
	p := a.Plan.Profile
	isTablesOwn := p.Size.Known() && !p.Size.Given() && p.Source.Query == ""
	if isTablesOwn { // it may have changed since it was sized
		s.Size = p.Size
	}
	if !a.Verdict.Passes() {
		return s
	}
	result := flows.Result{Flow: flows.Flow{Request: a.Request}, Verdict: a.Verdict, Answer: a}
	s.Key = a.Key.Name
	s.Loads = a.Loads
	s.Select = a.Select(a.Key)
	s.TileSelect = a.TileSelect(a.Key)
	s.HoldsUntil = a.HoldsUntil()
	s.Holds = flowUntil(result)
	if path := a.Key.Path; path != nil && path.Stale() {
		s = s.undated(a)
	}
	s.Warnings = messagesOf(result)
	for _, w := range a.Warnings {
		if w.Code == doubt.FailedColumns { // one of which may be a far better key
			s.Warnings = append(s.Warnings, w.Message)
		}
	}
	s.Suggested = a.Key.Suggestion != nil
	if s.Suggested {
		isSaid := func(line string) bool { return slices.Contains(s.Warnings, line) }
		s.Warnings = append(s.Warnings, slices.DeleteFunc(SuggestionCosts(a.Study, a.Key), isSaid)...)
	}
	s.Flow, s.Unsaved = watchable(a, spec)
	return s
}

// undated gives old data a span, since its date would be counted from a day long past.
func (s Standing) undated(a *answer.Answer) Standing {
	s.HoldsUntil = time.Time{}
	if !a.OutlastsForecast() {
		s.Holds = "about " + span(a.DaysLeft)
	}
	s.Reason += "; it holds for " + s.Holds + " " + pace(a.Key.Path.Table)
	return s
}

func searchReason(a *answer.Answer) string {
	switch {
	case a.Verdict.Cause == answer.NoKey:
		return "no column can be the key, and no computed key fits"
	case a.Verdict.Cause == answer.WontLast:
		return "no key holds until " + a.Key.Goal.Date.Format(time.DateOnly)
	case a.Verdict.Passes() && a.Key.Brief && a.Key.Forecast != nil:
		return "no key holds for long: " + fewDays(a)
	}
	return because(a)
}

// watchable is a setting as a flow, unless check would not pass that.
func watchable(a *answer.Answer, spec answer.Spec) (*flows.Flow, error) {
	flow, err := flows.Of(a, spec)
	if err != nil {
		return nil, err
	}
	checked := flows.Judged(flow, flow.Judge(a))
	switch {
	case checked.Verdict.Cause == answer.Unweighed:
		return nil, errors.New("check weighs the rows, and they were not weighed")
	case checked.Status() != flows.OK:
		return nil, fmt.Errorf("for check it would be %s: %s", checked.Status(), FlowReason(checked))
	}
	return &flow, nil
}

// Checked is how a flow stands.
func Checked(r flows.Result) Standing {
	s := Standing{Name: r.Name}.judged(r.Verdict, FlowReason(r))
	s.Status = r.Status()
	s.Key = flowKey(r)
	s.Loads = r.Request.Loads
	s.HoldsUntil = r.HoldsUntil()
	s.Holds = flowUntil(r)
	s.ChangeTo = changeTo(r)
	s.TileSelect = insteadSelect(r.Instead)
	s.Warnings = messagesOf(r)
	if r.Answer == nil {
		return s
	}
	s.Size = r.Answer.Plan.Profile.Size
	s.Culprit = r.Culprit()
	if s.Status == flows.OK || s.Culprit != nil && s.Culprit.Blame != answer.OnNulls {
		s.Gauge = r.Answer.Gauge
	}
	if s.ChangeTo != "" {
		s.Mends = r.Instead != nil || r.Lasting > 0
		s.Blame = CulpritOf(r)
		s.Result = &r
	}
	return s
}
