package local

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"skewscope/model"
	"skewscope/model/say"
)

type format string

const (
	formatParquet format = "Parquet"
	formatSheet   format = "CSV"
	formatJSON    format = "JSON"
)

func formatByName(path string) format {
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")) {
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
	return !quotedName && strings.ContainsAny(source, `/\*`) || formatByName(source) != "" ||
		slices.Contains([]string{".gz", ".txt"}, strings.ToLower(filepath.Ext(source)))
}

// Exists reports whether a path or glob names anything.
func Exists(source string) bool {
	_, matches := expand(source)
	return len(matches) > 0
}

// expand reads a source as a glob only if no file has that very name.
func expand(source string) (root string, matches []string) {
	if info, err := os.Stat(source); err == nil && info.IsDir() {
		return source, []string{source}
	} else if err == nil || errors.Is(err, fs.ErrPermission) {
		return filepath.Dir(source), []string{source}
	}
	root, _ = doublestar.SplitPattern(filepath.ToSlash(source))
	matches, _ = doublestar.FilepathGlob(source) // a bad pattern matches nothing
	slices.Sort(matches)
	return filepath.FromSlash(root), matches
}

// formatOf trusts Parquet's own marker over a name, since Hive writes files with no extension.
func formatOf(path string) (format, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var magic [4]byte
	if _, err := io.ReadFull(file, magic[:]); err == nil && string(magic[:]) == "PAR1" {
		return formatParquet, nil
	}
	return formatByName(path), nil
}

type file struct {
	path   string // absolute
	name   string // from the root, with forward slashes
	info   fs.FileInfo
	values map[string]string // by partition key; none for NULL
}

// fileSet is the data files of one source.
type fileSet struct {
	given   string
	root    string
	format  format
	files   []file
	keys    []string // partition keys, outermost first
	folders []string // every folder seen, from the root
	others  []string // files that are not data
	seen    map[string]bool
}

func findFiles(source string) (*fileSet, error) {
	root, matches := expand(source)
	if len(matches) == 0 {
		return nil, fmt.Errorf("no such file: %s", source)
	}
	s := &fileSet{given: source, root: root, seen: make(map[string]bool)}
	for _, match := range matches {
		if err := s.add(match, true); err != nil {
			return nil, err
		}
	}
	if len(s.files) == 0 {
		return nil, fmt.Errorf("%s holds no Parquet, CSV, TSV or JSON data", source)
	}
	if s.files[0].name != filepath.Base(source) || len(s.folders) > 0 {
		if err := s.refuseVersioned(); err != nil {
			return nil, err
		}
	}
	s.readPartitions()
	return s, nil
}

// add takes in a file or a folder. A file that the user named is data whatever its extension.
func (s *fileSet) add(path string, named bool) error {
	name, err := filepath.Rel(s.root, path)
	if name = filepath.ToSlash(name); err != nil || s.seen[name] {
		return err
	}
	s.seen[name] = true
	if path != s.given && slices.ContainsFunc(strings.Split(name, "/"), isHidden) {
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return s.addFolder(path, name)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file; save the data to one first", path)
	case info.Size() == 0 && path == s.given:
		return fmt.Errorf("%s is empty", path)
	case info.Size() == 0: // Spark writes these for empty partitions
		return nil
	}
	f, err := formatOf(path)
	switch {
	case err != nil:
		return err
	case f == "" && (!named || strings.HasSuffix(s.given, "*")):
		s.others = append(s.others, name)
		return nil
	case f == "":
		f = formatSheet
	}
	if s.format != "" && s.format != f {
		return fmt.Errorf("%s mixes %s and %s files; name one kind with a glob, such as '**/*%s'", s.given, s.format, f, filepath.Ext(s.files[0].name))
	}
	if path, err = filepath.Abs(path); err == nil {
		s.format, s.files = f, append(s.files, file{path: path, name: name, info: info})
	}
	return err
}

func (s *fileSet) addFolder(path, name string) error {
	s.folders = append(s.folders, name)
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	if err := versionedError(path); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := s.add(filepath.Join(path, entry.Name()), false); err != nil {
			return err
		}
	}
	return nil
}

// isHidden follows Spark, which skips markers such as _SUCCESS and .crc files.
func isHidden(name string) bool {
	return name != "." && name != ".." && (name[0] == '.' || name[0] == '_' && !strings.Contains(name, "="))
}

func (s *fileSet) name() string {
	path, err := filepath.Abs(s.given)
	if err != nil || len(s.folders) == 0 && len(s.files) > 1 {
		return s.given
	}
	return filepath.Base(path)
}

func (s *fileSet) bytes() (total int64) {
	for _, f := range s.files {
		total += f.info.Size()
	}
	return total
}

func (s *fileSet) warnings() (all []model.Warning) {
	if len(s.others) > 0 {
		all = append(all, model.Warn("files_skipped", "Skipped %s of another kind than Parquet, CSV, TSV or JSON.", say.N(len(s.others), "file")))
	}
	if slices.ContainsFunc(s.files, func(f file) bool { return len(partitionsOf(f.name)) < len(s.keys) }) {
		all = append(all, model.Warn("outside_partitions", "Some files lie outside the partition folders; their rows are NULL in those keys."))
	}
	return all
}

// changed reports a file that is no longer what it was when the scan began.
func (s *fileSet) changed() error {
	for _, f := range s.files {
		now, err := os.Stat(f.path)
		if err != nil || !os.SameFile(now, f.info) || now.Size() != f.info.Size() || !now.ModTime().Equal(f.info.ModTime()) {
			return fmt.Errorf("%s changed during the scan; open it again once it is fully written", f.name)
		}
	}
	return nil
}
