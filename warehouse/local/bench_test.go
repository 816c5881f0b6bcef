//go:build cgo && unix

package local_test

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/tui/cli"
	"skewscope/warehouse"
	"skewscope/warehouse/local"
)

// Run these with -benchtime 1x. The tables are kept in SKEWSCOPE_BENCH_DIR if
// it is set. Peak memory is the process's, so to read it make the tables in
// one run, and run one benchmark alone in the next.

const ordersSize = 300 * model.GB

// table writes a query to a Parquet file, unless an earlier run has.
func table(b *testing.B, name, query string) string {
	path := filepath.Join(cmp.Or(os.Getenv("SKEWSCOPE_BENCH_DIR"), b.TempDir()), name+".parquet")
	if _, err := os.Stat(path); err != nil {
		execute(b, fmt.Sprintf("COPY (%s) TO %s (FORMAT parquet)", query, sqltext.DuckDB.Text(path)))
	}
	return path
}

// scripted is the query in one of the scripts that make a table.
func scripted(b *testing.B, name string) string {
	script, err := os.ReadFile("../testdata/" + name + ".sql")
	must(b, err)
	_, query, _ := strings.Cut(string(script), "COPY (")
	query, _, _ = strings.Cut(query, ") TO ")
	return query
}

func orders(b *testing.B, rows int) string {
	query := strings.Replace(scripted(b, "orders"), "range(20000000)", fmt.Sprintf("range(%d)", rows), 1)
	return table(b, fmt.Sprint("orders-", rows), query)
}

// planned times the whole of skewscope plan, which decides for itself what to weigh.
func planned(path string, flags ...string) func(*testing.B) {
	return func(b *testing.B) {
		b.Setenv("HOME", b.TempDir()) // so that no one's own settings are read
		b.Setenv("XDG_CONFIG_HOME", "")
		args := append([]string{"plan", path, "--size", fmt.Sprint(ordersSize)}, flags...)
		report := startUsage(b)
		for b.Loop() {
			if status := cli.Run(args, nil, io.Discard, os.Stderr); status != 0 {
				b.Fatalf("exited %d", status)
			}
		}
		report()
	}
}

// startUsage returns a function that reports the time taken, and CPU time, which a busy machine disturbs less.
func startUsage(b *testing.B) (report func()) {
	usage := func() (cpu time.Duration, peakMB float64) {
		var u, children syscall.Rusage
		must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &u))
		must(b, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &children))
		peakMB = float64(u.Maxrss) / 1024
		if runtime.GOOS == "darwin" { // bytes there, KB elsewhere
			peakMB /= 1024
		}
		return time.Duration(u.Utime.Nano() + u.Stime.Nano() + children.Utime.Nano() + children.Stime.Nano()), peakMB
	}
	before, _ := usage()
	return func() {
		after, peak := usage()
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/op")
		b.ReportMetric((after-before).Seconds()/float64(b.N), "cpu-s/op")
		b.ReportMetric(peak, "peak-MB")
	}
}

// measure times a job from the opening of its file.
func measure(b *testing.B, path string, spec answer.Spec, job func(*warehouse.Scanner, *local.Engine)) {
	report := startUsage(b)
	for b.Loop() {
		engine, err := local.Open(path, spec, nil)
		must(b, err)
		s, err := warehouse.Open(b.Context(), engine, answer.Spec{})
		must(b, err)
		job(s, engine)
		must(b, s.Close())
	}
	report()
}

// statements runs some SQL once, and then some for each column, named there as $c.
func statements(b *testing.B, once []string, each ...string) func(*warehouse.Scanner, *local.Engine) {
	return func(s *warehouse.Scanner, engine *local.Engine) {
		all := once
		for _, name := range s.Profile().Names() {
			for _, statement := range each {
				all = append(all, strings.ReplaceAll(statement, "$c", sqltext.DuckDB.Name(name)))
			}
		}
		for _, statement := range all {
			_, err := engine.Query(b.Context(), "SELECT CAST(COLUMNS(*) AS VARCHAR) FROM ("+statement+")") // an engine returns text
			must(b, err)
		}
	}
}

func wholeProfile(b *testing.B) func(*warehouse.Scanner, *local.Engine) {
	return func(s *warehouse.Scanner, _ *local.Engine) {
		must(b, s.Scan(b.Context()))
		for _, c := range s.Profile().Columns {
			if c.State != model.StateDone {
				b.Fatalf("%s: %s", c.Name, c.Failure)
			}
		}
	}
}

