package answer

import (
	"errors"
	"strings"
	"testing"

	"skewscope/model"
)

func TestEveryCause(t *testing.T) {
	id := even("id", model.KindInteger, tableRows)
	broken := model.Column{Name: "broken", State: model.StateFailed}
	giant := even("giant", model.KindText, 2)
	undated := table(id, giant, withNulls("holed", 3), broken, model.Column{Name: "nested", State: model.StateUnsupported})
	dated := table(id, daily(1000), even("store", model.KindInteger, 25))
	unsized := table(id, withNulls("holed", 3))
	unsized.Size = model.Size{}
	widthless := table(id)
	widthless.Widths = nil

	for _, c := range []struct {
		request Request
		profile *model.Profile
		want    Verdict
		status  int
	}{
		{Request{}, undated, fits(Roomy), 0},
		{Request{Size: model.GB}, undated, fits(OneLoad), 0},
		{setting("id", 25), undated, fits(Tight), 0},
		{setting("id", 99), undated, fits(Wasteful), 0},
		{setting("store", 30), table(even("store", model.KindInteger, 25)), fits(Tight), 0},
		{setting("store", 48), table(even("store", model.KindInteger, 40)), fits(Spare), 0},
		{setting("id", 23), undated, wary(LittleRoom), 0},
		{setting("id", 23), dated, wary(FewDays), 0},
		{Request{Keys: []string{"id"}, Loads: 23, Within: new(20)}, dated, fits(Tight), 0},
		{until(setting("id", 23), 5), dated, wary(FewDays), 0},
		{setting("id", 22), undated, fails(TooFew), 1},
		{Request{Keys: []string{"id"}, Loads: tableRows, Reading: model.ReadValues}, undated, fails(TooMany), 1},
		{until(setting("id", 30), 1000), dated, fails(WontLast), 1},
		{until(setting("store", 0), 1000), dated, fails(WontLast), 1},
		{setting("holed", 0), undated, fails(HasNulls), 1},
		{setting("holed", 0), unsized, fails(HasNulls), 1},
		{setting("giant", 9), undated, fails(ValueOverCap), 1},
		{setting("nested", 0), undated, fails(Unsupported), 1},
		{Request{}, table(giant), fails(NoKey), 1},
		{Request{}, table(giant, broken), unknown(Unfinished), 2},
		{Request{Loads: 5}, undated, unknown(Unfinished), 2},
		{setting("broken", 0), undated, unknown(ScanFailed), 2},
		{Request{}, unsized, unknown(SizeUnknown), 2},
		{setting("id", 30), uneven(table(id)), unknown(Unweighed), 2},
		{setting("id", 22), uneven(table(id)), fails(TooFew), 1},
		{setting("id", 0), uneven(table(even("id", model.KindInteger, 6), daily(1000)), "id"), fails(ValueOverCap), 1},
		{setting("id", 0), uneven(table(even("id", model.KindInteger, 6000), daily(1000)), "id"), unknown(ClockUnweighed), 2},
		{Request{}, table(giant, model.Column{Name: "nested", State: model.StateUnsupported}), unknown(InDoubt), 2},
		{Request{}, widthless, wary(NoWidths), 0},
		{Request{Size: model.GB}, widthless, fits(OneLoad), 0},
		{Request{NoWeigh: true}, widthless, fits(Roomy), 0},
		{setting("id", 0), table(id, daily(6)), wary(Young), 0},
		{setting("id", 0), table(id, daily(1)), wary(Young), 0},
		{setting("id", 27), table(id, daily(20)), wary(FewDays), 0},
		{Request{Keys: []string{"id"}, Loads: 99, Deployed: true}, table(id, daily(1)), unknown(OldData), 2},
		{Request{Keys: []string{"id"}, Loads: 99, Deployed: true}, table(id, daily(20)), unknown(OldData), 2},
		{until(Request{}, 100), undated, unknown(NoForecast), 2},
		{until(Request{}, -1), dated, unknown(DatePassed), 2},
	} {
		a := judge(c.request, c.profile)
		if a.Verdict.Outcome != c.want.Outcome || a.Verdict.Cause != c.want.Cause || a.Verdict.ExitStatus() != c.status {
			t.Errorf("%+v: got %v, want %v", c.request, a.Verdict, c.want)
		}
		if hasSnippet := a.Snippet != ""; hasSnippet != (c.status == 0) {
			t.Errorf("%v has the snippet %q", a.Verdict, a.Snippet)
		}
	}
}

func TestAFailedSourceLeavesOnlyWhatIsKnownToFail(t *testing.T) {
	e := Evidence{Profile: table(even("id", model.KindInteger, tableRows)), Failure: errors.New("it went away")}
	if v := Of(setting("id", 30), e).Verdict; v != Failure(e.Failure) {
		t.Errorf("a fit became %v", v)
	}
	if v := Of(setting("id", 3), e).Verdict; v != fails(TooFew) {
		t.Errorf("too few loads became %v", v)
	}
}

func TestAMissingKeyIsExplainedInAnyLetterCase(t *testing.T) {
	p := table(even("id", model.KindInteger, tableRows))
	p.Unscanned = []string{"carrier"}
	for key, want := range map[string]string{"CARRIER": `"carrier" was not scanned`, "nope": "there are id, carrier"} {
		if a := judge(setting(key, 0), p); !a.Void() || !strings.Contains(a.Verdict.Reason, want) {
			t.Errorf("%s: got %v", key, a.Verdict)
		}
	}
}

func TestLastingIsTheFewestLoadsWithNoReservation(t *testing.T) {
	r := Request{Headroom: new(0.0), Within: new(200)}
	a := judge(r.WithKey("id"), table(even("id", model.KindInteger, tableRows), daily(1000)))
	loads := a.Lasting(a.Key)
	if loads != 28 || a.VerdictAt(a.Key, loads).Outcome != Fits || a.VerdictAt(a.Key, loads-1).Outcome != Wary {
		t.Errorf("200 days of growth take %d loads", loads)
	}
}

func TestAKeyWhoseValuesWereNotFollowedGetsNoDate(t *testing.T) {
	p := table(even("store", model.KindInteger, 600), daily(1000))
	if a := judge(setting("store", 0), p); a.Verdict.Outcome != Fits || !a.HoldsUntil().IsZero() {
		t.Errorf("it is %v until %v", a.Verdict, a.HoldsUntil())
	}
	if got := judge(until(setting("store", 99), 10), p).Verdict; got != unknown(NoForecast) {
		t.Errorf("asked for a date, it is %v", got)
	}
	p.Columns[0].Trends = []model.Trend{{Clock: "day"}}
	if a := judge(setting("store", 0), p); a.HoldsUntil().IsZero() {
		t.Error("once followed, it still has no date")
	}
}

func TestAKeyInDoubtIsNeverTheAnswer(t *testing.T) {
	masked := even("masked", model.KindInteger, 6000)
	masked.Doubts = &model.Doubts{Masked: true}
	p := table(masked, even("id", model.KindInteger, tableRows))
	if a := judge(Request{}, p); a.Key.Name != "id" || a.At(a.Find("masked"), 100).Verdict.Cause != InDoubt {
		t.Errorf("the answer is %s", a.Key.Name)
	}
	if got := judge(Request{}, table(masked)).Verdict; got.Cause != InDoubt {
		t.Errorf("alone, it gives %v", got)
	}
	if a := judge(Request{SameAccess: true}, table(masked)); a.Key.Name != "masked" || !a.Verdict.Passes() {
		t.Errorf("with Domo's access, the answer is %s", a.Key.Name)
	}
}
