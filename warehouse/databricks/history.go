package databricks

import (
	"slices"
	"time"

	"skewscope/model"
	"skewscope/warehouse"
	"skewscope/warehouse/commits"
)

// logOf reads DESCRIBE HISTORY, which lists the newest commit first. It is nil if any has no date.
func logOf(history warehouse.Result) *model.Log {
	var all []commits.Commit
	for _, row := range slices.Backward(history.Rows) {
		date, err := time.Parse(time.DateOnly, model.SpelledDay(history.Get(row, "timestamp")))
		if err != nil {
			return nil
		}
		operation := commits.Operation{
			Name:       history.Get(row, "operation"),
			Parameters: history.Get(row, "operationParameters"),
			Metrics:    history.Get(row, "operationMetrics"),
		}
		all = append(all, commits.Commit{Change: operation.Change(), Time: date})
	}
	return commits.ByDay(all)
}
