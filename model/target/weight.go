package target

import (
	"skewscope/model"
	"skewscope/model/ask"
)

// uneven reports whether figures by rows alone may be too low.
func uneven(p *model.Profile) bool { return p.Widths != nil && !p.Widths.Even() }

// weighing is the next measurement that a column needs to be weighed.
func weighing(p *model.Profile, column string) ask.Question {
	if !p.Widths.Known() {
		return ask.Widths{}
	}
	return ask.Weights{Key: column}
}

// weighingOf is the next measurement that a finding needs to be weighed.
// A column's own weights serve only where they have labels; otherwise the source is asked again.
func weighingOf(p *model.Profile, q model.Topic) ask.Question {
	c := p.Column(q.Columns[0])
	labelsServe := len(q.Columns) == 1 && c != nil && c.Labelled() && c.Weights == nil
	if labelsServe || !p.Widths.Known() {
		return weighing(p, q.Columns[0])
	}
	return ask.Finding{Topic: q}
}
