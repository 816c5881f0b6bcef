package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/model/target"
	"skewscope/tui/report"
)

// row is a line of the candidate list.
type row struct {
	*model.Candidate
	mark, figure string
}

// order is a way to sort the list.
type order struct {
	name    string
	compare func(a, b row) int
}

var orders = []order{
	{"", func(row, row) int { return 0 }},
	{"name", func(a, b row) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) }},
	{"values", func(a, b row) int { return cmp.Compare(b.Distinct, a.Distinct) }},
	{"min loads", func(a, b row) int { return model.ByMinLoads(a.Candidate, b.Candidate) }},
	{"NULLs", func(a, b row) int { return cmp.Compare(b.NullRows, a.NullRows) }},
}

// session is what the user has chosen about one profile, and what follows from that.
type session struct {
	source   Source // nil in the lab
	profile  *model.Profile
	earlier  *model.Profile
	size     int64 // the user's; 0 for the source's own
	settings model.Settings

	key          string // the selected row; empty to follow the best
	loads        int64  // the loads or a target's setting; 0 to follow the recommendation
	filter       string
	order        int
	listRemedies bool // computed keys are in the list

	target  target.Target // nil for Domo
	choices target.Options
	ticked  []string // the keys of a target that takes several

	keyOrder, log, zoom bool

	// Worked out from the rest, by judge.
	plan     *model.Plan
	rows     []row
	targeted *report.Targeted
}

// poll picks up whatever the source has measured since the last look.
func (s *session) poll() {
	if p := s.source.Profile(); p != s.profile {
		s.profile = p
		s.judge()
	}
}

func (s *session) input() target.Input {
	return target.Input{Plan: s.plan, Earlier: s.earlier, Now: time.Now(), Options: s.choices}
}

// judge follows a change of profile, settings or target.
func (s *session) judge() {
	s.plan, s.targeted = model.Judge(s.profile.WithSize(s.size), s.settings), nil
	if s.target != nil {
		s.targeted = &report.Targeted{About: s.target.About(s.choices), Ratings: target.Rank(s.target, s.input())}
	}
	s.list()
}

// list follows a change of filter or order.
func (s *session) list() {
	s.rows = nil
	add := func(r row) {
		if matches(r.Name, s.filter) {
			s.rows = append(s.rows, r)
		}
	}
	if s.targeted != nil {
		for _, r := range s.targeted.Ratings {
			add(row{r.Candidate, report.StatusMark(r.Status, r.Wary), r.Figure})
		}
	} else {
		for _, sg := range report.Useful(s.plan) {
			if sg.Measured() && (s.listRemedies || strings.EqualFold(sg.Name, s.key)) {
				add(row{&sg.Candidate, report.Mark(sg.Verdict), report.Figure(&sg.Candidate)})
			}
		}
		for i := range s.plan.Candidates {
			c := &s.plan.Candidates[i]
			add(row{c, report.Mark(c.Verdict), report.Figure(c)})
		}
	}
	slices.SortStableFunc(s.rows, orders[s.order].compare)
	s.advise()
}

// advise follows a change of key or setting.
func (s *session) advise() {
	if s.targeted == nil {
		return
	}
	choice := target.Choice{Keys: []string{s.current().Name}, Setting: s.loads}
	if s.targeted.About.Ordered && len(s.ticked) > 0 {
		choice.Keys = s.ticked
	}
	s.targeted.Advice = target.Advise(s.target, s.input(), choice)
}

func (s *session) cursor() int {
	return max(0, slices.IndexFunc(s.rows, func(r row) bool { return r.Name == s.key }))
}

// current is the selected key. With nothing passing the filter, it is the one selected before.
func (s *session) current() *model.Candidate {
	if len(s.rows) > 0 {
		return s.rows[s.cursor()].Candidate
	}
	return cmp.Or(s.plan.Find(s.key), &s.plan.Candidates[0])
}

func (s *session) selectKey(name string) {
	if s.key = name; s.source != nil {
		s.source.Prefer(name)
	}
	s.advise()
}

func (s *session) move(by int) {
	if len(s.rows) > 0 {
		s.selectKey(s.rows[clamp(s.cursor()+by, 0, len(s.rows)-1)].Name)
	}
}

// setting is the loads on show, or the target's setting.
func (s *session) setting() int64 {
	c := s.current()
	switch {
	case s.targeted != nil:
		return s.targeted.Advice.Setting
	case s.loads > 0 || c.Recommended > 0:
		return cmp.Or(s.loads, c.Recommended)
	case c.Sized && s.settings.Reading == model.ReadBatches:
		return max(1, c.Distinct) // the best that a hopeless key can do
	}
	return 1
}

// maxSetting is above any key's number of values, and far from overflow.
const maxSetting = 999_999_999_999

func (s *session) set(setting int64) {
	s.loads = clamp(setting, 0, maxSetting)
	if s.targeted != nil && s.targeted.Advice.MaxSetting > 0 {
		s.loads = min(s.loads, s.targeted.Advice.MaxSetting)
	}
	s.advise()
}

func (s *session) step(by int64) { s.set(max(1, s.setting()+by)) }

// bigStep is about a tenth of the setting, and round.
func (s *session) bigStep() int64 {
	step := int64(10)
	for step*100 <= s.setting() {
		step *= 10
	}
	return step
}

// view is the selected key as the charts draw it.
func (s *session) view() report.View {
	c := s.current()
	v := report.View{Candidate: c, Split: c.At(s.setting()), KeyOrder: s.keyOrder, Log: s.log, Zoom: s.zoom, Inks: ink.charts()}
	if s.targeted != nil { // the tile's batches and cap mean nothing to another tool
		plain := *c
		plain.Sized = false
		v.Candidate, v.Split = &plain, model.Split{}
	}
	return v
}

// warnings lists what casts doubt on the selected key, then on the whole plan.
func (s *session) warnings() []model.Warning {
	if s.targeted != nil {
		return append(s.current().Quirks(), s.plan.Warnings()...)
	}
	return append(s.current().Cautions(), s.plan.Warnings()...)
}

// parting is what stays in the shell, since copying can fail.
func (s *session) parting() string {
	s.poll()
	c := s.current()
	if c.Pending() {
		return ""
	}
	text := report.Answer{Plan: s.plan, Key: c.Name, Loads: s.loads, Target: s.targeted}.Brief()
	if n := s.profile.Waiting(); n > 0 {
		text += fmt.Sprintf("\nThe scan stopped with %s to go.\n", say.N(n, "column"))
	}
	return text
}
