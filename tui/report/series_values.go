package report

import (
	"fmt"
	"strings"

	"skewscope/model"
	"skewscope/model/say"
)

// span is how many of the heaviest values the charts cover.
func (c Charts) span() int64 {
	if !c.style.Zoom {
		return c.key.Distinct
	}
	batch := min(c.key.Distinct, max(c.batching.ValuesPerBatch, c.key.MaxValues))
	return min(c.key.Distinct, max(10, 2*batch))
}

func (c Charts) spanCaption(span int64) string {
	if span < c.key.Distinct {
		return "top " + say.Short(float64(span)) + " of " + say.Short(float64(c.key.Distinct))
	}
	return say.N(c.key.Distinct, "value")
}

func (c Charts) amountName() string {
	if c.cap == 0 {
		return "Rows"
	}
	return "Size"
}

// amountAt gives what the nth heaviest value holds. Like the verdict, it takes the greater of rows and weight.
func (c Charts) amountAt() func(n int64) float64 {
	key := c.key
	top := key.Histogram.Running()
	return func(n int64) float64 {
		rows := top(n) - top(n-1)
		switch {
		case c.cap == 0:
			return float64(rows)
		case key.Weights == nil:
			return key.Scale.Bytes(rows)
		}
		return max(key.Scale.Bytes(rows), key.WeightScale.Bytes(key.Weights.Bins.At(n-1)))
	}
}

// Distribution is what each value holds, with the worst batch's values marked.
func (c Charts) Distribution() Series {
	s := Series{Title: c.amountName() + " per value, heaviest first", Across: "values", Shape: Bars, First: 1, Cap: c.cap, Log: c.style.Log}
	if c.key.Distinct == 0 {
		return s
	}
	amountAt := c.amountAt()
	s.Last = c.span()
	s.Peak = monotonic(amountAt)
	s.Batch = c.batching.ValuesPerBatch
	s.Caption = c.spanCaption(s.Last)
	s.Legend = say.Sentences(
		fmt.Sprintf("The heaviest of %s holds %s. The band is the worst batch.", say.N(c.key.Distinct, "value"), s.spell(amountAt(1))), c.byRows())
	if c.style.KeyOrder {
		c.inKeyOrder(&s)
	}
	if s.Last < c.key.Distinct {
		s.Title = c.amountName() + " per value, the top " + say.Short(float64(s.Last))
	}
	if s.Log {
		s.Title = c.amountName() + " per value, log scale" // short, since a narrow box cuts the end
	}
	return s
}

func (c Charts) inKeyOrder(s *Series) {
	key := c.key
	amounts, scale := key.OrderedAmounts()
	size := scale.Bytes
	if c.cap == 0 {
		amounts = key.Ordered
		size = func(rows int64) float64 { return float64(rows) }
	}
	if len(amounts) == 0 {
		s.Caption = "key order not collected"
		return
	}
	s.Title = c.amountName() + " per value, in key order"
	s.Last = int64(len(amounts))
	s.Peak = listed(amounts, size)
	s.Batch = 0
	s.Caption = c.spanCaption(s.Last)
	if key.Least != nil && key.Greatest != nil {
		s.Caption = model.Cut(key.Least.Label, 16) + " … " + model.Cut(key.Greatest.Label, 16)
	}
}

// Cumulative is the running total, heaviest first.
func (c Charts) Cumulative() Series {
	const tenth = 10
	key := c.key
	s := c.runningTotal(c.span())
	s.Title = "Cumulative " + strings.ToLower(c.amountName())
	s.Across = "values"
	s.Scale = true
	s.Shape = Area
	s.Batch = c.batching.ValuesPerBatch
	s.Caption = ""
	switch {
	case s.Last < key.Distinct && s.Edge != nil && s.Edge.X > 0:
		s.Caption = "the top " + s.Edge.Label + " under the cap"
	case s.Last < key.Distinct:
		s.Caption = c.spanCaption(s.Last)
	case key.Distinct >= tenth:
		_, values := key.TopShare(tenth)
		s.Caption = "the top 10% hold " + say.Percent(s.Peak(values, values)/s.Peak(s.Last, s.Last))
	}
	return s
}

// Crossing is the start of the cumulative curve, where it passes the cap. On the whole curve that is too low to see.
func (c Charts) Crossing() Series {
	if c.cap == 0 {
		s := c.runningTotal(c.key.Distinct)
		s.Title = "Cumulative rows"
		return s
	}
	span := covering(max(4, 2*c.key.MaxValues), c.batching.ValuesPerBatch)
	s := c.runningTotal(min(span, c.key.Distinct))
	s.Title = "Cumulative size, near the cap"
	return s
}

func (c Charts) runningTotal(span int64) Series {
	key := c.key
	s := Series{Across: "values, heaviest first", First: 1, Last: span, Cap: c.cap, Caption: c.spanCaption(span)}
	if span == 0 {
		return s
	}
	total := key.TopBytes
	if c.cap == 0 {
		rows := key.Histogram.Running()
		total = func(values int64) float64 { return float64(rows(values)) }
	}
	s.Peak = monotonic(total)
	s.Legend = say.Sentences(
		fmt.Sprintf("The heaviest %s of %s, added up. The dot is the worst batch.", say.Count(span), say.N(key.Distinct, "value")), c.byRows())
	if c.cap > 0 {
		s.Edge = &Edge{X: key.MaxValues, Label: say.Count(key.MaxValues) + " " + say.Verb(key.MaxValues, "fit")}
	}
	if batch := c.batching.ValuesPerBatch; batch > 0 && batch <= span {
		s.Dot = &Point{batch, total(batch)}
		s.Caption = "● worst batch · " + s.Caption
	}
	return s
}
