//go:build cgo

package databricks_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"skewscope/model/sqltext"
	"skewscope/tui/cli"
	"skewscope/warehouse/databricks/internal/standin"
)

func TestASplitOnSpark(t *testing.T) {
	needSpark(t)
	// A file to each five routes. One row in 50 has no route_id.
	exec(t, `CREATE TABLE shipped USING delta AS SELECT CAST(pmod(xxhash64(id), 5000) AS INT) AS account_id,
  CASE WHEN id % 50 <> 7 THEN CAST(id DIV 100 AS INT) END AS route_id FROM range(0, 12000, 1, 24)`)
	name := asUser(t, "shipped")

	var stdout, stderr strings.Builder
	cli.Run([]string{"plan", name, "--cap", "4000", "--columns", "route_id,account_id", "--suggest", "--json"}, nil, &stdout, &stderr)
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
	from := "SELECT *\nFROM " + sqltext.Databricks.Name(standin.Table("shipped")...) + "\nWHERE `route_id` IS "
	want := fmt.Sprintf("{route_id [{%sNOT NULL route_id 11760} {%[1]sNULL account_id 240}]}", from)
	if got := fmt.Sprint(plan.Split); got != want {
		t.Errorf("got %s, want %s\n%s", got, want, &stderr)
	}
}
