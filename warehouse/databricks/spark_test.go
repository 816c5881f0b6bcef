package databricks_test

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
	"skewscope/warehouse/databricks"
	"skewscope/warehouse/databricks/internal/standin"
	"skewscope/warehouse/local"
)

// lab is the one Spark that the tests share, started by the first that needs it.
var lab struct {
	once  sync.Once
	err   error
	spark *standin.Spark
	dir   string
}

// labTables are written by DuckDB, each from its file in testdata, and copied into Delta.
var labTables = []string{"types", "names", "shop", "empty", "events", "trend", "clocks"}

func TestMain(m *testing.M) {
	m.Run()
	if lab.spark != nil {
		_ = lab.spark.Stop()
	}
	_ = os.RemoveAll(lab.dir)
}

func startLab() (err error) {
	if lab.dir, err = os.MkdirTemp("", "skewscope-lab-"); err != nil {
		return err
	}
	if lab.spark, err = standin.StartSpark(context.Background(), os.Getenv("SPARK_HOME")); err != nil {
		return err
	}
	for _, name := range labTables {
		query, err := os.ReadFile(filepath.Join("testdata", name+".sql"))
		if err != nil {
			return err
		}
		if err := execDuckDB(fmt.Sprintf("COPY (%s) TO %s", query, sqltext.DuckDB.Text(parquetPath(name)))); err != nil {
			return err
		}
		if err := lab.spark.Add(name, parquetPath(name)); err != nil {
			return err
		}
	}
	return nil
}

func parquetPath(name string) string { return filepath.Join(lab.dir, name+".parquet") }

func execDuckDB(statement string) error {
	db, err := sql.Open("duckdb", "?autoinstall_known_extensions=false")
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.Exec(statement)
	return err
}

func needSpark(t testing.TB) {
	t.Helper()
	if os.Getenv("SPARK_HOME") == "" {
		if os.Getenv("SKEWSCOPE_REQUIRE_SPARK") == "1" {
			t.Fatal("SKEWSCOPE_REQUIRE_SPARK is set, but SPARK_HOME is not")
		}
		t.Skip("set SPARK_HOME to run this on Spark; see docs/code.md")
	}
	lab.once.Do(func() { lab.err = startLab() })
	must(t, lab.err)
}

// onSpark starts a parallel test that needs Spark.
func onSpark(t *testing.T) {
	t.Helper()
	t.Parallel()
	needSpark(t)
}

// connect gives a test a proxy of its own, so that its faults and calls are its alone.
func connect(t testing.TB, spark *standin.Spark) (*databricks.Client, *standin.Proxy) {
	t.Helper()
	proxy := standin.NewProxy(spark)
	t.Cleanup(proxy.Close)
	env := proxy.Env()
	client, err := databricks.Connect(answer.Connection{}, func(name string) string { return env[name] }, nil)
	must(t, err)
	t.Cleanup(func() { must(t, client.Close()) })
	return client, proxy
}

func open(t testing.TB, engine warehouse.Engine, spec answer.Spec) *warehouse.Scanner {
	t.Helper()
	s, err := warehouse.Open(t.Context(), engine, spec)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	if len(spec.Columns) > 0 {
		must(t, s.Pick(spec.Columns))
	}
	return s
}

// scan measures a table, and insists that every column that can be counted is.
func scan(t testing.TB, engine warehouse.Engine, spec answer.Spec) *warehouse.Scanner {
	t.Helper()
	s := open(t, engine, spec)
	must(t, s.Scan(t.Context()))
	for _, c := range s.Profile().Columns {
		if c.State == model.StateFailed {
			t.Errorf("column %q failed: %s", c.Name, c.Failure)
		}
	}
	must(t, s.Profile().Validate())
	return s
}

// sparkTable is the engine for a table in the default schema.
func sparkTable(t testing.TB, name string) (warehouse.Engine, *standin.Proxy) {
	t.Helper()
	client, proxy := connect(t, lab.spark)
	return client.Table(standin.Table(name)), proxy
}

// duckTable is the engine for the same table's file.
func duckTable(t testing.TB, name string) warehouse.Engine {
	t.Helper()
	engine, err := local.Open(parquetPath(name), answer.Spec{}, nil)
	must(t, err)
	return engine
}

// folderOf is the engine that reads a table's folder, with no Spark.
func folderOf(t testing.TB, name string) warehouse.Engine {
	t.Helper()
	engine, err := local.Open(lab.spark.Folder(name), answer.Spec{}, nil)
	must(t, err)
	return engine
}

// exec runs statements on Spark, in order.
func exec(t testing.TB, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		must(t, lab.spark.Exec(statement))
	}
}

// addTable has DuckDB write some rows, and Delta copy them.
func addTable(t testing.TB, name, query string) {
	t.Helper()
	must(t, execDuckDB(fmt.Sprintf("COPY (%s) TO %s", query, sqltext.DuckDB.Text(parquetPath(name)))))
	must(t, lab.spark.Add(name, parquetPath(name)))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
