package databricks_test

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
	"skewscope/warehouse/databricks/internal/standin"
	"skewscope/warehouse/editor"
)

// download runs the editor's statement, and opens its result as the editor would save it.
func download(t *testing.T, engine warehouse.Engine, table []string, spec answer.Spec, weigh bool) *model.Profile {
	t.Helper()
	return downloadWith(t, engine, table, spec, editor.Options{Weigh: weigh})
}

func downloadWith(t *testing.T, engine warehouse.Engine, table []string, spec answer.Spec, options editor.Options) *model.Profile {
	t.Helper()
	spec.Source = sqltext.FormatTable(table)
	statement, err := editor.Statement(spec, options)
	must(t, err)
	p, err := editor.Load(saveResult(t, engine, statement), answer.TextFormat{})
	must(t, err)
	return p
}

// saveResult returns the path of a statement's result.
func saveResult(t *testing.T, engine warehouse.Engine, statement string) string {
	t.Helper()
	result, err := engine.Query(t.Context(), statement)
	must(t, err)
	lines := [][]string{result.Names}
	for _, row := range result.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = cell.String; !cell.Valid {
				cells[i] = "null"
			}
			if len(cell.String) > 32_767 {
				t.Errorf("Excel would cut the %d characters of %s", len(cell.String), result.Names[i])
			}
		}
		lines = append(lines, cells)
	}
	file, err := os.Create(filepath.Join(t.TempDir(), "result.csv"))
	must(t, err)
	defer file.Close()
	must(t, csv.NewWriter(file).WriteAll(lines))
	return file.Name()
}

