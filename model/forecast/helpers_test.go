package forecast

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"skewscope/model"
)

var start = time.Date(2020, 1, 6, 0, 0, 0, 0, time.UTC)

// dates is a column with so many rows on each day, from some days after the start.
func dates(name string, from int, daily []int64, more ...model.Value) model.Column {
	for i, rows := range daily {
		if rows > 0 {
			more = append(more, model.Value{Label: start.AddDate(0, 0, from+i).Format(time.DateOnly), Rows: rows})
		}
	}
	return model.Tally(name, model.KindDate, more, 0)
}

func level(rows int64, days int) []int64 { return slices.Repeat([]int64{rows}, days) }

// ids is a column whose values are all different.
func ids(rows int64) model.Column {
	return model.Column{Name: "id", State: model.StateDone, Rows: rows, Histogram: model.Histogram{{Rows: 1, Values: rows}}}
}

// takenAfter is a table that was measured after so many days.
func takenAfter(days int, columns ...model.Column) *model.Profile {
	return &model.Profile{Rows: columns[0].Rows, Taken: start.AddDate(0, 0, days), Columns: columns}
}

func assess(c *model.Column, bytes float64) *model.Candidate {
	return new(model.Assess(c, model.Size{Bytes: int64(bytes), Origin: model.SizeFromUser}, model.DefaultSettings()))
}

func follow(t *testing.T, p *model.Profile, a Assumptions, key string, gigabytes float64) *Path {
	t.Helper()
	f := Of(p, a)
	if f.Table == nil {
		t.Fatalf("no forecast, for reason %d", f.NoDate)
	}
	return f.Follow(assess(p.Column(key), gigabytes*float64(model.GB)))
}

// values holds each value's rows on each day.
type values [][]int64

func (vs values) daily() []int64 {
	daily := make([]int64, len(vs[0]))
	for _, v := range vs {
		for day, rows := range v {
			daily[day] += rows
		}
	}
	return daily
}

// table is what a scan finds after so many days: a column k of the values, with its trend, and a clock.
func (vs values) table(days int) *model.Profile {
	var counts []model.Value
	var ended []model.Ended
	trend := model.Trend{Clock: "day"}
	for i, v := range vs {
		r := model.Riser{}
		r.Label = strconv.Itoa(i)
		for day, rows := range v[:days] {
			ago := days - 1 - day
			if rows == 0 {
				continue
			}
			r.Rows += rows
			r.Age = max(r.Age, ago+1)
			r.Idle = ago
			if ago/week < model.RecentWeeks {
				r.Weeks[ago/week] += rows
			}
		}
		if r.Rows == 0 {
			continue
		}
		counts = append(counts, r.Value)
		trend.Risers = append(trend.Risers, r)
		if r.Idle >= week {
			e := model.Ended{Rows: r.Rows, Turns: model.Turns{Longest: r.Age - r.Idle, MostRows: r.Rows}}
			for step := 0; step < model.Ages && r.Age < days; step++ {
				e.RowsByAge[step] = sumOf(v[:min(days, days-r.Age+1<<step)])
			}
			ended = append(ended, e)
		}
	}
	key := model.Tally("k", model.KindInteger, counts, 0)
	trend.Summarize(ended, key.Rows)
	key.Trends = []model.Trend{trend}
	return takenAfter(days, key, dates("day", 0, vs.daily()[:days]))
}
