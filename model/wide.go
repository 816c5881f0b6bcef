package model

import "skewscope/model/say"

// Wide is the widest rows among some of a weighed key's values.
type Wide struct {
	Value *Value  // nil if the values have no names
	Times float64 // the width of their rows, against the average
}

// Widest looks among so many of a weighed key's weightiest values.
func (c *Column) Widest(values int64) Wide {
	mean := float64(c.Weights.Total) / float64(c.Rows)
	var wide Wide
	named := c.Weights.Heaviest
	for _, v := range named[:min(values, int64(len(named)))] {
		times := float64(v.Weight) / float64(v.Rows) / mean
		if times > max(1, wide.Times) {
			wide = Wide{Value: &v.Value, Times: times}
		}
	}
	if wide.Value == nil {
		wide.Times = c.Weights.Bins.Widest(values) / mean
	}
	return wide
}

// Widest is the greatest mean width of the bins that hold the weightiest values.
func (bins WeightBins) Widest(values int64) (widest float64) {
	for _, bin := range bins {
		if values <= 0 {
			break
		}
		widest = max(widest, float64(bin.Sum)/float64(bin.Rows))
		values -= bin.Values
	}
	return widest
}

// Notable reports whether the rows are wider than those of an even table can be.
func (w Wide) Notable() bool { return w.Times > 1+EvenWithin }

// Clause names the rows, and says how wide they are.
func (w Wide) Clause(c *Column) string {
	rows := "the rows of its heaviest values"
	switch {
	case w.Value != nil && c.Kind.Numeric(): // a bare number would read as a count of rows
		rows = "the rows of " + c.Name + " " + w.Value.Name()
	case w.Value != nil:
		rows = "the rows of " + say.Value(w.Value.Name())
	case c.Histogram.Top(1) == 1:
		rows = "the widest rows"
	}
	return rows + " are " + say.Times(w.Times) + " the average width"
}
