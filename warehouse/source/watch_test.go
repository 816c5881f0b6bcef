//go:build cgo

package source_test

import (
	"os"
	"path/filepath"
	"testing"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
)

func TestASavedSourceKeepsItsKind(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, folder := range []string{"demo:flights", "main.sales.lines", "flows/main.sales.orders"} {
		must(t, os.MkdirAll(folder, 0o700))
	}
	for _, test := range []struct{ file, source, want string }{
		{"a.yaml", "./demo:flights", "./demo:flights"},
		{"a.yaml", "demo:flights", "demo:flights"},
		{"flows/a.yaml", "demo:flights", "demo:flights"},
		{"flows/a.yaml", "./demo:flights", "../demo:flights"},
		{"flows/a.yaml", "main.sales.lines", "main.sales.lines"},
		{"flows/a.yaml", "main.sales.orders", "main.sales.`orders`"},
		{"flows/a.yaml", "main.sales.csv", "main.sales.`csv`"},
	} {
		flow := flows.Flow{Name: "a", Spec: answer.Spec{Source: test.source}, Request: answer.Request{Keys: []string{"k"}, Loads: 2}}
		changes, err := opener(t).Add(filepath.FromSlash(test.file), []flows.Flow{flow})
		must(t, err)
		if got := changes[0]; !got.Made || got.Flow.Spec.Source != test.want {
			t.Errorf("%s in %s: got %+v, want %s", test.source, test.file, got, test.want)
		}
	}
}
