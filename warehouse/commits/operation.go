package commits

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Operation is a writer's own account of a commit, as DESCRIBE HISTORY gives it. Its two maps are text.
type Operation struct{ Name, Parameters, Metrics string }

// writesNoRows matches the operations that leave a table's rows alone.
var writesNoRows = regexp.MustCompile(`^(OPTIMIZE|VACUUM|REORG|CLUSTER BY|COMPUTE STATS|UPGRADE PROTOCOL|DROP FEATURE|ROW TRACKING)|(TBLPROPERTIES|COLUMNS?|CONSTRAINT|SCHEMA)$`)

// Change is Unknown for any operation that is not listed, or lacks the metrics that it needs.
func (o Operation) Change() Change {
	switch o.Name {
	case "WRITE", "STREAMING UPDATE", "COPY INTO", "CREATE TABLE AS SELECT", "REPLACE TABLE AS SELECT", "CREATE OR REPLACE TABLE AS SELECT":
		return o.written()
	case "CREATE TABLE", "REPLACE TABLE", "CREATE OR REPLACE TABLE", "TRUNCATE":
		return o.emptied()
	case "MERGE":
		return o.net(Adds, "numTargetRowsInserted", "numTargetRowsDeleted")
	case "DELETE":
		if rows, counted := o.metric("numDeletedRows"); counted {
			return Change{Effect: Adds, Rows: -rows}
		}
	case "UPDATE":
		return Change{Effect: Adds}
	}
	if writesNoRows.MatchString(o.Name) {
		return Change{Effect: None}
	}
	return Change{}
}

func (o Operation) written() Change {
	overwrites := strings.HasSuffix(o.Name, "AS SELECT") || o.parameter("mode") == "Overwrite" || o.parameter("outputMode") == "Complete"
	switch {
	case !overwrites:
		return o.net(Adds, "numOutputRows")
	case o.hasPredicate(): // replaceWhere, whose output includes the rows that it copied
		return o.net(Adds, "numOutputRows", "numDeletedRows", "numCopiedRows")
	case o.parameter("isDynamicPartitionOverwrite") == "true":
		return Change{}
	}
	return o.net(Replaces, "numOutputRows")
}

// emptied leaves no rows, unless it truncates only some partitions.
func (o Operation) emptied() Change {
	if o.hasPredicate() {
		return Change{}
	}
	return Change{Effect: Replaces}
}

func (o Operation) hasPredicate() bool {
	return !slices.Contains([]string{"", "[]", "null"}, o.parameter("predicate"))
}

// net is one metric less some others.
func (o Operation) net(effect Effect, gained string, lost ...string) Change {
	rows, known := o.metric(gained)
	for _, name := range lost {
		less, counted := o.metric(name)
		rows -= less
		known = known && counted
	}
	if !known {
		return Change{}
	}
	return Change{Effect: effect, Rows: rows}
}

func (o Operation) parameter(name string) string { return entry(o.Parameters, name) }

func (o Operation) metric(name string) (rows int64, counted bool) {
	rows, err := strconv.ParseInt(entry(o.Metrics, name), 10, 64)
	return rows, err == nil && rows >= 0
}

// entry is the start of one value in a map. The text is not always JSON: Spark leaves the quotes in a value unescaped.
func entry(text, name string) string {
	_, value, _ := strings.Cut(text, `"`+name+`":`)
	value = strings.TrimPrefix(strings.TrimSpace(value), `"`)
	return value[:max(0, strings.IndexAny(value, `",}`))]
}
