package databricks_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse/databricks/internal/standin"
)

// sales is synthetic rows in order of id, so many to a file. Days follow that order roughly, and accounts not at all.
func sales(first, end, files int) string {
	return fmt.Sprintf(`SELECT id, CAST(id %% 3 AS INT) AS region, DATE '2024-01-01' + CAST(id DIV 100 + pmod(xxhash64(id), 5) AS INT) AS day,
  'a' || pmod(xxhash64(id, 1), 300) AS account, timestamp_seconds(1730000000 + id DIV 20 * 1800) AS instant FROM range(%d, %d, 1, %d)`, first, end, files)
}

// agree scans a table on Spark, and its folder with our own reader of the log.
func agree(t *testing.T, name string) *model.Profile {
	t.Helper()
	engine, _ := sparkTable(t, name)
	live := scan(t, engine, answer.Spec{}).Profile()
	local := scan(t, folderOf(t, name), answer.Spec{}).Profile()
	sameCounts(t, live, local)
	sameSpreads(t, live, local)
	if live.Size.Bytes != local.Size.Bytes || live.Source.Snapshot != local.Source.Snapshot || len(live.Warnings)+len(local.Warnings) > 0 {
		t.Errorf("Spark has %d bytes at version %s, with warnings %v; the folder has %d at %s, with %v",
			live.Size.Bytes, live.Source.Snapshot, live.Warnings, local.Size.Bytes, local.Source.Snapshot, local.Warnings)
	}
	return live
}

func TestAPartitionedTable(t *testing.T) {
	onSpark(t)
	exec(t, "CREATE TABLE partitioned USING delta PARTITIONED BY (region) AS "+sales(0, 6000, 4))
	if c := agree(t, "partitioned").Column("region"); c.Role != model.RolePartition || c.Spread.Span != 0 {
		t.Errorf("region is %q, with %+v", c.Role, c.Spread)
	}
}

func TestALiquidClusteredTable(t *testing.T) {
	onSpark(t)
	exec(t, "CREATE TABLE clustered USING delta CLUSTER BY (account) AS "+sales(0, 6000, 4))
	must(t, lab.spark.ExecWith("spark.databricks.delta.optimize.maxFileSize = 6000", "OPTIMIZE clustered"))
	if c := agree(t, "clustered").Column("account"); c.Role != model.RoleClustering || !c.FollowsLayout() {
		t.Errorf("account is %q, with %+v", c.Role, c.Spread)
	}
}

func TestATableAfterEachKindOfChange(t *testing.T) {
	onSpark(t)
	// Its checkpoints hold statistics as Databricks writes them: as a struct alone.
	exec(t, `CREATE TABLE changed USING delta TBLPROPERTIES ('delta.columnMapping.mode' = 'name', 'delta.enableDeletionVectors' = 'true',
  'delta.checkpointInterval' = '2', 'delta.checkpoint.writeStatsAsJson' = 'false') AS `+sales(0, 6000, 6))
	for _, step := range []struct {
		statements  []string
		rows, files int64
	}{
		{[]string{"MERGE INTO changed USING (" + sales(5950, 7000, 1) + ") AS new ON changed.id = new.id " +
			"WHEN MATCHED THEN UPDATE SET account = 'merged' WHEN NOT MATCHED THEN INSERT *"}, 7000, 7},
		{[]string{"DELETE FROM changed WHERE id % 7 = 3", "ALTER TABLE changed RENAME COLUMN day TO `sold on`"}, 6000, 7},
		{[]string{"OPTIMIZE changed"}, 6000, 1},
	} {
		exec(t, step.statements...)
		if p := agree(t, "changed"); p.Rows != step.rows || p.Columns[0].Spread.Files != step.files {
			t.Errorf("%d rows in %d files after %s", p.Rows, p.Columns[0].Spread.Files, step.statements)
		}
	}
}

// scanThroughCommit scans 600 rows that were written on some day, and adds 100 more as the first count is asked for.
func scanThroughCommit(t *testing.T, name string, written time.Time) *model.Profile {
	t.Helper()
	must(t, lab.spark.ExecAt(written, name, "CREATE TABLE "+name+" USING delta AS "+sales(0, 600, 1)))
	engine, proxy := sparkTable(t, name)
	commit := func() {
		if err := lab.spark.Exec("INSERT INTO " + name + " " + sales(600, 700, 1)); err != nil {
			t.Error(err)
		}
	}
	proxy.Add(standin.Rule{Method: standin.Execute, Containing: "`day` AS stored_value", Times: 1, Do: standin.First(commit)})
	s := open(t, engine, answer.Spec{Columns: []string{"day", "account"}})
	must(t, s.Persist(t.Context(), func() error { return s.Scan(t.Context()) }))
	p := s.Profile()
	if len(p.Warnings) > 0 || slices.ContainsFunc(p.Columns, func(c model.Column) bool { return c.Rows != p.Rows }) {
		t.Errorf("the scan saw two versions: %+v", p)
	}
	return p
}

func TestACommitInMidScanIsNotSeen(t *testing.T) {
	onSpark(t)
	if p := scanThroughCommit(t, "busy", time.Now()); p.Rows != 600 || p.Source.Snapshot != "0" {
		t.Errorf("got %d rows at version %s", p.Rows, p.Source.Snapshot)
	}
}

// Delta refuses an old version once it is no longer the latest.
func TestACommitToAnIdleTableStartsTheScanAgain(t *testing.T) {
	onSpark(t)
	if p := scanThroughCommit(t, "idle", time.Now().AddDate(0, 0, -20)); p.Rows != 700 || p.Source.Snapshot != "1" {
		t.Errorf("got %d rows at version %s", p.Rows, p.Source.Snapshot)
	}
}
