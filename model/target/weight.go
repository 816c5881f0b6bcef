package target

import "skewscope/model"

// uneven reports whether figures by rows alone may be too low.
func uneven(p *model.Profile) bool { return p.Widths != nil && !p.Widths.Even() }

// weighing is the next measurement that a column needs to be weighed.
func weighing(p *model.Profile, column string) *model.Question {
	if !p.Widths.Known() {
		return &model.Question{Kind: model.AskWidths}
	}
	return &model.Question{Kind: model.AskWeights, Columns: []string{column}}
}

// weighingOf is the next measurement that a finding needs to be weighed.
// A column's own weights serve only where they have labels; otherwise the source is asked again.
func weighingOf(p *model.Profile, q model.Question) *model.Question {
	c := p.Column(q.Columns[0])
	labelsServe := len(q.Columns) == 1 && c != nil && c.Labelled() && c.Weights == nil
	if labelsServe || !p.Widths.Known() {
		return weighing(p, q.Columns[0])
	}
	return &q
}
