package answer

import (
	"slices"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/ask"
	"skewscope/model/doubt"
)

func TestAKeyThatWontLastIsMarkedAndRanksBelow(t *testing.T) {
	store := even("store", model.KindInteger, 25)
	store.Role = model.RolePartition
	p := table(store, even("id", model.KindInteger, tableRows), daily(1000))
	if a := judge(Request{}, p); a.Key.Name != "store" {
		t.Fatalf("with no date, the key is %s", a.Key.Name)
	}
	a := judge(until(Request{}, 1000), p)
	last := a.Columns[2]
	if last.Name != "store" || last.Verdict != fails(WontLast) || last.Recommended != 0 || last.Figure != "won't last" || !a.Verdict.Passes() {
		t.Errorf("ranked %s, the last %v at %q", names(a.Columns), last.Verdict, last.Figure)
	}
}

func TestAKeyThatMayFitIsPreferredToOneThatDoesNot(t *testing.T) {
	p := uneven(table(even("coarse", model.KindInteger, 60), even("id", model.KindInteger, tableRows)), "coarse")
	p.Sought.Clocks = true
	e := Evidence{Profile: p, Live: true}
	a := Of(Request{Loads: 24}, e)
	weighID := ask.Weights{Key: "id"}
	if a.Key.Name != "id" || a.Verdict.Cause != Unweighed || !slices.Contains(a.Missing(), ask.Question(weighID)) {
		t.Errorf("got %s, %v, lacking %v", a.Key.Name, a.Verdict, a.Missing())
	}
}

func TestReach(t *testing.T) {
	p := uneven(table(even("a", model.KindInteger, 6000), even("b", model.KindInteger, 60), even("c", model.KindInteger, 40), withNulls("d", 1)))
	p.Sought.Clocks = true
	for reach, want := range map[Reach]string{OwnKey: "b", LeadingKeys: "a b", EveryKey: "a b c"} {
		var weighed []string
		for _, q := range Of(Request{Keys: []string{"b"}, Reach: reach}, Evidence{Profile: p, Live: true}).Missing() {
			if weights, is := q.(ask.Weights); is {
				weighed = append(weighed, weights.Key)
			}
		}
		slices.Sort(weighed)
		if got := strings.Join(slices.Compact(weighed), " "); got != want {
			t.Errorf("reach %d weighs %q, want %q", reach, got, want)
		}
	}
}

func TestAStudyIsKeptOnlyWhileItHolds(t *testing.T) {
	e := Evidence{Profile: table(even("id", model.KindInteger, tableRows), daily(1000))}
	s := NewStudy(Request{}, e)
	if s.Again(setting("day", 9), e) != s {
		t.Error("another key and loads made another study")
	}
	for _, r := range []Request{{Reading: model.ReadValues}, {Cap: model.GB}, until(Request{}, 99), {Headroom: new(0.0)}} {
		got := s.Again(r, e).Ask(r)
		if want := Of(r, e); got.Study == s || got.Loads != want.Loads || got.Verdict != want.Verdict {
			t.Errorf("%+v: got %d loads, want %d", r, got.Loads, want.Loads)
		}
	}
}

func TestRankingByTrust(t *testing.T) {
	declared := even("declared", model.KindInteger, 600)
	declared.NotNull = new(true)
	moving := even("moving", model.KindInteger, 60000)
	moving.Stability = model.Differed
	a := judge(setting("updated_at", 0), table(moving, even("updated_at", model.KindTimestamp, 60000), even("plain", model.KindInteger, 6000), declared))
	if got := names(a.Columns); got != "declared plain updated_at moving" || a.Columns[3].Verdict != fails(Unstable) {
		t.Errorf("ranked %s, the last %v", got, a.Columns[3].Verdict)
	}
	if len(a.Cautions) != 1 || a.Cautions[0].Code != doubt.UpdatedInPlace {
		t.Errorf("cautions: %v", a.Cautions)
	}
}

func TestARecommendationLasts(t *testing.T) {
	price := even("price", model.KindDecimal, 6000)
	price.Heaviest = []model.Value{{Label: "9.99", Rows: 1000}}
	price.Type = "DECIMAL(9,2)"
	p := table(even("store", model.KindInteger, 25), price, even("id", model.KindInteger, 6000), daily(100))
	a := judge(Request{}, p)
	if a.Key.Name != "day" || a.DaysLeft < LastingDays || a.Key.Forecast.LastDay(a.Loads-1) >= LastingDays {
		t.Errorf("%s at %d loads has %d days", a.Key.Name, a.Loads, a.DaysLeft)
	}
	if last := a.Columns[3]; last.Name != "store" || !last.Brief {
		t.Errorf("ranked %s", names(a.Columns))
	}
	if asked := judge(Request{Keys: []string{"id"}, Headroom: new(20.0)}, p); asked.Loads != asked.Key.Roomy {
		t.Errorf("an explicit headroom gives %d loads", asked.Loads)
	}
}
