package databricks_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/warehouse/databricks/internal/standin"
	"skewscope/warehouse/source"
)

func wantNoneCached(t *testing.T, text string) {
	t.Helper()
	files := 0
	must(t, filepath.WalkDir(os.Getenv("XDG_CACHE_HOME"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files++
		data, err := os.ReadFile(path)
		if strings.Contains(string(data), text) {
			t.Errorf("%s holds %q", path, text)
		}
		return err
	}))
	if files == 0 {
		t.Error("nothing was cached")
	}
}

func TestASavedScanGoesOnAtItsOwnVersion(t *testing.T) {
	needSpark(t)
	exec(t, "CREATE TABLE people USING delta AS SELECT id, concat('p', id, '@example.com') AS email FROM range(600)")
	_, proxy := connect(t, lab.spark)
	useProxy(t, proxy)
	var opener source.Opener
	defer opener.Close()
	spec := answer.Spec{Source: "spark_catalog.default.people"}
	request := answer.Request{Size: 40 * model.GB}
	answerOf := func(spec answer.Spec) (*source.Source, *answer.Answer) {
		src, err := opener.Open(t.Context(), spec)
		must(t, err)
		a, err := src.Answer(t.Context(), request)
		must(t, err)
		return src, a
	}
	src, first := answerOf(spec)
	_, without, err := src.Divide(model.Match{Column: "email", Label: "p7@example.com"})
	must(t, err)
	rest, restRequest, err := src.Requery(t.Context(), without, request)
	must(t, err)
	must(t, rest.Measure(t.Context(), restRequest))
	wantNoneCached(t, "@example.com")

	exec(t, "INSERT INTO people VALUES (-1, 'new')")
	saved, _ := opener.Saved(spec)
	before := len(proxy.Calls(standin.Execute))
	src, again := answerOf(saved.Spec)
	counted := strings.Join(proxy.Calls(standin.Execute)[before:], "\n")
	if !again.Evidence.Live || again.Key.Name != first.Key.Name || again.Loads != first.Loads || strings.Contains(counted, "GROUP BY") {
		t.Errorf("it went on with %s at %d loads, after:\n%s", again.Key.Name, again.Loads, counted)
	}
	must(t, src.Take(t.Context(), ask.Names{Key: "email"}, again))
	if email := src.Evidence().Profile.Column("email"); len(email.Labels) != 600 {
		t.Errorf("%d of the 600 names came back", len(email.Labels))
	}
	if _, latest := answerOf(spec); latest.Plan.Profile.Rows != 601 {
		t.Errorf("a new scan found %d rows", latest.Plan.Profile.Rows)
	}
}
