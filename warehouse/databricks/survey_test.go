package databricks_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/tui/cli"
	"skewscope/warehouse/databricks/internal/standin"
	"skewscope/warehouse/source"
)

type surveyed struct {
	Name, Status, Reason, Key string
	Loads                     int64
}

func survey(t testing.TB, args ...string) (tables []surveyed, status int) {
	t.Helper()
	var stdout, stderr strings.Builder
	status = cli.Run(append([]string{"survey", "--json"}, args...), nil, &stdout, &stderr)
	var report struct{ Tables []surveyed }
	if err := json.Unmarshal([]byte(stdout.String()), &report); err != nil {
		t.Fatalf("exited %d: %s", status, &stderr)
	}
	return report.Tables, status
}

func listing(names ...string) standin.Rule {
	var rows [][]string
	for _, name := range names {
		rows = append(rows, []string{name, "false"})
	}
	return executing("SHOW TABLES", standin.Rows([]string{"tableName", "isTemporary"}, rows...))
}

func executing(text string, do standin.Effect) standin.Rule {
	return standin.Rule{Method: standin.Execute, Containing: text, Do: do}
}

func deltaOf(bytes int64) standin.Effect {
	return standin.Rows([]string{"format", "sizeInBytes"}, []string{"delta", fmt.Sprint(bytes)})
}

func TestASurveyTakesOneStatementForASmallTable(t *testing.T) {
	proxy := standin.NewProxy(nil)
	t.Cleanup(proxy.Close)
	useProxy(t, proxy)
	names := []string{"a_view", "csv", "empty", "forbidden"}
	for i := range 300 {
		names = append(names, fmt.Sprint("small_", i))
	}
	proxy.Add(
		listing(names...),
		executing("`forbidden`", standin.Refuse("42501", "no SELECT")),
		executing("DETAIL `main`.`sales`.`a_view`", standin.Refuse("42809", "it is a view")),
		executing("`a_view`", standin.Rows([]string{"col_name", "data_type"}, []string{"id", "int"})),
		executing("`empty`", deltaOf(0)),
		executing("`csv`", deltaOf(3*model.GB)),
		executing("DESCRIBE DETAIL", deltaOf(1000)),
	)
	tables, status := survey(t, "main.sales")
	want := []surveyed{
		{Name: "csv", Status: "one_load", Reason: "it fits in one load, and can grow 33%"},
		{Name: "empty", Status: "one_load", Reason: "it fits in one load"},
		{Name: "a_view", Status: "unknown", Reason: "it has no size, as a view has none; give it one with skewscope plan --size"},
		{Name: "forbidden", Status: "unknown", Reason: "no SELECT; ask the owner for USE CATALOG, USE SCHEMA and SELECT"},
	}
	if got := slices.Delete(tables, 1, 301); status != 2 || !slices.Equal(got, want) {
		t.Errorf("exited %d with %+v", status, got)
	}
	const listed, askedTwice = 1, 2
	if got := len(proxy.Calls(standin.Execute)); got != listed+len(names)+askedTwice {
		t.Errorf("%d tables took %d statements", len(names), got)
	}
}

func TestTheStatementsOfASurvey(t *testing.T) {
	needSpark(t)
	exec(t, `CREATE TABLE typical USING delta AS SELECT *, CAST(day AS TIMESTAMP) AS created_at, repeat('x', CAST(id % 9 AS INT)) AS note
FROM (SELECT id, current_date - CAST(id DIV 20 AS INT) AS day FROM range(0, 20000, 1, 20))`)
	addTable(t, "holed", `SELECT CASE WHEN i > 0 THEN current_date - CAST(i // 20 AS INTEGER) END AS day,
  CASE WHEN i > 0 THEN i END AS coupon_id, i AS line_id FROM range(20000) t(i)`)
	_, proxy := connect(t, lab.spark)
	useProxy(t, proxy)
	proxy.Add(listing("holed", "typical"), executing("DESCRIBE DETAIL", deltaOf(300*model.GB)))
	file := filepath.Join(t.TempDir(), "flows.yaml")
	tables, status := survey(t, "spark_catalog.default", "--save", file)
	if status != 0 || tables[0].Key != "line_id" || tables[1].Key != "day" {
		t.Fatalf("exited %d with %+v", status, tables)
	}
	about := func(text string) []string {
		return slices.DeleteFunc(proxy.Calls(standin.Execute), func(statement string) bool { return !strings.Contains(statement, text) })
	}
	if statements := about("`typical`"); len(statements) != 12 { // docs/performance.md gives this count
		t.Errorf("a typical table took %d statements:\n%s", len(statements), strings.Join(statements, "\n"))
	}
	if status := cli.Run([]string{"check", file}, nil, io.Discard, io.Discard); status != 0 {
		t.Errorf("check exited %d", status)
	}
}

