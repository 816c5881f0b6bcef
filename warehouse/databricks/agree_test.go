package databricks_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
	"skewscope/warehouse/databricks/internal/standin"
	"skewscope/warehouse/editor"
	"skewscope/warehouse/internal/flightstest"
)

// neutral drops what each engine spells in its own way: the names of types,
// and the labels of floats and of timestamps with a zone.
func neutral(c model.Column) model.Column {
	c.Spread, c.Ranged = nil, nil // Delta skips by other ranges than Parquet
	c.Type = ""
	c.NotNull = nil                                // Spark makes every column of a Parquet table nullable, whatever its files say
	if c.Histogram.Distinct() > model.MaxOrdered { // Spark names only those that stand out
		c.Heaviest = c.Heaviest[:1]
	}
	if c.Kind != model.KindFloat && c.Name != "instant" {
		return c
	}
	c.Labels, c.Heaviest = nil, slices.Clone(c.Heaviest)
	for i := range c.Heaviest {
		c.Heaviest[i].Label = ""
	}
	c.Least, c.Greatest = &model.Value{Rows: c.Least.Rows}, &model.Value{Rows: c.Greatest.Rows}
	return c
}

// sameFields reports each field in which two structs differ.
func sameFields[T model.Column | model.Finding](t *testing.T, name string, got, want T) {
	t.Helper()
	g, w := reflect.ValueOf(got), reflect.ValueOf(want)
	for i := range g.NumField() {
		gotJSON, _ := json.Marshal(g.Field(i).Interface())
		wantJSON, _ := json.Marshal(w.Field(i).Interface())
		if string(gotJSON) != string(wantJSON) {
			t.Errorf("%s: %s is\n%.400s, want\n%.400s", name, g.Type().Field(i).Name, gotJSON, wantJSON)
		}
	}
}

func sameCounts(t *testing.T, got, want *model.Profile) {
	t.Helper()
	if got.Rows != want.Rows || !slices.Equal(got.Names(), want.Names()) {
		t.Fatalf("got %d rows of %q, want %d of %q", got.Rows, got.Names(), want.Rows, want.Names())
	}
	for i, c := range got.Columns {
		sameFields(t, c.Name, neutral(c), neutral(want.Columns[i]))
	}
}

func ranking(p *model.Profile) (lines []string) {
	for _, a := range model.Judge(p.WithSize(100*model.GB), model.DefaultSettings()).Candidates {
		lines = append(lines, fmt.Sprintln(a.Name, a.Fitness, a.MinLoads, a.Roomy))
	}
	return lines
}

func TestSparkAgreesWithDuckDB(t *testing.T) {
	onSpark(t)
	for _, name := range []string{"types", "names", "empty"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			engine, proxy := sparkTable(t, name)
			got := scan(t, engine, answer.Spec{}).Profile()
			want := scan(t, duckTable(t, name), answer.Spec{}).Profile()
			sameCounts(t, got, want)
			if !slices.Equal(ranking(got), ranking(want)) {
				t.Errorf("ranking is\n%s, want\n%s", ranking(got), ranking(want))
			}
			checkCost(t, proxy, got)
		})
	}
}

// checkCost allows one statement that reads data for each column, one for the first rows and one for the files' ranges, all at one version.
// The first rows can misjudge a column on the limit of those that are listed, and say nothing of an empty table.
func checkCost(t *testing.T, proxy *standin.Proxy, p *model.Profile) {
	t.Helper()
	reads := slices.DeleteFunc(proxy.Calls(standin.Execute), func(s string) bool {
		return strings.HasPrefix(s, "DESCRIBE ") || strings.HasSuffix(s, " LIMIT 0")
	})
	scalar := p.Keep(func(c *model.Column) bool { return c.Kind != model.KindNested })
	misjudged := 1
	if p.Rows == 0 {
		misjudged = len(scalar.Columns)
	}
	if len(reads) > len(scalar.Columns)+2+misjudged {
		t.Errorf("%d statements read data, for %d columns", len(reads), len(scalar.Columns))
	}
	for _, s := range reads {
		if strings.Count(s, p.Source.From) != 1 || !strings.Contains(s, p.Source.From+" VERSION AS OF "+p.Source.Snapshot) {
			t.Errorf("want one read of the snapshot in:\n%s", s)
		}
	}
}

// Spark reads the table again for each branch of a statement that can't reuse the first shuffle.
func TestAColumnIsReadOnce(t *testing.T) {
	onSpark(t)
	spec := answer.Spec{Columns: []string{"customer"}}
	engine, proxy := sparkTable(t, "shop")
	scan(t, engine, spec)
	statements := proxy.Calls(standin.Execute)
	live := statements[slices.IndexFunc(statements, func(s string) bool { return strings.Contains(s, "GROUP BY") })]
	spec.Source = sqltext.FormatTable(standin.Table("shop"))
	pasted, err := editor.Statement(spec, editor.Options{Weigh: true})
	must(t, err)

	engine, _ = sparkTable(t, "shop")                                            // one session, so that the setting holds
	_, err = engine.Query(t.Context(), "SET spark.sql.adaptive.enabled = false") // an adaptive plan shows reuse only once it has run
	must(t, err)
	for _, statement := range []string{live, pasted} {
		result, err := engine.Query(t.Context(), "EXPLAIN "+statement)
		must(t, err)
		if plan := result.Rows[0][0].String; strings.Count(plan, "FileScan") != 1 {
			t.Errorf("want one FileScan in:\n%s", plan)
		}
	}
}

