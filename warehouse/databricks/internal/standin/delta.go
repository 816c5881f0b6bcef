package standin

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"skewscope/model/sqltext"
)

const (
	dialect   = sqltext.Databricks
	logFolder = "_delta_log"
)

// deltaSettings turn Delta Lake on, and size its own jobs for logs of a few commits.
var deltaSettings = []string{
	"spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
	"spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
	"spark.databricks.delta.snapshotPartitions=1",
}

func requireDelta(home string) error {
	jars, _ := filepath.Glob(filepath.Join(home, "jars", "delta-spark*.jar")) // a bad pattern finds none
	if len(jars) == 0 {
		return errors.New("the jars of SPARK_HOME lack Delta Lake; see docs/code.md")
	}
	return nil
}

// Table is the whole name of a table in the default schema.
func Table(name string) []string { return []string{"spark_catalog", "default", name} }

// Folder is where Delta keeps a table that was created in the default schema.
func (s *Spark) Folder(name string) string { return filepath.Join(s.dir, "spark-warehouse", name) }

// Add makes a Delta table in the default schema. A Delta folder is served where it lies, and Parquet is copied.
func (s *Spark) Add(name, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	link := filepath.Join(s.dir, "added-"+name) // Spark would read the real path as a glob
	if err := os.Symlink(path, link); err != nil {
		return err
	}
	create := "CREATE TABLE " + dialect.Name(name) + " USING delta "
	if _, err := os.Stat(filepath.Join(path, logFolder)); err == nil {
		return s.Exec(create + "LOCATION " + dialect.Text(link))
	}
	const anyColumnNames = "TBLPROPERTIES ('delta.columnMapping.mode' = 'name')"
	const smallRowGroups = "parquet.block.size = 4194304" // so that one is a small part of the table, as in a big one
	return s.ExecWith(smallRowGroups, create+anyColumnNames+" AS SELECT * FROM parquet."+dialect.Name(link))
}

var commitTime = regexp.MustCompile(`^\{"commitInfo":\{"timestamp":\d+`)

// ExecAt runs a statement that commits once to a table in [Spark.Folder], and dates that commit.
// Delta's history goes by the time of the commit's file, and other readers by the time inside it.
func (s *Spark) ExecAt(when time.Time, name, statement string) error {
	if err := s.Exec(statement); err != nil {
		return err
	}
	log := filepath.Join(s.Folder(name), logFolder)
	commits, _ := filepath.Glob(filepath.Join(log, "[0-9]*[0-9].json")) // a bad pattern finds none
	if len(commits) == 0 {
		return fmt.Errorf("%s holds no commit", log)
	}
	latest := commits[len(commits)-1]
	actions, err := os.ReadFile(latest)
	if err != nil {
		return err
	}
	actions = commitTime.ReplaceAll(actions, fmt.Appendf(nil, `{"commitInfo":{"timestamp":%d`, when.UnixMilli()))
	hadoopChecksum := filepath.Join(log, "."+filepath.Base(latest)+".crc")
	return errors.Join(os.WriteFile(latest, actions, 0o600), os.Remove(hadoopChecksum), os.Chtimes(latest, when, when))
}
