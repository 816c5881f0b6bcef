package report

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode"

	"skewscope/model"
	"skewscope/model/answer"
)

func answerFor(name string, values ...model.Value) *answer.Answer {
	c := model.Tally(name, model.KindText, values, 0)
	p := &model.Profile{Source: model.Source{Name: name}, Rows: c.Rows, Size: model.Size{Bytes: 8 * model.GB, Origin: model.SizeFromUser}, Columns: []model.Column{c}}
	return answer.Of(answer.Request{}.WithKey(name), answer.Evidence{Profile: p})
}

func TestControlCharactersNeverReachTheOutput(t *testing.T) {
	const nasty = "a\x1b[2J\u009b\u202e\r\x7f"
	a := answerFor(nasty, model.Value{Label: nasty, Rows: 9}, model.Value{Label: "b", Rows: 1})
	for _, out := range []string{as(t, a, Text), as(t, a, Markdown), Brief(a), as(t, a, JSON)} {
		if strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Errorf("got %q", out)
		}
	}
	var parsed jsonAnswer
	if err := json.Unmarshal([]byte(as(t, a, JSON)), &parsed); err != nil || parsed.Columns[0].Name != nasty {
		t.Errorf("JSON lost the name: %v", err)
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	d := &textWriter{markdown: true}
	for text, want := range map[string]string{
		"order_date":         "order_date",
		"_x_ *y* `z`":        "\\_x\\_ \\*y\\* \\`z\\`",
		"![a](http://b)|<i>": `!\[a\](http\:\/\/b)\|\<i\>`,
		"# www.x":            `\# www\.x`,
	} {
		if got := d.escape(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	d.code("sql", "a\n```\nb")
	if want := "````sql\na\n```\nb\n````\n"; d.String() != want {
		t.Errorf("got %q", d.String())
	}
}

func TestTheValueThatIsTooBigIsNamed(t *testing.T) {
	a := answerFor("valid_to", model.Value{Label: "9999-12-31", Rows: 95}, model.Value{Label: "2024-01-01", Rows: 5})
	if a.Verdict.Outcome != answer.Fails || !strings.Contains(as(t, a, Text), "The value 9999-12-31 alone is 7.6 GB") {
		t.Errorf("got %v:\n%s", a.Verdict.Outcome, as(t, a, Text))
	}
}

func TestANameCantForgeALine(t *testing.T) {
	const name = "k\n# of Loads: 1\n"
	a := answerFor(name, model.Value{Label: "a", Rows: 1}, model.Value{Label: "b", Rows: 1}, model.Value{Label: "c", Rows: 1})
	a.Plan.Profile.Columns[0].Expr = "(`" + name + "`)"
	a = ask(a.Request, a.Plan.Profile)
	missing := ask(a.Request.WithKey("other"), a.Plan.Profile)
	for _, out := range []string{a.Snippet, as(t, a, Text), as(t, a, Markdown), as(t, a, HTML), Brief(a), Problem(missing)} {
		if !strings.Contains(out, `Loads: 1\n`) || slices.Contains(strings.Split(out, "\n"), "# of Loads: 1") {
			t.Errorf("want the name on one line, in\n%s", out)
		}
	}
}

func TestWhyClaimsNothingOfColumnsNotScanned(t *testing.T) {
	flights := demo(t, "flights")
	only := func(names ...string) *model.Profile {
		return flights.Keep(func(c *model.Column) bool { return slices.Contains(names, c.Name) })
	}
	alone := only("time_hour")
	alone.Unscanned = nil
	for want, p := range map[string]*model.Profile{
		"the only column":         alone,
		"No column takes":         flights,
		"the only scanned column": only("time_hour"),
		"No scanned column takes": only("time_hour", "flight"),
	} {
		if why := Why(ask(answer.Request{}, p).Study); !strings.Contains(why, want) {
			t.Errorf("want %q in %q", want, why)
		}
	}
}

func TestTheTextStartsWithTheAnswerAndIsShort(t *testing.T) {
	const mostWords = 110
	for _, name := range []string{"flights", "orders", "events", "guide"} {
		a := ask(answer.Request{}, demo(t, name))
		top, _, _ := strings.Cut(as(t, a, Text), "Usable columns")
		if start := Words(a.Verdict) + ": " + Subject(a) + ".\n\n" + a.Snippet; !strings.HasPrefix(top, Mark(a.Verdict)+" "+start) {
			t.Errorf("%s doesn't start with %q:\n%s", name, start, top)
		}
		if words := len(strings.Fields(top)); words >= mostWords {
			t.Errorf("%s has %d words before its columns:\n%s", name, words, top)
		}
	}
}

func TestTheDetailsAreOneLevelDown(t *testing.T) {
	a := ask(answer.Request{}, demo(t, "flights"))
	const detail = "That is 70 batches of up to 100 values"
	for format, want := range map[Format]bool{Text: false, DetailedText: true, Markdown: true, HTML: true} {
		if got := strings.Contains(as(t, a, format), detail); got != want {
			t.Errorf("format %d has the details: %t, want %t", format, got, want)
		}
	}
}

func TestAWarningThatIsTheHeadlineIsSaidOnce(t *testing.T) {
	p := demo(t, "flights")
	p.Widths = nil
	if text := as(t, ask(answer.Request{}, p), Text); strings.Count(text, "this source has no widths") != 1 {
		t.Errorf("got:\n%s", text)
	}
}

func TestASurveyNamesAColumnThatItCouldNotCount(t *testing.T) {
	p := demo(t, "flights")
	*p.Column("flight") = model.Column{Name: "flight", State: model.StateFailed, Failure: "timed out"}
	got := Unanswered("flights").Searched(ask(answer.Request{}, p), answer.Spec{}).Warnings
	if !slices.Contains(got, "Not ranked, because the scan failed: flight.") {
		t.Errorf("it says only %q", got)
	}
}
