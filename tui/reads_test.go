package tui

import (
	"bytes"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/tui/report"
)

// laidOutFlights is the demo as if its files followed sched_arr_time alone.
func laidOutFlights(t *testing.T) *model.Profile {
	p := demo(t, "flights").Clone()
	for i := range p.Columns {
		p.Columns[i].Spread = &model.Spread{Span: 1, Files: 500}
	}
	p.Column("sched_arr_time").Spread.Span = 0.01
	return p
}

func TestReadsOnScreen(t *testing.T) {
	for _, c := range []struct {
		name, keys string
		width      int
		want       []string
	}{
		{"the key that reads least leads", "", 80, []string{"▸✓ sched_arr_time", "reads 319 GB at best", "time_hour needs fewer loads, but"}},
		{"a narrow list keeps both figures", "", 80, []string{"column loads holds reads", "time_hour 70 13 weeks 70×", "2,512 NULL"}},
		{"reads move with the loads", "j 100", 140, []string{"reads 11.7 TB at best, 100 times the table"}},
		{"a wide list compares", "", 140, []string{"loads holds reads", "time_hour 6,936 70 13 weeks 70×"}},
		{"a narrow one shows what it is sorted by", "ss", 80, []string{"by values", "column values loads"}},
		{"sorting by reads", "sssss g j", 140, []string{"by reads", "▸✓ time_hour"}},
		{"another tool has neither", "sssss t enter", 140, []string{"!reads", "!holds"}},
		{"a pinned curve stays", "p j", 80, []string{"Biggest batch against loads", "● 70 now · ═ sched_arr_time", "══"}},
		{"and goes", "p j k p j", 80, []string{"!═"}},
		{"the assumptions are only in the form", "S b", 80, []string{"!Table size", "!loads as values"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			explore(t, replayOf(laidOutFlights(t)), options{}).send(tea.WindowSizeMsg{Width: c.width, Height: 24}).sees("Candidate keys").press(c.keys).sees(c.want...)
		})
	}
}

func TestReadsSurviveARedactedCaptureIntoEveryReport(t *testing.T) {
	data, err := fixtures.Encode(fixtures.Redact(laidOutFlights(t)))
	if err != nil {
		t.Fatal(err)
	}
	p, err := fixtures.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	a := answer.Of(answer.Request{Keys: []string{"time_hour"}, Loads: 100}, answer.Evidence{Profile: p})
	const sentence = "At best the loads read about 11.7 TB, 100 times the table. Clustering the table by"
	for format, want := range map[report.Format]string{report.DetailedText: sentence, report.Markdown: sentence, report.HTML: sentence, report.JSON: `"reads": 100`} {
		var out bytes.Buffer
		if err := report.Write(&out, a, format); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%v lacks %q (%v)", format, want, err)
		}
	}
}
