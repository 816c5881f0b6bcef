package report

import (
	"errors"
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"skewscope/fixtures"
	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/target"
)

const hostile = "</script><img src=x onerror=alert(1)>\"'<!--{{.}}\x1b[2J\u009b\u202e\x7f"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func demo(t *testing.T, name string) *model.Profile {
	t.Helper()
	p, err := fixtures.LoadDemo(name)
	must(t, err)
	return p
}

func ask(r answer.Request, p *model.Profile) *answer.Answer {
	return answer.Of(r, answer.Evidence{Profile: p})
}

func as(t *testing.T, a *answer.Answer, f Format) string {
	t.Helper()
	var out strings.Builder
	must(t, Write(&out, a, f))
	return out.String()
}

func pageOf(t *testing.T, a *answer.Answer) string { return as(t, a, HTML) }

func trialsFor(a *answer.Answer) []trial { return trialsOf(section{Trials: keysToTry(a)}) }

// hostileAnswer has that text as its table's name, its key, its clock, and a value that is over the cap.
func hostileAnswer(t *testing.T, r answer.Request) *answer.Answer {
	p := demo(t, "guide")
	days := make([]model.Value, 5) // so few that each stop's sentences name the column
	for i := range days {
		days[i] = model.Value{Label: fmt.Sprintf("2024-01-%02d", i+1), Rows: 200}
	}
	p.Source = model.Source{Name: hostile, Note: hostile}
	p.Rows = 1000
	p.Suggestions = nil
	p.Columns = []model.Column{
		model.Tally(hostile, model.KindDate, days, 0),
		model.Tally("heavy"+hostile, model.KindText, []model.Value{{Label: hostile, Rows: 1000}}, 0),
	}
	return ask(r, p)
}

func TestNamesAndValuesStayText(t *testing.T) {
	steers := func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	for _, tool := range target.All() {
		r := answer.Request{}
		r.Target = tool
		text := pageOf(t, hostileAnswer(t, r))
		if strings.Contains(text, "<img") || strings.Contains(text, "<!--") || strings.ContainsFunc(text, steers) {
			t.Errorf("%s: a name became markup, or kept a control character", target.Name(tool))
		}
		if !strings.Contains(text, "&lt;/script&gt;&lt;img src=x") {
			t.Errorf("%s: the name was lost", target.Name(tool))
		}
	}
}

func TestARedactedCaptureHoldsNoValues(t *testing.T) {
	p := demo(t, "flights")
	open := pageOf(t, ask(answer.Request{}, p))
	redacted := pageOf(t, ask(answer.Request{}, fixtures.Redact(p)))
	for _, value := range []string{"EWR", "ORD", "2014-01-01", "2013's", "demo:flights"} {
		if !strings.Contains(open, value) || strings.Contains(redacted, value) {
			t.Errorf("%s should be in the open page alone", value)
		}
	}
}

func TestTwoHundredUsableColumnsStayUnderTwoMegabytes(t *testing.T) {
	p := demo(t, "orders")
	key := *ask(answer.Request{}, p).Key.Column
	for i := range 200 {
		key.Name = fmt.Sprintf("a_column_with_quite_a_long_name_%d", i)
		p.Columns = append(p.Columns, key)
	}
	r := answer.Request{}
	r.Until = p.Taken.AddDate(0, 6, 0) // one more sentence at each stop
	text := pageOf(t, ask(r, p))
	sliders := strings.Count(text, `type="range"`)
	t.Logf("%d sliders in %d bytes", sliders, len(text))
	if sliders < 200 || len(text) >= 2_000_000 {
		t.Error("want 200 sliders in under 2 MB")
	}
}

func TestEachSliderFlipsAtTheEdge(t *testing.T) {
	for _, d := range []string{"flights", "orders", "events", "guide"} {
		for _, reading := range []model.Reading{model.ReadBatches, model.ReadValues} {
			r := answer.Request{}
			r.Reading = reading
			a := ask(r, demo(t, d))
			for _, trial := range trialsFor(a) {
				key := a.Plan.Find(trial.Key)
				edge := trial.Jumps[0].Stop
				past := edge - 1
				if reading == model.ReadValues {
					past = edge + 1
				}
				if trial.Stops[edge].Badge.Outcome == answer.Fails || past >= 0 && trial.Stops[past].Badge.Outcome != answer.Fails {
					t.Errorf("%s, %s, %v: no flip at %d", d, key.Name, reading, key.Edge())
				}
			}
		}
	}
}

