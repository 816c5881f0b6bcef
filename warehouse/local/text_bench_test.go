//go:build cgo && unix

package local_test

import (
	"cmp"
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"skewscope/model/sqltext"
)

// BenchmarkText sets the whole of skewscope plan beside DuckDB's own reader.
// SKEWSCOPE_BENCH_ROWS gives another size than 2 million rows.
func BenchmarkText(b *testing.B) {
	rows, err := strconv.Atoi(cmp.Or(os.Getenv("SKEWSCOPE_BENCH_ROWS"), "2000000"))
	must(b, err)
	parquet := orders(b, rows)
	names := columnNames(b, parquet)

	csv := exported(b, parquet, ".csv", "csv")
	compare(b, "csv", csv, bareCounts(names, fmt.Sprintf("read_csv(%s, all_varchar = true)", sqltext.DuckDB.Text(csv))))

	lines := exported(b, parquet, ".jsonl", "json")
	asText := strings.Join(names, ": 'VARCHAR', ") + ": 'VARCHAR'"
	compare(b, "jsonl", lines, bareCounts(names, fmt.Sprintf("read_json(%s, columns = {%s})", sqltext.DuckDB.Text(lines), asText)))
}

// compare runs a yardstick, then the plan that does as much, and then the one that also weighs and forecasts.
func compare(b *testing.B, name, path, yardstick string) {
	b.Run(name, func(b *testing.B) {
		inDuckDB(b, yardstick)
		b.Run("counts-only", planned(path, "--no-weigh", "--clock", "none"))
		b.Run("default", planned(path))
	})
}

// inDuckDB times SQL in the embedded DuckDB, and in its own command line if that is on PATH.
func inDuckDB(b *testing.B, script string) {
	b.Run("duckdb-embedded", func(b *testing.B) {
		report := startUsage(b)
		for b.Loop() {
			execute(b, script)
		}
		report()
	})
	version, err := exec.CommandContext(b.Context(), "duckdb", "--version").Output()
	if err != nil {
		return
	}
	b.Run("duckdb-cli-"+strings.Fields(string(version))[0], func(b *testing.B) {
		report := startUsage(b)
		for b.Loop() {
			must(b, exec.CommandContext(b.Context(), "duckdb", "-bail", "-csv", "-c", script).Run())
		}
		report()
	})
}

// exported writes a Parquet file again in another format, unless an earlier run has.
func exported(b *testing.B, parquet, extension, format string) string {
	path := strings.TrimSuffix(parquet, filepath.Ext(parquet)) + extension
	if _, err := os.Stat(path); err != nil {
		execute(b, fmt.Sprintf("COPY (FROM %s) TO %s (FORMAT %s)", sqltext.DuckDB.Text(parquet), sqltext.DuckDB.Text(path), format))
	}
	return path
}

func columnNames(b *testing.B, parquet string) []string {
	db, err := sql.Open("duckdb", "")
	must(b, err)
	defer db.Close()
	var names string
	query := fmt.Sprintf("SELECT string_agg(column_name) FROM (DESCRIBE FROM %s)", sqltext.DuckDB.Text(parquet))
	must(b, db.QueryRowContext(b.Context(), query).Scan(&names))
	return strings.Split(names, ",")
}

// bareCounts is the yardstick: load as text, then count each column's counts.
func bareCounts(names []string, reader string) string {
	statements := []string{"SET preserve_insertion_order = false", "CREATE TABLE source AS FROM " + reader}
	for _, name := range names {
		statements = append(statements, fmt.Sprintf("SELECT n, count(*) FROM (SELECT count(*) AS n FROM source GROUP BY %s) GROUP BY n", name))
	}
	return strings.Join(statements, "; ")
}
