package warehouse

import (
	"slices"
	"strconv"
	"strings"

	"skewscope/model"
)

// DeltaStatistics is the properties that say which columns a Delta log keeps ranges for. Empty ones are the defaults.
type DeltaStatistics struct {
	FirstColumns string `json:"delta.dataSkippingNumIndexedCols"` // how many; all of them if negative
	NamedColumns string `json:"delta.dataSkippingStatsColumns"`   // takes the place of that
}

// The defaults of a Delta log.
const (
	loggedColumns = 32
	loggedChars   = 32
)

// isSkippedBy reports whether a load by one of the table's own columns can skip files. Outside Delta, each file says so for itself.
func (s *Scanner) isSkippedBy(c *model.Column) bool {
	d := s.table.Files.Delta
	switch {
	case d == nil || s.table.Hints[c.Name].Role != "":
		return true
	case c.Kind == model.KindBinary || c.Kind == model.KindBoolean:
		return false
	case d.NamedColumns != "":
		isNamed := func(name string) bool { return strings.EqualFold(strings.Trim(name, " `"), c.Name) }
		return slices.ContainsFunc(strings.Split(d.NamedColumns, ","), isNamed)
	}
	first, err := strconv.Atoi(d.FirstColumns)
	if err != nil {
		first = loggedColumns
	}
	return first < 0 || s.placeInFiles(c.Name) < first
}

// placeInFiles counts from 0, and passes over partition columns, which are not stored in them.
func (s *Scanner) placeInFiles(name string) (place int) {
	for i := range s.schema {
		before := s.schema[i].Name
		if before == name {
			break
		}
		if s.table.Hints[before].Role != model.RolePartition {
			place++
		}
	}
	return place
}

// logged is a range of text as a Delta log keeps it, cut short.
func logged(r Range) Range {
	const lastChar = "\U0010FFFF"
	if cut := model.Cut(r.Greatest, loggedChars); cut != r.Greatest {
		r.Greatest = cut + lastChar
	}
	r.Least = model.Cut(r.Least, loggedChars)
	return r
}
