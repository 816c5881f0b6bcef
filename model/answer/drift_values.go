package answer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"skewscope/model"
)

// Grown is a value that has gained more rows since an earlier capture than the table's own growth explains.
type Grown struct {
	model.Value       // as it is now
	Then        int64 // its rows then; the most that it can have had, unless Exact
	Exact       bool
}

// mostGrown is enough to name in a sentence.
const mostGrown = 5

// Grown lists the values of the answer's key that grew, by the most rows first.
func (a *Answer) Grown() (grown []Grown) {
	if a.Drift == nil || a.Key == nil || a.Key.Kind.Temporal() || a.Key.ShowsDays() || a.Key.Name == a.Future.Clock { // new days are no news
		return nil
	}
	then := a.Drift.Earlier(a.Key)
	if then == nil || len(then.Heaviest) == 0 && then.Withheld == nil {
		return nil
	}
	rowsThen := rowsByLabel(then.Column)
	var unnamed int64 // the most that a value can have had, and not be named
	if !then.Labelled() && int64(len(then.Heaviest)) < then.Distinct {
		named := int64(len(then.Heaviest))
		unnamed = then.Histogram.At(named)
	}
	tableGrowth := max(1, float64(a.Key.Rows)/float64(then.Rows))
	for label, rows := range rowsByLabel(a.Key.Column) {
		before, named := rowsThen[label]
		before = cmp.Or(before, unnamed)
		expected := float64(before) * tableGrowth
		if float64(rows)-expected > model.RiseSigmas*math.Sqrt(max(1, expected)) {
			grown = append(grown, Grown{Value: model.Value{Label: label, Rows: rows}, Then: before, Exact: named || unnamed == 0})
		}
	}
	slices.SortFunc(grown, func(x, y Grown) int {
		return cmp.Or(cmp.Compare(y.Rows-y.Then, x.Rows-x.Then), strings.Compare(x.Label, y.Label))
	})
	return grown[:min(len(grown), mostGrown)]
}

// rowsByLabel has every value that a column knows by name.
func rowsByLabel(c *model.Column) map[string]int64 {
	rows := make(map[string]int64)
	for i, label := range c.Labels {
		rows[label] = c.Ordered[i]
	}
	for _, v := range c.Heaviest {
		rows[v.Label] = v.Rows
	}
	for _, trend := range c.Trends {
		for _, r := range trend.Risers {
			if !r.Unnamed {
				rows[r.Label] = r.Rows
			}
		}
	}
	return rows
}
