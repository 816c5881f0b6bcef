package delta

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

const (
	maxColumns = 10_000
	maxDepth   = 50
)

// Field is a column, or a member of a struct.
type Field struct {
	Name     string
	Physical string // its name in data files and in the log
	ID       int32  // its Parquet field id, if the table maps by id
	Type     Type
	NotNull  bool
	Collated bool // Databricks compares its text by other rules than byte for byte
}

// Type is a primitive, such as "long" or "decimal(9,2)", or one of Struct, Array and Map.
type Type struct {
	Name   string
	Fields []Field // a struct's
	Inner  []Type  // an array's element; a map's key and value
}

// The names of the nested types.
const (
	Struct = "struct"
	Array  = "array"
	Map    = "map"
)

type nestedJSON struct {
	Type    string          `json:"type"`
	Fields  []fieldJSON     `json:"fields"`
	Element json.RawMessage `json:"elementType"`
	Key     json.RawMessage `json:"keyType"`
	Value   json.RawMessage `json:"valueType"`
	Stored  json.RawMessage `json:"sqlType"` // of a user-defined type
}

type fieldJSON struct {
	Name     string          `json:"name"`
	Type     json.RawMessage `json:"type"`
	Nullable *bool           `json:"nullable"`
	Metadata struct {
		Physical   string            `json:"delta.columnMapping.physicalName"`
		ID         *int32            `json:"delta.columnMapping.id"`
		Collations map[string]string `json:"__COLLATIONS"`
	} `json:"metadata"`
}

func parseSchema(text string, mode mapping) ([]Field, error) {
	schema, err := parseType([]byte(text), mode, 0)
	switch {
	case err != nil:
		return nil, fmt.Errorf("its schema can't be read: %w; %s", err, elsewhere)
	case len(schema.Fields) == 0:
		return nil, errors.New("its schema has no columns")
	case len(schema.Fields) > maxColumns:
		return nil, fmt.Errorf("it has %d columns, past the limit of %d; %s", len(schema.Fields), maxColumns, elsewhere)
	}
	return schema.Fields, nil
}

func parseType(text []byte, mode mapping, depth int) (Type, error) {
	if depth > maxDepth {
		return Type{}, fmt.Errorf("its types nest past the limit of %d levels", maxDepth)
	}
	var primitive string
	if json.Unmarshal(text, &primitive) == nil {
		return Type{Name: primitive}, nil
	}
	var nested nestedJSON
	if err := json.Unmarshal(text, &nested); err != nil {
		return Type{}, err
	}
	var inner []json.RawMessage
	switch nested.Type {
	case Struct:
		fields, err := parseFields(nested.Fields, mode, depth)
		return Type{Name: Struct, Fields: fields}, err
	case "udt":
		return parseType(nested.Stored, mode, depth+1)
	case Array:
		inner = []json.RawMessage{nested.Element}
	case Map:
		inner = []json.RawMessage{nested.Key, nested.Value}
	}
	t := Type{Name: nested.Type}
	for _, text := range inner {
		parsed, err := parseType(text, mode, depth+1)
		if err != nil {
			return Type{}, err
		}
		t.Inner = append(t.Inner, parsed)
	}
	return t, nil
}

func parseFields(listed []fieldJSON, mode mapping, depth int) ([]Field, error) {
	var fields []Field
	names := make(map[string]bool)
	physicalNames := make(map[string]bool)
	for _, raw := range listed {
		field, err := parseField(raw, mode, depth)
		if err != nil {
			return nil, err
		}
		name := strings.ToLower(field.Name)
		physical := strings.ToLower(field.Physical)
		if names[name] || physicalNames[physical] {
			return nil, fmt.Errorf("%q shares its name with another field", field.Name)
		}
		names[name] = true
		physicalNames[physical] = true
		fields = append(fields, field)
	}
	return fields, nil
}

func parseField(raw fieldJSON, mode mapping, depth int) (Field, error) {
	field := Field{Name: raw.Name, Physical: raw.Name, NotNull: raw.Nullable != nil && !*raw.Nullable}
	if mode != mappingNone {
		field.Physical = raw.Metadata.Physical
	}
	if field.Name == "" || field.Physical == "" {
		return Field{}, fmt.Errorf("the field %q lacks a name or a physical name", raw.Name)
	}
	if mode == mappingByID {
		if raw.Metadata.ID == nil {
			return Field{}, fmt.Errorf("the field %q has no column mapping id", raw.Name)
		}
		field.ID = *raw.Metadata.ID
	}
	collation := raw.Metadata.Collations[raw.Name]
	field.Collated = collation != "" && !strings.HasSuffix(strings.ToUpper(collation), "UTF8_BINARY")
	var err error
	field.Type, err = parseType(raw.Type, mode, depth+1)
	return field, err
}
