package delta

import (
	"cmp"
	"encoding/json"
	"time"
)

// Statistics is what the log says of one file's values. Columns go by their physical names.
type Statistics struct {
	Rows     *int64                     `json:"numRecords"`
	Least    map[string]json.RawMessage `json:"minValues"`
	Greatest map[string]json.RawMessage `json:"maxValues"`
	Nulls    map[string]json.RawMessage `json:"nullCount"`
}

// Statistics is empty if the log has none for the file, or none that can be read.
func (f File) Statistics() Statistics {
	var s Statistics
	if json.Unmarshal([]byte(f.statistics), &s) != nil {
		return Statistics{}
	}
	return s
}

// statistics is JSON. A checkpoint may hold it as a struct in place of text.
func (a fileAction) statistics() string { return cmp.Or(a.Stats, string(a.ParsedStats)) }

// AllNull reports whether the file is known to hold no value of a column.
func (s Statistics) AllNull(column Field) bool {
	var nulls *int64
	if json.Unmarshal(s.Nulls[column.Physical], &nulls) != nil || nulls == nil || s.Rows == nil {
		return false
	}
	return *nulls == *s.Rows
}

// Range gives a column's least and greatest value, as SQL spells them in UTC.
func (s Statistics) Range(column Field) (least, greatest string, known bool) {
	least, hasLeast := spell(s.Least[column.Physical], column.Type)
	greatest, hasGreatest := spell(s.Greatest[column.Physical], column.Type)
	return least, greatest, hasLeast && hasGreatest
}

func spell(value json.RawMessage, t Type) (text string, known bool) {
	if len(value) == 0 || string(value) == "null" {
		return "", false
	}
	if json.Unmarshal(value, &text) != nil { // a number
		return string(value), true
	}
	switch t.Name {
	case "timestamp":
		text, known = spellTime(text)
		return text + "+00", known
	case "timestamp_ntz":
		return spellTime(text)
	}
	return text, true
}

// timeLayouts are those of a commit, and then of a checkpoint's struct. A commit has its writer's time zone.
var timeLayouts = []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime + "Z07", time.DateTime}

func spellTime(text string) (string, bool) {
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t.UTC().Format(time.DateTime + ".999999"), true
		}
	}
	return "", false
}

// Leaves counts a struct's fields, and theirs. Any other type is one.
func (t Type) Leaves() (leaves int) {
	if t.Name != Struct {
		return 1
	}
	for _, field := range t.Fields {
		leaves += field.Type.Leaves()
	}
	return leaves
}
