package report

import (
	"html"
	"strings"
	"testing"
	"time"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/target"
)

func lakeflowAnswer(t *testing.T) *answer.Answer {
	return ask(answer.Request{Target: target.Named("lakeflow")}, demo(t, "flights"))
}

func TestAnotherTargetGetsItsAdviceSnippetAndNulls(t *testing.T) {
	a := lakeflowAnswer(t)
	text := html.UnescapeString(pageOf(t, a))
	for _, want := range []string{a.Verdict.Reason, a.Snippet, "NULL in 2,512 rows"} {
		if want == "" || !strings.Contains(text, want) {
			t.Errorf("%q is missing", want)
		}
	}
}

func TestEachToolsPageHasItsOwnTermsAndACapOnlyIfThatApplies(t *testing.T) {
	for _, tool := range target.All()[1:] {
		name := target.Name(tool)
		text := pageOf(t, ask(answer.Request{Target: tool}, demo(t, "flights")))
		if strings.Count(text, "<dt>") < 4 || !strings.Contains(text, "<h2>Terms") || strings.Contains(text, "Domo") {
			t.Errorf("%s has no terms, or has Domo's", name)
		}
		if hasCap := strings.Contains(text, "cap 4 GB"); hasCap != (name == "forepaas") {
			t.Errorf("%s shows the cap: %t", name, hasCap)
		}
	}
}

// verdictBox is the text of a page's first summary.
func verdictBox(t *testing.T, a *answer.Answer) string {
	_, box, _ := strings.Cut(pageOf(t, a), `class="summary`)
	box, _, _ = strings.Cut(box, "</section>")
	return html.UnescapeString(box)
}

func TestOldDataSaysSoBesideTheVerdict(t *testing.T) {
	p := demo(t, "flights")
	p.Taken = time.Date(2026, time.March, 4, 0, 0, 0, 0, time.UTC)
	a := ask(answer.Request{}, p)
	for _, want := range []string{"This data is old: the newest time_hour is 2014-01-01, ", " years before this page was made", "not from today"} {
		if !strings.Contains(verdictBox(t, a), want) {
			t.Errorf("%q is not beside the verdict", want)
		}
	}
	if !strings.Contains(pageOf(t, a), "measured 2026-03-04, with data to 2014-01-01") {
		t.Error("the day of the scan stands alone")
	}
}

func TestCurrentDataIsNotCalledOld(t *testing.T) {
	p := demo(t, "guide")
	days := make([]model.Value, 100)
	for i := range days {
		days[i] = model.Value{Label: time.Now().AddDate(0, 0, -i).Format(time.DateOnly), Rows: 100}
	}
	p.Taken = time.Now()
	p.Rows = 100 * 100
	p.Suggestions = nil
	p.Columns = []model.Column{model.Tally("created_at", model.KindDate, days, 0)}
	a := ask(answer.Request{}, p)
	text := pageOf(t, a)
	if a.Future.Table == nil || strings.Contains(text, "is old") || strings.Contains(text, "with data to") {
		t.Errorf("the newest day is %v", a.Future.Newest)
	}
}

func TestASelectSaysWhichWordStandsForTheTable(t *testing.T) {
	onDatabricks := demo(t, "flights")
	onDatabricks.Source.Engine = model.Databricks
	onDatabricks.Source.From = "`main`.`air`.`flights`"
	fromFile := demo(t, "flights")
	for word, p := range map[string]*model.Profile{"source": fromFile, "your_table": fixtures.Redact(fromFile), "": onDatabricks} {
		box := verdictBox(t, ask(answer.Request{}.WithKey("load_key"), p))
		notes := strings.Count(box, "put your Databricks table's name")
		isNoted := strings.Contains(box, "in place of "+word+".</p><button") && strings.Contains(box, "FROM "+word+"</pre>")
		if word == "" && notes > 0 || word != "" && (notes != 1 || !isNoted) {
			t.Errorf("for %q: %s", word, box)
		}
	}
}