// firstKey watches the scan as a screen does, and stops it once a column fits.
func firstKey(b *testing.B) func(*warehouse.Scanner, *local.Engine) {
	return func(s *warehouse.Scanner, _ *local.Engine) {
		found := func() bool {
			return answer.NewStudy(answer.Request{}, answer.Evidence{Profile: s.Profile().WithSize(ordersSize)}).Best() != nil
		}
		ctx, cancel := context.WithCancel(b.Context())
		defer cancel()
		go func() {
			for ctx.Err() == nil && !found() {
				time.Sleep(5 * time.Millisecond)
			}
			cancel()
		}()
		if err := s.Scan(ctx); !found() {
			b.Fatalf("no column fits (%v)", err)
		}
	}
}

func BenchmarkOrders(b *testing.B) {
	const (
		rows    = 20_000_000
		groups  = "SELECT $c, count(*) AS row_count FROM source GROUP BY $c"
		running = "SELECT *, sum(row_count) OVER (ORDER BY row_count DESC ROWS UNBOUNDED PRECEDING) AS cumulative_row_count FROM (" + groups + ")"
		shown   = " ORDER BY row_count DESC LIMIT 1000" // all that the SQL editor fetches
	)
	path := orders(b, rows)
	b.Run("recipe", func(b *testing.B) {
		measure(b, path, answer.Spec{}, statements(b, []string{"SELECT count(*) FROM source"},
			"SELECT count(*) FROM source WHERE $c IS NULL", "SELECT count(DISTINCT $c) FROM source", groups+shown, running+shown,
			fmt.Sprintf("SELECT count(*) FROM (%s) WHERE cumulative_row_count < %d", running, rows*4*model.GB/ordersSize)))
	})
	b.Run("summarize", func(b *testing.B) { measure(b, path, answer.Spec{}, statements(b, []string{"SUMMARIZE source"})) })
	b.Run("bare", func(b *testing.B) {
		measure(b, path, answer.Spec{}, statements(b, nil, "SELECT n, count(*) FROM (SELECT count(*) AS n FROM source GROUP BY $c) GROUP BY n"))
	})
	b.Run("no-weigh", planned(path, "--no-weigh"))
	b.Run("default", planned(path))
	b.Run("first-key", func(b *testing.B) { measure(b, path, answer.Spec{}, firstKey(b)) })
}

func BenchmarkEvents(b *testing.B) {
	path := table(b, "events", scripted(b, "events"))
	b.Run("no-weigh", planned(path, "--no-weigh"))
	b.Run("default", planned(path))
}

func BenchmarkWidth(b *testing.B) {
	for _, columns := range []int{200, 2000} {
		list := make([]string, columns)
		for i := range list {
			list[i] = fmt.Sprintf("hash(i, %d) %% %d AS c%[1]d", i, 10+i%50*20)
		}
		path := table(b, fmt.Sprint("columns-", columns), "SELECT "+strings.Join(list, ", ")+" FROM range(5000) t(i)")
		compare(b, fmt.Sprint(columns), path, fmt.Sprintf(`SELECT name, n, count(*) FROM (SELECT name, count(*) AS n
  FROM (UNPIVOT (FROM %s) ON COLUMNS(*)) GROUP BY name, value) GROUP BY name, n`, sqltext.DuckDB.Text(path)))
	}
}

func BenchmarkGrowth(b *testing.B) {
	b.Run("2M-rows", func(b *testing.B) { measure(b, orders(b, 2_000_000), answer.Spec{}, wholeProfile(b)) })
	b.Run("20M-rows", func(b *testing.B) { measure(b, orders(b, 20_000_000), answer.Spec{}, wholeProfile(b)) })
	b.Run("120-columns", func(b *testing.B) {
		var copies []string
		for i := range 10 {
			copies = append(copies, fmt.Sprintf(`COLUMNS('(.*)') AS "\1_%d"`, i))
		}
		query := fmt.Sprintf("SELECT %s FROM %s", strings.Join(copies, ", "), sqltext.DuckDB.Text(orders(b, 2_000_000)))
		measure(b, table(b, "wide", query), answer.Spec{}, wholeProfile(b))
	})
}

func BenchmarkMemoryLimit(b *testing.B) {
	const distinct = 100_000_000
	path := table(b, "ids", fmt.Sprintf("SELECT i * 2654435761 %% 100000007 AS id FROM range(%d) t(i)", distinct))
	temp := b.TempDir()
	b.Setenv("TMPDIR", temp)
	measure(b, path, answer.Spec{MemoryLimit: model.GB}, func(s *warehouse.Scanner, engine *local.Engine) {
		wholeProfile(b)(s, engine)
		if got := s.Profile().Columns[0].Histogram.Distinct(); got != distinct {
			b.Fatalf("counted %d values", got)
		}
	})
	if left, err := os.ReadDir(temp); err != nil || len(left) > 0 {
		b.Errorf("left %v behind (%v)", left, err)
	}
}
