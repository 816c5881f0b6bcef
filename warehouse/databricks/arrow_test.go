package databricks_test

import (
	"reflect"
	"slices"
	"testing"

	"skewscope/model/answer"
	"skewscope/warehouse/databricks/internal/standin"
)

// everyCell has each type that a result may hold, at values that a careless decoder would change.
const everyCell = `SELECT true, -128Y, -300S, -70000, 9007199254740993L, 1.5F, 1e300D, 12345678901234567890.5BD,
	'', '日本語', CAST(NULL AS BIGINT), CAST(NULL AS STRING), NULL, X'00FF', DATE'1969-12-31',
	TIMESTAMP'2024-02-29 01:02:03.000004', array('a', 'b c'), map('k', 'v')`

func TestArrowGivesTheSameProfile(t *testing.T) {
	onSpark(t)
	spec := answer.Spec{Columns: []string{"event_date", "tenant_id"}}
	want := weighed(t, duckTable(t, "events"), spec).Profile()
	plain, _ := sparkTable(t, "events")
	wantCells, err := plain.Query(t.Context(), everyCell)
	must(t, err)
	size := open(t, plain, spec).Profile().Size

	for name, direct := range map[string]bool{"paged": false, "direct": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			engine, proxy := sparkTable(t, "events")
			proxy.UseArrow(standin.Arrow{PageRows: 50, BatchRows: 16, Direct: direct})
			cells, err := engine.Query(t.Context(), everyCell)
			must(t, err)
			if !reflect.DeepEqual(cells, wantCells) {
				t.Errorf("got %v, want %v", cells, wantCells)
			}
			fetched := slices.Contains(proxy.Calls(standin.Fetch), everyCell)
			if proxy.Batches() != 1 || fetched == direct {
				t.Errorf("one row took %d batches; fetched: %t", proxy.Batches(), fetched)
			}

			got := weighed(t, engine, spec).Profile()
			sameCounts(t, got, want)
			sameWidths(t, *got.Widths, *want.Widths)
			if got.Size != size || got.Source.Snapshot != "0" || got.Column("tenant_id").Weights == nil {
				t.Errorf("got size %v, snapshot %q and weights %v", got.Size, got.Source.Snapshot, got.Column("tenant_id").Weights)
			}
			fetches := proxy.Calls(standin.Fetch)
			slices.Sort(fetches)
			if len(slices.Compact(slices.Clone(fetches))) == len(fetches) {
				t.Error("no result took several pages")
			}
		})
	}
}