func TestTheLoadsThatMatterAreAlwaysStops(t *testing.T) {
	for _, current := range []int64{1, 37, 70, 1_000_003} {
		a := ask(answer.Request{Loads: current}, demo(t, "flights"))
		got := loadsToTry(a, namedLoads(a), coarseSteps)
		for _, want := range []int64{52, 53, 54, 70, current} {
			if !slices.Contains(got, want) || len(got) > coarseSteps+7 {
				t.Errorf("at %d: want %d among a few, got %v", current, want, got)
			}
		}
	}
}

func TestAnUnweighedKeyNeverFitsAndIsNotRecommended(t *testing.T) {
	p := demo(t, "events")
	p.Column("event_date").Weights = nil
	trial := trialsFor(ask(answer.Request{Keys: []string{"event_date"}, Loads: 112}, p))[0]
	if len(trial.Jumps) > 0 {
		t.Errorf("it has the buttons %v", trial.Jumps)
	}
	for _, s := range trial.Stops {
		passes := s.Badge.Outcome == answer.Fits || s.Badge.Outcome == answer.Wary
		if passes || !strings.Contains(s.Lines[0], "weighed") || !strings.HasSuffix(s.Dealt, "by rows alone") {
			t.Errorf("got %+v", s)
		}
	}
}

func TestEveryKeyOnThePageShowsWhatPlanWouldSayOfIt(t *testing.T) {
	orders := demo(t, "orders")
	computed := 0
	for _, trial := range trialsFor(ask(answer.Request{}, orders))[1:] {
		own := ask(answer.Request{}.WithKey(trial.Key), orders)
		text := as(t, own, DetailedText)
		for _, part := range append(trial.Summary.Lines, trial.Summary.Badge.Text, trial.Summary.Recipe) {
			if !strings.Contains(text, part) {
				t.Errorf("%s: plan doesn't say %q", trial.Key, part)
			}
		}
		if own.Key.Suggestion != nil && strings.HasPrefix(trial.Summary.Recipe, "SELECT *") {
			computed++
		}
	}
	if computed != len(orders.Suggestions) {
		t.Errorf("%d of %d computed keys have their SELECT", computed, len(orders.Suggestions))
	}
}

func TestOnlyASettingThatPassesIsInLargeType(t *testing.T) {
	for _, r := range []answer.Request{{Keys: []string{"tailnum"}}, {Keys: []string{"carrier"}, Loads: 9}, {Loads: 40}} {
		if s := summaryOf(ask(r, demo(t, "flights")), Voice{}); s.Badge.Outcome != answer.Fails || s.Fields != nil {
			t.Errorf("%+v has fields to copy", r)
		}
	}
}

func TestEveryStopIsInViewOnEveryChart(t *testing.T) {
	for _, reading := range []model.Reading{model.ReadBatches, model.ReadValues} {
		for _, s := range trialsFor(ask(answer.Request{Reading: reading}, demo(t, "orders")))[0].Stops {
			if len(s.Marks) != 4 {
				t.Fatalf("%s has %d charts", s.Subject, len(s.Marks))
			}
			for _, m := range s.Marks {
				var x, y int
				if _, err := fmt.Sscanf(m.Path, "M%d %d", &x, &y); err != nil || min(x, y) < 0 || max(x, y) > side {
					t.Errorf("%s: a mark starts outside its chart: %q", s.Subject, m.Path)
				}
			}
		}
	}
}

