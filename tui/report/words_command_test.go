package report

import "testing"

func TestShellWord(t *testing.T) {
	for word, want := range map[string]string{"main.a.b": "main.a.b", "a b": "'a b'", "it's $(x)": `'it'\''s $(x)'`, "": "''"} {
		if got := shellWord(word); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
