package tui

import (
	"fmt"
	"math"

	"skewscope/model"
	"skewscope/model/say"
)

// steps works the ten steps of Domo's guide with one key's numbers, so that they can be checked by hand.
func steps(c *model.Candidate, size model.Size, width int) (lines []string) {
	if !c.Sized {
		return wrap("The guide starts from the table's size, which is not known.", width, "")
	}
	bytes, limit := float64(size.Bytes)*c.Settings.Growth, float64(c.Settings.Cap)
	gb := func(n float64) string { return exact(n/float64(model.GB)) + " GB" }
	sized := fmt.Sprintf("%s (%s)", say.Count(size.Bytes), size.Label())
	if c.Settings.Growth != 1 {
		sized += " × " + say.Number(c.Settings.Growth)
	}
	nulls := "none"
	if c.NullRows > 0 {
		nulls = say.Count(c.NullRows) + ", so the guide would stop here"
	}
	k, heaviest := c.MaxValues, c.Histogram.Top(1)
	running := fmt.Sprintf("%s at line 1", say.Count(heaviest))
	if k > 0 {
		running = fmt.Sprintf("%s at line %s", say.Count(c.Histogram.Top(k)), say.Count(k))
	}
	if k > 0 && k < c.Distinct {
		running += fmt.Sprintf(", %s at line %s", say.Count(c.Histogram.Top(k+1)), say.Count(k+1))
	}
	loads := "none: not even one value fits"
	if k > 0 {
		loads = fmt.Sprintf("%s ÷ %s, rounded up = %s", say.Count(c.Distinct), say.Count(k), say.Count(c.MinLoads))
	}
	const labelWidth = 26
	for i, step := range [][2]string{
		{"sizeInBytes", sized},
		{"divisions", fmt.Sprintf("%s ÷ %s = %s", gb(bytes), gb(limit), exact(bytes/limit))},
		{"row count", say.Count(c.Rows)},
		{"max_rows", fmt.Sprintf("%s ÷ %s = %s", say.Count(c.Rows), exact(bytes/limit), exact(float64(c.Rows)*limit/bytes))},
		{"NULLs", nulls},
		{"distinct_count", say.Count(c.Distinct)},
		{"row_count", fmt.Sprintf("heaviest first, from %s down to %s", say.Count(heaviest), say.Count(c.Histogram[len(c.Histogram)-1].Rows))},
		{"cumulative_row_count", running},
		{"max_column_values", say.N(k, "line") + " below max_rows"},
		{"# of Loads, at least", loads},
	} {
		label := ink.faint.Paint(fmt.Sprintf("%2d ", i+1)) + step[0]
		for _, line := range wrap(step[1], width-labelWidth, ink.strong) {
			lines, label = append(lines, fit(label, labelWidth)+line), ""
		}
	}
	return lines
}

// exact keeps enough decimals to follow the arithmetic on a calculator.
func exact(x float64) string {
	if x < 1 || x > 1e15 {
		return fmt.Sprintf("%.4g", x)
	}
	whole, fraction := math.Modf(math.Round(x*100) / 100)
	return say.Count(int64(whole)) + say.Number(math.Round(fraction*100) / 100)[1:]
}
