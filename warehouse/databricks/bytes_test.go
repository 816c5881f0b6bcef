package databricks_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"skewscope/model/sqltext"
	"skewscope/tui/cli"
	"skewscope/warehouse/databricks/internal/standin"
)

// errand is a command, and the most times over that it may read a table which is mostly text.
type errand struct {
	name  string
	args  []string
	limit float64
}

// textTable is a table of so many rows from testdata/tickets.sql, with what is run on it.
type textTable struct {
	table   string
	bytes   int64
	errands []errand
}

func addTickets(t testing.TB, name string, rows int) textTable {
	script, err := os.ReadFile("../testdata/tickets.sql")
	must(t, err)
	sized := strings.NewReplacer("400000", fmt.Sprint(rows), "'tickets.parquet'", sqltext.DuckDB.Text(parquetPath(name)))
	must(t, execDuckDB(sized.Replace(string(script))))
	must(t, lab.spark.Add(name, parquetPath(name)))
	engine, _ := sparkTable(t, name)
	described, err := engine.Describe(t.Context())
	must(t, err)

	table := sqltext.FormatTable(standin.Table(name))
	limit := fmt.Sprint(described.Size.Bytes / 40)
	command := func(args ...string) []string { return append(args, table, "--json", "--cap", limit) }
	check := func(key string) []string {
		file := filepath.Join(t.TempDir(), "flows.yaml")
		must(t, os.WriteFile(file, fmt.Appendf(nil, "flows: [{name: a, source: %s, key: %s, loads: 150, cap: %s}]", table, key, limit), 0o600))
		return []string{"check", file, "--json"}
	}
	return textTable{table: table, bytes: described.Size.Bytes, errands: []errand{
		{"plan", command("plan"), 1.3},
		{"plan-key", command("plan", "--key", "account_id"), 1.3},
		{"plan-suggest", command("plan", "--suggest"), 3},
		{"check-sound", check("account_id"), 1.3},
		{"check-broken", check("agent_id"), 2.4},
		{"explain", command("explain", "--key", "agent_id", "--nulls"), 1.3},
	}}
}

// outcome is what a command printed, and what it took.
type outcome struct {
	stdout, stderr string
	times          float64 // the table that Spark read
	statements     []string
}

// run must have Spark to itself.
func (table textTable) run(t testing.TB, proxy *standin.Proxy, args ...string) outcome {
	t.Helper()
	before := len(proxy.Calls(standin.Execute))
	read := func() (bytes int64) {
		for _, start := range []string{"SELECT", "WITH"} {
			some, err := lab.spark.BytesRead(start)
			must(t, err)
			bytes += some
		}
		return bytes
	}
	readBefore := read()
	var stdout, stderr strings.Builder
	if status := cli.Run(args, nil, &stdout, &stderr); status > 1 {
		t.Fatalf("%s exited %d: %s", args, status, &stderr)
	}
	return outcome{stdout.String(), stderr.String(), float64(read()-readBefore) / float64(table.bytes), proxy.Calls(standin.Execute)[before:]}
}

// unnamed leaves the rising values out of an answer, since the cache may not name a rare one.
func unnamed(answer string) string {
	return regexp.MustCompile(`"value": .*`).ReplaceAllString(answer, "")
}

func TestATableIsReadOnce(t *testing.T) {
	needSpark(t)
	table := addTickets(t, "some_tickets", 150_000)
	_, proxy := connect(t, lab.spark)
	for _, e := range table.errands {
		t.Run(e.name, func(t *testing.T) {
			useProxy(t, proxy)
			first := table.run(t, proxy, e.args...)
			if first.times > e.limit || first.times < 0.9 || !strings.Contains(first.stderr, "reading about") {
				t.Errorf("read %.2f times the table, and said %q:\n%s", first.times, first.stderr, strings.Join(first.statements, "\n"))
			}
			again := table.run(t, proxy, e.args...)
			if again.times > 0 || unnamed(again.stdout) != unnamed(first.stdout) || strings.Contains(again.stderr, "reading") {
				t.Errorf("again, it read %.2f times the table, and said %q:\n%s\n%s\n%s",
					again.times, again.stderr, strings.Join(again.statements, "\n"), first.stdout, again.stdout)
			}
		})
	}
}

// BenchmarkBytesRead reports the times over that each command reads the table, by Spark's own count, and its statements.
func BenchmarkBytesRead(b *testing.B) {
	needSpark(b)
	table := addTickets(b, "all_tickets", 400_000)
	_, proxy := connect(b, lab.spark)
	for _, e := range table.errands {
		b.Run(e.name, func(b *testing.B) {
			for b.Loop() {
				useProxy(b, proxy)
				first := table.run(b, proxy, e.args...)
				again := table.run(b, proxy, e.args...)
				b.ReportMetric(first.times, "tables")
				b.ReportMetric(float64(len(first.statements)), "statements")
				b.ReportMetric(again.times, "tables-again")
				b.ReportMetric(float64(len(again.statements)), "statements-again")
			}
		})
	}
}

type planned struct {
	Rows    int64
	Answer  struct{ Key, Outcome string }
	Columns []struct{ Name, Verdict, Reason string }
}

