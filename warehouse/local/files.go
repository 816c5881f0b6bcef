package local

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"skewscope/fixtures/flows"
)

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
	within  []fs.FileInfo // the folders that are being walked

	parts      []file // with no extension; data if nothing else is
	manifests  []file
	logs       *writeLogs
	leftovers  int    // files that their writer's log leaves out
	missing    int    // files that it lists, and that are gone
	hiddenData string // a hidden name that holds some
}

func findFiles(source string) (*fileSet, error) {
	if isDeltaTable(source) { // its log lists the files, in Describe
		return &fileSet{given: source, root: source, format: formatDelta}, nil
	}
	root, matches := expand(source)
	if len(matches) == 0 {
		return nil, fmt.Errorf("no such file: %s", source)
	}
	logs, err := newWriteLogs(root)
	if err != nil {
		return nil, err
	}
	s := &fileSet{given: source, root: root, seen: make(map[string]bool), logs: logs}
	for _, match := range matches {
		if err := s.add(match, true); err != nil {
			return nil, err
		}
	}
	if err := s.settleManifests(); err != nil {
		return nil, err
	}
	if len(s.files) == 0 {
		return nil, s.noData()
	}
	for _, f := range s.files {
		if err := f.refusePointer(); err != nil {
			return nil, err
		}
	}
	if s.files[0].name != filepath.Base(source) || len(s.folders) > 0 {
		if err := s.refuseVersioned(); err != nil {
			return nil, err
		}
	}
	s.missing += logs.missing(s.walked)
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
		if s.hiddenData == "" && hidesData(path, name) {
			s.hiddenData = name
		}
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return s.addFolder(path, name, info)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file; save the data to one first", path)
	case info.Size() == 0 && path == s.given:
		return fmt.Errorf("%s is empty", path)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	committed := path == s.given
	if !committed {
		committed, err = s.logs.committed(absolute)
	}
	switch {
	case err != nil:
		return err
	case info.Size() == 0: // Spark writes these for empty partitions
		return nil
	case !committed:
		s.leftovers++
		return nil
	}
	f := file{path: absolute, name: name, info: info}
	if path != s.given && manifestName.MatchString(plainName(name)) {
		s.manifests = append(s.manifests, f)
		return nil
	}
	return s.addData(f, named && !strings.HasSuffix(s.given, "*"))
}

func (s *fileSet) addData(f file, named bool) error {
	found, err := formatOf(f.path)
	switch {
	case err != nil:
		return err
	case found == "" && named && flows.IsFile(f.name):
		return fmt.Errorf("%s is YAML, and holds no rows; if it lists flows, run skewscope check on it", f.name)
	case found == "" && named:
		found = formatSheet
	case found == "" && deletionVector.MatchString(f.name):
		return fmt.Errorf("%s is a Delta table without its _delta_log, so its files include deleted rows; copy it again, whole", s.given)
	case found == "" && isBarePart(f.name):
		s.parts = append(s.parts, f)
		return nil
	case found == "":
		s.others = append(s.others, f.name)
		return nil
	}
	if s.format != "" && s.format != found {
		return NotOneTable{fmt.Errorf("%s mixes %s and %s files; name one kind with a glob, such as '**/*%s'", s.given, s.format, found, filepath.Ext(s.files[0].name))}
	}
	s.format = found
	s.files = append(s.files, f)
	return nil
}

// settleParts takes the files with no extension for text, unless others say what they are.
func (s *fileSet) settleParts() {
	if len(s.files) == 0 {
		s.format = formatSheet
		s.files = s.parts
		return
	}
	for _, part := range s.parts {
		s.others = append(s.others, part.name)
	}
}

func (s *fileSet) addFolder(path, name string, info fs.FileInfo) error {
	if slices.ContainsFunc(s.within, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }) {
		return fmt.Errorf("%s links to a folder that holds it; remove the link", path)
	}
	s.within = append(s.within, info)
	defer func() { s.within = s.within[:len(s.within)-1] }()
	s.folders = append(s.folders, name)
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	if err := versionedError(path); err != nil {
		return NotOneTable{err}
	}
	for _, entry := range entries {
		if err := s.add(filepath.Join(path, entry.Name()), false); err != nil {
			return err
		}
	}
	return nil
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

// Stamp differs between two engines unless they read the same files, unchanged.
func (e *Engine) Stamp() string {
	digest := sha256.New()
	for _, f := range e.set.files {
		fmt.Fprintln(digest, f.path, f.info.Size(), f.info.ModTime().UnixNano())
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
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