func someFlows(t *testing.T) flows.Results {
	flights := demo(t, "flights")
	flow := func(name, key string, loads int64) flows.Flow {
		return flows.Flow{Name: name, Request: answer.Request{Keys: []string{key}, Loads: loads}}
	}
	judged := func(f flows.Flow) flows.Result { return flows.Judged(f, ask(f.Request, flights)) }
	return flows.Results{
		judged(flow("few", "time_hour", 40)),
		judged(flow("nulls", "tailnum", 90)),
		judged(flow(strings.Repeat("long_name_", 5), "time_hour", 54)),
		flows.Failed(flow(hostile, hostile, 5), errors.New(hostile)),
		judged(flow("fine", "time_hour", 90)),
	}
}

func flowsPage(t *testing.T) string {
	var out strings.Builder
	must(t, WriteFlows(&out, someFlows(t), HTML))
	return out.String()
}

func TestFlowsHaveATableAndThenASectionEach(t *testing.T) {
	text := flowsPage(t)
	if strings.Contains(text, "<img") {
		t.Error("a name became markup")
	}
	rest := html.UnescapeString(text)
	for _, want := range []string{
		"2 broken, 1 soon, 1 unknown, 1 ok",
		"✗ broken", "70 loads", "✗ broken", "another key", "! soon", "? unknown", "✓ ok", "</table>",
		"<h2>few</h2>", "recommended 70", "current 40", "Biggest batch over time",
		"<h2>nulls</h2>", "Can't be the key", "<h2>long_name", "! soon", "? unknown", "<h2>fine</h2>",
	} {
		_, after, found := strings.Cut(rest, want)
		if !found {
			t.Fatalf("%q is missing, or out of order", want)
		}
		rest = after
	}
}

func TestEveryKindOfAnswerHasASoundPage(t *testing.T) {
	flights := demo(t, "flights")
	for _, c := range []struct {
		edit    func(*answer.Request)
		verdict string
		says    string
	}{
		{func(*answer.Request) {}, "✓ Fits", "Holds for about 13 weeks of growth like 2013"},
		{func(r *answer.Request) { r.Loads = 40 }, "✗ Doesn't fit", "Too few loads. 53 would just fit"},
		{func(r *answer.Request) { r.Loads = 1 << 50 }, "✓ Fits", "more batches than it needs"},
		{func(r *answer.Request) { r.Keys = []string{"tailnum"} }, "✗ Can't be the key", "2,512 rows with a NULL key"},
		{func(r *answer.Request) { r.Keys = []string{"year"} }, "✗ Can't be the key", "2013 alone is 120 GB"},
		{func(r *answer.Request) { r.Size = model.GB }, "✓ Fits", "fits in one load"},
		{func(r *answer.Request) { r.Size = 1 << 50 }, "✗ No key works", "No column can be the key"},
		{func(r *answer.Request) { r.Suggest = true }, "✓ Fits", "Computed keys"},
		{func(r *answer.Request) { r.Earlier = flights.WithSize(60 * model.GB) }, "✓ Fits", "min loads then"},
		{func(r *answer.Request) {
			r.Loads = 70
			r.Until = time.Date(2015, time.June, 1, 0, 0, 0, 0, time.UTC)
		}, "✗ Won't last", "To hold until 2015-06-01"},
	} {
		r := answer.Request{}
		c.edit(&r)
		a := ask(r, flights)
		text := html.UnescapeString(pageOf(t, a))
		got := summaryOf(a, Voice{}).Badge.Text
		if got != c.verdict || !strings.Contains(text, c.says) {
			t.Errorf("want %q and %q, got %q", c.verdict, c.says, got)
		}
		for _, fault := range []string{"NaN", "Inf%", "ZgotmplZ", "9223372036854775808"} {
			if strings.Contains(text, fault) {
				t.Errorf("the page that says %q holds %s", c.says, fault)
			}
		}
	}
}

func TestWithoutASizeThereIsNoVerdictAndNoGauge(t *testing.T) {
	p := demo(t, "flights")
	p.Size = model.Size{}
	a := ask(answer.Request{}, p)
	text := pageOf(t, a)
	if a.Verdict.Outcome != answer.Unknown || strings.Contains(text, `class="gauge"`) || !strings.Contains(text, "Cumulative rows") {
		t.Errorf("got %+v", a.Verdict)
	}
}
