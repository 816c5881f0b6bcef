package target

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
)

// wideDay is 10 GB over 10 days of 10 rows. The last day's rows are 3 times the average width, so it holds 3 GB.
func wideDay(name string, kind model.Kind, layout string) model.Column {
	var values []model.WeighedValue
	for _, v := range days(10, layout) {
		values = append(values, model.WeighedValue{Value: v, Weight: 70})
	}
	values[9].Weight = 270
	return model.TallyWeighed(name, kind, values, 0, 900)
}

func unevenWidths() *model.Widths {
	return &model.Widths{State: model.StateDone, Rows: 100, Total: 900, Max: 27, Bins: model.WeightBins{
		{Values: 10, Rows: 10, Sum: 270, Greatest: 27}, {Values: 90, Rows: 90, Sum: 630, Greatest: 7},
	}}
}

func weighedTable(gb float64, widths *model.Widths, o options, columns ...model.Column) question {
	p := table(gb, columns...).profile
	p.Widths = widths
	return question{profile: p, options: o}
}

func unweighed(c model.Column) model.Column {
	c.Weights = nil
	return c
}

func expectGB(t *testing.T, bytes, gb float64) {
	t.Helper()
	if got := bytes / float64(model.GB); math.Abs(got-gb) > 1e-6 {
		t.Errorf("got %v GB, want %v", got, gb)
	}
}

func expectNeed(t *testing.T, a answer.Setting, want ask.Question) {
	t.Helper()
	if !reflect.DeepEqual(a.Needs, []ask.Question{want}) {
		t.Errorf("needs %v, want %v", a.Needs, want)
	}
}

func TestForePaaSFollowsWeights(t *testing.T) {
	date := wideDay("k", model.KindDate, time.DateOnly)
	stamp := wideDay("k", model.KindTimestamp, time.DateTime)
	set := []string{"2025-12-29", "2025-12-30", "2025-12-31"}
	for _, c := range []struct {
		segments options
		column   model.Column
	}{
		{options{}, date}, {options{Segmentation: ByAccount}, date}, {options{Segmentation: ByDate}, date},
		{options{Segmentation: ByDate}, stamp}, {options{Segmentation: BySet, Values: set}, date},
	} {
		t.Run(string(c.segments.Segmentation)+" "+c.column.Type, func(t *testing.T) {
			advise := func(gb float64, widths *model.Widths, column model.Column) answer.Setting {
				return judged(forePaaS{}, weighedTable(gb, widths, c.segments, column), choice{Keys: []string{"k"}, Loads: 3})
			}
			a := advise(10, unevenWidths(), c.column)
			expect(t, a, answer.Fails, "largest safe bucket size is 2", "bucket size of 3 would fit, but the rows of 2025-12-31 are 3 times")
			expectGB(t, a.Gauge.Value, 10*410.0/900)
			if c.segments.Segmentation != BySet {
				expectGB(t, a.Bars.Sizes[3], 3)
			}
			expect(t, advise(20, unevenWidths(), c.column), answer.Fails, "alone is 6 GB")

			a = advise(10, unevenWidths(), unweighed(c.column))
			expect(t, a, answer.Unknown, "not been weighed")
			expectNeed(t, a, ask.Weights{Key: "k"})
			a = advise(10, &model.Widths{State: model.StateWaiting}, unweighed(c.column))
			expect(t, a, answer.Unknown, "not been weighed")
			expectNeed(t, a, ask.Widths{})
			expect(t, advise(10, nil, unweighed(c.column)), answer.Fits, "largest safe bucket size is 3")
		})
	}
}

func TestForePaaSWeighsLines(t *testing.T) {
	advise := func(widths *model.Widths) answer.Setting {
		in := weighedTable(10, widths, options{Segmentation: ByLine}, unweighed(wideDay("k", model.KindDate, time.DateOnly)))
		return judged(forePaaS{}, in, choice{Loads: 30})
	}
	widths := unevenWidths()
	expect(t, advise(widths), answer.Fails, "size is 22", "39 would fit, but the widest rows are 3 times")
	widths.Bins = nil
	expect(t, advise(widths), answer.Fails, "size is 13")
	waiting := advise(&model.Widths{State: model.StateWaiting})
	expect(t, waiting, answer.Unknown, "not been weighed")
	expectNeed(t, waiting, ask.Widths{})
}

func TestForePaaSRecommendsAWeighedKey(t *testing.T) {
	rival := unweighed(wideDay("rival", model.KindDate, time.DateOnly))
	in := weighedTable(10, unevenWidths(), options{}, wideDay("day", model.KindDate, time.DateOnly), rival)
	if r := ranked(forePaaS{}, in)[0]; r.Name != "rival" || passing(r.Verdict) != answer.Unknown || r.Figure != "≥ 4" {
		t.Errorf("%s leads, as %s with %s", r.Name, passing(r.Verdict), r.Figure)
	}
	a := judged(forePaaS{}, in, choice{})
	expect(t, a, answer.Fits, "rival may be better")
	expectNeed(t, a, ask.Weights{Key: "rival"})
	if a.Keys[0] != "day" {
		t.Errorf("recommended %s", a.Keys[0])
	}
}

func TestChartsFollowWeights(t *testing.T) {
	day := wideDay("day", model.KindDate, time.DateOnly)
	for _, target := range []rules{lakeflow{}, informatica{}} {
		a := judged(target, weighedTable(10, unevenWidths(), options{}, day), choice{})
		expectGB(t, slices.Max(a.Bars.Sizes), 3)
		if a.Needs != nil {
			t.Errorf("needs %v", a.Needs)
		}
		a = judged(target, weighedTable(10, unevenWidths(), options{}, unweighed(day)), choice{})
		expect(t, a, answer.Fits, "by rows alone")
		expectNeed(t, a, ask.Weights{Key: "day"})
	}
	a := judged(informatica{}, weighedTable(10, unevenWidths(), options{}, day), choice{})
	expect(t, a, answer.Fits, "the biggest 3 GB", "day=2025-12-31", "would be 1 GB, but its rows are 3 times")
}

// A key's weights can't answer without its labels, so asking for them would never end.
func TestAnUnweighedFindingIsAskedAgain(t *testing.T) {
	stamp := wideDay("k", model.KindTimestamp, time.DateTime)
	q := model.Topic{Kind: model.ByDay, Columns: []string{"k"}}
	in := weighedTable(10, unevenWidths(), options{Segmentation: ByDate}, stamp)
	p := in.profile
	p.Findings = []model.Finding{*p.AsEven().Finding(q)}
	if !p.Finding(q).Weighed() {
		t.Error("the weighed labels should beat the stored counts")
	}
	p.Columns[0].Labels = nil
	a := judged(forePaaS{}, in, choice{})
	if passing(a.Verdict) != answer.Unknown || !reflect.DeepEqual(a.Needs, []ask.Question{ask.Finding{Topic: q}}) || !strings.Contains(a.Verdict.Reason, "not been weighed") {
		t.Errorf("got %s, needing %v: %s", passing(a.Verdict), a.Needs, a.Verdict.Reason)
	}
}

func TestByDateExplainsADayThatIsTooBig(t *testing.T) {
	id := unweighed(wideDay("id", model.KindText, time.DateOnly))
	in := weighedTable(20, unevenWidths(), options{Segmentation: ByDate}, id, wideDay("day", model.KindDate, time.DateOnly))
	expect(t, judged(forePaaS{}, in, choice{}), answer.Fails, "one day alone is 6 GB")
}
