package model

import (
	"fmt"
	"regexp"
	"unicode/utf8"
)

// How a value becomes a name=value folder, as Hive and Spark write them.
const (
	NullFolder       = "__HIVE_DEFAULT_PARTITION__" // stands for NULL and for empty text
	FolderValueChars = 255                          // a value is cut here

	// FolderEscapes matches one character that is percent-encoded. Go, RE2 and Java all read it alike.
	FolderEscapes = `[\x00-\x1F\x7F"#%'*/:=?\\{\[\]^]`
)

var folderEscapes = regexp.MustCompile(FolderEscapes)

// Folders describes the folders that an ordered choice of columns makes.
// Each list has an entry for each column.
type Folders struct {
	Histogram  Histogram `json:"histogram,omitempty"` // rows per folder
	Biggest    []string  `json:"biggest,omitempty"`   // the values of the biggest folder
	ValueChars []int64   `json:"value_chars"`         // the longest value before the cut, counted up to MaxLabel
	PathChars  int64     `json:"path_chars"`          // the most that one path's values take, cut and encoded
	Merged     int64     `json:"merged"`              // combinations that share a folder with another
}

// EncodeFolder percent-encodes a name or a value for a folder.
func EncodeFolder(s string) string {
	return folderEscapes.ReplaceAllStringFunc(s, func(c string) string { return fmt.Sprintf("%%%02X", c[0]) })
}

func foldersOf(values []Value, nullRows int64) *Folders {
	if nullRows > 0 {
		values = append(values, Value{Rows: nullRows})
	}
	f := &Folders{ValueChars: []int64{0}}
	for i, v := range values {
		f.ValueChars[0] = max(f.ValueChars[0], int64(utf8.RuneCountInString(v.Label)))
		if v.Label == "" {
			values[i].Label = NullFolder
		}
	}
	var counts []int64
	var biggest int64
	for _, v := range merged(values, FolderValueChars) {
		counts = append(counts, v.Rows)
		f.PathChars = max(f.PathChars, int64(utf8.RuneCountInString(EncodeFolder(v.Label))))
		if v.Rows > biggest {
			biggest, f.Biggest = v.Rows, []string{v.Label}
		}
	}
	f.Histogram, f.Merged = HistogramOf(counts), int64(len(values)-len(counts))
	return f
}
