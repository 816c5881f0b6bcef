package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

func rowOf(a *answer.Answer, key *answer.Key, v answer.Verdict, figures ...string) row {
	return row{
		Badge:   badgeOf(v, ""),
		Name:    key.Name,
		Chosen:  slices.Contains(a.Keys, key.Name),
		Figures: append([]string{Distinct(key)}, figures...),
	}
}

// ratedColumns lists the columns as a tool other than Domo sees them.
func ratedColumns(a *answer.Answer) *table {
	t := &table{Name: "column", Figures: []string{"values", a.About.Figure}}
	for _, r := range a.Rows {
		line := rowOf(a, r.Key, r.Verdict, r.Figure)
		if r.NullRows > 0 && !r.OfNulls {
			line.Remark = "NULL in " + say.N(r.NullRows, "row")
		}
		t.Rows = append(t.Rows, line)
	}
	return t
}

// usableColumns judges each at any loads that were asked about, and else at its own.
func usableColumns(a *answer.Answer) *table {
	loads := a.Request.Loads
	t := &table{Name: "column", Figures: []string{"values", "min loads", "recommended"}}
	if loads > 0 {
		t.Figures = append(t.Figures, "biggest at "+say.Count(loads))
	}
	hasReads := slices.ContainsFunc(a.Columns, func(r answer.Row) bool { return r.Fitness == model.Usable && r.OwnReads().Known() })
	if hasReads {
		t.Figures = append(t.Figures, "reads")
	}
	computed := slices.DeleteFunc(slices.Clone(a.Suggestions), func(r answer.Row) bool { return r.Key != a.Recommended() })
	for _, r := range slices.Concat(computed, a.Columns) {
		if r.Fitness != model.Usable {
			continue
		}
		verdict := r.Verdict
		figures := []string{Minimum(r.Candidate), r.Figure}
		if loads > 0 {
			verdict = a.VerdictAt(r.Key, loads)
			figures = append(figures, say.BytesBeside(r.At(loads).WorstBytes, r.Settings.Cap))
		}
		if hasReads {
			figures = append(figures, ReadsFigure(r.Reads(cmp.Or(loads, r.Loads()))))
		}
		line := rowOf(a, r.Key, verdict, figures...)
		line.Remark = joinRemarks(remarkOn(r.Key, verdict), guideRemark(r.Key))
		t.Rows = append(t.Rows, line)
	}
	return t
}

func remarkOn(key *answer.Key, v answer.Verdict) string {
	switch {
	case key.Unweighed:
		return "not weighed"
	case v.Cause == answer.Unmeasured:
		return "growth not measured"
	case v.Outcome == answer.Fits && key.Brief:
		return fmt.Sprintf("can't last %d days", answer.LastingDays)
	case v.Outcome == answer.Fits || v.Cause == answer.WontLast && key.Recommended == 0:
		return "" // the mark or the figure says it
	}
	return strings.ToLower(Words(v))
}

func guideRemark(key *answer.Key) string {
	if !key.BeyondGuide() {
		return ""
	}
	return say.N(key.GuideLoads(), "load") + " by Domo's guide"
}

func joinRemarks(remarks ...string) string { return strings.Join(say.Filled(remarks...), "; ") }

func rejectedColumns(a *answer.Answer) *table {
	t := &table{Name: "column", Figures: []string{"values"}, Remark: "why not"}
	for _, r := range a.Columns {
		if r.Fitness != model.Usable {
			line := rowOf(a, r.Key, r.Verdict)
			line.Remark = joinRemarks(Unfit(r.Candidate), guideRemark(r.Key))
			t.Rows = append(t.Rows, line)
		}
	}
	return t
}