func TestASurveyRangesTheOtherColumnsOnlyIfTheyCouldWin(t *testing.T) {
	needSpark(t)
	const create = "CREATE TABLE %s USING delta AS SELECT %s AS line_id, %s AS position FROM range(0, 20000, 1, 20)"
	const inOrder, shuffled = "id", "xxhash64(id)"
	exec(t, fmt.Sprintf(create, "id_in_order", inOrder, shuffled), fmt.Sprintf(create, "id_shuffled", shuffled, inOrder))
	for _, test := range []struct{ table, key, ranged string }{
		{"id_in_order", "line_id", "line_id"},
		{"id_shuffled", "position", "line_id position"},
	} {
		_, proxy := connect(t, lab.spark)
		useProxy(t, proxy)
		proxy.Add(listing(test.table), executing("DESCRIBE DETAIL", deltaOf(300*model.GB)))
		tables, _ := survey(t, "spark_catalog.default")
		var ranged []string
		for _, found := range regexp.MustCompile("min\\(`(\\w+)`\\)").FindAllStringSubmatch(strings.Join(proxy.Calls(standin.Execute), "\n"), -1) {
			ranged = append(ranged, found[1])
		}
		if tables[0].Key != test.key || strings.Join(ranged, " ") != test.ranged {
			t.Errorf("%s: found %+v by the ranges of %v", test.table, tables[0], ranged)
		}
	}
}

func TestRangesThatFailedAfterASurveyAreFetchedNextTime(t *testing.T) {
	needSpark(t)
	exec(t, "CREATE TABLE partly_ranged USING delta AS SELECT id AS line_id, xxhash64(id) AS shop_id, id DIV 10 AS position FROM range(0, 20000, 1, 20)")
	_, proxy := connect(t, lab.spark)
	useProxy(t, proxy)
	spec := answer.Spec{Source: "spark_catalog.default.partly_ranged"}
	request := answer.Request{Size: 300 * model.GB}
	var opener source.Opener
	_, err := opener.Search(t.Context(), spec, request) // which ranges shop_id, but has no need to count it
	must(t, err)
	opener.Close()

	plan := func() *model.Profile {
		var opener source.Opener
		defer opener.Close()
		table, err := opener.Open(t.Context(), spec)
		must(t, err)
		a, err := table.Answer(t.Context(), request)
		must(t, err)
		return a.Plan.Profile
	}
	proxy.Add(standin.Rule{Method: standin.Execute, Containing: "listed_files AS", Times: 1, Do: standin.Refuse("XX000", "executor lost")})
	if spread := plan().Column("position").Spread; spread != nil {
		t.Fatalf("the statement failed, yet position has the spread %+v", spread)
	}
	if spread := plan().Column("position").Spread; !spread.Narrow() {
		t.Errorf("position follows the files, but has the spread %+v", spread)
	}
}

func TestAnInterruptedSurveyKeepsWhatIsDone(t *testing.T) {
	proxy := standin.NewProxy(nil)
	t.Cleanup(proxy.Close)
	useProxy(t, proxy)
	proxy.Add(
		listing("big", "small"),
		executing("DETAIL `main`.`sales`.`small`", deltaOf(1000)),
		executing("DESCRIBE DETAIL", deltaOf(300*model.GB)),
		executing("EXTENDED", standin.Started()),
		standin.Rule{Method: standin.Poll, Do: standin.Started()},
	)
	go func() {
		for len(proxy.Calls(standin.Poll)) == 0 {
			if t.Context().Err() != nil {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		self, _ := os.FindProcess(os.Getpid()) // which can't be missing
		_ = self.Signal(syscall.SIGINT)        // or else the survey never ends, and the test says so
	}()
	tables, status := survey(t, "main.sales")
	want := []surveyed{
		{Name: "big", Status: "unknown", Reason: "the survey was stopped before it had an answer"},
		{Name: "small", Status: "one_load", Reason: "it fits in one load"},
	}
	if status != 2 || !slices.Equal(tables, want) {
		t.Errorf("exited %d with %+v", status, tables)
	}
}
