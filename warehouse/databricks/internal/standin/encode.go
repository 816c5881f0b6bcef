package standin

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v12/arrow"
	"github.com/apache/arrow/go/v12/arrow/array"
	"github.com/apache/arrow/go/v12/arrow/ipc"
	"github.com/apache/arrow/go/v12/arrow/memory"
)

// arrowTypes are the types that the driver asks to have natively, by their TTypeId. The rest,
// decimals among them, go as text. Spark doesn't say what an array or a map holds, so
// those are taken to hold text, as they do in DESCRIBE DETAIL and DESCRIBE HISTORY.
var arrowTypes = map[int]arrow.DataType{
	0:  arrow.FixedWidthTypes.Boolean,
	1:  arrow.PrimitiveTypes.Int8,
	2:  arrow.PrimitiveTypes.Int16,
	3:  arrow.PrimitiveTypes.Int32,
	4:  arrow.PrimitiveTypes.Int64,
	5:  arrow.PrimitiveTypes.Float32,
	6:  arrow.PrimitiveTypes.Float64,
	8:  arrow.FixedWidthTypes.Timestamp_us,
	9:  arrow.BinaryTypes.Binary,
	10: arrow.ListOf(arrow.BinaryTypes.String),
	11: arrow.MapOf(arrow.BinaryTypes.String, arrow.BinaryTypes.String),
	17: arrow.FixedWidthTypes.Date32,
}

func arrowSchema(metadata record) *arrow.Schema {
	const schemaColumns, columnName, columnType = 1, 1, 2
	const typeEntries, entryPrimitive, primitiveID = 1, 1, 1
	var fields []arrow.Field
	for _, described := range metadata[metadataSchema].record()[schemaColumns].elements() {
		column := described.record()
		_, entry := column[columnType].record()[typeEntries].items()
		dataType, native := arrowTypes[entry.record()[entryPrimitive].record()[primitiveID].int()]
		if !native {
			dataType = arrow.BinaryTypes.String
		}
		fields = append(fields, arrow.Field{Name: column[columnName].text(), Type: dataType, Nullable: true})
	}
	return arrow.NewSchema(fields, nil)
}

// rowsOf turns Thrift columns into rows. A NULL is the zero value.
func rowsOf(rowSet record) [][]value {
	var rows [][]value
	for _, column := range rowSet[rowsColumns].elements() {
		for _, typed := range column.record() { // a union, so there is one
			nulls := typed.record()[columnNulls].text()
			for i, cell := range typed.record()[columnValues].elements() {
				if i == len(rows) {
					rows = append(rows, nil)
				}
				isNull := i/8 < len(nulls) && nulls[i/8]&(1<<(i%8)) != 0
				if isNull {
					cell = value{}
				}
				rows[i] = append(rows[i], cell)
			}
		}
	}
	return rows
}

// schemaMessage is the start of an Arrow stream. Databricks sends it apart from the batches.
func schemaMessage(schema *arrow.Schema) ([]byte, error) {
	const endMarker = 8 // bytes
	var stream bytes.Buffer
	err := ipc.NewWriter(&stream, ipc.WithSchema(schema)).Close()
	if err != nil {
		return nil, err
	}
	return stream.Bytes()[:stream.Len()-endMarker], nil
}

// batchMessage is one record batch, without the schema that would start its stream.
func batchMessage(schema *arrow.Schema, rows [][]value) ([]byte, error) {
	builder := array.NewRecordBuilder(memory.DefaultAllocator, schema)
	defer builder.Release()
	for _, row := range rows {
		for i, cell := range row {
			err := appendCell(builder.Field(i), cell)
			if err != nil {
				return nil, fmt.Errorf("column %s: %w", schema.Field(i).Name, err)
			}
		}
	}
	batch := builder.NewRecord()
	defer batch.Release()
	var stream bytes.Buffer
	err := ipc.NewWriter(&stream, ipc.WithSchema(schema)).Write(batch)
	if err != nil {
		return nil, err
	}
	start, err := schemaMessage(schema)
	return stream.Bytes()[len(start):], err
}

func appendCell(builder array.Builder, cell value) error {
	if cell.raw == nil {
		builder.AppendNull()
		return nil
	}
	switch b := builder.(type) {
	case *array.BooleanBuilder:
		b.Append(cell.bool())
	case *array.Int8Builder:
		b.Append(int8(cell.raw[0]))
	case *array.Int16Builder:
		b.Append(int16(binary.BigEndian.Uint16(cell.raw)))
	case *array.Int32Builder:
		b.Append(int32(binary.BigEndian.Uint32(cell.raw)))
	case *array.Int64Builder:
		b.Append(int64(binary.BigEndian.Uint64(cell.raw)))
	case *array.Float32Builder:
		b.Append(float32(math.Float64frombits(binary.BigEndian.Uint64(cell.raw))))
	case *array.Float64Builder:
		b.Append(math.Float64frombits(binary.BigEndian.Uint64(cell.raw)))
	default:
		return appendText(builder, cell.text())
	}
	return nil
}

// appendText takes the types that Spark sends as text.
func appendText(builder array.Builder, cell string) error {
	switch b := builder.(type) {
	case *array.StringBuilder:
		b.Append(cell)
	case *array.BinaryBuilder:
		b.AppendString(cell)
	case *array.Date32Builder:
		day, err := time.Parse(time.DateOnly, cell)
		b.Append(arrow.Date32FromTime(day))
		return err
	case *array.TimestampBuilder:
		instant, err := time.Parse(time.DateTime, cell)
		b.Append(arrow.Timestamp(instant.UnixMicro()))
		return err
	case *array.ListBuilder:
		var items []string
		err := json.Unmarshal([]byte(cell), &items)
		b.Append(true)
		b.ValueBuilder().(*array.StringBuilder).AppendValues(items, nil)
		return err
	case *array.MapBuilder:
		entries, err := entriesOf(cell)
		b.Append(true)
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			b.KeyBuilder().(*array.StringBuilder).Append(key)
			b.ItemBuilder().(*array.StringBuilder).Append(entries[key])
		}
		return err
	}
	return nil
}

// entriesOf reads Spark's text for a map. That is JSON, but for the quotes inside a value, which it leaves unescaped.
// Delta's history has those only within brackets, as in {"predicate":"["(id = 7)"]"}.
func entriesOf(cell string) (entries map[string]string, err error) {
	var escaped strings.Builder
	depth := 0
	for _, r := range cell {
		switch {
		case r == '{' || r == '[':
			depth++
		case r == '}' || r == ']':
			depth--
		case r == '\\' || r == '"' && depth > 1:
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	err = json.Unmarshal([]byte(escaped.String()), &entries)
	return entries, err
}
