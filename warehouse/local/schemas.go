package local

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// parquetField is a column as one schema declares it.
type parquetField struct {
	file     string // the first with that schema
	typeName string // as DuckDB reads it
	required bool
	int96    bool // Spark's own way to store an instant, which DuckDB reads with no zone
	digits   int  // of a decimal
	scale    int
}

// parquetSchemas is how the files declare their columns.
type parquetSchemas struct {
	headers []header                  // one for each schema
	fields  map[string][]parquetField // by name in lower case; one for each schema that has the column
}

func (e *Engine) readSchemas(ctx context.Context, paths []string) (parquetSchemas, error) {
	// Files mostly share one schema, so each schema is listed once, as a tree in pre-order.
	listed, err := e.Query(ctx, fmt.Sprintf(`SELECT f.id, f.name, f.required, f.children, f.type, f.digits, f.scale, f.int96, file FROM (
  SELECT min(file_name) AS file, unnest(fields) AS f FROM (
    SELECT file_name, list_sort(list({'id': column_id, 'name': name, 'required': repetition_type = 'REQUIRED',
      'children': num_children, 'type': duckdb_type, 'digits': "precision", 'scale': scale, 'int96': type = 'INT96'})) AS fields
    FROM parquet_schema(%s) GROUP BY file_name)
  GROUP BY fields)
ORDER BY file, f.id`, pathList(paths...)))
	if err != nil {
		return parquetSchemas{}, err
	}
	schemas := parquetSchemas{fields: make(map[string][]parquetField)}
	file := ""
	nested := 0 // fields still to come inside the current column
	for _, row := range listed.Rows {
		number := func(column string) int {
			n, _ := strconv.Atoi(listed.Get(row, column)) // NULL is 0
			return n
		}
		switch {
		case number("id") == 0: // the root
			file = e.nameAt(paths, listed.Get(row, "file"))
			schemas.headers = append(schemas.headers, header{file: file})
		case nested > 0:
			nested += number("children") - 1
		default:
			nested = number("children")
			field := parquetField{file: file, typeName: cmp.Or(listed.Get(row, "type"), nestedType), required: listed.Get(row, "required") == "true"}
			if nested > 0 { // its type would list the names inside it
				field.typeName = nestedType
			}
			field.int96 = listed.Get(row, "int96") == "true"
			field.digits = number("digits")
			field.scale = number("scale")
			name := strings.ToLower(listed.Get(row, "name"))
			last := &schemas.headers[len(schemas.headers)-1]
			last.names = append(last.names, listed.Get(row, "name"))
			schemas.fields[name] = append(schemas.fields[name], field)
		}
	}
	return schemas, nil
}

// nameAt is the name of the file that DuckDB read at one of paths.
func (e *Engine) nameAt(paths []string, path string) string {
	place := slices.Index(paths, path)
	if place < 0 {
		return filepath.Base(path)
	}
	return e.set.files[place].name
}

func (s parquetSchemas) of(column string) []parquetField { return s.fields[strings.ToLower(column)] }

// int96 reports whether every file that has a column stores it so.
func (s parquetSchemas) int96(column string) bool {
	fields := s.of(column)
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(f parquetField) bool { return !f.int96 })
}

// required reports whether every file declares a column so.
func (s parquetSchemas) required(column string) bool {
	fields := s.of(column)
	optional := slices.ContainsFunc(fields, func(f parquetField) bool { return !f.required })
	return len(fields) == len(s.headers) && !optional
}
