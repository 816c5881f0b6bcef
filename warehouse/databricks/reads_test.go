package databricks_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
	"skewscope/warehouse/databricks/internal/standin"
	"skewscope/warehouse/local/delta"
)

// Spark ranks ranges that it works out from the rows, and DuckDB those in the footers. The exact count is checked against DuckDB's.
func TestEnginesAgreeOnTheSpreadOfParquet(t *testing.T) {
	onSpark(t)
	folder := parquetPath("laid_out")
	must(t, execDuckDB(fmt.Sprintf(`COPY (SELECT i // 1000 AS part, i AS sorted, md5(CAST(i AS VARCHAR)) AS "odd, $name",
  DATE '2020-01-01' + CAST(i // 100 + hash(i) %% 30 AS INTEGER) AS rough, CASE WHEN i >= 20000 THEN i %% 99 END AS late
FROM range(30000) t(i)) TO %s (FORMAT parquet, PARTITION_BY part)`, sqltext.DuckDB.Text(folder))))
	exec(t, "CREATE TABLE laid_out USING parquet LOCATION "+sqltext.Databricks.Text(folder), "MSCK REPAIR TABLE laid_out")
	engine, _ := sparkTable(t, "laid_out")
	log := &statementLog{Engine: engine}
	sameSpreads(t, scan(t, log, answer.Spec{}).Profile(), scan(t, duckTable(t, "laid_out"), answer.Spec{}).Profile())
	if n := log.count("_metadata"); n != 1 {
		t.Errorf("it took %d statements", n)
	}

	engine, proxy := sparkTable(t, "laid_out")
	proxy.Add(on("_metadata", standin.Refuse("0A000", "not supported")))
	if c := scan(t, engine, answer.Spec{Columns: []string{"rough"}}).Profile().Columns[0]; c.State != model.StateDone || c.Spread != nil {
		t.Errorf("after a refusal, the column is %s with %+v", c.State, c.Spread)
	}
}

func sameSpreads(t *testing.T, live, local *model.Profile) {
	t.Helper()
	for _, c := range local.Columns {
		got, want := live.Column(c.Name).Spread, c.Spread
		if c.Kind == model.KindNested {
			continue
		}
		if got == nil || want == nil {
			t.Fatalf("%s: Spark gives %+v, and DuckDB %+v", c.Name, got, want)
		}
		if got.Files != want.Files || math.Abs(got.Span-want.Span) > 0.1*want.Span || math.Abs(got.NullOnly-want.NullOnly) > 0.02 {
			t.Errorf("%s: Spark gives %+v, and DuckDB %+v", c.Name, got, want)
		}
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

// Delta opens every file whatever a statement asks of _metadata, so the ranges must take one pass and no more.
func TestRangesTakeOnePass(t *testing.T) {
	onSpark(t)
	exec(t, `CREATE TABLE one_pass USING delta AS SELECT md5(CAST(id AS STRING)) AS many, id AS sorted,
  named_struct('file_path', 'a', 'file_size', 1) AS _metadata FROM range(0, 40000, 1, 4)`)
	engine, proxy := sparkTable(t, "one_pass")
	p := scan(t, engine, answer.Spec{}).Profile()
	if spread := p.Column("sorted").Spread; spread == nil || spread.Files != 4 || math.Abs(spread.Span-0.25) > 0.01 {
		t.Fatalf("beside a column called _metadata, the spread is %+v", spread)
	}
	statements := proxy.Calls(standin.Execute)
	ranges := slices.IndexFunc(statements, func(statement string) bool { return strings.HasPrefix(statement, "WITH listed_files") })
	read, err := lab.spark.BytesRead(statements[ranges])
	must(t, err)
	if passes := float64(read) / float64(p.Size.Bytes); math.Abs(passes-1) > 0.1 {
		t.Errorf("they took %.2f passes", passes)
	}
}

// The columns that we take to have ranges are those that Delta wrote ranges for.
func TestWhichColumnsDeltaKeepsRangesOf(t *testing.T) {
	onSpark(t)
	fields := func(n int) string {
		return "struct(" + strings.Repeat("id + 0, ", n-1) + "id + 0)"
	}
	rows := fmt.Sprintf(`SELECT 1 AS part, id AS first, id > 0 AS flag, struct(array(%s), map(1, 2), CAST(id AS DECIMAL(9, 2))) AS three,
  struct(%s, %s) AS many, id AS last, id AS `+"`a,b`"+`, repeat('x', 40) || id AS words FROM range(0, 100, 1, 2)`, fields(5), fields(1), fields(25))
	for name, properties := range map[string]string{
		"by_default": "",
		"by_number":  ", 'delta.dataSkippingNumIndexedCols' = '33'",
		"by_name":    ", 'delta.dataSkippingStatsColumns' = '`a,b`,WORDS', 'delta.dataSkippingStringPrefixLength' = '50'",
	} {
		exec(t, fmt.Sprintf("CREATE TABLE %s USING delta PARTITIONED BY (part) TBLPROPERTIES ('delta.columnMapping.mode' = 'name'%s) AS %s", name, properties, rows))
		snapshot, err := delta.Read(t.Context(), lab.spark.Folder(name), nil)
		must(t, err)
		live, _ := sparkTable(t, name)
		for _, engine := range []warehouse.Engine{live, folderOf(t, name)} {
			table, err := engine.Describe(t.Context())
			must(t, errors.Join(err, engine.Close()))
			for _, c := range snapshot.Columns[1:] {
				least, _, kept := snapshot.Files[0].Statistics().Range(c)
				if c.Type.Name != delta.Struct && kept == table.Files.Unranged[c.Name] {
					t.Errorf("%s, %s: Delta keeps a range of %s: %t", name, table.Source.Engine, c.Name, kept)
				}
				if chars := table.Files.TextChars; kept && c.Name == "words" && chars > 0 && len(least) > chars {
					t.Errorf("%s: Delta keeps %q, which is over %d characters", name, least, chars)
				}
			}
		}
	}
}

func TestAKeyWithNoRangesTakesNoStatement(t *testing.T) {
	onSpark(t)
	exec(t, "CREATE TABLE unranged USING delta TBLPROPERTIES ('delta.dataSkippingNumIndexedCols' = '0') AS SELECT * FROM range(0, 100, 1, 2)")
	engine, _ := sparkTable(t, "unranged")
	log := &statementLog{Engine: engine}
	spread := scan(t, log, answer.Spec{}).Profile().Columns[0].Spread
	if n := log.count("_metadata"); n != 0 || spread == nil || *spread != (model.Spread{Span: 1, Files: 2}) {
		t.Errorf("%d statements gave %+v", n, spread)
	}
}

func TestAWhatIfOnOneFileListsNoFiles(t *testing.T) {
	onSpark(t)
	engine, _ := sparkTable(t, "shop")
	log := &statementLog{Engine: engine}
	s := open(t, log, answer.Spec{})
	must(t, s.Measure(t.Context(), ask.Ranges{Of: model.AllRanges}, warehouse.Occasion{Request: answer.Request{Size: 100 * model.GB}}))
	must(t, s.Scan(t.Context()))
	if n := log.count("_metadata"); n != 0 {
		t.Errorf("it took %d statements", n)
	}
}
