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
	table := &forecast.Table{Newest: time.Date(2125, time.December, 30, 0, 0, 0, 0, time.UTC)}
	old := &forecast.Table{Newest: table.Newest.AddDate(-110, 0, 0)}
	for want, a := range map[string]axis{
		"-60, -40, -20, 0, +20":                   dayAxis(old, -60, 30),
		"0, 1":                                    countAxis(1),
		"0, 2k, 4k, 6k":                           countAxis(6936),
		"0, 2 GB, 4 GB, 6 GB, 8 GB":               byteAxis(7.7 * float64(model.GB)),
		"0, 0.5 GB, 1 GB, 1.5 GB":                 byteAxis(1.1 * float64(model.GB)),
		"0, 20 KB, 40 KB, 60 KB":                  byteAxis(51 * 1024),
		"Nov 2125, Dec 2125, Jan 2126":            dayAxis(table, -60, 30),
		"2126, 2128, 2130":                        dayAxis(table, -400, 1825),
		"Jul 2125, Jan 2126, Jul 2126":            dayAxis(table, -250, 250),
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
