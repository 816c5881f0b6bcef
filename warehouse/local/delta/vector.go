package delta

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const maxVectorBytes = 256 << 20

// descriptor is what the log says of a deletion vector.
type descriptor struct {
	Storage     string `json:"storageType"`
	Where       string `json:"pathOrInlineDv"`
	Offset      int64  `json:"offset"`
	Bytes       int64  `json:"sizeInBytes"`
	Cardinality uint64 `json:"cardinality"`
}

// id tells one vector of a file from another. It is empty for none.
func (d *descriptor) id() string {
	if d == nil {
		return ""
	}
	return fmt.Sprintf("%s%s@%d", d.Storage, d.Where, d.Offset)
}

// Vector marks the rows of one data file that are deleted.
type Vector struct {
	root string
	descriptor
}

// Each gives the place of every deleted row, counted from 0, in order. rows is how many the file has.
func (v *Vector) Each(rows uint64, use func(row uint64)) error {
	data, err := v.load()
	if err != nil {
		return err
	}
	if err := eachMarked(data, rows, v.Cardinality, use); err != nil {
		return fmt.Errorf("it is damaged (%w); %s", err, copyAgain)
	}
	return nil
}

func (v *Vector) load() ([]byte, error) {
	if v.Bytes < 0 || v.Bytes > maxVectorBytes {
		return nil, fmt.Errorf("its size of %d bytes is outside the limit of %d MiB; %s", v.Bytes, maxVectorBytes>>20, elsewhere)
	}
	if v.Storage == "i" {
		data, ok := decodeZ85(v.Where)
		if !ok || int64(len(data)) < v.Bytes {
			return nil, errors.New("it is damaged in the log; " + copyAgain)
		}
		return data[:v.Bytes], nil // the rest is padding
	}
	path, err := v.path()
	if err != nil {
		return nil, err
	}
	data, err := v.readStored(path)
	if err != nil {
		return nil, fmt.Errorf("%q %w", nameFrom(v.root, path), err)
	}
	return data, nil
}

func (v *Vector) path() (string, error) {
	const encodedID = 20 // characters
	if v.Storage == "p" {
		return locate(v.root, v.Where)
	}
	if v.Storage != "u" {
		return "", fmt.Errorf("its storage type %q is not supported; %s", v.Storage, elsewhere)
	}
	prefix := max(0, len(v.Where)-encodedID)
	id, ok := decodeZ85(v.Where[prefix:])
	if !ok || len(id) != 16 {
		return "", errors.New("its name is damaged in the log; " + copyAgain)
	}
	name := fmt.Sprintf("deletion_vector_%x-%x-%x-%x-%x.bin", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
	return filepath.Join(v.root, v.Where[:prefix], name), nil
}

// readStored takes a vector from a file that holds a version byte, and then each vector between its size and its checksum.
func (v *Vector) readStored(path string) ([]byte, error) {
	const word = 4
	info, err := statFile(path)
	if err != nil {
		return nil, err
	}
	offset := max(v.Offset, 1) // with no offset, it is the first
	if offset > info.Size()-v.Bytes-2*word {
		return nil, errors.New("is cut short; " + copyAgain)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("can't be opened: %w", errors.Unwrap(err))
	}
	defer file.Close()
	var version [1]byte
	framed := make([]byte, v.Bytes+2*word)
	_, versionErr := io.ReadFull(file, version[:])
	_, framedErr := file.ReadAt(framed, offset)
	if err := errors.Join(versionErr, framedErr); err != nil {
		return nil, fmt.Errorf("can't be read: %w", err)
	}
	if version[0] != 1 {
		return nil, fmt.Errorf("has format version %d, which is not supported; %s", version[0], elsewhere)
	}
	data := framed[word : word+v.Bytes]
	sizeMatches := int64(binary.BigEndian.Uint32(framed)) == v.Bytes
	sumMatches := binary.BigEndian.Uint32(framed[word+v.Bytes:]) == crc32.ChecksumIEEE(data)
	if !sizeMatches || !sumMatches {
		return nil, errors.New("fails its checksum; " + copyAgain)
	}
	return data, nil
}

const z85Digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"

// decodeZ85 reads ZeroMQ's base 85, in which five characters are four bytes.
func decodeZ85(text string) (data []byte, ok bool) {
	if len(text)%5 != 0 {
		return nil, false
	}
	for group := range slices.Chunk([]byte(text), 5) {
		var value int64
		for _, char := range group {
			digit := strings.IndexByte(z85Digits, char)
			if digit < 0 {
				return nil, false
			}
			value = value*85 + int64(digit)
		}
		if value > math.MaxUint32 {
			return nil, false
		}
		data = binary.BigEndian.AppendUint32(data, uint32(value))
	}
	return data, true
}
