//go:build cgo

package warehouse_test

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

// lateTenant has 20,000 rows over 100 days. Tenant 7 has half of those from day 80 on, all by "api", and they are wide.
const lateTenant = `SELECT i AS id, DATE '2024-01-01' + CAST(i // 200 AS INTEGER) AS day,
  CASE WHEN late THEN 7 ELSE 10 + i % 49 END AS tenant,
  CASE WHEN late OR i % 10 = 1 THEN 'api' ELSE 'web' END AS channel,
  CASE WHEN NOT late THEN i % 3 END AS agent,
  repeat('x', CASE WHEN late THEN 400 ELSE 10 END) || i AS body
FROM (SELECT i, i >= 16000 AND i % 2 = 0 AS late FROM range(20000) t(i))`

func TestExplainingAValue(t *testing.T) {
	s, engine := scanned(t, parquet(t, lateTenant), answer.Spec{})
	seven := model.Match{Column: "tenant", Label: "7"}
	before := engine.scans.Load()
	must(t, s.Explain(t.Context(), warehouse.Explaining{Of: seven, Clock: "day", Weigh: true}))
	if n := engine.scans.Load() - before; n != 2 {
		t.Errorf("it took %d statements", n)
	}
	got := *s.Profile().Explanation(seven)
	if got.Weight < 4*got.OthersWeight/5 {
		t.Errorf("its rows weigh %d, and the rest %d", got.Weight, got.OthersWeight)
	}
	want := model.Explanation{
		Of: seven, Rows: 2000, Others: 18000, Weighed: true, Weight: got.Weight, OthersWeight: got.OthersWeight,
		Clock: "day", FirstDay: "2024-03-21", LastDay: "2024-04-09",
		Weeks: []model.Week{{Start: "2024-03-18", Rows: 400}, {Start: "2024-03-25", Rows: 700}, {Start: "2024-04-01", Rows: 700}, {Start: "2024-04-08", Rows: 200}},
		Traits: []model.Trait{
			{Match: model.Match{Column: "agent", Null: true}, Rows: 2000},
			{Match: model.Match{Column: "channel", Label: "api"}, Rows: 2000, Elsewhere: 2000},
		},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestExplainingAWideTableTakesNoMoreStatements(t *testing.T) {
	columns := []string{"CASE WHEN i % 4 > 0 THEN i END AS k", "i % 4 = 0 AS tell"}
	for c := range 300 {
		columns = append(columns, fmt.Sprintf("hash(i, %d) %% 3 AS c%[1]d", c))
	}
	engine := engineFor(t, parquet(t, "SELECT "+strings.Join(columns, ", ")+" FROM range(400) t(i)"))
	s, err := warehouse.Open(t.Context(), engine, answer.Spec{})
	must(t, err)
	nulls := model.Match{Column: "k", Null: true}
	must(t, s.Explain(t.Context(), warehouse.Explaining{Of: nulls}))
	want := []model.Trait{{Match: model.Match{Column: "tell", Label: "true"}, Rows: 100}}
	if got := s.Profile().Explanation(nulls); engine.scans.Load() != 2 || !reflect.DeepEqual(got.Traits, want) {
		t.Errorf("%d statements gave %+v", engine.scans.Load(), got)
	}
}

func TestAValuesHistory(t *testing.T) {
	s, _ := scanned(t, parquet(t, lateTenant), answer.Spec{})
	must(t, s.Measure(t.Context(), ask.History{Key: "tenant", Clock: "day"}, warehouse.Occasion{}))
	got := s.Profile().History("tenant").Of(model.Match{Column: "tenant", Label: "7"})
	if want := []int64{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 400, 800, 800}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRequeryKeepsTheChoiceOfColumns(t *testing.T) {
	s, _ := scanned(t, parquet(t, lateTenant), answer.Spec{Columns: []string{"tenant"}, Derive: []string{"half=id % 2", "long=len(body)"}})
	other, err := s.Requery(t.Context(), "SELECT id, tenant, 1 AS one FROM source WHERE tenant = 7")
	must(t, err)
	must(t, other.Scan(t.Context()))
	must(t, other.Close())
	if p := other.Profile(); p.Rows != 2000 || strings.Join(p.Names(), " ") != "tenant one half" {
		t.Errorf("got %d rows of %v", p.Rows, p.Names())
	}
	_, err = s.Requery(t.Context(), "SELECT * FROM main.sales.orders")
	if err == nil || !strings.Contains(err.Error(), "here the table is called source") {
		t.Errorf("another table gave %v", err)
	}
}

// Value k has k+1 rows, but the rows of the first three are far the widest. Each row's mark is its value's.
const steps = `SELECT k, k AS mark, repeat('x', CASE WHEN k < 3 THEN 9000 ELSE 1 END) AS body FROM range(200) a(k), range(200) b(i) WHERE i <= k
UNION ALL SELECT NULL, -1, '' FROM range(500)`

func TestABatchHasTheRowsOfItsValues(t *testing.T) {
	s, _ := scanned(t, parquet(t, steps), answer.Spec{})
	must(t, s.Measure(t.Context(), ask.Weights{Key: "k"}, warehouse.Occasion{}))
	for batch, rows := range map[model.Batch]int64{
		{Values: 3}:                 200 + 199 + 198,
		{Values: 150}:               (51 + 200) * 150 / 2,
		{Values: 2, ByWeight: true}: 3 + 2,
		{Values: 3, Number: 2}:      4 + 5 + 6,
		{Values: 3, Number: 67}:     199 + 200,
	} {
		of := model.Match{Column: "k", Batch: batch}
		must(t, s.Explain(t.Context(), warehouse.Explaining{Of: of}))
		if e := s.Profile().Explanation(of); e.Rows != rows || e.Rows+e.Others != s.Profile().Rows {
			t.Errorf("%+v has %d rows beside %d, want %d", batch, e.Rows, e.Others, rows)
		}
	}
}

func TestTiesDoNotMarkABatchOut(t *testing.T) {
	s, _ := scanned(t, parquet(t, "SELECT i AS id, i < 2000 AS is_old FROM range(20000) t(i)"), answer.Spec{})
	of := model.Match{Column: "id", Batch: model.Batch{Values: 2000}}
	must(t, s.Explain(t.Context(), warehouse.Explaining{Of: of}))
	if e := s.Profile().Explanation(of); e.Rows != 2000 || len(e.Traits) > 0 {
		t.Errorf("got %+v", e)
	}
}
