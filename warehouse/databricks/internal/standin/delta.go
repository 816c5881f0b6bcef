package standin

import (
	"fmt"
	"strings"

	"skewscope/model/sqltext"
)

// Delta is a table that the proxy passes off as a Delta table, which Spark alone doesn't have.
type Delta struct {
	Table      []string
	Bytes      int64
	Version    int64
	Partitions []string
	Clustering []string
}

// rewrite turns what only Delta answers into SQL that gives a result of the documented shape.
func (t Delta) rewrite(statement string) string {
	name := sqltext.Databricks.Name(t.Table...)
	switch statement {
	case "DESCRIBE DETAIL " + name:
		return fmt.Sprintf("SELECT 'delta' AS format, uuid() AS id, now() AS createdAt, %s AS partitionColumns, %s AS clusteringColumns, "+
			"1L AS numFiles, %dL AS sizeInBytes, map('delta.appendOnly', 'false') AS properties", textArray(t.Partitions), textArray(t.Clustering), t.Bytes)
	case "DESCRIBE HISTORY " + name + " LIMIT 1":
		return fmt.Sprintf("SELECT %dL AS version, now() AS timestamp, 'WRITE' AS operation", t.Version)
	}
	return strings.ReplaceAll(statement, fmt.Sprintf("%s VERSION AS OF %d", name, t.Version), name)
}

func textArray(names []string) string {
	items := make([]string, len(names))
	for i, name := range names {
		items[i] = sqltext.Databricks.Text(name)
	}
	return "CAST(array(" + strings.Join(items, ", ") + ") AS ARRAY<STRING>)"
}
