package databricks_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/warehouse/databricks/internal/standin"
)

// commit is a statement, the days ago that it ran, and the rows that it gained.
type commit struct {
	ago       int
	statement string
	rows      int64
}

func daysAgo(days int) time.Time { return time.Now().UTC().Truncate(24*time.Hour).AddDate(0, 0, -days) }

// play makes the commits, and scans the table as Databricks would send it, and then its folder.
func play(t *testing.T, name string, commits []commit) (live, local *model.Profile) {
	t.Helper()
	for _, c := range commits {
		must(t, lab.spark.ExecAt(daysAgo(c.ago).Add(12*time.Hour), name, c.statement))
	}
	engine, proxy := sparkTable(t, name)
	proxy.UseArrow(standin.Arrow{PageRows: 5000, BatchRows: 1000})
	spec := answer.Spec{Columns: []string{"id"}}
	return scan(t, engine, spec).Profile(), scan(t, folderOf(t, name), spec).Profile()
}

// undated is rows that no column dates.
func undated(first, end int) string {
	return fmt.Sprintf("SELECT id, CAST(id %% 2 AS INT) AS half FROM range(%d, %d, 1, 1)", first, end)
}

func TestGrowthIsReadFromTheHistory(t *testing.T) {
	onSpark(t)
	commits := []commit{ // each of the two weeks gains 700 rows
		{15, "CREATE TABLE grown USING delta PARTITIONED BY (half) TBLPROPERTIES ('delta.enableDeletionVectors' = 'true') AS " + undated(0, 8600), 8600},
		{14, "INSERT INTO grown " + undated(8600, 9000), 400},
		{12, "DELETE FROM grown WHERE id < 100", -100},
		{10, "MERGE INTO grown USING (" + undated(8950, 9450) + ") AS new ON grown.id = new.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT *", 400},
		{7, "INSERT OVERWRITE grown " + undated(0, 9500), 200},
		{5, "INSERT INTO grown REPLACE WHERE id >= 9400 " + undated(9400, 9800), 300},
		{4, "DELETE FROM grown WHERE half = 1", -4900},
		{3, "INSERT INTO grown REPLACE WHERE half = 0 SELECT id * 2, 0 FROM range(0, 10000, 1, 2)", 5100},
		{2, "OPTIMIZE grown", 0},
		{1, "UPDATE grown SET id = -id WHERE id = 2", 0},
	}
	var want []model.LogDay
	for _, c := range commits[1:] {
		if c.statement != "OPTIMIZE grown" {
			want = append(want, model.LogDay{Date: daysAgo(c.ago), Rows: c.rows})
		}
	}
	live, local := play(t, "grown", commits)
	for _, p := range []*model.Profile{live, local} {
		if p.Log == nil || !reflect.DeepEqual(p.Log.Days[1:], want) {
			t.Fatalf("%s gives %+v, want %+v", p.Source.Engine, p.Log, want)
		}
		// A batch has 1,000 of the 10,000 rows. The cap is 1,250 rows, and it gains 10 a day.
		a := answer.Of(answer.Request{Size: 32 * model.GB, Keys: []string{"id"}, Loads: 10, NoWeigh: true}, answer.Evidence{Profile: p})
		if table := a.Future.Table; table == nil || table.Source != forecast.FromLog || a.DaysLeft != 24 {
			t.Errorf("%s gives %d days, want 24 by the log", p.Source.Engine, a.DaysLeft)
		}
	}
}

// Such a commit may look like an overwrite of the whole table, which would then seem not to grow.
func TestOverwrittenPartitionsAreNoSteadyTable(t *testing.T) {
	onSpark(t)
	commits := []commit{{22, "CREATE TABLE refilled USING delta PARTITIONED BY (part) AS SELECT id, 0 AS part FROM range(0, 700, 1, 1)", 700}}
	for week := 1; week <= 3; week++ {
		rows := fmt.Sprintf("SELECT id, %d AS part FROM range(%d, %d, 1, 1)", week, 700*week, 700*(week+1))
		commits = append(commits, commit{22 - 7*week, "INSERT OVERWRITE refilled WITH (partitionOverwriteMode = 'dynamic') " + rows, 700})
	}
	live, local := play(t, "refilled", commits)
	if table := forecast.Of(live, forecast.Assumptions{}).Table; live.Rows != 2800 || table != nil {
		t.Errorf("%d rows are forecast from the history %+v", live.Rows, live.Log)
	}
	if table := forecast.Of(local, forecast.Assumptions{}).Table; table == nil || table.Growth(28) != 2 {
		t.Errorf("the folder doesn't double in four weeks, by %+v", local.Log)
	}
}
