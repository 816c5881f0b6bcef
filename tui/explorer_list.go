package tui

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
)

// order is a way to sort the list.
type order struct {
	name    string
	compare func(a, b answer.Row) int
	figure  *figure // what it sorts by, if only some tables have that
}

var orders = []order{
	{compare: func(answer.Row, answer.Row) int { return 0 }},
	{name: "name", compare: func(a, b answer.Row) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) }},
	{name: "values", compare: func(a, b answer.Row) int { return cmp.Compare(b.Distinct, a.Distinct) }},
	{name: "loads", compare: byLoads},
	{name: "holds", compare: holdsFigure.compare, figure: holdsFigure},
	{name: "reads", compare: readsFigure.compare, figure: readsFigure},
	{name: "NULLs", compare: func(a, b answer.Row) int { return cmp.Compare(b.NullRows, a.NullRows) }},
}

// byLoads puts last the keys that show none.
func byLoads(a, b answer.Row) int {
	shown := func(r answer.Row) int64 {
		if r.Recommended == 0 || r.Fitness != model.Usable {
			return math.MaxInt64
		}
		return r.Recommended
	}
	return cmp.Compare(shown(a), shown(b))
}

// listing is how the user has arranged the list of keys.
type listing struct {
	filter      string
	order       int
	suggestions bool // every computed key is listed, and not only the one in use
	scroll      draw.Scroll
	figures     []*figure // those that the rows last arranged have
}

// rows arranges an answer's rows, under any computed keys.
func (l *listing) rows(a *answer.Answer) []answer.Row {
	rows := make([]answer.Row, 0, len(a.Rows)+len(a.Suggestions))
	for _, r := range a.Suggestions {
		if a.About.Batches && (r.Key == a.Key || r.Key == a.Recommended() || l.suggestions && r.Fitness == model.Usable) {
			rows = append(rows, r)
		}
	}
	rows = append(rows, a.Rows...)
	l.figures = figuresOf(a)
	if !l.offers(orders[l.order]) { // under another tool, or another size
		l.order = 0
	}
	if l.filter != "" {
		rows = slices.DeleteFunc(rows, func(r answer.Row) bool { return !matches(r.Name, l.filter) })
	}
	if l.order > 0 {
		slices.SortStableFunc(rows, orders[l.order].compare)
	}
	return rows
}

func (l *listing) offers(o order) bool {
	return o.figure == nil || slices.Contains(l.figures, o.figure)
}

func (l *listing) nextOrder() {
	l.order = (l.order + 1) % len(orders)
	if !l.offers(orders[l.order]) {
		l.nextOrder()
	}
}

// heading is what stands above the rows of a list.
type heading struct {
	text     string
	figures  []*figure // to show where there is room
	sortedBy string    // the title of a column to show in any case
}

// title adds the order and the filter to the list's name.
func (l *listing) title(name string) heading {
	by := orders[l.order]
	if by.name != "" {
		name += ", by " + by.name
	}
	if l.filter != "" {
		name += draw.Ink.Accent.Paint(" /" + say.Safe(l.filter))
	}
	return heading{text: name, figures: l.figures, sortedBy: by.name}
}

func placeOf(key *answer.Key, rows []answer.Row) int {
	return slices.IndexFunc(rows, func(r answer.Row) bool { return r.Key == key })
}

func matches(name, filter string) bool {
	return strings.Contains(strings.ToLower(name), strings.ToLower(filter))
}
