//go:build cgo && unix

package local_test

import (
	"cmp"
	"database/sql"
	"fmt"
	"os"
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
	b.Run("csv/duckdb", bareCounts(names, fmt.Sprintf("read_csv(%s, all_varchar = true)", sqltext.DuckDB.Text(csv))))
	b.Run("csv/default", planned(csv))

	lines := exported(b, parquet, ".jsonl", "json")
	asText := strings.Join(names, ": 'VARCHAR', ") + ": 'VARCHAR'"
	b.Run("jsonl/duckdb", bareCounts(names, fmt.Sprintf("read_json(%s, columns = {%s})", sqltext.DuckDB.Text(lines), asText)))
	b.Run("jsonl/default", planned(lines))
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
func bareCounts(names []string, reader string) func(*testing.B) {
	statements := []string{"SET preserve_insertion_order = false", "CREATE TABLE source AS FROM " + reader}
	for _, name := range names {
		statements = append(statements, fmt.Sprintf("SELECT n, count(*) FROM (SELECT count(*) AS n FROM source GROUP BY %s) GROUP BY n", name))
	}
	return func(b *testing.B) {
		report := startUsage(b)
		for b.Loop() {
			execute(b, strings.Join(statements, "; "))
		}
		report()
	}
}
