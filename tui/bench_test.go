package tui

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model"
	"skewscope/model/say"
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
		column.Trends = []model.Trend{{Clock: "day"}}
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
			keys := strings.Fields("down right right shift+right left m r c z z p pgdown s a b esc 9 9 9 9 9 r up a b esc")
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

// BenchmarkTenfoldBoard sizes a schema's tables, and asks for a frame after each message as Bubble Tea does.
func BenchmarkTenfoldBoard(b *testing.B) {
	for _, tables := range []int{500, 5000} {
		sources := make(map[string]*fakeSource)
		for i := range tables {
			name := fmt.Sprint("table_", i)
			sources[name] = sizedAt(new(model.Profile), name, int64(1+i*7919%1000)*model.GB)
		}
		b.Run(fmt.Sprint(tables), func(b *testing.B) {
			for b.Loop() {
				host := &fakeHost{watchFile: filepath.Join(b.TempDir(), "none.yaml"), sources: sources}
				app := &shell{ctx: b.Context(), host: host, start: Start{Survey: true}, width: 120, height: 40}
				app.start.Spec.Source = "main.sales"
				app.Init()
				for ticked := time.Now(); len(app.jobs) > 0; {
					app.Update(app.jobs[0].wait())
					app.View()
					if time.Since(ticked) > tickEvery {
						app.Update(tick{})
						app.View()
						ticked = time.Now()
					}
				}
				if !strings.Contains(app.View(), "1 of "+say.Count(int64(tables))) {
					b.Fatal(app.View())
				}
			}
		})
	}
}

// BenchmarkTenfoldPaste times a key and its frame in the SELECT editor, after a paste of so many KB.
func BenchmarkTenfoldPaste(b *testing.B) {
	for _, kb := range []int{10, 100} {
		b.Run(fmt.Sprint(kb), func(b *testing.B) {
			app := &shell{width: 120, height: 40}
			app.push(newSelectEditor(app, "SELECT * FROM t WHERE id IN ("+strings.Repeat("12345678, ", 100*kb), nil))
			keys := strings.Fields("x up backspace down")
			for i := 0; b.Loop(); i++ {
				app.Update(keyMsg(keys[i%len(keys)]))
				app.View()
			}
		})
	}
}
