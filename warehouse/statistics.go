package warehouse

import (
	"regexp"
	"strconv"
	"strings"

	"skewscope/model"
	"skewscope/model/sqltext"
)

// LogProperties are a table's properties, less their prefix, such as "delta.". They say which ranges its log keeps.
type LogProperties map[string]string

// LogPropertiesOf picks out those of one format, such as "delta".
func LogPropertiesOf(format string, all map[string]string) LogProperties {
	properties := make(LogProperties)
	for name, value := range all {
		if name, found := strings.CutPrefix(name, format+"."); found {
			properties[name] = value
		}
	}
	return properties
}

// LoggedColumn is a column of a table that has a log.
type LoggedColumn struct {
	Name   string
	Kind   model.Kind
	Role   model.Role
	Leaves int // a struct's fields, and theirs; 1 for any other type
}

// The defaults of a log.
const (
	loggedLeaves = 32
	loggedChars  = 32
)

// Unranged names the columns that no file is skipped by, in lower case. It takes all of them, in the table's order.
func (p LogProperties) Unranged(columns []LoggedColumn) map[string]bool {
	named, byName := p["dataSkippingStatsColumns"]
	listed := namesIn(named + "," + p["workloadBasedColumns.deltaFileStatistics"])
	first := p.number("dataSkippingNumIndexedCols", loggedLeaves)
	unranged := make(map[string]bool)
	before := 0
	for _, c := range columns {
		if c.Role == model.RolePartition { // it is not stored in the files
			continue
		}
		name := strings.ToLower(c.Name)
		isAmongFirst := !byName && (first < 0 || before < first)
		isChosen := isAmongFirst || listed[name] || c.Role == model.RoleClustering
		unranged[name] = !isChosen || c.Kind == model.KindBinary || c.Kind == model.KindBoolean
		before += c.Leaves
	}
	return unranged
}

// TextChars is how much of a text value a range keeps.
func (p LogProperties) TextChars() int {
	return max(1, p.number("dataSkippingStringPrefixLength", loggedChars))
}

func (p LogProperties) number(name string, byDefault int) int {
	n, err := strconv.Atoi(p[name])
	if err != nil {
		return byDefault
	}
	return n
}

var listItem = regexp.MustCompile("(?:`[^`]*`|[^,`])+")

// namesIn reads a list such as "a, `b,c`, d.e", in lower case. It leaves out the fields of structs.
func namesIn(list string) map[string]bool {
	names := make(map[string]bool)
	for _, item := range listItem.FindAllString(list, -1) {
		path, err := sqltext.ParseTable(strings.TrimSpace(item))
		if err == nil && len(path) == 1 {
			names[strings.ToLower(path[0])] = true
		}
	}
	return names
}

// cut is a range of text as a log keeps it.
func (r Range) cut(chars int) Range {
	const lastChar = "\U0010FFFF"
	if cut := model.Cut(r.Greatest, chars); cut != r.Greatest {
		r.Greatest = cut + lastChar
	}
	r.Least = model.Cut(r.Least, chars)
	return r
}
