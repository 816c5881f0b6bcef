package tui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model"
)

const (
	benchRows   = 1_000_000_000
	benchWidths = 100 * benchRows
)

// spread is a weighed column of so many uneven values.
func spread(values int) model.Column {
	random := rand.New(rand.NewPCG(1, 1))
	counts := make([]int64, values)
	weights := make([]int64, values)
	left := int64(benchRows)
	for i := range counts {
		counts[i] = 1 + random.Int64N(int64(1.5*benchRows)/int64(values))
		left -= counts[i]
	}
	for i := range counts {
		counts[i] += left / int64(values)
		weights[i] = counts[i] * (50 + random.Int64N(50))
	}
	counts[0] += left % int64(values)
	return model.Column{
		Kind: model.KindInteger, State: model.StateDone, Rows: benchRows, Histogram: model.HistogramOf(counts), Ordered: counts,
		Weights: &model.Weights{Total: benchWidths, Bins: model.WeightBinsOf(counts, weights), Ordered: weights},
	}
}

// wideTable is a thousand copies of a column, and a clock.
func wideTable(column model.Column) *model.Profile {
	p := &model.Profile{
		Rows: benchRows, Size: model.Size{Bytes: 10 * model.GB, Origin: model.SizeFromUser},
		Widths: &model.Widths{State: model.StateDone, Rows: benchRows, Total: benchWidths, Max: 1000},
	}
	for i := range 1000 {
		column.Name = fmt.Sprint("column_", i)
		column.Spread = &model.Spread{Span: 1 / float64(1+i), Files: 1000}
		p.Columns = append(p.Columns, column)
	}
	days := spread(1500)
	days.Name = "day"
	days.Kind = model.KindDate
	for i := range days.Ordered {
		days.Labels = append(days.Labels, time.Date(2020, 1, 1+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly))
	}
	p.Columns = append(p.Columns, days)
	return p
}

// BenchmarkKeyToFrame times a key press and the frame after it, at 200×60, with weights and the forecast.
func BenchmarkKeyToFrame(b *testing.B) {
	inColour(b)
	unique := model.Column{
		Kind: model.KindInteger, State: model.StateDone, Rows: benchRows, Histogram: model.Histogram{{Rows: 1, Values: benchRows}},
		Weights: &model.Weights{Total: benchWidths, Bins: model.WeightBins{{Values: benchRows, Rows: benchRows, Sum: benchWidths, Greatest: 101}}},
	}
	for name, column := range map[string]model.Column{"100000 ordered": spread(model.MaxOrdered), "billion values": unique} {
		b.Run(name, func(b *testing.B) {
			d := explore(b, replayOf(wideTable(column)), options{Keys: []string{"column_0"}}).send(tea.WindowSizeMsg{Width: 200, Height: 60}).sees("Holds")
			keys := strings.Fields("down right right shift+right left m r o l z p pgdown s a b esc 9 9 9 9 9 r up a b esc")
			var times []time.Duration
			for i := 0; b.Loop(); i++ {
				start := time.Now()
				d.app.Update(keyMsg(keys[i%len(keys)]))
				d.app.View()
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

// BenchmarkFirstFrame times loading a demo and drawing it.
func BenchmarkFirstFrame(b *testing.B) {
	for b.Loop() {
		drive(b, options{Source: "demo:flights"}, nil).app.View()
	}
}
