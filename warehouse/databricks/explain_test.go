//go:build cgo

package databricks_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/warehouse"
)

func TestExplanationsAgreeWithDuckDB(t *testing.T) {
	onSpark(t)
	riser := model.Match{Column: "tenant", Label: "9999"}
	look := func(engine warehouse.Engine) *model.Profile {
		s := scan(t, engine, answer.Spec{Columns: []string{"tenant"}})
		must(t, s.Measure(t.Context(), ask.Clocks{}, warehouse.Occasion{}))
		must(t, s.Explain(t.Context(), warehouse.Explaining{Of: riser, Clock: "ordered_at", Weigh: true}))
		for _, batch := range []model.Batch{{Values: 3}, {Values: 3, Number: 2}} {
			must(t, s.Explain(t.Context(), warehouse.Explaining{Of: model.Match{Column: "tenant", Batch: batch}, Clock: "ordered_at"}))
		}
		must(t, s.Measure(t.Context(), ask.History{Key: "tenant", Clock: "ordered_at"}, warehouse.Occasion{}))
		return s.Profile()
	}
	engine, _ := sparkTable(t, "trend")
	got, want := look(engine), look(duckTable(t, "trend"))
	if !reflect.DeepEqual(got.Explanations, want.Explanations) {
		t.Errorf("got %+v, want %+v", got.Explanations, want.Explanations)
	}
	if !reflect.DeepEqual(got.Histories, want.Histories) {
		t.Errorf("got %+v, want %+v", got.Histories, want.Histories)
	}
	if e := got.Explanation(riser); e.Rows != 200 || len(e.Traits) == 0 || len(e.Weeks) < 3 {
		t.Errorf("the riser is %+v", e)
	}
}

// For every type and awkward name, the conditions pick just the rows that were counted, and the rest.
func TestConditionsDivideTheRows(t *testing.T) {
	onSpark(t)
	for _, table := range []string{"types", "names"} {
		spark, _ := sparkTable(t, table)
		for _, engine := range []warehouse.Engine{spark, duckTable(t, table)} {
			s := scan(t, engine, answer.Spec{})
			p := s.Profile()
			var counts, want []string
			for _, c := range p.Columns {
				for _, picked := range picksOf(&c) {
					conditions, err := s.Matching(picked.matches...)
					must(t, err)
					counts = append(counts, "count(CASE WHEN "+conditions.Has+" THEN 1 END)", "count(CASE WHEN "+conditions.Lacks+" THEN 1 END)")
					want = append(want, fmt.Sprint(picked.rows), fmt.Sprint(p.Rows-picked.rows))
				}
			}
			list := make([]string, len(counts))
			for i, count := range counts {
				list[i] = fmt.Sprintf("%s AS n%d", count, i)
			}
			result, err := engine.Query(t.Context(), "SELECT "+strings.Join(list, ", ")+" FROM "+p.Source.From)
			must(t, err)
			for i, cell := range result.Rows[0] {
				if cell.String != want[i] {
					t.Errorf("%s: %s is %s, want %s", p.Source.Engine, counts[i], cell.String, want[i])
				}
			}
			must(t, s.Explain(t.Context(), warehouse.Explaining{Of: p.Columns[0].Leading()[0], Weigh: true}))
		}
	}
}

type pick struct {
	matches []model.Match
	rows    int64
}

// picksOf is a column's NULLs, its ends and its heaviest value, each alone and then all together.
func picksOf(c *model.Column) []pick {
	if c.Least == nil {
		return nil
	}
	picks := []pick{{[]model.Match{{Column: c.Name, Null: true}}, c.NullRows}}
	all := picks[0]
	seen := make(map[string]bool)
	for _, v := range []model.Value{*c.Least, *c.Greatest, c.Heaviest[0]} {
		m := model.Match{Column: c.Name, Label: v.Label}
		if m.Whole() && !seen[v.Label] {
			seen[v.Label] = true
			picks = append(picks, pick{[]model.Match{m}, v.Rows})
			all = pick{append([]model.Match{m}, all.matches...), all.rows + v.Rows}
		}
	}
	return append(picks, all)
}
