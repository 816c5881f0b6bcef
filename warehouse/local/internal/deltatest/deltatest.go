// Package deltatest writes the lines of small Delta logs, for tests.
package deltatest

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/RoaringBitmap/roaring/v2/roaring64"
)

// Commit is the path of a version's commit, from the table's root.
func Commit(version int) string { return Log(version, "json") }

// Log is the path of a file in the log, such as a "checkpoint.parquet".
func Log(version int, kind string) string { return fmt.Sprintf("_delta_log/%020d.%s", version, kind) }

// Protocol asks for reader version 3 with those features, or for version 1 with none.
func Protocol(features ...string) string {
	if len(features) == 0 {
		return `{"protocol":{"minReaderVersion":1,"minWriterVersion":2}}` + "\n"
	}
	return fmt.Sprintf(`{"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":%s}}`+"\n", list(features))
}

// Field is a nullable field of a primitive type, or of a nested one in JSON.
func Field(name, dataType string) string { return field(name, dataType, "") }

// Mapped is a Field with a physical name and an id.
func Mapped(name, dataType, physical string, id int) string {
	return field(name, dataType, fmt.Sprintf(`"delta.columnMapping.physicalName":%q,"delta.columnMapping.id":%d`, physical, id))
}

func field(name, dataType, metadata string) string {
	if !strings.HasPrefix(dataType, "{") {
		dataType = strconv.Quote(dataType)
	}
	return fmt.Sprintf(`{"name":%q,"type":%s,"nullable":true,"metadata":{%s}}`, name, dataType, metadata)
}

// Required makes a field NOT NULL.
func Required(field string) string {
	return strings.Replace(field, `"nullable":true`, `"nullable":false`, 1)
}

// Struct is a type with those fields.
func Struct(fields ...string) string {
	return `{"type":"struct","fields":[` + strings.Join(fields, ",") + `]}`
}

// Metadata sets the schema, the column mapping mode and the partition columns.
func Metadata(schema, mode string, partitions ...string) string {
	return fmt.Sprintf(`{"metaData":{"format":{"provider":"parquet"},"schemaString":%q,"partitionColumns":%s,`+
		`"configuration":{"delta.columnMapping.mode":%q}}}`+"\n", schema, list(partitions), mode)
}

// Add adds a file of 1 byte. Each member is more of the action, in JSON.
func Add(path string, members ...string) string { return fileAction("add", path, members) }

// Remove is the reverse of Add.
func Remove(path string, members ...string) string { return fileAction("remove", path, members) }

func fileAction(kind, path string, members []string) string {
	return fmt.Sprintf(`{%q:{%s}}`+"\n", kind, strings.Join(append([]string{fmt.Sprintf(`"path":%q,"size":1`, path)}, members...), ","))
}

// Bitmap is the data of a deletion vector.
func Bitmap(rows ...uint64) []byte {
	bitmap := roaring64.BitmapOf(rows...)
	bitmap.RunOptimize()
	data, _ := bitmap.ToBytes() // it writes to memory
	return append(binary.LittleEndian.AppendUint32(nil, 1681511377), data...)
}

// Inline is the member of an action that deletes those rows within the log itself.
func Inline(rows ...uint64) string {
	return fmt.Sprintf(`"deletionVector":{"storageType":"i","pathOrInlineDv":%q,"sizeInBytes":%d,"cardinality":%d}`,
		z85(Bitmap(rows...)), len(Bitmap(rows...)), len(rows))
}

// Stored is the member of an action that points at a vector of those rows in a file.
func Stored(storage, where string, offset int, rows ...uint64) string {
	return fmt.Sprintf(`"deletionVector":{"storageType":%q,"pathOrInlineDv":%q,"offset":%d,"sizeInBytes":%d,"cardinality":%d}`,
		storage, where, offset, len(Bitmap(rows...)), len(rows))
}

// Framed is a vector of those rows as a file holds it, after the file's version byte.
func Framed(rows ...uint64) string {
	data := Bitmap(rows...)
	framed := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), data...)
	return string(binary.BigEndian.AppendUint32(framed, crc32.ChecksumIEEE(data)))
}

func z85(data []byte) string {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"
	var text []byte
	for group := range slices.Chunk(data, 4) {
		value := binary.BigEndian.Uint32(append(group, 0, 0, 0))
		for unit := uint32(85 * 85 * 85 * 85); unit > 0; unit /= 85 {
			text = append(text, digits[value/unit%85])
		}
	}
	return string(text)
}

func list(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return "[" + strings.Join(quoted, ",") + "]"
}
