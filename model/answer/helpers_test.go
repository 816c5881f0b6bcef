package answer

import (
	"strings"
	"time"

	"skewscope/model"
)

const tableRows = 6_000_000

var newestDay = time.Date(2025, time.June, 30, 0, 0, 0, 0, time.UTC)

// even is a column whose values all have the same number of rows.
func even(name string, kind model.Kind, values int64) model.Column {
	return model.Column{
		Name: name, Kind: kind, State: model.StateDone, Rows: tableRows,
		Histogram: model.Histogram{{Rows: tableRows / values, Values: values}},
	}
}

func withNulls(name string, nulls int64) model.Column {
	return model.Tally(name, model.KindText, []model.Value{{Label: "a", Rows: tableRows - nulls}}, nulls)
}

// daily is a date column of so many equal days.
func daily(days int) model.Column {
	values := make([]model.Value, days)
	for i := range values {
		values[i] = model.Value{Label: newestDay.AddDate(0, 0, -i).Format(time.DateOnly), Rows: tableRows / int64(days)}
	}
	return model.Tally("day", model.KindDate, values, 0)
}

// table is 90 GB, so even data needs 23 loads.
func table(columns ...model.Column) *model.Profile {
	return &model.Profile{
		Rows: tableRows, Taken: newestDay, Size: model.Size{Bytes: 90 * model.GB, Origin: model.SizeFromDetail}, Columns: columns,
		Widths: &model.Widths{State: model.StateDone, Rows: tableRows, Total: 10 * tableRows, Max: 10},
	}
}

// uneven gives a table rows of different widths, and weighs the columns named. One value of each has twice its share.
func uneven(p *model.Profile, weighed ...string) *model.Profile {
	p.Widths = &model.Widths{State: model.StateDone, Rows: tableRows, Total: 10 * tableRows, Max: 1000}
	for _, name := range weighed {
		c := p.Column(name)
		bin := c.Histogram[0]
		c.Weights = &model.Weights{Total: 10 * tableRows, Bins: model.WeightBins{
			{Values: 1, Rows: bin.Rows, Sum: 20 * bin.Rows, Greatest: 20 * bin.Rows},
			{Values: bin.Values - 1, Rows: tableRows - bin.Rows, Sum: 10*tableRows - 20*bin.Rows, Greatest: 10 * bin.Rows},
		}}
	}
	return p
}

func judge(r Request, p *model.Profile) *Answer { return Of(r, Evidence{Profile: p}) }

func setting(key string, loads int64) Request { return Request{Keys: []string{key}, Loads: loads} }

func until(r Request, days int) Request {
	r.Until = newestDay.AddDate(0, 0, days)
	return r
}

func names(rows []Row) string {
	var all []string
	for _, row := range rows {
		all = append(all, row.Name)
	}
	return strings.Join(all, " ")
}
