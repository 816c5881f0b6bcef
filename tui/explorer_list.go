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
}

var orders = []order{
	{"", func(answer.Row, answer.Row) int { return 0 }},
	{"name", func(a, b answer.Row) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) }},
	{"values", func(a, b answer.Row) int { return cmp.Compare(b.Distinct, a.Distinct) }},
	{"loads", byLoads},
	{"NULLs", func(a, b answer.Row) int { return cmp.Compare(b.NullRows, a.NullRows) }},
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
}

// rows arranges an answer's rows, under any computed keys.
func (l *listing) rows(a *answer.Answer) []answer.Row {
	rows := make([]answer.Row, 0, len(a.Rows)+len(a.Suggestions))
	for _, r := range a.Suggestions {
		if a.About.Batches && (r.Key == a.Key || l.suggestions && r.Fitness == model.Usable) {
			rows = append(rows, r)
		}
	}
	rows = append(rows, a.Rows...)
	if l.filter != "" {
		rows = slices.DeleteFunc(rows, func(r answer.Row) bool { return !matches(r.Name, l.filter) })
	}
	if l.order > 0 {
		slices.SortStableFunc(rows, orders[l.order].compare)
	}
	return rows
}

func (l *listing) nextOrder() { l.order = (l.order + 1) % len(orders) }

// title adds the order and the filter to the list's name.
func (l *listing) title(name string) string {
	if by := orders[l.order].name; by != "" {
		name += ", by " + by
	}
	if l.filter != "" {
		name += draw.Ink.Accent.Paint(" /" + say.Safe(l.filter))
	}
	return name
}

func placeOf(key *answer.Key, rows []answer.Row) int {
	return slices.IndexFunc(rows, func(r answer.Row) bool { return r.Key == key })
}

func matches(name, filter string) bool {
	return strings.Contains(strings.ToLower(name), strings.ToLower(filter))
}
