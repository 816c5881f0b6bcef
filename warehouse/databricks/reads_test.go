package databricks_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
)

// Spark ranks ranges that it works out from the rows, and DuckDB those in the footers. The exact count is checked against DuckDB's.
func TestEnginesAgreeOnSpread(t *testing.T) {
	onSpark(t)
	must(t, execDuckDB(fmt.Sprintf(`COPY (SELECT i // 1000 AS part, i AS sorted, md5(CAST(i AS VARCHAR)) AS "odd, $name",
  DATE '2020-01-01' + CAST(i // 100 + hash(i) %% 30 AS INTEGER) AS rough, CASE WHEN i >= 20000 THEN i %% 99 END AS late,
  TIMESTAMP '2020-01-01' + to_minutes(i * 20) AS created FROM range(30000) t(i)) TO %s (FORMAT parquet, PARTITION_BY part)`,
		sqltext.DuckDB.Text(parquetPath("laid_out")))))
	table, err := lab.spark.AddParquet("laid_out", parquetPath("laid_out"))
	must(t, err)
	must(t, lab.spark.Exec("MSCK REPAIR TABLE laid_out"))
	must(t, lab.spark.Exec("CREATE VIEW laid_out_view AS SELECT rough FROM laid_out"))
	table.Partitions = []string{"part"}
	spec := answer.Spec{Derive: []string{"day=CAST(created AS DATE)"}}
	client, _ := connect(t, lab.spark, table)
	log := &statementLog{Engine: client.Table(table.Table)}
	sparks := scan(t, log, spec).Profile()
	for _, want := range scan(t, duckTable(t, "laid_out"), spec).Profile().Columns {
		got := sparks.Column(want.Name).Spread
		if got == nil || got.Files != 30 || math.Abs(got.Span-want.Spread.Span) > 0.1*want.Spread.Span || math.Abs(got.NullOnly-want.Spread.NullOnly) > 0.02 {
			t.Errorf("%s: Spark gives %+v, and DuckDB %+v", want.Name, got, want.Spread)
		}
	}
	if n := log.count("_metadata"); n != 1 {
		t.Errorf("it took %d statements", n)
	}

	table.Table = []string{"spark_catalog", "default", "laid_out_view"} // passed off as Delta, so that the statement is tried
	client, _ = connect(t, lab.spark, table)
	if c := scan(t, client.Table(table.Table), answer.Spec{}).Profile().Columns[0]; c.State != model.StateDone || c.Spread != nil {
		t.Errorf("after a refusal, the column is %s with %+v", c.State, c.Spread)
	}
}

// statementLog is an engine that remembers what it was sent.
type statementLog struct {
	warehouse.Engine
	mu   sync.Mutex
	sent []string
}

func (l *statementLog) Query(ctx context.Context, statement string) (warehouse.Result, error) {
	l.mu.Lock()
	l.sent = append(l.sent, statement)
	l.mu.Unlock()
	return l.Engine.Query(ctx, statement)
}

func (l *statementLog) count(word string) (n int) {
	for _, statement := range l.sent {
		if strings.Contains(statement, word) {
			n++
		}
	}
	return n
}

func TestSomeFilesStandForAll(t *testing.T) {
	onSpark(t)
	// In the first half of 600 files, k is sorted. In the second, each file spans all of it.
	must(t, execDuckDB(fmt.Sprintf(`COPY (SELECT i // 10 AS part, CASE WHEN i < 3000 THEN i // 10 ELSE i %% 2 * 299 END AS k FROM range(6000) t(i))
TO %s (FORMAT parquet, PARTITION_BY part)`, sqltext.DuckDB.Text(parquetPath("many_files")))))
	table, err := lab.spark.AddParquet("many_files", parquetPath("many_files"))
	must(t, err)
	must(t, lab.spark.Exec("MSCK REPAIR TABLE many_files"))
	whole := scan(t, duckTable(t, "many_files"), answer.Spec{Columns: []string{"k"}}).Profile()
	table.Bytes = whole.Size.Bytes
	client, _ := connect(t, lab.spark, table)
	got, want := scan(t, client.Table(table.Table), answer.Spec{Columns: []string{"k"}}).Profile().Columns[0].Spread, whole.Columns[0].Spread
	if got == nil || got.Files < 180 || got.Files > 320 || math.Abs(got.Span-want.Span) > 0.25*want.Span {
		t.Errorf("a draw gives %+v, and all the files %+v", got, want)
	}
}

func TestAWhatIfOnOneFileListsNoFiles(t *testing.T) {
	onSpark(t)
	engine, _ := sparkTable(t, "shop")
	log := &statementLog{Engine: engine}
	s := open(t, log, answer.Spec{})
	must(t, s.Measure(t.Context(), ask.Ranges{}, warehouse.Occasion{Request: answer.Request{Size: 100 * model.GB}}))
	must(t, s.Scan(t.Context()))
	if n := log.count("_metadata"); n != 0 {
		t.Errorf("it took %d statements", n)
	}
}