func TestTypesThatOnlySparkHas(t *testing.T) {
	onSpark(t)
	must(t, lab.spark.Exec(`CREATE OR REPLACE GLOBAL TEMP VIEW exotic AS SELECT
		elt(id % 3 + 1, 'a', 'A', 'b') COLLATE UTF8_LCASE AS folded, make_dt_interval(CAST(id % 4 AS INT)) AS span,
		NULL AS void, parse_json('1') AS variant FROM range(12)`))
	client, _ := connect(t, lab.spark)
	table := []string{"global_temp", "exotic"}
	live := scan(t, client.Table(table), answer.Spec{}).Profile()
	if state := live.Column("variant").State; state != model.StateUnsupported {
		t.Errorf("a VARIANT column is %s", state)
	}
	for _, p := range []*model.Profile{live, download(t, client.Table(table), table, answer.Spec{Columns: []string{"folded", "span", "void"}}, true)} {
		for name, want := range map[string][]int64{"folded": {8, 4}, "span": {3, 3, 3, 3}, "void": nil} {
			if got := p.Column(name).Ordered; !slices.Equal(got, want) {
				t.Errorf("%s has counts %v, want %v", name, got, want)
			}
		}
		if quirks := model.Judge(p, model.DefaultSettings()).Find("folded").Quirks(); len(quirks) != 1 || quirks[0].Code != doubt.Collated {
			t.Errorf("a collated column warns of %v", quirks)
		}
	}
}

func TestQueryAndDerive(t *testing.T) {
	onSpark(t)
	options := func(table string) answer.Spec {
		return answer.Spec{
			Query:  "SELECT store, created FROM " + table + " WHERE id < 5000; -- a quarter",
			Derive: []string{"day=CAST(created AS DATE)"},
		}
	}
	engine, _ := sparkTable(t, "shop")
	got := scan(t, engine, options("shop")).Profile()
	sameCounts(t, got, scan(t, duckTable(t, "shop"), options("source")).Profile())
	if want := (model.Size{Bytes: model.CeilDiv(open(t, engine, answer.Spec{}).Profile().Size.Bytes, 4), Origin: model.SizeFromQuery}); got.Size != want {
		t.Errorf("size is %+v, want %+v", got.Size, want)
	}
	if got.Source.Snapshot != "" || !got.Warnings.Has(doubt.Unpinned) {
		t.Errorf("a query is not pinned, but has snapshot %q and warnings %v", got.Source.Snapshot, got.Warnings)
	}
}

func TestAnswersAgreeWithDuckDB(t *testing.T) {
	onSpark(t)
	engine, _ := sparkTable(t, "types")
	spark, duck := open(t, engine, answer.Spec{}), open(t, duckTable(t, "types"), answer.Spec{})
	for _, q := range []model.Topic{
		{Kind: model.AtOrBelow, Columns: []string{"money"}, Values: []string{"-1.25"}},
		{Kind: model.AtOrBelow, Columns: []string{"wall_clock"}, Values: []string{"2024-03-10 02:10:00.0006"}},
		{Kind: model.AtOrBelow, Columns: []string{"words"}, Values: []string{"～"}},
		{Kind: model.Listed, Columns: []string{"words"}, Values: []string{"", "a", `\N`, "absent", "x'\"`${y}~!/%+,\n\t"}},
		{Kind: model.ByDay, Columns: []string{"instant"}},
		{Kind: model.ByFolder, Columns: []string{"words", "day", "flag"}},
	} {
		must(t, spark.Measure(t.Context(), ask.Finding{Topic: q}, warehouse.Occasion{}))
		must(t, duck.Measure(t.Context(), ask.Finding{Topic: q}, warehouse.Occasion{}))
		got, want := *spark.Profile().Finding(q), *duck.Profile().Finding(q)
		if want.Days != nil { // the expression is in each engine's own quotes
			want.Days.Expr = got.Days.Expr
		}
		if sameFields(t, fmt.Sprint(q), got, want); reflect.DeepEqual(got, model.Finding{Topic: q}) {
			t.Errorf("%v found nothing", q)
		}
	}
}

func TestFlights(t *testing.T) {
	path := flightstest.Path(t)
	onSpark(t)
	must(t, lab.spark.Add("flights", path))
	engine, _ := sparkTable(t, "flights")
	flightstest.Check(t, scan(t, engine, answer.Spec{}).Profile().WithSize(120*model.GB))
}

func TestASerialIDIsCountedAlike(t *testing.T) {
	onSpark(t)
	addTable(t, "serials", "SELECT i - 60000 AS id, CAST(2 * i AS INTEGER) AS stepped, least(i, 119998) AS twice FROM range(120000) t(i)")
	engine, proxy := sparkTable(t, "serials")
	s := open(t, engine, answer.Spec{})
	for _, name := range s.Profile().Names() { // with no ranges, which in one file would look shuffled
		must(t, s.Measure(t.Context(), ask.Column{Name: name}, warehouse.Occasion{}))
	}
	sameCounts(t, s.Profile(), scan(t, duckTable(t, "serials"), answer.Spec{}).Profile())
	if statements := strings.Join(proxy.Calls(standin.Execute), "\n"); strings.Count(statements, "GROUP BY stored_value") != 1 {
		t.Errorf("want only twice to be grouped:\n%s", statements)
	}
}
