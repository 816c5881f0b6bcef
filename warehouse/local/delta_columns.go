package local

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"skewscope/model/doubt"
	"skewscope/model/say"
	"skewscope/warehouse/local/delta"
)

// deltaColumn is a column of a Delta table, as DuckDB is to read it.
type deltaColumn struct {
	delta.Field
	sqlType   string // with physical names inside it
	alias     string // the reader's name for it, so that none can hide file_index
	partition bool
}

func (c deltaColumn) null() string { return "CAST(NULL AS " + c.sqlType + ")" }

// deltaColumns lists the columns that can be read, and warns of the rest.
func deltaColumns(snapshot *delta.Snapshot) (columns []deltaColumn, warnings doubt.List) {
	var unread []string
	for i, field := range snapshot.Columns {
		sqlType, known := sqlTypeOf(field.Type)
		if !known {
			unread = append(unread, fmt.Sprintf("%s (%s)", say.Safe(field.Name), say.Safe(field.Type.Name)))
			continue
		}
		columns = append(columns, deltaColumn{
			Field: field, sqlType: sqlType, alias: fmt.Sprint("stored_", i), partition: slices.Contains(snapshot.Partitions, field.Name),
		})
	}
	if len(unread) > 0 {
		warnings = append(warnings, doubt.Warn(doubt.DeltaColumnsSkipped,
			"%s can't be read here, so rows can't be weighed, and a batch may be far bigger than shown. "+
				"Open the table as catalog.schema.table, or pass --no-weigh to take rows as even.", doubt.Words(say.List(unread))))
	}
	return columns, warnings
}

var (
	deltaPrimitives = map[string]string{
		"string": "VARCHAR", "binary": "BLOB", "boolean": "BOOLEAN",
		"byte": "TINYINT", "short": "SMALLINT", "integer": "INTEGER", "long": "BIGINT",
		"float": "FLOAT", "double": "DOUBLE", "decimal": "DECIMAL(10,0)",
		"date": "DATE", "timestamp": "TIMESTAMP WITH TIME ZONE", "timestamp_ntz": "TIMESTAMP",
		"void": "BOOLEAN", // never stored, so always NULL
	}
	deltaDecimal = regexp.MustCompile(`^decimal\(\d{1,2}, ?\d{1,2}\)$`)
	deltaShape   = regexp.MustCompile(`^geo(metry|graphy)\b`)
	deltaChars   = regexp.MustCompile(`^(var)?char\(\d+\)$`)
)

// sqlTypeOf gives DuckDB's name for a type. None of the log's text reaches it unchecked or unquoted.
func sqlTypeOf(t delta.Type) (sqlType string, known bool) {
	var inner []string
	for _, field := range t.Fields {
		sqlType, known := sqlTypeOf(field.Type)
		if !known {
			return "", false
		}
		inner = append(inner, dialect.Name(field.Physical)+" "+sqlType)
	}
	for _, part := range t.Inner {
		sqlType, known := sqlTypeOf(part)
		if !known {
			return "", false
		}
		inner = append(inner, sqlType)
	}
	switch {
	case len(inner) > 0 && t.Name == delta.Array:
		return inner[0] + "[]", true
	case len(inner) > 0:
		return strings.ToUpper(t.Name) + "(" + strings.Join(inner, ", ") + ")", true
	case deltaDecimal.MatchString(t.Name):
		return strings.ToUpper(strings.ReplaceAll(t.Name, " ", "")), true
	case deltaShape.MatchString(t.Name): // no key, but its bytes weigh on its row
		return "GEOMETRY", true
	case deltaChars.MatchString(t.Name):
		return "VARCHAR", true
	}
	sqlType, known = deltaPrimitives[t.Name]
	return sqlType, known
}

// renamed gives the fields inside a value their own names, in place of their physical ones.
func renamed(value string, t delta.Type, depth int) string {
	if !isMapped(t) {
		return value
	}
	item := fmt.Sprint("item_", depth)
	switch t.Name {
	case delta.Array:
		return fmt.Sprintf("list_transform(%s, lambda %s: %s)", value, item, renamed(item, t.Inner[0], depth+1))
	case delta.Map:
		return fmt.Sprintf("map_from_entries(list_transform(map_entries(%s), lambda %s: struct_pack(key := %s, value := %s)))",
			value, item, renamed(item+"['key']", t.Inner[0], depth+1), renamed(item+"['value']", t.Inner[1], depth+1))
	}
	members := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		member := fmt.Sprintf("struct_extract(%s, %s)", value, dialect.Text(field.Physical))
		members[i] = dialect.Name(field.Name) + " := " + renamed(member, field.Type, depth+1)
	}
	return fmt.Sprintf("CASE WHEN %s IS NOT NULL THEN struct_pack(%s) END", value, strings.Join(members, ", "))
}

func isMapped(t delta.Type) bool {
	fieldIsMapped := func(f delta.Field) bool { return f.Name != f.Physical || isMapped(f.Type) }
	return slices.ContainsFunc(t.Fields, fieldIsMapped) || slices.ContainsFunc(t.Inner, isMapped)
}
