package databricks_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/warehouse"
	"skewscope/warehouse/databricks/internal/standin"
	"skewscope/warehouse/internal/scantest"
)

// weighed scans a table, and weighs its rows and every key.
func weighed(t *testing.T, engine warehouse.Engine, spec answer.Spec) *warehouse.Scanner {
	t.Helper()
	s := scan(t, engine, spec)
	must(t, s.Measure(t.Context(), ask.Widths{}, warehouse.Occasion{}))
	for _, name := range s.Profile().Names() {
		must(t, s.Measure(t.Context(), ask.Weights{Key: name}, warehouse.Occasion{}))
	}
	must(t, s.Profile().Validate())
	return s
}

func at300GB(p *model.Profile) *model.Plan {
	return model.Judge(p.WithSize(300*model.GB), model.DefaultSettings())
}

func verdicts(p *model.Profile) map[string]model.Fitness {
	byName := make(map[string]model.Fitness)
	for _, c := range at300GB(p).Candidates {
		byName[c.Name] = c.Fitness
	}
	return byName
}

// sameWidths ignores the ratio to the stored size, which each engine learns in its own way.
func sameWidths(t *testing.T, got, want model.Widths) {
	t.Helper()
	got.Decodes = want.Decodes
	if !got.Uneven() || !reflect.DeepEqual(got, want) {
		t.Errorf("widths are %+v, want %+v", got, want)
	}
}

func TestWeighing(t *testing.T) {
	onSpark(t)
	spec := answer.Spec{Columns: []string{"event_date", "tenant_id"}}
	want := weighed(t, duckTable(t, "events"), spec).Profile()
	wantVerdicts := map[string]model.Fitness{"event_date": model.ValueOverCap, "tenant_id": model.Usable}

	t.Run("live", func(t *testing.T) {
		t.Parallel()
		engine, _ := sparkTable(t, "events")
		s := weighed(t, engine, spec)
		got := s.Profile()
		sameCounts(t, got, want)
		sameWidths(t, *got.Widths, *want.Widths)
		if !slices.Equal(ranking(got), ranking(want)) || !reflect.DeepEqual(verdicts(got), wantVerdicts) {
			t.Errorf("got %v and %v, want %v", ranking(got), verdicts(got), ranking(want))
		}

		scantest.Suggest(t, s, at300GB(got))
		hash := at300GB(s.Profile()).Suggestions[0]
		if hash.Suggestion.Kind != model.Hash || hash.Weights == nil || hash.State != model.StateDone {
			t.Errorf("the %s suggestion is %s and has weights %v: %s", hash.Suggestion.Kind, hash.State, hash.Weights, hash.Failure)
		}
	})

	t.Run("editor", func(t *testing.T) {
		t.Parallel()
		engine, _ := sparkTable(t, "events")
		got := download(t, engine, standin.Table("events"), spec, true)
		if !got.Widths.Uneven() || !reflect.DeepEqual(verdicts(got), wantVerdicts) {
			t.Errorf("got %v, with widths %+v", verdicts(got), got.Widths)
		}
		days := got.Column("event_date").Weights
		if len(days.Ordered) != 730 || days.Heaviest[0].Weight != slices.Max(days.Ordered) || days.Heaviest[0].Label < "2025-12-01" {
			t.Errorf("%d days are weighed, and the heaviest is %+v", len(days.Ordered), days.Heaviest[0])
		}
	})

	t.Run("share of a query", func(t *testing.T) {
		t.Parallel()
		// The wide days are 4% of the rows. With their scalars they take 600 × 1,299 of the 1,493,400 bytes.
		const wantShare = 0.522
		wideDays := answer.Spec{Columns: []string{"kind"}, Query: "SELECT * FROM events WHERE event_id >= 14000"}
		engine, _ := sparkTable(t, "events")
		edited := download(t, engine, standin.Table("events"), wideDays, true).Share
		s := scan(t, engine, wideDays)
		must(t, s.Measure(t.Context(), ask.Share{}, warehouse.Occasion{}))
		live := s.Profile().Share
		if math.Abs(live.ByWidth-wantShare) > 0.001 || live.Rough {
			t.Errorf("the live share is %+v", live)
		}
		if math.Abs(edited.ByWidth-wantShare) > 0.01 || edited.ByRows != live.ByRows || edited.Rough {
			t.Errorf("the editor's share is %+v", edited)
		}
	})

	t.Run("every scalar type", func(t *testing.T) {
		t.Parallel()
		const scalars = "id, at_the_limit, tiny, small, skewed, big, single, twice, money, wide, words, flag, day, wall_clock, instant, bytes, nothing"
		widthsOf := func(engine warehouse.Engine, table string) model.Widths {
			s := open(t, engine, answer.Spec{Query: "SELECT " + scalars + " FROM " + table + " WHERE id < 1000"})
			must(t, s.Measure(t.Context(), ask.Widths{}, warehouse.Occasion{}))
			return *s.Profile().Widths
		}
		engine, _ := sparkTable(t, "types")
		sameWidths(t, widthsOf(engine, "types"), widthsOf(duckTable(t, "types"), "source"))
	})
}
