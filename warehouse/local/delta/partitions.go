package delta

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func partitionFields(columns []Field, names []string) ([]Field, error) {
	var fields []Field
	for _, name := range names {
		place := slices.IndexFunc(columns, func(f Field) bool { return strings.EqualFold(f.Name, name) })
		if place < 0 {
			return nil, fmt.Errorf("its partition column %q is not in its schema; %s", name, elsewhere)
		}
		fields = append(fields, columns[place])
	}
	return fields, nil
}

var integerTypes = []string{"byte", "short", "integer", "long"}

// partitionValues renames a file's values from physical names to the columns' own.
func partitionValues(partitions []Field, logged map[string]string) (map[string]string, error) {
	values := make(map[string]string, len(partitions))
	for _, field := range partitions {
		value := lookUpFold(logged, field.Physical)
		_, err := strconv.ParseInt(value, 10, 64)
		wouldRound := err != nil && value != "" && slices.Contains(integerTypes, field.Type.Name)
		if wouldRound {
			return nil, fmt.Errorf("the partition column %q holds integers, and %q is not one", field.Name, value)
		}
		values[field.Name] = value
	}
	return values, nil
}

// lookUpFold ignores case, as Delta does in names. A name that is absent is NULL, which some writers leave out.
func lookUpFold(values map[string]string, name string) string {
	value, found := values[name]
	if found {
		return value
	}
	for other, value := range values {
		if strings.EqualFold(other, name) {
			return value
		}
	}
	return ""
}

// clusteringNames lists the whole columns that the table is clustered by. They are
// only labels on the answer, so a configuration that can't be read gives none.
func clusteringNames(columns []Field, configuration string) (names []string) {
	var clustering struct {
		Columns []json.RawMessage `json:"clusteringColumns"`
	}
	if json.Unmarshal([]byte(configuration), &clustering) != nil {
		return nil
	}
	for _, raw := range clustering.Columns {
		path := fieldPath(raw)
		place := slices.IndexFunc(columns, func(f Field) bool { return slices.Equal(path, []string{f.Physical}) })
		if place >= 0 {
			names = append(names, columns[place].Name)
		}
	}
	return names
}

// fieldPath reads a list of physical names, or one name alone as older writers have it.
func fieldPath(raw json.RawMessage) []string {
	var name string
	if json.Unmarshal(raw, &name) == nil {
		return []string{name}
	}
	var path []string
	if json.Unmarshal(raw, &path) != nil {
		return nil
	}
	return path
}
