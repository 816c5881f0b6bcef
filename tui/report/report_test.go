package report

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"skewscope/model"
)

func answerFor(name string, values ...model.Value) Answer {
	c := model.Tally(name, model.KindText, values, 0)
	p := &model.Profile{Source: model.Source{Name: name}, Rows: c.Rows, Size: model.Size{Bytes: 8 * model.GB, Origin: model.SizeFromUser}, Columns: []model.Column{c}}
	return Answer{Plan: model.Judge(p, model.DefaultSettings())}
}

func TestControlCharactersNeverReachTheOutput(t *testing.T) {
	const nasty = "a\x1b[2J\u009b\u202e\r\x7f"
	a := answerFor(nasty, model.Value{Label: nasty, Rows: 9}, model.Value{Label: "b", Rows: 1})
	a.Key = nasty
	for _, out := range []string{a.Text(), a.Markdown(), a.Brief(), a.JSON()} {
		if strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Errorf("got %q", out)
		}
	}
	var parsed jsonAnswer
	if err := json.Unmarshal([]byte(a.JSON()), &parsed); err != nil || parsed.Columns[0].Name != nasty {
		t.Errorf("JSON lost the name: %v", err)
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	d := &document{markdown: true}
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
	if fits, err := a.Fits(); fits || err != nil || !strings.Contains(a.Text(), "the value 9999-12-31 alone is 7.6 GB") {
		t.Errorf("got %v, %v:\n%s", fits, err, a.Text())
	}
}

func TestAFailedKeyIsNoAnswer(t *testing.T) {
	p := answerFor("k", model.Value{Label: "a", Rows: 1}).Plan.Profile
	p.Columns = append(p.Columns, model.Column{Name: "broken", State: model.StateFailed, Failure: "no permission"})
	a := Answer{Plan: model.Judge(p, model.DefaultSettings()), Key: "broken"}
	if _, err := a.Fits(); err == nil || !strings.Contains(err.Error(), "no permission") {
		t.Errorf("got %v", err)
	}
}

func TestShellWord(t *testing.T) {
	for word, want := range map[string]string{"main.a.b": "main.a.b", "a b": "'a b'", "it's $(x)": `'it'\''s $(x)'`, "": "''"} {
		if got := shellWord(word); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
