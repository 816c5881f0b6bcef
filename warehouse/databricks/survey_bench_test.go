package databricks_test

import (
	"cmp"
	"os"
	"strings"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
)

// BenchmarkSurveyAgainstTheRecipe searches the orders for a setting, then follows the guide on the same Spark.
// The table is in some 40 files, since a few could not stand for 300 GB. SKEWSCOPE_BENCH_ROWS gives another size than 20 million rows.
func BenchmarkSurveyAgainstTheRecipe(b *testing.B) {
	needSpark(b)
	script, err := os.ReadFile("../testdata/orders.sql")
	must(b, err)
	_, query, _ := strings.Cut(string(script), "COPY (")
	query, _, _ = strings.Cut(query, ") TO ")
	rows := cmp.Or(os.Getenv("SKEWSCOPE_BENCH_ROWS"), "20000000")
	addTable(b, "in_few_files", strings.Replace(query, "range(20000000)", "range("+rows+")", 1))
	must(b, lab.spark.Exec("CREATE TABLE surveyed USING delta OPTIONS (maxRecordsPerFile 500000) AS SELECT * FROM in_few_files"))
	engine, proxy := sparkTable(b, "surveyed")
	proxy.Add(listing("surveyed"), executing("DESCRIBE DETAIL", deltaOf(300*model.GB)))

	p := scan(b, engine, answer.Spec{}).Profile() // which warms the JVM, as a warehouse's is
	const divisions = 300 / 4                     // 300 GB, at a cap of 4
	statements := []string{"SELECT count(*) FROM orders"}
	for _, name := range p.Names() {
		statements = append(statements, recipe(name, p.Rows/divisions)...)
	}
	search := func() {
		useProxy(b, proxy) // with an empty cache, or nothing would be read
		if tables, status := survey(b, "spark_catalog.default"); status != 0 || tables[0].Key == "" {
			b.Fatalf("exited %d with %+v", status, tables)
		}
	}
	search()

	var ours, theirs []time.Duration
	for b.Loop() {
		start := time.Now()
		for _, statement := range statements {
			_, err := engine.Query(b.Context(), strings.ReplaceAll(statement, "FROM orders", "FROM surveyed"))
			must(b, err)
		}
		theirs = append(theirs, time.Since(start))
		start = time.Now()
		search()
		ours = append(ours, time.Since(start))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours), "survey-s")
	b.ReportMetric(median(theirs), "recipe-s")
}
