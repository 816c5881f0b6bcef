//go:build cgo

package warehouse_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
	"skewscope/warehouse/internal/scantest"
)

// suggested measures the suggestions for a table of some size, and proves each that it calls fit.
func suggested(t *testing.T, path string, spec answer.Spec, size int64, settings model.Settings) *model.Plan {
	t.Helper()
	s, engine := scanned(t, path, spec)
	judge := func() *model.Plan { return model.Judge(s.Profile().WithSize(size), settings) }
	engine.scans.Store(0)
	scantest.Suggest(t, s, judge())
	must(t, s.Profile().Validate())
	plan := judge()
	var allowed int64
	for _, sg := range plan.Suggestions {
		if allowed += 3; sg.Suggestion.Kind == model.Day {
			allowed -= 2
		}
	}
	if scans := engine.scans.Load(); scans > allowed {
		t.Errorf("%d scans for %d suggestions", scans, len(plan.Suggestions))
	}
	for _, sg := range plan.Suggestions {
		if sg.Fitness == model.Usable {
			prove(t, engine, plan, sg)
		}
	}
	return plan
}

// prove runs a suggestion's SELECT as the tile would, with no help from the scanner.
func prove(t *testing.T, engine warehouse.Engine, plan *model.Plan, sg model.Candidate) {
	t.Helper()
	result, err := engine.Query(t.Context(), fmt.Sprintf("SELECT count(*) FROM (%s) WHERE %s IS NOT NULL GROUP BY %[2]s ORDER BY 1 DESC",
		sg.Suggestion.Select, sqltext.DuckDB.Name(sg.Name)))
	must(t, err)
	perBatch := model.CeilDiv(int64(len(result.Rows)), sg.Roomy)
	if sg.SafeBoth(sg.Roomy) {
		perBatch = max(perBatch, sg.Roomy)
	}
	var rows, worst int64
	for i, row := range result.Rows {
		n, err := strconv.ParseInt(row[0].String, 10, 64)
		must(t, err)
		if rows += n; int64(i) < perBatch {
			worst = rows
		}
	}
	if rows != plan.Profile.Rows || worst*plan.Profile.Size.Bytes >= plan.Settings.Cap*rows {
		t.Errorf("%s at %d loads: %d of %d rows, and %d in a batch", sg.Name, sg.Roomy, rows, plan.Profile.Rows, worst)
	}
}

const awkwardTable = `SELECT CASE WHEN i % 200 > 0 THEN i % 997 - 1 END AS "it's ""a"" code", CASE WHEN i % 300 > 0 THEN DATE '2020-01-01' + CAST(i % 800 AS INTEGER) END AS shipped,
  TIMESTAMP '2020-01-01' + to_minutes(i // 3 * 40) AS seen, 'c' || i % 3 AS load_key FROM range(60000) t(i)`

func TestSuggestionsFit(t *testing.T) {
	path := parquet(t, awkwardTable)
	for name, spec := range map[string]answer.Spec{"table": {}, "query": {Query: "SELECT * FROM source WHERE load_key < 'c2'"}} {
		t.Run(name, func(t *testing.T) {
			plan := suggested(t, path, spec, 60*model.GB, model.DefaultSettings())
			for name, want := range map[string]string{
				"load_key_2":         "pmod(xxhash64(`seen`, ",
				"it_s_a_code_filled": "COALESCE(`it's \"a\" code`, -999999999)", // -1 is in the data
				"shipped_filled":     "COALESCE(`shipped`, DATE '1900-01-01')",
				"seen_day":           "CAST(`seen` AS DATE)",
			} {
				sg := plan.Find(name)
				if sg == nil || sg.Fitness != model.Usable || !strings.Contains(sg.Suggestion.TileSelect, want) || !strings.Contains(sg.Suggestion.Select, spec.Query) {
					t.Errorf("%s: got %+v", name, sg)
				}
			}
			// 60 GB with 20% to spare needs 19 loads at the very least.
			if hash := plan.Find("load_key_2"); !hash.SafeBoth(hash.Roomy) || hash.Roomy > 24 || hash.Distinct != hash.Roomy*hash.Roomy {
				t.Errorf("the hash has %d values at %d loads", hash.Distinct, hash.Roomy)
			}
		})
	}
}

func TestStandInIsNeverInTheData(t *testing.T) {
	for held, want := range map[string]string{"'(null)', '(no value)'": "(null 7f3a9c)", "'(null)', '(no value)', '(null 7f3a9c)'": ""} {
		path := parquet(t, "SELECT unnest([NULL, '!', 'a', 'b', "+held+"]) AS k")
		sg := suggested(t, path, answer.Spec{}, 8*model.GB, model.DefaultSettings()).Profile.Suggestion("k_filled")
		if sg.Key.Measured() != (want != "") || !strings.Contains(sg.Select, want) {
			t.Errorf("beside %s: %s is %s", held, sg.Select, sg.Key.State)
		}
	}
}

