//go:build cgo

package local_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/warehouse/local"
)

// writeRequired saves a Parquet file with no rows. DuckDB writes every field as optional, so the footer is edited.
func writeRequired(t *testing.T, path, columns string, required ...string) {
	t.Helper()
	db, err := sql.Open("duckdb", "")
	must(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), fmt.Sprintf("COPY (SELECT %s WHERE false) TO %s", columns, sqltext.DuckDB.Text(path)))
	must(t, err)
	content, err := os.ReadFile(path)
	must(t, err)
	for _, name := range required {
		field := append([]byte{0x18, byte(len(name))}, name...)
		content = bytes.ReplaceAll(content, append([]byte{2}, field...), append([]byte{0}, field...))
	}
	must(t, os.WriteFile(path, content, 0o600))
}

func TestRequiredFields(t *testing.T) {
	dir := t.TempDir()
	writeRequired(t, filepath.Join(dir, "a.parquet"), "{'x': 1} AS s, 1 AS id, 'a' AS word, 1 AS mixed, 1 AS lacked", "id", "word", "mixed", "lacked")
	writeRequired(t, filepath.Join(dir, "b.parquet"), "{'lacked': 1} AS n, 1 AS id, 'a' AS word, 1 AS mixed", "id", "word", "lacked")
	for _, nulls := range [][]string{nil, {"NA"}} {
		engine, err := local.Open(dir, answer.Spec{Nulls: nulls}, nil)
		must(t, err)
		table, err := engine.Describe(t.Context())
		must(t, err)
		must(t, engine.Close())
		want := map[string]bool{"id": true, "word": nulls == nil, "mixed": false, "lacked": false, "s": false, "n": false}
		if !maps.Equal(table.NotNull, want) {
			t.Errorf("with --null %v: got %v", nulls, table.NotNull)
		}
	}
}
