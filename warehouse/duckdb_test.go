//go:build cgo

package warehouse_test

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
	"skewscope/warehouse/local"
)

// parquet saves the rows of a query, and returns the file's path.
func parquet(t *testing.T, query string) string {
	t.Helper()
	db, err := sql.Open("duckdb", "")
	must(t, err)
	defer db.Close()
	path := filepath.Join(t.TempDir(), "t.parquet")
	_, err = db.ExecContext(t.Context(), fmt.Sprintf("COPY (%s) TO %s", query, sqltext.DuckDB.Text(path)))
	must(t, err)
	return path
}

func csv(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "t.csv")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// metered is a real engine that counts the statements that read data.
type metered struct {
	*local.Engine
	scans atomic.Int64
}

func (m *metered) Query(ctx context.Context, statement string) (warehouse.Result, error) {
	if !strings.HasPrefix(statement, "DESCRIBE") {
		m.scans.Add(1)
	}
	return m.Engine.Query(ctx, statement)
}

func engineFor(t *testing.T, path string) *metered {
	t.Helper()
	engine, err := local.Open(path, answer.Spec{}, nil)
	must(t, err)
	t.Cleanup(func() { must(t, engine.Close()) })
	return &metered{Engine: engine}
}

// scanned opens a file and measures every column.
func scanned(t *testing.T, path string, spec answer.Spec) (*warehouse.Scanner, *metered) {
	t.Helper()
	engine := engineFor(t, path)
	s, err := warehouse.Open(t.Context(), engine, spec)
	must(t, err)
	if len(spec.Columns) > 0 {
		must(t, s.Pick(spec.Columns))
	}
	must(t, s.Scan(t.Context()))
	must(t, s.Profile().Validate())
	return s, engine
}

func codes(warnings doubt.List) string {
	var all []string
	for _, w := range warnings {
		all = append(all, w.Code.String())
	}
	return strings.Join(all, " ")
}