func TestNoHashSplitsEqualRows(t *testing.T) {
	plan := suggested(t, parquet(t, "SELECT i % 2 AS k FROM range(1000) t(i)"), answer.Spec{}, 40*model.GB, model.DefaultSettings())
	if len(plan.Suggestions) != 1 || plan.Suggestions[0].Fitness != model.ValueOverCap {
		t.Errorf("got %+v", plan.Suggestions)
	}
}

func TestCancelledSuggestionsStayUnmeasured(t *testing.T) {
	s, _ := scanned(t, parquet(t, awkwardTable), answer.Spec{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	judge := func() *model.Plan { return model.Judge(s.Profile().WithSize(60*model.GB), model.DefaultSettings()) }
	err := s.Measure(ctx, ask.Hash{}, warehouse.Occasion{Plan: judge})
	if !errors.Is(err, context.Canceled) || slices.ContainsFunc(s.Profile().Suggestions, func(r model.Suggestion) bool { return !r.Key.Pending() }) {
		t.Errorf("got %v, and %+v", err, s.Profile().Suggestions)
	}
}

func TestProposeWithoutTheSource(t *testing.T) {
	settings := model.DefaultSettings()
	measured := suggested(t, parquet(t, awkwardTable), answer.Spec{}, 60*model.GB, settings).Profile
	bare := measured.Clone()
	bare.Suggestions = nil
	for _, c := range []struct {
		name    string
		profile *model.Profile
		pending int
	}{
		{"none measured", bare, 4},
		{"proposed twice", warehouse.Propose(bare, settings, ""), 4},
		{"all measured", measured, 0},
		{"the hash outgrown", measured.WithSize(120 * model.GB), 1},
	} {
		suggestions := warehouse.Propose(c.profile, settings, "").Suggestions
		if pending := slices.DeleteFunc(suggestions, func(r model.Suggestion) bool { return !r.Key.Pending() }); len(pending) != c.pending {
			t.Errorf("%s: %d are unmeasured, want %d", c.name, len(pending), c.pending)
		}
	}
}

func TestLongTextIsNotCopiedToMakeAKey(t *testing.T) {
	s, _ := scanned(t, parquet(t, `SELECT CASE WHEN i > 9 THEN 'c' || i END AS code, CASE WHEN i > 9 THEN repeat(md5('' || i), 4) END AS note FROM range(3000) t(i)`), answer.Spec{})
	p := warehouse.Propose(s.Profile().WithSize(40*model.GB), model.DefaultSettings(), "note")
	if p.Suggestion("code_filled") == nil || p.Suggestion("note_filled") != nil {
		t.Errorf("got %+v", p.Suggestions)
	}
}

func TestAFewHeavyRowsGetOneBucketToALoad(t *testing.T) {
	path := parquet(t, "SELECT i AS id, repeat('x', CASE WHEN hash(i) % 400 = 0 THEN 9000 ELSE 30 END) AS body FROM range(100000) t(i)")
	s, _ := scanned(t, path, answer.Spec{})
	judge := func() *model.Plan { return model.Judge(s.Profile().WithSize(160*model.GB), model.DefaultSettings()) }
	for _, q := range []ask.Question{ask.Widths{}, ask.Hash{}} {
		must(t, s.Measure(t.Context(), q, warehouse.Occasion{Plan: judge}))
	}
	hash := judge().Find(model.HashName) // even data needs 55 loads, and L² buckets would need thousands
	if hash.Suggestion.Buckets != hash.Roomy || hash.Roomy > 110 || !hash.LeavesHeadroom(hash.At(hash.Roomy)) || hash.Suggestion.Inputs[0] != "id" {
		t.Errorf("got %d loads of %+v", hash.Roomy, hash.Suggestion.Select)
	}
}

func TestNoHashIsProposedThatCannotSplitAValue(t *testing.T) {
	const rows = `SELECT if(i < 2400, 0, i) AS giant, if(i >= 2400, i, NULL) AS holed, i % 2 AS two, i % 50 AS fifty,
		i % 100 AS wide, repeat('x', if(i % 100 = 0, 90000, 1)) AS body FROM range(3000) t(i)`
	s, _ := scanned(t, parquet(t, rows), answer.Spec{})
	byRows := s.Profile()
	for _, q := range []ask.Question{ask.Widths{}, ask.Weights{Key: "wide"}} {
		must(t, s.Measure(t.Context(), q, warehouse.Occasion{}))
	}
	proposes := func(p *model.Profile, columns string) bool {
		p, err := warehouse.PickColumns(p, strings.Split(columns, ","))
		must(t, err)
		return warehouse.Propose(p.WithSize(40*model.GB), model.DefaultSettings(), "").Suggestion(model.HashName) != nil
	}
	for columns, want := range map[string]bool{"giant": false, "holed": false, "giant,two": false, "giant,fifty": true, "wide": true} {
		if got := proposes(byRows, columns); got != want {
			t.Errorf("a hash of %s: got %t", columns, got)
		}
	}
	if proposes(s.Profile(), "wide") {
		t.Error("a value that is too big by its weight was hashed")
	}
}
