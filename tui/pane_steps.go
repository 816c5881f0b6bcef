package tui

import (
	"fmt"
	"math"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

type step struct{ name, working string }

// stepLines works the ten steps of Domo's guide with one key's numbers, so that they can be checked by hand.
func stepLines(c *answer.Key, size model.Size, width int) (lines []string) {
	if !c.Sized {
		return draw.Wrap("The guide starts from the table's size, which is not known.", width, "")
	}
	const labelWidth = 26
	for i, s := range guideSteps(c, size) {
		label := draw.Faint(fmt.Sprintf("%2d ", i+1)) + s.name
		for _, line := range draw.Wrap(s.working, width-labelWidth, draw.Ink.Strong) {
			lines = append(lines, draw.Fit(label, labelWidth)+line)
			label = ""
		}
	}
	if wide := report.Wide(c); wide != "" {
		lines = append(append(lines, ""), draw.Wrap(wide, width, draw.Ink.Warn)...)
	}
	return lines
}

func guideSteps(c *answer.Key, size model.Size) []step {
	bytes := float64(size.Bytes) * c.Settings.Growth
	limit := float64(c.Settings.Cap)
	gb := func(n float64) string { return exact(n/float64(model.GB)) + " GB" }
	sized := fmt.Sprintf("%s (%s)", say.Count(size.Bytes), size.Label())
	if c.Settings.Growth != 1 {
		sized += " × " + say.Number(c.Settings.Growth)
	}
	nulls := "none"
	if c.NullRows > 0 {
		nulls = say.Count(c.NullRows) + ", so the guide would stop here"
	}
	k := c.GuideValues
	loads := "none: not even one value fits"
	if k > 0 {
		loads = fmt.Sprintf("%s ÷ %s, rounded up = %s", say.Count(c.Distinct), say.Count(k), say.Count(model.CeilDiv(c.Distinct, k)))
	}
	lightest := c.Histogram[len(c.Histogram)-1].Rows
	return []step{
		{"sizeInBytes", sized},
		{"divisions", fmt.Sprintf("%s ÷ %s = %s", gb(bytes), gb(limit), exact(bytes/limit))},
		{"row count", say.Count(c.Rows)},
		{"max_rows", fmt.Sprintf("%s ÷ %s = %s", say.Count(c.Rows), exact(bytes/limit), exact(float64(c.Rows)*limit/bytes))},
		{"NULLs", nulls},
		{"distinct_count", say.Count(c.Distinct)},
		{"row_count", fmt.Sprintf("heaviest first, from %s down to %s", say.Count(c.Histogram.Top(1)), say.Count(lightest))},
		{"cumulative_row_count", runningTotals(c, k)},
		{"max_column_values", say.N(k, "line") + " below max_rows"},
		{"# of Loads, at least", loads},
	}
}

// runningTotals gives the lines on either side of max_rows.
func runningTotals(c *answer.Key, k int64) string {
	at := func(line int64) string { return say.Count(c.Histogram.Top(line)) + " at line " + say.Count(line) }
	switch {
	case k == 0:
		return at(1)
	case k < c.Distinct:
		return at(k) + ", " + at(k+1)
	}
	return at(k)
}

// exact keeps enough decimals to follow the arithmetic on a calculator.
func exact(x float64) string {
	if x < 1 || x > 1e15 {
		return fmt.Sprintf("%.4g", x)
	}
	whole, fraction := math.Modf(math.Round(x*100) / 100)
	return say.Count(int64(whole)) + say.Number(math.Round(fraction*100) / 100)[1:]
}
