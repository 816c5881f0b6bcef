package databricks

import (
	"slices"
	"strconv"
	"time"

	"skewscope/model"
	"skewscope/warehouse"
	"skewscope/warehouse/commits"
)

// logOf reads DESCRIBE HISTORY, which lists the newest commit first. It is nil if any has no date or version.
func logOf(history warehouse.Result) *model.Log {
	var all []commits.Commit
	for _, row := range slices.Backward(history.Rows) {
		date, err := time.Parse(time.DateOnly, model.SpelledDay(history.Get(row, "timestamp")))
		version, unnumbered := strconv.ParseInt(history.Get(row, "version"), 10, 64)
		if err != nil || unnumbered != nil {
			return nil
		}
		operation := commits.Operation{
			Name:       history.Get(row, "operation"),
			Parameters: history.Get(row, "operationParameters"),
			Metrics:    history.Get(row, "operationMetrics"),
		}
		all = append(all, commits.Commit{Change: operation.Change(), Time: date, Version: version})
	}
	return commits.ByDay(all)
}
