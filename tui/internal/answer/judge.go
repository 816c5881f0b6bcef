package answer

import (
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/request"
)

// Of answers a request.
func Of(r request.Request, e Evidence) *Answer { return new(Judge).Answer(r, e) }

// Judge gives the answers that [Of] does, but keeps its last study, so that
// moving the key or the loads doesn't rank the table again.
type Judge struct {
	asked request.Request
	study *Study
}

// Answer answers a request.
func (j *Judge) Answer(r request.Request, e Evidence) *Answer {
	t := TargetNamed(r.Target)
	sameProfile := j.study != nil && j.study.Evidence.Profile == e.Profile
	reread := j.asked
	reread.Settings.Reading = r.Settings.Reading
	switch {
	case sameProfile && j.asked.SameTable(r):
	case sameProfile && reread.SameTable(r):
		j.study = study(t, r, e, j.study.Plan.WithReading(r.Settings.Reading))
	default:
		j.study = study(t, r, e, model.Judge(sized(r, e.Profile), r.Settings))
	}
	j.asked = r
	return decide(t, r, j.study)
}

// OfPlan answers for a table that has been judged already.
func OfPlan(t Target, r request.Request, plan *model.Plan, drift *model.Drift) *Answer {
	s := &Study{Evidence: Evidence{Profile: plan.Profile}, Plan: plan, Drift: drift}
	if drift != nil {
		s.Warnings = drift.Warnings()
	}
	s.rate(t, r)
	return decide(t, r, s)
}

func study(t Target, r request.Request, e Evidence, plan *model.Plan) *Study {
	s := &Study{Evidence: e, Plan: plan, Warnings: slices.Concat(sizeWarnings(r, e.Profile), e.Warnings)}
	if r.Earlier != nil {
		s.Drift = model.Compare(r.Earlier, s.Plan)
	}
	s.rate(t, r)
	if plan.Profile.Widths == nil && !r.NoWeigh {
		s.Warnings = append(s.Warnings, model.Warn("rows_as_even",
			"Rows were taken as equally wide, since this source has no widths. If some are far wider, a batch can be bigger than shown."))
	}
	return s
}

func (s *Study) rate(t Target, r request.Request) {
	s.clocks = newClocks(r, s.Plan)
	s.clocks.aim()
	s.About = t.About(r.Options)
	if s.About.Remedies {
		s.Rival = rivalOf(s.Plan)
	}
	s.Rows = t.rate(r, s.Plan)
	s.Warnings = append(s.Warnings, s.Plan.Warnings()...)
	for i := range s.Plan.Suggestions {
		remedy := &s.Plan.Suggestions[i]
		if s.About.Remedies && remedy.Measured() {
			s.Remedies = append(s.Remedies, RowOf(&remedy.Candidate))
		}
	}
	slices.SortStableFunc(s.Remedies, func(a, b Row) int { return model.ByMinLoads(a.Candidate, b.Candidate) })
}

func decide(t Target, r request.Request, s *Study) *Answer {
	a := &Answer{Study: s, Request: r}
	if err := s.checkKeys(r.Keys); err != nil {
		a.Problem = err
		a.Void = true
		return a
	}
	t.decide(a)
	if err := a.scanFailure(); err != nil {
		a.doubt(err)
	}
	a.Void = a.Outcome == Unknown && !s.Plan.Profile.Measured()
	return a
}

// doubt withholds the outcome.
func (a *Answer) doubt(why error) {
	a.Outcome = Unknown
	a.Problem = why
}

// checkKeys makes sure that each key is listed for the target, and is named once.
func (s *Study) checkKeys(names []string) error {
	var found []*model.Candidate
	for _, name := range names {
		c := s.Plan.Find(name)
		isRemedy := s.Plan.Profile.Column(name) == nil
		if c == nil || isRemedy && !s.About.Remedies {
			return NoSuchKey(s.Plan.Profile, name)
		}
		if slices.Contains(found, c) {
			return fmt.Errorf("--key names %s twice", c.Name)
		}
		found = append(found, c)
	}
	return nil
}

// NoSuchKey explains a key that is not among a profile's columns.
func NoSuchKey(p *model.Profile, key string) error {
	if slices.Contains(p.Unscanned, key) {
		return fmt.Errorf("%q was not scanned; scan the source with it among --columns", key)
	}
	return fmt.Errorf("there is no column %q; there are %s", key, say.List(p.Names()))
}

// scanFailure reports a failed scan that the outcome hangs on.
func (a *Answer) scanFailure() error {
	if a.Request.Key() != "" {
		c := a.Plan.Find(a.Request.Key())
		if c.Fitness == model.Failed {
			return fmt.Errorf("the scan of %s failed: %s", c.Name, c.Failure)
		}
		return nil
	}
	p := a.Plan.Profile
	i := slices.IndexFunc(p.Columns, func(c model.Column) bool { return c.State == model.StateFailed })
	switch {
	case i < 0:
		return nil
	case !p.Measured():
		return fmt.Errorf("no column could be scanned: %s", p.Columns[i].Failure)
	case a.Outcome == Fails && a.searched:
		return fmt.Errorf("nothing that was scanned fits, but %s might; its scan failed: %s", p.Columns[i].Name, p.Columns[i].Failure)
	}
	return nil
}
