package format

import (
	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/wording"
)

// writeUsable adds each column's biggest batch if some loads were asked about.
func writeUsable(d *document, plan *model.Plan, loads int64) {
	header := []string{"column", "values", "min loads", "recommended"}
	align := "lrrr"
	if loads > 0 {
		header = append(header, "biggest at "+say.Count(loads))
		align += "r"
	}
	rows := [][]string{append(header, "")}
	for i := range plan.Candidates {
		c := &plan.Candidates[i]
		if c.Fitness != model.Usable {
			continue
		}
		row := []string{c.Name, wording.Distinct(c), say.Count(c.MinLoads), say.Count(c.Recommended)}
		if loads > 0 {
			row = append(row, wording.Worst(c, loads))
		}
		rows = append(rows, append(row, remark(c, loads)))
	}
	if len(rows) > 1 {
		d.heading(2, "Usable columns")
		d.table(align+"l", rows)
	}
}

// remark says whether a column fits at some loads, unless those are 0, and what weighing has to do with it.
func remark(c *model.Candidate, loads int64) string {
	switch {
	case loads > 0 && !c.At(loads).Fits:
		return "over" + guideRemark("; ", c) + unweighedRemark(c)
	case c.Unweighed:
		return "at least; not weighed"
	case loads > 0:
		return "fits" + guideRemark("; ", c)
	}
	return guideRemark("", c)
}

func guideRemark(joiner string, c *model.Candidate) string {
	if answer.WideOf(c) == nil {
		return ""
	}
	return joiner + say.N(c.GuideLoads(), "load") + " by the guide"
}

func writeRejected(d *document, plan *model.Plan) {
	rows := [][]string{{"column", "values", "why not"}}
	for i := range plan.Candidates {
		if c := &plan.Candidates[i]; c.Fitness != model.Usable {
			rows = append(rows, []string{c.Name, wording.Distinct(c), wording.Reason(c) + guideRemark("; ", c)})
		}
	}
	if len(rows) > 1 {
		d.heading(2, "Rejected columns")
		d.table("lrl", rows)
	}
}

func unweighedRemark(c *model.Candidate) string {
	if !c.Unweighed {
		return ""
	}
	return "; not weighed"
}
