package local

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

type format string

const (
	formatParquet format = "Parquet"
	formatSheet   format = "CSV"
	formatJSON    format = "JSON"
)

var compressions = []string{".gz", ".gzip", ".zst", ".zstd", ".bz2"}

// plainName is a file's name in lower case, without the extension of its compression.
func plainName(path string) string {
	name := strings.ToLower(filepath.Base(path))
	extension := filepath.Ext(name)
	if slices.Contains(compressions, extension) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

func formatByName(path string) format {
	switch filepath.Ext(plainName(path)) {
	case ".parquet", ".pq":
		return formatParquet
	case ".csv", ".tsv", ".xlsx":
		return formatSheet
	case ".json", ".jsonl", ".ndjson":
		return formatJSON
	}
	return ""
}

// LooksLikePath reports whether a source is meant as a file, even one that is missing.
func LooksLikePath(source string) bool {
	quotedName := strings.Contains(source, "`")
	hasFolders := !quotedName && strings.ContainsAny(source, `/\*`)
	extension := strings.ToLower(filepath.Ext(source))
	return hasFolders || formatByName(source) != "" || extension == ".txt" || slices.Contains(compressions, extension)
}

// formatOf trusts Parquet's own marker over a name, since Hive writes files with no extension.
func formatOf(path string) (format, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var magic [4]byte
	_, err = io.ReadFull(file, magic[:])
	if err == nil && string(magic[:]) == "PAR1" {
		return formatParquet, nil
	}
	return formatByName(path), nil
}

var (
	numbered  = regexp.MustCompile(`\d\d$`) // Redshift adds its numbers after any extension: orders.csv0000_part_00
	otherText = regexp.MustCompile(`\.(txt|dat|tab|psv)$`)
	paperwork = regexp.MustCompile(`^(readme|license|notice)$|manifest$`)

	deletionVector = regexp.MustCompile(`(^|/)deletion_vector_[0-9a-f-]{36}\.bin$`)
)

// isBarePart reports whether a file is named as the parts of an unload are, with no word of its format.
func isBarePart(path string) bool {
	name := plainName(path)
	bare := filepath.Ext(name) == "" || numbered.MatchString(name)
	return bare && !paperwork.MatchString(name)
}

var startsAsJSON = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`)

// formatOfText tells JSON from a sheet by how it starts. Text that can't be read is left for the sheet's reader to explain.
func (e *Engine) formatOfText(path string) format {
	const enough = 256
	text, err := e.openText(path)
	if err != nil {
		return formatSheet
	}
	defer text.Close()
	start, _ := io.ReadAll(io.LimitReader(text, enough))
	if startsAsJSON.Match(start) {
		return formatJSON
	}
	return formatSheet
}
