package commits

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"skewscope/model"
)

func TestWhatAnOperationChanges(t *testing.T) {
	const output = `{"numFiles":"1","numOutputRows":"9"}`
	for operation, want := range map[Operation]Change{
		{"WRITE", `{"mode":"Append"}`, output}:                                         {Adds, 9},
		{"WRITE", `{"mode": "Append"}`, `{"numOutputRows": 9}`}:                        {Adds, 9},
		{"WRITE", `{"mode":"Append"}`, ""}:                                             {},
		{"WRITE", `{"mode":"Overwrite","predicate":"[]"}`, output}:                     {Replaces, 9},
		{"WRITE", `{"mode":"Overwrite","predicate":"d = 1"}`, output}:                  {},
		{"WRITE", `{"mode":"Overwrite","isDynamicPartitionOverwrite":"true"}`, output}: {},
		{"STREAMING UPDATE", `{"outputMode":"Append"}`, output}:                        {Adds, 9},
		{"STREAMING UPDATE", `{"outputMode":"Complete"}`, output}:                      {Replaces, 9},
		{"COPY INTO", "", output}:                                                      {Adds, 9},
		{"CREATE OR REPLACE TABLE AS SELECT", "", output}:                              {Replaces, 9},
		{"TRUNCATE", "", ""}:                                                           {Replaces, 0},
		{"DELETE", "", `{"numDeletedRows":"4","numCopiedRows":"7"}`}:                   {Adds, -4},
		{"DELETE", "", `{"numRemovedFiles":"4"}`}:                                      {},
		{"UPDATE", "", ""}:            {Adds, 0},
		{"OPTIMIZE", "", ""}:          {None, 0},
		{"VACUUM END", "", ""}:        {None, 0},
		{"ADD COLUMNS", "", ""}:       {None, 0},
		{"RESTORE", "", ""}:           {},
		{"SOMETHING NEW", "", output}: {},

		{"MERGE", "", `{"numOutputRows":"90","numTargetRowsInserted":"9","numTargetRowsDeleted":"2"}`}:                          {Adds, 7},
		{"WRITE", `{"mode":"Overwrite","predicate":"d = 1"}`, `{"numOutputRows":"9","numDeletedRows":"2","numCopiedRows":"3"}`}: {Adds, 4},
	} {
		if got := operation.Change(); got != want {
			t.Errorf("%v: got %v, want %v", operation, got, want)
		}
	}
}

func TestCommitsAddUpByDay(t *testing.T) {
	on := func(day int, effect Effect, rows int64) Commit {
		return Commit{Change: Change{effect, rows}, Time: time.Date(2026, 1, day, 12, 0, 0, 0, time.UTC)}
	}
	for want, all := range map[string][]Commit{
		"1:5 3:-2":          {on(1, Adds, 2), on(1, Adds, 3), on(2, None, 0), on(3, Adds, -2)},
		"1:? 2:4 3:6 of 20": {on(1, Replaces, 10), on(2, Adds, 4), on(3, Replaces, 0), on(3, Adds, 20)},
		"1:? 2:? 3:? of 12": {on(1, Replaces, 10), on(2, Unknown, 0), on(2, Adds, 1), on(3, Replaces, 12)},
		"1:? 2:? 3:1 4:?":   {on(1, Replaces, 10), on(2, Replaces, 10), on(3, Adds, 1), on(4, Unknown, 0)},
		"2:3":               {on(2, Adds, 1), on(1, Adds, 2)},
		"2:2 93:3":          {on(1, Adds, 1), on(2, Adds, 2), on(1+model.LogDays, Adds, 3)},
	} {
		log := ByDay(all)
		var words []string
		for _, d := range log.Days {
			rows := fmt.Sprint(d.Rows)
			if d.Unknown {
				rows = "?"
			}
			words = append(words, fmt.Sprintf("%d:%s", d.Date.YearDay(), rows))
		}
		if log.Rows != nil {
			words = append(words, fmt.Sprint("of ", *log.Rows))
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWhichCommitStandsOut(t *testing.T) {
	for _, c := range []struct {
		why     string
		aDay    int
		rows    []int64
		version int64 // 0 for none
	}{
		{"a backfill", 1, []int64{9000, 10, 12, 9, 11, 400, 10}, 5},
		{"a backfill, all in one day", 99, []int64{9000, 10, 12, 9, 11, 400, 10}, 5},
		{"the first loads", 1, []int64{9000, 9000, 10, 12, 9, 11, 10}, 0},
		{"a busy day", 1, []int64{10, 12, 9, 11, 40, 10}, 0},
		{"too few to know the usual", 1, []int64{10, 12, 400}, 0},
		{"a nightly load among small ones", 12, slices.Repeat([]int64{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 400}, 4), 0},
	} {
		var all []Commit
		for i, rows := range c.rows {
			all = append(all, Commit{Change: Change{Adds, rows}, Time: time.Date(2026, 1, 1+i/c.aDay, 12, 0, 0, 0, time.UTC), Version: int64(i)})
		}
		var want *model.Commit
		if c.version > 0 {
			want = &model.Commit{Version: c.version, Date: all[c.version].Time.Add(-12 * time.Hour), Rows: c.rows[c.version]}
		}
		if got := ByDay(all).Outlier; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", c.why, got, want)
		}
	}
}
