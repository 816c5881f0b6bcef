//go:build cgo

package source_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"skewscope/fixtures"
	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/diagnose"
	"skewscope/model/sqltext"
	"skewscope/warehouse/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// table writes 40,000 rows. Its columns may use i, and day: 400 days of 100 rows, up to today.
func table(t *testing.T, columns string) answer.Spec {
	t.Helper()
	path := filepath.Join(t.TempDir(), "table.parquet")
	db, err := sql.Open("duckdb", "")
	must(t, err)
	defer db.Close()
	today := time.Now().UTC().Format(time.DateOnly)
	_, err = db.Exec(fmt.Sprintf("COPY (SELECT %s FROM (SELECT i, DATE '%s' - CAST(399 - i // 100 AS INTEGER) AS day FROM range(40000) t(i))) TO %s",
		columns, today, sqltext.DuckDB.Text(path)))
	must(t, err)
	return answer.Spec{Source: path}
}

func opener(t *testing.T) *source.Opener {
	o := new(source.Opener)
	t.Cleanup(func() { must(t, o.Close()) })
	return o
}

func counted(a *answer.Answer) (names []string) {
	for _, c := range a.Plan.Profile.Columns {
		if c.Measured() {
			names = append(names, c.Name)
		}
	}
	return names
}

// wantAllToAgree checks plan's answer against a replay's, diagnose's, and the other key that check offers for a hopeless flow.
func wantAllToAgree(t *testing.T, o *source.Opener, spec answer.Spec, planned *answer.Answer) {
	t.Helper()
	r := planned.Request
	want := fmt.Sprint(planned.Key.Name, " ", planned.Loads)
	check := func(command, key string, loads int64) {
		if got := fmt.Sprint(key, " ", loads); got != want {
			t.Errorf("%s gives %s, and plan %s", command, got, want)
		}
	}
	stored, err := fixtures.Encode(planned.Capture())
	must(t, err)
	capture, err := fixtures.Decode(stored)
	must(t, err)
	replay := answer.Of(r, answer.Evidence{Profile: capture})
	check("a replay", replay.Key.Name, replay.Loads)

	spec.Derive = []string{"constant=1"}
	r = r.WithKey("constant")
	r.Loads = 1
	r.SizeRows = planned.Plan.Profile.Rows
	results, err := o.Check(t.Context(), []flows.Flow{{Spec: spec, Request: r}}, func([]flows.Flow) {}, func(*source.Source) {})
	must(t, err)
	check("check", results[0].Instead.Key.Name, results[0].Instead.Loads)

	src, err := o.Open(t.Context(), spec)
	must(t, err)
	broken, err := src.Answer(t.Context(), r)
	must(t, err)
	instead := diagnose.Of(broken, nil).Causes[0].Instead
	check("diagnose", instead.Key, instead.Loads)
}

func TestEveryCommandGivesTheSameSetting(t *testing.T) {
	const risingTenant = "CASE WHEN i >= 39000 AND i % 2 = 0 THEN 9999 ELSE hash(i) % 500 END AS tenant_id"
	const everyRowDated = "CAST(day AS TIMESTAMP) + to_seconds(i % 100) AS at"
	for name, test := range map[string]struct {
		columns string
		reading model.Reading
		key     string
		counted string
	}{
		"even rows":                 {columns: "i AS id, day, i % 7 AS kind", key: "day", counted: "day"},
		"loads read as values":      {columns: "i AS id, day", reading: model.ReadValues, key: "day", counted: "day"},
		"even rows with text":       {columns: "i AS id, day, 'abc' AS code", key: "day", counted: "day"},
		"uneven rows":               {columns: "i AS id, day, repeat('x', 20 + CAST(i // 100 % 5 AS INTEGER) * 10) AS body", key: "day", counted: "day"},
		"a day too heavy by weight": {columns: "i AS id, day, repeat('x', CASE WHEN i // 100 = 7 THEN 900 ELSE 9 END) AS body", key: "load_key", counted: "id day body"},
		"a rising tenant":           {columns: risingTenant + ", i AS event_id, " + everyRowDated, key: "event_id", counted: "tenant_id event_id"},
		"a steady tenant":           {columns: "hash(i) % 900 AS tenant_id, i AS event_id, " + everyRowDated, key: "tenant_id", counted: "tenant_id"},
		"a NULL in the date":        {columns: "i AS id, CASE WHEN i > 0 THEN day END AS day", key: "id", counted: "id day"},
		"a skewed first id":         {columns: "CASE WHEN i < 1000 THEN 0 ELSE i END AS customer_id, i AS order_id", key: "order_id", counted: "customer_id order_id"},
		"only a skewed key":         {columns: "CASE WHEN i < 1000 THEN 0 ELSE i END AS customer_id, i % 2 AS side", key: "customer_id", counted: "customer_id side"},
		"only a computed key":       {columns: "i % 11 AS a, i % 13 AS b, i % 17 AS c, i % 19 AS d", key: "load_key", counted: "a b c d"},
		"only NULLs to fill":        {columns: "CASE WHEN i > 0 THEN i END AS id, day IS NULL AS flag", key: "load_key", counted: "id flag"},
	} {
		t.Run(name, func(t *testing.T) {
			spec, o := table(t, test.columns), opener(t)
			r := answer.Request{Size: 100 * model.GB, Reading: test.reading}
			found, err := o.Search(t.Context(), spec, r)
			must(t, err)
			if found.Verdict.Outcome != answer.Fits || found.Key.Name != test.key || strings.Join(counted(found), " ") != test.counted {
				t.Fatalf("found %v, %+v, by counting %v", found.Keys, found.Verdict, counted(found))
			}

			src, err := o.Open(t.Context(), spec)
			must(t, err)
			planned, err := src.Answer(t.Context(), r)
			must(t, err)
			wantAllToAgree(t, o, spec, planned)
			same := planned.Key.Name == found.Key.Name && planned.Loads == found.Loads && planned.Batching == found.Batching && planned.Verdict == found.Verdict
			if !same || !planned.HoldsUntil().Equal(found.HoldsUntil()) {
				t.Errorf("found %+v until %v, and plan gives %+v until %v", found.Batching, found.HoldsUntil(), planned.Batching, planned.HoldsUntil())
			}

			if w, want := found.Plan.Profile.Widths, planned.Plan.Profile.Widths; w.Total != want.Total || w.Max != want.Max {
				t.Errorf("found the widths %+v, and plan gives %+v", w, want)
			}
			if !reflect.DeepEqual(found.Key.Weights, planned.Key.Weights) {
				t.Errorf("found the weights %+v, and plan gives %+v", found.Key.Weights, planned.Key.Weights)
			}

			flow, err := flows.Of(found, spec)
			must(t, err)
			results, err := o.Check(t.Context(), []flows.Flow{flow}, func([]flows.Flow) {}, func(*source.Source) {})
			must(t, err)
			if results[0].Status() != flows.OK {
				t.Errorf("check gives %+v", results[0].Verdict)
			}
		})
	}
}

