package page

import (
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/wording"
)

// table has a name, some figures and a remark in each row.
type table struct {
	Name    string
	Figures []string
	Rows    []row
}

type row struct {
	Mark    verdict
	Name    string
	Anchor  string // of the section that the name links to, if any
	Chosen  bool
	Figures []string
	Remark  string
}

// Long reports whether the table would push the rest of the page out of sight.
func (t table) Long() bool { return len(t.Rows) > 24 }

func rowOf(a *answer.Answer, r answer.Row) row {
	var nulls string
	if r.State == model.StateDone || r.NullRows > 0 {
		nulls = say.Count(r.NullRows)
	}
	return row{
		Mark:    verdict{Tone: toneOf(r.Grade), Text: wording.Mark(r.Grade)},
		Name:    r.Name,
		Chosen:  r.Candidate == a.Key || slices.Contains(a.Keys, r.Name),
		Figures: []string{wording.Distinct(r.Candidate), nulls},
	}
}

// ratedColumns lists the columns as a target other than the tile sees them.
func ratedColumns(a *answer.Answer) table {
	t := table{Name: "Column", Figures: []string{"Values", "NULLs", a.About.Figure}}
	for _, r := range a.Rows {
		line := rowOf(a, r)
		line.Figures = append(line.Figures, r.Figure)
		t.Rows = append(t.Rows, line)
	}
	return t
}

func rankedColumns(a *answer.Answer) table {
	t := table{Name: "Column", Figures: []string{"Values", "NULLs", "Min loads", "Recommended"}}
	for _, r := range a.Rows {
		line := rowOf(a, r)
		if r.Fitness == model.Usable {
			line.Figures = append(line.Figures, say.Count(r.MinLoads), r.Figure)
		} else {
			line.Figures = append(line.Figures, "", "")
		}
		line.Remark = remarkOn(r.Candidate, a.Request.Loads)
		t.Rows = append(t.Rows, line)
	}
	return t
}

// remarkOn says why a column can't be the key, or how it does at any loads that were asked about.
func remarkOn(key *model.Candidate, loads int64) string {
	switch {
	case key.Fitness != model.Usable:
		return wording.Reason(key)
	case loads > 0 && !key.At(loads).Fits:
		return "over the cap at " + say.N(loads, "load")
	case key.Unweighed:
		return "at least; not weighed"
	case loads > 0:
		return "fits at " + say.N(loads, "load")
	case answer.WideOf(key) != nil:
		return say.N(key.GuideLoads(), "load") + " by the guide"
	}
	return ""
}

func driftTable(d *model.Drift) table {
	t := table{Name: "Column", Figures: []string{"Min loads then", "Now"}}
	for _, cells := range wording.DriftTable(d)[1:] {
		last := len(cells) - 1
		t.Rows = append(t.Rows, row{Name: cells[0], Figures: cells[1:last], Remark: cells[last]})
	}
	return t
}
