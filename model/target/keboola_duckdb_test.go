//go:build cgo

package target

import (
	"database/sql"
	"encoding/json"
	"testing"

	_ "github.com/duckdb/duckdb-go/v2"

	"skewscope/model"
	"skewscope/model/sqltext"
)

func TestKeboolaSQLRunsInDuckDB(t *testing.T) {
	day, code := labelled(awkwardName, model.KindText, "", "2024-01-01"), labelled("code", model.KindText, "", "01")
	day.Type, day.EmptyRows, code.Type, code.EmptyRows = "string", 1, "string", 1
	amount := model.Tally("amount", model.KindDecimal, []model.Value{{Label: "1.50", Rows: 1}}, 1)
	amount.Type = "decimal(10,2)"
	var config transformationConfig
	if err := json.Unmarshal([]byte(judged(keboola{}, table(20, day, code, amount), choice{}).Snippet), &config); err != nil {
		t.Fatal(err)
	}
	for arrival, amounts := range map[string][2]string{"as text": {"''", "'1.50'"}, "typed": {"NULL", "1.50"}} {
		db, err := sql.Open("duckdb", "")
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		create := "CREATE TABLE orders AS FROM (VALUES ('', '', " + amounts[0] + "), ('2024-01-01', '01', " + amounts[1] + ")) t(" + sqltext.DuckDB.Name(awkwardName) + ", code, amount)"
		for _, statement := range append([]string{create}, config.Parameters.Blocks[0].Codes[0].Script...) {
			if _, err := db.ExecContext(t.Context(), statement); err != nil {
				t.Fatalf("%s: %v", statement, err)
			}
		}
		var got string
		err = db.QueryRowContext(t.Context(), "SELECT concat_ws(' ', count(#1), count(#2), count(#3), typeof(max(#1)), max(#2), sum(#3)) FROM orders_clean").Scan(&got)
		if want := "1 1 1 DATE 01 1.50"; err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", arrival, got, err, want)
		}
	}
}
