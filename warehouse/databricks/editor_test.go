package databricks_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
	"skewscope/warehouse/editor"
)

// download runs the editor's statement, and opens its result as the editor would save it.
func download(t *testing.T, engine warehouse.Engine, table []string, spec answer.Spec, weigh bool) *model.Profile {
	t.Helper()
	spec.Source = sqltext.FormatTable(table)
	statement, err := editor.Statement(spec, weigh)
	must(t, err)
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
	p, err := editor.Load(file.Name(), answer.TextFormat{})
	must(t, err)
	return p
}

func TestEditorRoundTrip(t *testing.T) {
	onSpark(t)
	for _, test := range []struct {
		name, table string
		weigh       bool
		spec        answer.Spec
	}{
		{"types", "types", true, answer.Spec{Columns: []string{"id", "at_the_limit", "twice", "words", "instant", "bytes", "nothing", "a_list"}}},
		{"names", "names", false, answer.Spec{Columns: []string{`back` + "`" + `tick 'single' "double" \`, "${env:HOME} {{y}} $label", "n"}}},
		{"empty", "empty", true, answer.Spec{Columns: []string{"name"}}},
		{"query and derive", "shop", false, answer.Spec{
			Columns: []string{"store"}, Query: "SELECT * FROM shop WHERE customer <> 'giant'", Derive: []string{"day=CAST(created AS DATE)"},
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			engine, _ := sparkTable(t, test.table)
			got, want := download(t, engine, lab.tables[test.table].Table, test.spec, test.weigh), scan(t, engine, test.spec).Profile()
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
