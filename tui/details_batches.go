package tui

import (
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
)

// batchList is the lines of the Batches tab: the worst batch at place 0, and then each in key order.
type batchList struct {
	key      *answer.Key
	batching model.Batching
	rows     []int64   // nil if key order was not collected
	sizes    []float64 // nil without a size too
}

func batchesOf(a *answer.Answer) batchList {
	return batchList{key: a.Key, batching: a.Batching, rows: a.Key.KeyOrder(a.Batching), sizes: a.Key.KeyOrderBytes(a.Batching)}
}

func (l batchList) match(place int) model.Match {
	if place == 0 {
		return l.key.Worst(l.batching.ValuesPerBatch)
	}
	return model.Match{Column: l.key.Name, Batch: model.Batch{Values: l.batching.ValuesPerBatch, Number: int64(place)}}
}

func (d *details) batchBindings() []binding {
	list := batchesOf(d.panel.session.shown)
	place := min(d.batch, len(list.rows))
	move := func(by int) { d.batch = draw.Clamp(place+by, 0, len(list.rows)) }
	return append(letterMoves.Bind("batch", d.scroll.Page, move),
		bindKey("enter", "who these rows are"+d.work.costs(), func() { d.explorer.openValue(list.match(place)) }).Hint("who are they?"),
		d.explorer.sampleBinding(list.match(place)).Hint(""),
	)
}

// batches formats only the lines in view, since there can be 100,000.
func (d *details) batches(width, height int) draw.Box {
	list := batchesOf(d.panel.session.shown)
	cursor := min(d.batch, len(list.rows))
	from, to := d.scroll.Follow(cursor, 1+len(list.rows), height-3)
	table := [][]string{{"", "#", "from", "to", "rows", "size", ""}}
	var shown []batchFigures
	for place := from; place < to; place++ {
		figures := list.figures(place)
		shown = append(shown, figures)
		table = append(table, list.cells(place, figures, place == cursor, max(4, width/4)))
	}
	lines := draw.Table("lrllrrl", table)
	used := 0
	for _, line := range lines {
		used = max(used, draw.Width(line)+2)
	}
	for i, figures := range shown {
		lines[1+i] = draw.Fit(lines[1+i], used) + list.bar(figures, width-used)
	}
	lines[0] = draw.Faint(lines[0])
	if list.rows == nil {
		lines = slices.Concat(lines, []string{""}, draw.Wrap("Key order was not collected for so many values. The verdict doesn't need it: it rests on the worst case.", width, ""))
		return draw.Box{Lines: lines}
	}
	return draw.Box{Caption: draw.Faint(say.N(len(list.rows), "batch") + ", if values go in key order"), Lines: lines}
}

type batchFigures struct {
	rows  int64
	bytes float64 // 0 without a size
}

func (l batchList) figures(place int) batchFigures {
	switch {
	case place == 0:
		return batchFigures{l.key.RowsOf(l.match(0).Batch), l.key.TopBytes(l.batching.ValuesPerBatch)}
	case l.sizes == nil:
		return batchFigures{rows: l.rows[place-1]}
	}
	return batchFigures{l.rows[place-1], l.sizes[place-1]}
}

func (l batchList) cells(place int, f batchFigures, chosen bool, nameWidth int) []string {
	name := func(place int64) string { return draw.Truncate(say.Safe(l.key.OrderedName(place)), nameWidth) }
	pointer, number, first, last := " ", "worst", "heaviest", "values"
	if chosen {
		pointer = "▸"
	}
	if place > 0 {
		from, to := l.match(place).Batch.Span(l.key.Column)
		number, first, last = say.Count(int64(place)), name(from), name(to-1)
	}
	var size, flag string
	if l.key.Sized {
		size = say.BytesBeside(f.bytes, l.key.Settings.Cap)
	}
	if l.isOver(f.bytes) {
		flag = "over"
	}
	return []string{pointer, number, first, last, say.Count(f.rows), size, flag}
}

func (l batchList) isOver(bytes float64) bool {
	return l.key.Sized && bytes >= float64(l.key.Settings.Cap)
}

// bar is a batch's part of the worst.
func (l batchList) bar(f batchFigures, width int) string {
	share := float64(f.rows) / float64(l.batching.WorstRows)
	if l.key.Sized {
		share = f.bytes / l.key.TopBytes(l.batching.ValuesPerBatch)
	}
	ink := draw.Ink.Data
	if l.isOver(f.bytes) {
		ink = draw.Ink.Bad
	}
	return ink.Paint(draw.Bar(share, width))
}
