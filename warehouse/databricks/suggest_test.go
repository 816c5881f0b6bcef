package databricks_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse"
	"skewscope/warehouse/internal/scantest"
)

// suggest measures suggestions for a scanned table, as if it held 100 GB.
func suggest(t *testing.T, s *warehouse.Scanner) *model.Plan {
	t.Helper()
	judge := func() *model.Plan { return model.Judge(s.Profile().WithSize(100*model.GB), model.DefaultSettings()) }
	scantest.Suggest(t, s, judge())
	return judge()
}

// checkTile runs a suggestion's SELECT as the tile would, and counts its keys
// here, with none of the SQL under test. A batch must stay within limit rows.
func checkTile(t *testing.T, engine warehouse.Engine, s model.Candidate, statement string, rows, limit int64) {
	t.Helper()
	if !s.Measured() || s.Fitness != model.Usable {
		t.Fatalf("%s is %s: %s", s.Name, s.Fitness, s.Failure)
	}
	result, err := engine.Query(t.Context(), statement)
	must(t, err)
	ids, keys := make(map[string]bool), make(map[string]int64)
	for _, row := range result.Rows {
		key := row[slices.Index(result.Names, s.Name)]
		if !key.Valid {
			t.Fatalf("%s is NULL in %v", s.Name, row)
		}
		ids[result.Get(row, "id")] = true
		keys[key.String]++
	}
	if int64(len(result.Rows)) != rows || int64(len(ids)) != rows {
		t.Errorf("%s gives %d rows with %d ids, want each of %d once", s.Name, len(result.Rows), len(ids), rows)
	}
	counts := slices.Sorted(maps.Values(keys))
	slices.Reverse(counts)
	perBatch := model.CeilDiv(int64(len(counts)), s.Roomy)
	if s.Suggestion.Kind == model.Hash && s.Suggestion.Buckets == 0 { // it claims the other reading too
		perBatch = max(perBatch, s.Roomy)
	}
	var worst int64
	for _, n := range counts[:perBatch] {
		worst += n
	}
	if worst > limit {
		t.Errorf("%s at %d loads can put %d rows in a batch, over %d", s.Name, s.Roomy, worst, limit)
	}
}

func checkKinds(t *testing.T, plan *model.Plan, want ...model.SuggestionKind) {
	t.Helper()
	var got []model.SuggestionKind
	for _, s := range plan.Suggestions {
		got = append(got, s.Suggestion.Kind)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("suggestions are %v, want %v", got, want)
	}
}

func TestSuggestionsMeasuredOnSpark(t *testing.T) {
	onSpark(t)
	engine, _ := sparkTable(t, "shop")
	plan := suggest(t, scan(t, engine, answer.Spec{}))
	checkKinds(t, plan, model.Hash, model.Coalesce, model.Day)
	for _, s := range plan.Suggestions {
		checkTile(t, engine, s, s.Suggestion.TileSelect, plan.Profile.Rows, plan.Scale.RoomyLimit)
	}
}

func TestSuggestionWrapsAQuery(t *testing.T) {
	onSpark(t)
	engine, _ := sparkTable(t, "shop")
	plan := suggest(t, scan(t, engine, answer.Spec{Query: "SELECT id, customer FROM shop WHERE id % 2 = 0", Columns: []string{"id"}}))
	checkKinds(t, plan, model.Hash)
	checkTile(t, engine, plan.Suggestions[0], plan.Suggestions[0].Suggestion.TileSelect, 10_000, plan.Scale.RoomyLimit)
}

// The tile's hash is not the one that DuckDB measured, so it is held to the cap without the headroom.
func TestSuggestionsFromAFileWorkOnSpark(t *testing.T) {
	onSpark(t)
	plan := suggest(t, scan(t, duckTable(t, "shop"), answer.Spec{}))
	checkKinds(t, plan, model.Hash, model.Coalesce, model.Day)
	engine, _ := sparkTable(t, "shop")
	for _, s := range plan.Suggestions {
		statement := fmt.Sprintf("WITH %s AS (SELECT * FROM shop) %s", plan.Profile.Source.From, s.Suggestion.TileSelect)
		checkTile(t, engine, s, statement, plan.Profile.Rows, plan.Scale.Limit)
	}
}
