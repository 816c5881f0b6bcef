package tui

import "skewscope/warehouse/source"

// confirm says what a step will read before it starts, and asks first if that is a lot.
func (s *shell) confirm(cost source.Cost, start func()) {
	if !cost.High() {
		if cost.Most > 0 {
			s.tell("Reading " + cost.String() + ".")
		}
		start()
		return
	}
	goOn := func() {
		s.pop()
		start()
	}
	s.push(newMenu(s, "", "This reads "+cost.String()+" on the warehouse.", []item{
		{name: "Read it", choose: goOn},
		{name: "Go back", choose: s.pop},
	}))
}
