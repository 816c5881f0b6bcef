package warehouse

import (
	"cmp"
	"slices"
	"strings"

	"skewscope/model"
)

// namedBin is a bin with the two of its values that are known.
type namedBin struct {
	model.Bin
	least, greatest model.Value
}

// readBins reads the lines of "bin_lines".
func readBins(c model.Column, r *reading) (model.Column, []namedBin) {
	c = uncounted(c)
	var named []namedBin
	var bins []model.Bin
	hasTotal := false
	for _, l := range r.lines {
		switch l.text("part") {
		case "null":
			c.NullRows += l.count("value_rows")
		case "bin":
			bin := readBin(&c, l)
			named = append(named, bin)
			bins = append(bins, bin.Bin)
		default:
			continue
		}
		c.Rows = l.count("total_rows")
		hasTotal = true
	}
	if !hasTotal {
		r.fail(errCut)
	}
	c.Histogram = model.NewHistogram(bins)
	return c, named
}

// readBin also adds to the column what the bin shows of it.
func readBin(c *model.Column, l line) namedBin {
	bin := namedBin{
		Bin:      model.Bin{Rows: l.count("value_rows"), Values: l.count("members")},
		least:    l.value("label", "value_rows"),
		greatest: l.value("greatest_label", "value_rows"),
	}
	c.EmptyRows += bin.Rows * l.count("empty_members")
	c.NullWordRows += bin.Rows * l.count("null_word_members")
	if l.flag("has_least") {
		c.Least = &bin.least
	}
	if l.flag("has_greatest") {
		c.Greatest = &bin.greatest
	}
	return bin
}

// placed is a value at a place in a list. A UNION ALL keeps no order of its own.
type placed struct {
	place int64
	model.Value
}

func inOrder(list []placed) []placed {
	slices.SortFunc(list, func(a, b placed) int { return cmp.Compare(a.place, b.place) })
	return list
}

// readLists adds the other parts of wholeCount to a column that has its bins, and returns the sample.
func readLists(c *model.Column, r *reading) (sample []string) {
	var heavy, ordered []placed
	for _, l := range r.lines {
		v := placed{l.count("members"), l.value("label", "value_rows")}
		switch l.text("part") {
		case "heavy":
			if l.has("label") && v.place <= model.MaxHeaviest {
				heavy = append(heavy, v)
			}
		case "order":
			ordered = append(ordered, v)
		case "sample":
			sample = append(sample, v.Label)
		}
	}
	distinct := c.Histogram.Distinct()
	for _, v := range inOrder(heavy) {
		c.Heaviest = append(c.Heaviest, v.Value)
	}
	for _, v := range inOrder(ordered) {
		c.Ordered = append(c.Ordered, v.Rows)
		if distinct <= model.MaxLabelled {
			c.Labels = append(c.Labels, v.Label)
		}
	}
	lacksHeavy := int64(len(heavy)) < min(distinct, model.MaxHeaviest)
	lacksOrder := distinct > 0 && distinct <= model.MaxOrdered && len(ordered) == 0
	if lacksHeavy || lacksOrder {
		r.fail(errCut)
	}
	return sample
}

// readValues reads the result of valuesCount.
func readValues(c model.Column, r *reading) model.Column {
	c = uncounted(c)
	values := make([]model.Value, 0, len(r.lines))
	for _, l := range r.lines {
		c.Rows = l.count("total_rows")
		if l.has("label") {
			values = append(values, l.value("label", "value_rows"))
		} else {
			c.NullRows = l.count("value_rows")
		}
	}
	fillFromValues(&c, values)
	return c
}

// fillFromValues works out all else from every value, in key order.
func fillFromValues(c *model.Column, values []model.Value) {
	if len(values) == 0 {
		return
	}
	words := model.NullWords()
	for _, v := range values {
		c.Ordered = append(c.Ordered, v.Rows)
		if len(values) <= model.MaxLabelled {
			c.Labels = append(c.Labels, v.Label)
		}
		switch {
		case c.Kind != model.KindText:
		case v.Label == "":
			c.EmptyRows += v.Rows
		case strings.Trim(v.Label, " ") == "" || slices.Contains(words, strings.Trim(v.Label, " ")):
			c.NullWordRows += v.Rows
		}
	}
	c.Histogram = model.HistogramOf(c.Ordered)
	c.Least = new(values[0])
	c.Greatest = new(values[len(values)-1])
	slices.SortStableFunc(values, func(a, b model.Value) int { return cmp.Compare(b.Rows, a.Rows) })
	c.Heaviest = slices.Clone(values[:min(len(values), model.MaxHeaviest)])
}
