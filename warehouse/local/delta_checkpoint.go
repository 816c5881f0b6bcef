package local

import (
	"context"
	"fmt"
	"strings"

	"skewscope/warehouse/local/delta"
)

// checkpointActions are the parts of a checkpoint that bear on reading.
var checkpointActions = []struct{ name, fields string }{
	{"add", `path VARCHAR, size BIGINT, partitionValues MAP(VARCHAR, VARCHAR), stats VARCHAR, stats_parsed JSON,
  deletionVector STRUCT(storageType VARCHAR, pathOrInlineDv VARCHAR, "offset" BIGINT, sizeInBytes BIGINT, cardinality BIGINT)`},
	{"metaData", "format STRUCT(provider VARCHAR), schemaString VARCHAR, partitionColumns VARCHAR[], configuration MAP(VARCHAR, VARCHAR)"},
	{"protocol", "minReaderVersion INTEGER, readerFeatures VARCHAR[]"},
	{"domainMetadata", "domain VARCHAR, configuration VARCHAR, removed BOOLEAN"},
	{"sidecar", "path VARCHAR"},
}

// readCheckpoint is a [delta.CheckpointReader].
func (e *Engine) readCheckpoint(ctx context.Context, path string) ([]string, error) {
	const maxActions = 2 * delta.MaxFiles
	var schema, members, present []string
	for _, action := range checkpointActions {
		name := dialect.Name(action.name)
		schema = append(schema, schemaEntry(dialect.Text(action.name), action.name, "STRUCT("+action.fields+")"))
		members = append(members, name+" := "+name)
		present = append(present, name+" IS NOT NULL")
	}
	result, err := e.Query(ctx, fmt.Sprintf("SELECT CAST(to_json(struct_pack(%s)) AS VARCHAR) FROM %s WHERE %s LIMIT %d",
		strings.Join(members, ", "), readWithSchema(schema, path), strings.Join(present, " OR "), maxActions+1))
	if err != nil {
		return nil, err
	}
	if len(result.Rows) > maxActions {
		return nil, fmt.Errorf("it is past the limit of %d actions", maxActions)
	}
	actions := make([]string, len(result.Rows))
	for i, row := range result.Rows {
		actions[i] = row[0].String
	}
	return actions, nil
}