func (table textTable) plan(t *testing.T, proxy *standin.Proxy, flags ...string) (p planned, scans bool) {
	t.Helper()
	ran := table.run(t, proxy, append([]string{"plan", table.table, "--json", "--size", "40GB"}, flags...)...)
	must(t, json.Unmarshal([]byte(ran.stdout), &p))
	return p, ran.times > 0
}

func TestWhatIsMeasuredAgain(t *testing.T) {
	needSpark(t)
	exec(t, "CREATE TABLE kept USING delta AS SELECT id, repeat(md5(string(id)), 5) AS body FROM range(600)")
	table := textTable{table: "spark_catalog.default.kept", bytes: 1}
	_, proxy := connect(t, lab.spark)
	useProxy(t, proxy)
	filtered := []string{"--query", "SELECT * FROM " + table.table + " WHERE id >= 100"}
	rolling := []string{"--query", "SELECT * FROM " + table.table + " WHERE id < year(current_date)"}
	for _, step := range []struct {
		why    string
		before func()
		flags  []string
		rows   int64
		scans  bool
	}{
		{why: "at first", rows: 600, scans: true},
		{why: "at the same version", rows: 600},
		{why: "for long text, once it is named", flags: []string{"--key", "body"}, rows: 600, scans: true},
		{why: "for a query", flags: filtered, rows: 500, scans: true},
		{why: "for that query again", flags: filtered, rows: 500},
		{why: "for a query that reads the clock", flags: rolling, rows: 600, scans: true},
		{why: "for that one again", flags: rolling, rows: 600, scans: true},
		{why: "for a new table of the same name and version", rows: 700, scans: true, before: func() {
			exec(t, "DROP TABLE kept", "CREATE TABLE kept USING delta AS SELECT id, repeat(md5(string(id)), 5) AS body FROM range(700)")
		}},
		{why: "after a commit", rows: 701, scans: true, before: func() { exec(t, "INSERT INTO kept VALUES (-1, 'x')") }},
		{why: "for another user", rows: 701, scans: true, before: func() {
			proxy.Add(executing("current_user", standin.Rows([]string{"name"}, []string{"another"})))
		}},
	} {
		if step.before != nil {
			step.before()
		}
		if p, scans := table.plan(t, proxy, step.flags...); p.Rows != step.rows || scans != step.scans {
			t.Errorf("%s: found %d rows, and scanned: %v", step.why, p.Rows, scans)
		}
	}
}

func TestLongTextIsCountedOnlyIfNothingElsePasses(t *testing.T) {
	needSpark(t)
	_, proxy := connect(t, lab.spark)
	useProxy(t, proxy)
	for name, isCounted := range map[string]bool{"id": false, "flag": true} {
		exec(t, fmt.Sprintf("CREATE TABLE beside_%s USING delta AS SELECT %[1]s, repeat(md5(string(id)), 5) AS body FROM (SELECT id, id < 9 AS flag FROM range(600))", name))
		p, _ := textTable{table: "spark_catalog.default.beside_" + name, bytes: 1}.plan(t, proxy)
		body := p.Columns[slices.IndexFunc(p.Columns, func(c struct{ Name, Verdict, Reason string }) bool { return c.Name == "body" })]
		if p.Answer.Outcome != "fits" || strings.Contains(body.Reason, "not counted") == isCounted {
			t.Errorf("beside %s: %+v", name, p)
		}
	}
}

func TestACulpritIsFoundOnce(t *testing.T) {
	needSpark(t)
	const paid = "SELECT id, date_add(DATE '2024-01-01', int(%s)) AS day, %s AS merchant FROM range(%d, %d)"
	exec(t, "CREATE TABLE paid USING delta AS "+fmt.Sprintf(paid, "id / 100", "id % 97", 0, 19_600))
	for from := 19_600; from < 20_000; from += 100 {
		exec(t, "INSERT INTO paid "+fmt.Sprintf(paid, "id / 100", "id % 97", from, from+100))
	}
	exec(t, "INSERT INTO paid "+fmt.Sprintf(paid, "150 + id % 10", "4242", 20_000, 24_000))
	file := filepath.Join(t.TempDir(), "flows.yaml")
	const flow = "flows: [{name: a, source: spark_catalog.default.paid, key: slot, derive: 'slot=date_add(day, 1)', loads: 20, size: 20GB, size_rows: 24000, clock: none}]"
	must(t, os.WriteFile(file, []byte(flow), 0o600))
	_, proxy := connect(t, lab.spark)
	useProxy(t, proxy)
	first := textTable{bytes: 1}.run(t, proxy, "check", file)
	for _, want := range []string{"Merchant 4242 has 80% of the biggest batch", "Version 5 of the table added 4,000 rows"} {
		if !strings.Contains(first.stdout, want) {
			t.Errorf("want %q in:\n%s", want, first.stdout)
		}
	}
	if again := (textTable{bytes: 1}).run(t, proxy, "check", file); again.times > 0 || again.stdout != first.stdout {
		t.Errorf("again, it said %q, and ran:\n%s\n%s", again.stderr, strings.Join(again.statements, "\n"), again.stdout)
	}
	sampled := textTable{bytes: 1}.run(t, proxy, "explain", file, "--flow", "a", "--batch", "--sample", "2")
	if !strings.Contains(sampled.stdout, "The first 2 rows found") || !strings.Contains(sampled.stderr, "reading about") {
		t.Errorf("it said %q, and printed:\n%s", sampled.stderr, sampled.stdout)
	}
}
