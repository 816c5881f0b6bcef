package local

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"skewscope/fixtures/sheet"
	"skewscope/model/doubt"
)

// fewestTerms is the rows that a line must sum up, by its label, or that could be chance.
var fewestTerms = map[sheet.Label]int{sheet.Total: 1, sheet.Unlabelled: 3, sheet.Mean: 5, sheet.Named: 10}

// dropTotals removes the lines at either end of a part that sum up its rows, and reports those that only seem to.
func (e *Engine) dropTotals(ctx context.Context, p *part) error {
	if err := e.dropSummaries(ctx, p); err != nil {
		return err
	}
	if err := e.dropLead(ctx, p); err != nil {
		return err
	}
	if p.Lead != nil && e.spec.Text.HeaderLine == 0 {
		step := fmt.Sprintf("If it is a row, pass --header-line %d; if not, remove it and any subtotals.", p.HeaderLine)
		if err := e.doubtSummary(ctx, p, p.Lead[0], step); err != nil {
			return err
		}
	}
	for _, summary := range p.Summaries {
		if err := e.doubtSummary(ctx, p, summary, e.footStep(summary)); err != nil {
			return err
		}
	}
	return nil
}

// footStep says how to settle whether a last line is a row.
func (e *Engine) footStep(summary sheet.Summary) string {
	if len(e.set.files) > 1 {
		return "If it is a row, move it up among the others; if not, remove it and any subtotals."
	}
	return fmt.Sprintf("If it is a row, pass --last-line %d; if not, --last-line %d, and remove any subtotals.", summary.Last, summary.First-1)
}

// dropSummaries removes a part's last line that is the sum or the mean of the rows above, and any summaries under it.
func (e *Engine) dropSummaries(ctx context.Context, p *part) error {
	for i, summary := range slices.Backward(p.Summaries) {
		mayBeValue := summary.Label == sheet.Statistic || summary.Label == sheet.Mean && !summary.HasHoles
		if mayBeValue || len(summary.Figures) == 0 {
			continue
		}
		isLast := p.isOneOf(p.Summaries[i:])
		deleted, err := e.Query(ctx, fmt.Sprintf(`DELETE FROM raw WHERE file_index = %[1]d AND (%[2]s)
AND (SELECT count(*) FROM raw WHERE file_index = %[1]d AND (%[2]s)) = %[3]d
AND (SELECT %[4]s FROM raw WHERE file_index = %[1]d AND NOT (%[2]s))`, p.index, isLast, len(p.Summaries[i:]), p.addsUp(summary)))
		if err != nil {
			return err
		}
		if whole(deleted.Rows[0], 0) > 0 {
			p.Warnings = append(p.Warnings, sheet.SummariesSkipped(len(p.Summaries[i:])))
			p.Summaries = p.Summaries[:i]
			return e.dropSummaries(ctx, p)
		}
	}
	return nil
}

// dropLead removes a first row that is the total of the others, and any copy of it at the foot.
func (e *Engine) dropLead(ctx context.Context, p *part) error {
	if p.Lead == nil || len(p.Lead[0].Figures) == 0 {
		return nil
	}
	deleted, err := e.Query(ctx, fmt.Sprintf(`DELETE FROM raw WHERE file_index = %[1]d AND (%[2]s)
AND (SELECT %[3]s FROM raw WHERE file_index = %[1]d AND NOT (%[2]s))`, p.index, p.isOneOf(p.Lead), p.addsUp(p.Lead[0])))
	if err != nil {
		return err
	}
	if whole(deleted.Rows[0], 0) > 0 {
		p.Warnings = append(p.Warnings, sheet.LeadSkipped())
		p.Lead = nil
	}
	return nil
}

// doubtSummary withholds the verdict for a line that did not add up, if its gaps may be false NULLs.
func (e *Engine) doubtSummary(ctx context.Context, p *part, summary sheet.Summary, step string) error {
	if !summary.MayBeNoRow {
		return nil
	}
	label := summary.Cells[summary.Column]
	found, err := e.Query(ctx, fmt.Sprintf("SELECT count(*) FROM raw WHERE file_index = %d AND %s = %s",
		p.index, rawField(p.places[summary.Column]), dialect.Text(label)))
	if err != nil {
		return err
	}
	wentWithLead := whole(found.Rows[0], 0) == 0
	if !wentWithLead {
		p.Warnings = append(p.Warnings, doubt.Warn(doubt.TotalDoubtful,
			"The line labelled %s has gaps, and may be no row, but is not the sum of the rows. %s", doubt.Value(label), doubt.Words(step)))
	}
	return nil
}

// isOneOf is the SQL test for the rows of "raw" that are those lines.
func (p *part) isOneOf(summaries []sheet.Summary) string {
	var lines []string
	for _, summary := range summaries {
		var same []string
		for x, cell := range summary.Cells[:min(len(summary.Cells), len(p.places))] {
			same = append(same, fmt.Sprintf("coalesce(%s, '') = %s", rawField(p.places[x]), dialect.Text(cell)))
		}
		lines = append(lines, "list_bool_and(["+strings.Join(same, ", ")+"])")
	}
	return strings.Join(lines, " OR ")
}

// These read a figure with a decimal point or a decimal comma, whatever else it is written with.
const (
	withPoint = `coalesce(TRY_CAST(%[1]s AS DOUBLE), TRY_CAST(regexp_replace(replace(%[1]s, '(', '-'), '[^-\d.]', '', 'g') AS DOUBLE))`
	withComma = `TRY_CAST(regexp_replace(translate(%[1]s, '(,.', '-.'), '[^-\d.]', '', 'g') AS DOUBLE)`
)

// addsUp is the SQL aggregate that says whether some figure of a line sums up its column.
func (p *part) addsUp(summary sheet.Summary) string {
	readings := []string{withPoint, withComma}
	test := "abs(sum($term) - $stated) <= greatest(0.5, abs($stated) / 1000)" // what is shown may be rounded
	switch summary.Label {
	case sheet.Mean:
		test = "abs(avg($term) - $stated) <= 0.5"
	case sheet.Unlabelled:
		test = "abs(sum($term) / $stated - 1) < 1e-9"
	case sheet.Named:
		test = "abs(sum($term) / $stated - 1) < 1e-9 AND min($term) >= 0"
		readings = readings[:1] // many last rows come here, so it must be quick
	case sheet.Total, sheet.Statistic:
	}
	test += fmt.Sprintf(" AND $stated <> 0 AND count(nullif($term, 0)) >= %d", fewestTerms[summary.Label])
	var tests []string
	for _, x := range summary.Figures {
		for _, reading := range readings {
			term := fmt.Sprintf(reading, rawField(p.places[x]))
			stated := fmt.Sprintf(reading, dialect.Text(summary.Cells[x]))
			tests = append(tests, strings.NewReplacer("$term", term, "$stated", stated).Replace(test))
		}
	}
	return "list_bool_or([" + strings.Join(tests, ", ") + "])"
}
