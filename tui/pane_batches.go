package tui

import (
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
)

// batchesBox lists each batch in key order. It formats only the lines in view, since there can be 100,000.
func batchesBox(c *answer.Key, batching model.Batching, scroll *draw.Scroll, width, height int) draw.Box {
	batches := c.KeyOrder(batching)
	if batches == nil {
		return draw.Box{Lines: draw.Wrap("Key order was not collected for so many values. The verdict doesn't need it: it rests on the worst case.", width, "")}
	}
	sizes := c.KeyOrderBytes(batching) // nil without a size
	over := func(batch int) bool { return sizes != nil && sizes[batch] >= float64(c.Settings.Cap) }
	name := func(place int64) string { return draw.Truncate(say.Safe(c.OrderedName(place)), max(4, width/4)) }
	from, to, caption := scroll.Window(len(batches), height-3)
	table := [][]string{{"#", "from", "to", "rows", "size", ""}}
	for i := from; i < to; i++ {
		first := int64(i) * batching.ValuesPerBatch
		last := min(first+batching.ValuesPerBatch, c.Distinct) - 1
		var size, flag string
		if sizes != nil {
			size = say.BytesBeside(sizes[i], c.Settings.Cap)
		}
		if over(i) {
			flag = "over"
		}
		table = append(table, []string{say.Count(int64(i + 1)), name(first), name(last), say.Count(batches[i]), size, flag})
	}

	lines := draw.Table("rllrrl", table)
	used := 0
	for _, line := range lines {
		used = max(used, draw.Width(line)+2)
	}
	shares := sharesOf(batches[from:to], slices.Max(batches))
	if sizes != nil {
		shares = sharesOf(sizes[from:to], slices.Max(sizes))
	}
	for i, share := range shares {
		ink := draw.Ink.Data
		if over(from + i) {
			ink = draw.Ink.Bad
		}
		lines[i+1] = draw.Fit(lines[i+1], used) + ink.Paint(draw.Bar(share, width-used))
	}
	lines[0] = draw.Faint(lines[0])
	return draw.Box{Caption: draw.Faint("if values go in key order ") + caption, Lines: lines}
}

func sharesOf[T int64 | float64](amounts []T, most T) []float64 {
	shares := make([]float64, len(amounts))
	for i, amount := range amounts {
		shares[i] = float64(amount) / float64(most)
	}
	return shares
}
