package standin

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// metricsSettings have Spark count every byte that a task reads, and serve the counts on loopback.
func metricsSettings(port string) []string {
	return []string{
		"spark.ui.port=" + port,
		"spark.port.maxRetries=0", // or it would move to another port in silence
		"spark.ui.retainedJobs=10000",
		"spark.ui.retainedStages=10000",
		"spark.sql.ui.retainedExecutions=10",
		"spark.buffer.size=4096",                                // or each look at a footer would read most of a small file
		"spark.hadoop.parquet.hadoop.vectored.io.enabled=false", // such reads go uncounted
	}
}

// stage is a step of a statement, as Spark's monitoring API has it.
type stage struct {
	Description string `json:"description"` // the statement, unless it is Delta's own work on the log
	InputBytes  int64  `json:"inputBytes"`
}

// BytesRead adds up what Spark has read from data files, for the statements so far that start with some text.
func (s *Spark) BytesRead(start string) (bytes int64, err error) {
	stages, err := s.settledStages()
	for _, stage := range stages {
		if strings.HasPrefix(stage.Description, start) {
			bytes += stage.InputBytes
		}
	}
	return bytes, err
}

// settledStages runs a statement of its own and waits to hear of it, since Spark's counts lag but keep their order.
func (s *Spark) settledStages() ([]stage, error) {
	const pause, patience = 100 * time.Millisecond, 2 * time.Minute
	marker := fmt.Sprintf("SELECT %d FROM range(1)", time.Now().UnixNano())
	if err := s.Exec(marker); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pause) {
		var applications []struct {
			ID string `json:"id"`
		}
		if err := getJSON(s.metrics+"/applications", &applications); err != nil {
			return nil, err
		}
		var stages []stage
		if err := getJSON(s.metrics+"/applications/"+applications[0].ID+"/stages", &stages); err != nil {
			return nil, err
		}
		for _, stage := range stages {
			if stage.Description == marker {
				return stages, nil
			}
		}
	}
	return nil, fmt.Errorf("no counts from Spark in %s", patience)
}

func getJSON[T any](url string, into *T) error {
	response, err := http.Get(url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	return json.NewDecoder(response.Body).Decode(into)
}
