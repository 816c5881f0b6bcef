package tui

import (
	"cmp"
	"math"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/tui/report"
)

// figure is something to compare Domo's keys by, each at its own loads. Only some keys have it.
type figure struct {
	title string
	text  func(answer.Row) string
	rank  func(answer.Row) (lowestFirst float64, known bool)
}

var holdsFigure = &figure{
	title: "holds",
	text:  func(r answer.Row) string { return report.HoldsFigure(r.Key) },
	rank: func(r answer.Row) (float64, bool) {
		days, known := r.OwnDays()
		return -float64(days), known
	},
}

var readsFigure = &figure{
	title: "reads",
	text:  func(r answer.Row) string { return report.ReadsFigure(listedReads(r)) },
	rank:  func(r answer.Row) (float64, bool) { return listedReads(r).Times, listedReads(r).Known() },
}

// listedReads is unknown for a key that shows no loads, since reads would then be of nothing on the line.
func listedReads(r answer.Row) model.Reads {
	if r.Fitness != model.Usable {
		return model.Reads{}
	}
	return r.Reads(r.Recommended)
}

// figuresOf lists those that some key has.
func figuresOf(a *answer.Answer) []*figure {
	if !a.About.Batches {
		return nil
	}
	return slices.DeleteFunc([]*figure{holdsFigure, readsFigure}, func(f *figure) bool { return !slices.ContainsFunc(a.Rows, f.has) })
}

func (f *figure) has(r answer.Row) bool {
	_, known := f.rank(r)
	return known
}

// compare puts last the keys that lack the figure.
func (f *figure) compare(a, b answer.Row) int {
	place := func(r answer.Row) float64 {
		if rank, known := f.rank(r); known {
			return rank
		}
		return math.Inf(1)
	}
	return cmp.Compare(place(a), place(b))
}
