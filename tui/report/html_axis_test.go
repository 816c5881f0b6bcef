package report

import (
	"slices"
	"strings"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/forecast"
)

func TestTicksAreRound(t *testing.T) {
	table := &forecast.Table{Newest: time.Date(2025, time.December, 30, 0, 0, 0, 0, time.UTC)}
	for want, a := range map[string]axis{
		"0, 1":                                    countAxis(1),
		"0, 2k, 4k, 6k":                           countAxis(6936),
		"0, 2 GB, 4 GB, 6 GB, 8 GB":               byteAxis(7.7 * float64(model.GB)),
		"0, 0.5 GB, 1 GB, 1.5 GB":                 byteAxis(1.1 * float64(model.GB)),
		"0, 20 KB, 40 KB, 60 KB":                  byteAxis(51 * 1024),
		"Nov 2025, Dec 2025, Jan 2026":            dayAxis(table, -60, 30),
		"2026, 2028, 2030":                        dayAxis(table, -400, 1825),
		"Jul 2025, Jan 2026, Jul 2026":            dayAxis(table, -250, 250),
		"0, 0.2 GB, 0.4 GB, 0.6 GB, 0.8 GB, 1 GB": byteAxis(float64(model.GB)),
	} {
		var labels []string
		for _, tick := range a.ticks {
			labels = append(labels, tick.label)
		}
		got := strings.Join(labels, ", ")
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheCumulativeCurveCrossesTheCapInTheMiddle(t *testing.T) {
	figures := trialsFor(ask(answer.Request{}, demo(t, "flights")))[0].Figures
	c := figures[slices.IndexFunc(figures, func(f figure) bool { return f.Shown && f.place == 1 })]
	if c.Cap.At != "50.0%" || c.Guide.label != (label{"50.0%", "131 fit"}) {
		t.Errorf("the cap is at %v, and the crossing at %v", c.Cap, c.Guide)
	}
}
