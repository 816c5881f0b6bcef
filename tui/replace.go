package tui

import (
	"fmt"
	"slices"

	"skewscope/fixtures/flows"
	"skewscope/model/say"
	"skewscope/tui/report"
)

// replacer asks about the flows of a watch file that some new settings would change.
type replacer struct {
	shell    *shell
	file     string
	replaced func()
}

// offer asks about the first change that would alter a flow, and then about the rest.
func (r replacer) offer(all []flows.Flow, changes []flows.Change) {
	i := slices.IndexFunc(changes, flows.Change.Alters)
	if i < 0 {
		return
	}
	change := changes[i]
	goOn := func() { r.offer(all[i+1:], changes[i+1:]) }
	replace := func() {
		goOn()
		r.replace(all[i], change)
	}
	r.shell.askToReplace(r.file, change, "", replace, goOn)
}

// askToReplace is the one question before a flow is changed. more is any further sentences.
func (s *shell) askToReplace(file string, c flows.Change, more string, replace, leave func()) {
	closing := func(then func()) func() {
		return func() {
			s.pop()
			then()
		}
	}
	intro := fmt.Sprintf("%s watches these rows already. This changes %s.", c.Flow.Name, report.Alteration(c))
	s.push(newMenu(s, file, say.Safe(say.Sentences(intro, more)), []item{
		{name: "Replace it", choose: closing(replace)},
		{name: "Leave it as it is", choose: closing(leave)},
	}))
}

func (r replacer) replace(flow flows.Flow, agreed flows.Change) {
	change, err := r.shell.host.Record(flows.Place{File: r.file, Name: agreed.Was.Name}, flow, &agreed)
	switch {
	case err != nil:
		r.shell.fail(err)
	case change.Made:
		r.replaced()
		r.shell.tell("Updated " + change.Flow.Name + ".")
	default:
		r.shell.fail(fmt.Errorf("%s has been edited meanwhile; press A again", change.Flow.Name))
	}
}
