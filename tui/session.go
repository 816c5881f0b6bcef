package tui

import (
	"cmp"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/tui/report"
)

// session is a request about one table, and its answer. The screens of one table share it.
type session struct {
	request  answer.Request
	evidence func(answer.Request) answer.Evidence
	style    report.Style
	chart    chart  // the one on show, where the window has room for no more
	pinned   string // the key whose curve stays on the chart; may be empty
	cursor   string // the column under the cursor; empty to follow the answer

	asked *answer.Answer // to the request as it is
	shown *answer.Answer // the same, or about the column under the cursor if it names no key
}

func newSession(r answer.Request, evidence func(answer.Request) answer.Evidence) *session {
	s := &session{request: r, evidence: evidence, cursor: r.Key()}
	s.rejudge()
	return s
}

// edit changes the request, and answers it again.
func (s *session) edit(change func(*answer.Request)) {
	change(&s.request)
	s.rejudge()
}

func (s *session) rejudge() {
	e := s.evidence(s.request)
	if s.asked == nil {
		s.asked = answer.Of(s.request, e)
	} else {
		s.asked = s.asked.Again(s.request, e).Ask(s.request)
	}
	s.shown = s.asked
	if s.asked.Key == nil {
		s.shown = s.asked.At(s.current(), s.request.Loads)
	}
}

// refresh picks up whatever the source has measured since the last look.
func (s *session) refresh() {
	if s.evidence(s.request).Profile != s.asked.Evidence.Profile {
		s.rejudge()
	}
}

func (s *session) plan() *model.Plan { return s.shown.Plan }

// current is the column under the cursor.
func (s *session) current() *answer.Key {
	var named *answer.Key
	if s.cursor != "" {
		named = s.asked.Find(s.cursor)
	}
	return cmp.Or(named, s.asked.Key, s.asked.Rows[0].Key)
}

// pinnedKey is nil if there is none.
func (s *session) pinnedKey() *answer.Key {
	if s.pinned == "" {
		return nil
	}
	return s.asked.Find(s.pinned)
}

// choose moves the cursor, and asks about that key.
func (s *session) choose(name string) {
	s.cursor = name
	s.edit(func(r *answer.Request) { *r = r.WithKey(name) })
}

// hold stops the cursor from following the answer, so that it stays put as the loads change.
func (s *session) hold() {
	if s.request.Key() == "" {
		s.choose(s.current().Name)
	}
}
