//go:build cgo

package databricks_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"skewscope/model/sqltext"
	"skewscope/tui/cli"
)

func TestASplitOnSpark(t *testing.T) {
	needSpark(t)
	// A file to each five days. One row in 50 has no ship_day.
	must(t, execDuckDB(fmt.Sprintf(`COPY (SELECT i // 500 AS batch, CAST(hash(i) %% 5000 AS INTEGER) AS account_id,
  CASE WHEN i %% 50 <> 7 THEN DATE '2024-01-01' + CAST(i // 100 AS INTEGER) END AS ship_day FROM range(12000) t(i))
TO %s (FORMAT parquet, PARTITION_BY batch)`, sqltext.DuckDB.Text(parquetPath("shipped")))))
	table, err := lab.spark.AddParquet("shipped", parquetPath("shipped"))
	must(t, err)
	must(t, lab.spark.Exec("MSCK REPAIR TABLE shipped"))
	table.Bytes = 40_000
	_, proxy := connect(t, lab.spark, table)
	useProxy(t, proxy)
	name := sqltext.FormatTable(table.Table)

	var stdout, stderr strings.Builder
	cli.Run([]string{"plan", name, "--cap", "2000", "--columns", "ship_day,account_id", "--suggest", "--json"}, nil, &stdout, &stderr)
	var plan struct {
		Split struct {
			Key   string
			Parts []struct {
				Select, Key string
				Rows        int64
			}
		}
	}
	must(t, json.Unmarshal([]byte(stdout.String()), &plan))
	from := "SELECT *\nFROM " + sqltext.Databricks.Name(table.Table...) + "\nWHERE `ship_day` IS "
	want := fmt.Sprintf("{ship_day [{%sNOT NULL ship_day 11760} {%[1]sNULL account_id 240}]}", from)
	if got := fmt.Sprint(plan.Split); got != want {
		t.Errorf("got %s, want %s\n%s", got, want, &stderr)
	}
}