func TestASearchFailsOnlyWhatIsKnownTo(t *testing.T) {
	o := opener(t)
	r := answer.Request{Size: 100 * model.GB}
	hopeless := table(t, "i % 2 AS a, 'x' AS b")
	a, err := o.Search(t.Context(), hopeless, r)
	must(t, err)
	if flows.Surveyed(a.Verdict) != flows.Fails || a.Plan.Profile.Unfinished() {
		t.Errorf("a table with two distinct rows gets %+v", a.Verdict)
	}

	r.Until = time.Now().AddDate(1, 0, 0)
	a, err = o.Search(t.Context(), table(t, "i AS id, i AS other_id"), r)
	must(t, err)
	if a.Verdict.Cause != answer.NoForecast || !slices.Equal(counted(a), []string{"id"}) {
		t.Errorf("a table with no clock gets %+v, by counting %v", a.Verdict, counted(a))
	}

	src, err := o.Open(t.Context(), hopeless)
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := src.Search(ctx, r); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gives %v", err)
	}
}

func TestASearchSizesAQuery(t *testing.T) {
	spec := table(t, "i AS id, day, i % 4 AS kind")
	spec.Query = "SELECT * FROM source WHERE kind = 0"
	src, err := opener(t).Open(t.Context(), spec)
	must(t, err)
	a, err := src.Search(t.Context(), answer.Request{TableSize: 400 * model.GB})
	must(t, err)
	if a.Verdict.Outcome != answer.Fits || a.Plan.Profile.Size.Bytes/model.GB != 100 || !slices.Equal(counted(a), []string{"day"}) {
		t.Errorf("got %+v at %d bytes, by counting %v", a.Verdict, a.Plan.Profile.Size.Bytes, counted(a))
	}
}

func TestAFolderIsOneTableOrMany(t *testing.T) {
	for _, test := range []struct{ files, tables, note string }{
		{"a.csv b/x.csv _SUCCESS .c.csv README.md docs/notes.md skewscope.yaml", "a.csv b", "Not taken as tables: README.md, docs, skewscope.yaml."},
		{"part.csv partsupp.csv data_2024.csv", "data_2024.csv part.csv partsupp.csv", ""},
		{"orders_1.csv orders_2.csv", "orders_1.csv orders_2.csv", ""},
		{"part-00000.csv part-00001.csv _SUCCESS", "lake", "part-00000.csv is named as a part is"},
		{"000000_0 000001_0", "lake", "000000_0 is named as a part is"},
		{"year=2024/x.csv year=2025/x.csv", "lake", "year=2024 is a partition"},
		{"2024/x.csv 2025/x.csv", "lake", "named by numbers alone"},
		{"_delta_log/0.json a.csv b.csv", "lake", "a table's log lists its files"},
	} {
		folder := filepath.Join(t.TempDir(), "lake")
		for name := range strings.FieldsSeq(test.files) {
			must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
			must(t, os.WriteFile(filepath.Join(folder, name), []byte("id,name\n1,a\n"), 0o600))
		}
		schema, err := opener(t).List(t.Context(), answer.Spec{Source: folder}, answer.Request{})
		must(t, err)
		var names []string
		for _, entry := range schema.Tables {
			names = append(names, entry.Name)
		}
		notes := strings.Join(schema.Notes, " ")
		if strings.Join(names, " ") != test.tables || !strings.Contains(notes, test.note) || test.note == "" && notes != "" {
			t.Errorf("%s: got %v, and %q", test.files, names, notes)
		}
	}
}
