package databricks_test

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/tui/cli"
)

// recipe is what Domo's guide has an analyst run for one column. The listings
// stop at the 1,000 rows that the SQL editor shows, which spares the recipe their transfer.
func recipe(column string, maxRows int64) []string {
	counts := fmt.Sprintf("SELECT %s AS k, count(*) AS row_count FROM orders GROUP BY 1", column)
	running := "SELECT *, sum(row_count) OVER (ORDER BY row_count DESC ROWS UNBOUNDED PRECEDING) AS cumulative FROM (" + counts + ")"
	return []string{
		fmt.Sprintf("SELECT count(*) FROM orders WHERE %s IS NULL", column),
		fmt.Sprintf("SELECT count(DISTINCT %s) FROM orders", column),
		counts + " ORDER BY row_count DESC LIMIT 1000",
		running + " ORDER BY row_count DESC LIMIT 1000",
		fmt.Sprintf("SELECT count(*) FROM (%s) WHERE cumulative < %d", running, maxRows),
	}
}

// BenchmarkAgainstTheRecipe profiles five million orders, then follows the guide on the same Spark.
func BenchmarkAgainstTheRecipe(b *testing.B) {
	needSpark(b)
	script, err := os.ReadFile("../testdata/orders.sql")
	must(b, err)
	quarter := strings.NewReplacer("range(20000000)", "range(5000000)", "'orders.parquet'", sqltext.DuckDB.Text(parquetPath("orders")))
	must(b, execDuckDB(quarter.Replace(string(script))))
	must(b, lab.spark.Add("orders", parquetPath("orders")))
	engine, _ := sparkTable(b, "orders")

	// A warehouse's JVM is warm. This warms Spark's, for both sides.
	p := scan(b, engine, answer.Spec{}).Profile()
	const divisions = 300 / 4 // 300 GB, at a cap of 4
	statements := []string{"SELECT count(*) FROM orders"}
	var bare []string // the least that any exact profile must run
	for _, name := range p.Names() {
		bare = append(bare, fmt.Sprintf("SELECT n, count(*) FROM (SELECT count(*) AS n FROM orders GROUP BY %s) GROUP BY n", name))
		statements = append(statements, recipe(name, p.Rows/divisions)...)
	}

	run := func(statements []string) time.Duration {
		start := time.Now()
		for _, statement := range statements {
			_, err := engine.Query(b.Context(), statement)
			must(b, err)
		}
		return time.Since(start)
	}

	plan := func(flags ...string) time.Duration {
		table := asUser(b, "orders") // with an empty cache, or nothing would be read
		start := time.Now()
		if status := cli.Run(append([]string{"plan", table, "--size", "300GB"}, flags...), nil, io.Discard, io.Discard); status != 0 {
			b.Fatalf("exited %d", status)
		}
		return time.Since(start)
	}
	plan()
	run(bare)

	var unweighed, countsOnly, weighed, theirs, floor []time.Duration
	for b.Loop() {
		unweighed = append(unweighed, plan("--no-weigh"))
		theirs = append(theirs, run(statements))
		countsOnly = append(countsOnly, plan("--no-weigh", "--clock", "none"))
		weighed = append(weighed, plan())
		floor = append(floor, run(bare))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(unweighed), "no-weigh-s")
	b.ReportMetric(median(countsOnly), "counts-only-s")
	b.ReportMetric(median(weighed), "default-s")
	b.ReportMetric(median(theirs), "recipe-s")
	b.ReportMetric(median(floor), "bare-s")
}

// median is in seconds. Runs share one Spark, since warming another takes minutes.
func median(runs []time.Duration) float64 {
	return slices.Sorted(slices.Values(runs))[len(runs)/2].Seconds()
}
