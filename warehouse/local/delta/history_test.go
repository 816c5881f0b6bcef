package delta

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"skewscope/warehouse/commits"
	dt "skewscope/warehouse/local/internal/deltatest"
)

func TestHistoryCountsTheRowsOfEachCommit(t *testing.T) {
	rows := func(n int) string { return fmt.Sprintf(`"stats":"{\"numRecords\":%d}"`, n) }
	const compacts = `"dataChange":false`
	adds := func(rows int64) commits.Change { return commits.Change{Effect: commits.Adds, Rows: rows} }
	steps := []struct {
		actions string
		want    commits.Change
	}{
		{dt.Add("a", rows(10)) + dt.Add("b", rows(5)), adds(15)},
		{dt.Remove("a") + dt.Add("a", rows(10), dt.Inline(1, 2)), adds(-2)},
		{dt.Remove("a", dt.Inline(1, 2), compacts) + dt.Remove("b", compacts) + dt.Add("c", rows(13), compacts), commits.Change{Effect: commits.None}},
		{dt.Remove("c") + dt.Add("d", rows(20)), adds(7)},
		{dt.Remove("older", rows(4)), adds(-4)},
		{dt.Remove("oldest"), commits.Change{}},
		{dt.Remove("oldest") + `{"commitInfo":{"timestamp":86400000,"operation":"DELETE","operationMetrics":{"numDeletedRows":"3"}}}`, adds(-3)},
	}
	files := table{dt.Commit(0): dt.Add("z", rows(1)), dt.Commit(1): "{damaged"}
	var want []commits.Change
	for i, step := range steps {
		files[dt.Commit(2+i)] = step.actions
		want = append(want, step.want)
	}
	history, err := History(t.Context(), files.write(t), int64(1+len(steps)))
	must(t, err)
	var got []commits.Change
	for _, c := range history {
		got = append(got, c.Change)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
	if first := history[0].Version; first != 2 {
		t.Errorf("the first commit that can be read has version %d", first)
	}
	if last := history[len(history)-1].Time; !last.Equal(time.Unix(86400, 0)) {
		t.Errorf("the last commit is dated %v", last)
	}
}