func TestEditorRoundTrip(t *testing.T) {
	onSpark(t)
	for _, test := range []struct {
		name, table string
		weigh       bool
		spec        answer.Spec
	}{
		{"types", "types", true, answer.Spec{Columns: []string{"id", "at_the_limit", "twice", "words", "instant", "bytes", "nothing", "a_list", "a_struct", "a_map"}}},
		{"names", "names", false, answer.Spec{Columns: []string{`back` + "`" + `tick 'single' "double" \`, "${env:HOME} {{y}} $label", "n"}}},
		{"empty", "empty", true, answer.Spec{Columns: []string{"name"}}},
		{"query and derive", "shop", false, answer.Spec{
			Columns: []string{"store"}, Query: "SELECT * FROM shop WHERE customer <> 'giant'", Derive: []string{"day=CAST(created AS DATE)"},
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			engine, _ := sparkTable(t, test.table)
			got, want := download(t, engine, standin.Table(test.table), test.spec, test.weigh), scan(t, engine, test.spec).Profile()
			if got.Rows != want.Rows || !slices.Equal(got.Names(), want.Names()) {
				t.Fatalf("got %d rows of %q, want %d of %q", got.Rows, got.Names(), want.Rows, want.Names())
			}
			if g, w := got.Source, want.Source; g.Name != w.Name || g.From != w.From || g.Query != w.Query {
				t.Errorf("source is %+v, want %+v", g, w)
			}
			if got.Widths.Known() != test.weigh {
				t.Errorf("widths are %+v", got.Widths)
			}
			for i, c := range got.Columns {
				wantWeights := got.Widths.Uneven() && c.State == model.StateDone
				if wantWeights != (c.Weights != nil) {
					t.Errorf("%s has weights %v", c.Name, c.Weights)
				}
				c.Weights = nil                        // the live scan has weighed nothing yet
				if c.State == model.StateUnsupported { // only the download has totals for these
					c.Rows = 0
				}
				live := want.Columns[i]
				live.Stability = c.Stability // the statement takes no checksums
				sameFields(t, c.Name, neutral(c), neutral(live))
				if c.Type != live.Type {
					t.Errorf("%s is of type %s, want %s", c.Name, c.Type, live.Type)
				}
			}
		})
	}
}

// view makes a view on Spark, and returns its name and its engine.
func view(t *testing.T, name, query string) ([]string, warehouse.Engine) {
	t.Helper()
	must(t, lab.spark.Exec("CREATE OR REPLACE GLOBAL TEMP VIEW "+name+" AS "+query))
	client, _ := connect(t, lab.spark)
	table := []string{"global_temp", name}
	return table, client.Table(table)
}

func TestEditorWeighsAsAScanDoes(t *testing.T) {
	onSpark(t)
	const note = "repeat('é\"', if(id % 20 = 3, 60, 2))"
	for name, test := range map[string]struct {
		columns string
		within  float64
	}{
		"padded": {columns: "timestamp_micros(id * 1001) AS a, timestamp_micros(id) AS `b, c: d`, id > 5 AS e, CAST(NULL AS STRING) AS f, " +
			"CAST(id AS DECIMAL(30, 9)) AS g, CAST(id AS DECIMAL(9, 2)) AS h, if(id > 9, id / 7, NULL) AS i, CAST(" + note + " AS BINARY) AS j, " + note + " AS note"},
		"nested": {within: 0.1, columns: "named_struct('a_long_name', id, 'deeper', array(named_struct('x', 1))) AS s, map('key', id) AS m, " +
			"sequence(1, if(id % 20 = 3, 90, 2)) AS list"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			table, engine := view(t, name, "SELECT id % 20 AS k, "+test.columns+" FROM range(400)")
			spec := answer.Spec{Columns: []string{"k"}}
			got := download(t, engine, table, spec, true).Column("k").Weights.Ordered
			for i, want := range weighed(t, engine, spec).Profile().Column("k").Weights.Ordered {
				if math.Abs(float64(got[i]-want)) > test.within*float64(want) {
					t.Errorf("%d weighs %d, want %d", i, got[i], want)
				}
			}
		})
	}
}

func TestAComputedKeysOwnBytesOnSpark(t *testing.T) {
	onSpark(t)
	table, engine := view(t, "narrow", "SELECT id FROM range(400)")
	spec := answer.Spec{Columns: []string{"id"}, Derive: []string{"text=lpad(CAST(id % 20 AS STRING), 16, '0')", "number=CAST(id % 20 AS INT)"}}
	for route, p := range map[string]*model.Profile{"editor": download(t, engine, table, spec, true), "scan": weighed(t, engine, spec).Profile()} {
		p = p.WithSize(800)
		for name, want := range map[string]int64{"id": 800, "number": 1200, "text": 2400} {
			key := p.Column(name)
			if got := p.SizeUnder(key).Bytes; got != want || p.Unweighed(key) {
				t.Errorf("%s: under %s the table takes %d bytes, want %d; unweighed: %v", route, name, got, want, p.Unweighed(key))
			}
		}
	}
}

func TestShapes(t *testing.T) {
	onSpark(t)
	const point = "X'0101000000000000000000F03F0000000000000040'" // 21 bytes
	table, engine := view(t, "shapes", "SELECT id, st_geomfromwkb("+point+") AS a, st_geogfromwkb("+point+") AS b FROM range(10)")

	p := weighedRows(t, engine, answer.Spec{Derive: []string{"k=id % 2"}})
	if p.Widths.Total != 10*(8+21+21) || p.Column("k").Stability != model.Stable {
		t.Errorf("the widths are %+v, and the key is %s", p.Widths, p.Column("k").Stability)
	}
	p = weighedRows(t, engine, answer.Spec{Query: "SELECT id, array(a) AS list FROM global_temp.shapes", Derive: []string{"k=id % 2"}})
	if p.Column("k").Stability != model.Stable || !p.Warnings.Has(doubt.NestedShapes) {
		t.Errorf("beside a list of shapes, the key is %s, and the warnings are %v", p.Column("k").Stability, p.Warnings)
	}

	spec := answer.Spec{Columns: []string{"id"}}
	p = download(t, engine, table, spec, true)
	if p.Rows != 10 || !p.Unweighed(p.Column("id")) || !p.Warnings.Has(doubt.SpatialUnweighed) {
		t.Errorf("the download has %d rows, the widths %+v and the warnings %v", p.Rows, p.Widths, p.Warnings)
	}
	spec.Query = "SELECT id, st_asbinary(a) AS a, st_asbinary(b) AS b FROM global_temp.shapes"
	if p = download(t, engine, table, spec, true); p.Widths.Total != 10*(8+21+21) {
		t.Errorf("as binary, the widths are %+v", p.Widths)
	}
}

func weighedRows(t *testing.T, engine warehouse.Engine, spec answer.Spec) *model.Profile {
	t.Helper()
	s := scan(t, engine, spec)
	must(t, s.Measure(t.Context(), ask.Widths{}, warehouse.Occasion{}))
	return s.Profile()
}
