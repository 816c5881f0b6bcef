// Package delta works out from a Delta table's log which files, rows and columns
// make up its latest version. It reads no data, and nothing from another machine.
package delta

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// LogFolder marks the root of a table.
const LogFolder = "_delta_log"

// MaxFiles is the most data files that a version may have.
const MaxFiles = 1_000_000

// CheckpointReader gives the actions in a Parquet checkpoint or sidecar, each as a commit would spell it in JSON.
type CheckpointReader func(ctx context.Context, path string) ([]string, error)

// Snapshot is a table at one version.
type Snapshot struct {
	Version    int64
	Columns    []Field
	ByID       bool     // data files are matched to Columns by field id, and not by name
	Partitions []string // column names, outermost first
	Clustering []string // column names
	Properties map[string]string
	Files      []File // in order of path
	Disputed   bool   // the writer's own totals for this version are not those of Files
}

// Bytes is the size of the live files, as DESCRIBE DETAIL gives it.
func (s *Snapshot) Bytes() (total int64) {
	for _, f := range s.Files {
		total += f.Bytes
	}
	return total
}

// File is a live data file.
type File struct {
	Path    string // absolute
	Name    string // from the table's root, with forward slashes
	Bytes   int64  // as the log has it
	Info    fs.FileInfo
	Values  map[string]string // by partition column's name; empty for NULL
	Deleted *Vector           // nil if every row counts

	statistics string // JSON, parsed only for the files that are sampled
}

// Read replays the log of the table at root.
func Read(ctx context.Context, root string, readCheckpoint CheckpointReader) (*Snapshot, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	segment, err := findSegment(filepath.Join(root, LogFolder))
	if err != nil {
		return nil, err
	}
	r := &replay{root: root, readCheckpoint: readCheckpoint, live: make(map[string]fileAction)}
	if err := r.run(ctx, segment); err != nil {
		return nil, err
	}
	return r.snapshot(segment.version)
}

func (r *replay) snapshot(version int64) (*Snapshot, error) {
	if r.protocol == nil || r.metadata == nil {
		return nil, errors.New("its log has no protocol or no schema; " + copyAgain)
	}
	if err := r.protocol.check(); err != nil {
		return nil, err
	}
	if provider := cmp.Or(r.metadata.Format.Provider, "parquet"); provider != "parquet" {
		return nil, fmt.Errorf("its data files are %q, and only Parquet can be read; %s", provider, elsewhere)
	}
	mode, err := r.protocol.mapping(r.metadata)
	if err != nil {
		return nil, err
	}
	s := &Snapshot{Version: version, ByID: mode == mappingByID, Properties: r.metadata.Properties}
	s.Columns, err = parseSchema(r.metadata.Schema, mode)
	if err != nil {
		return nil, err
	}
	partitions, err := partitionFields(s.Columns, r.metadata.Partitions)
	if err != nil {
		return nil, err
	}
	for _, field := range partitions {
		s.Partitions = append(s.Partitions, field.Name)
	}
	s.Clustering = clusteringNames(s.Columns, r.clustering)
	for _, key := range slices.Sorted(maps.Keys(r.live)) {
		file, err := r.file(r.live[key], partitions)
		if err != nil {
			return nil, err
		}
		s.Files = append(s.Files, file)
	}
	s.Disputed = disputed(r.root, s)
	return s, nil
}

func (r *replay) file(add fileAction, partitions []Field) (File, error) {
	const maxBytes = 1 << 42 // so that the sum of MaxFiles sizes can't overflow
	path, err := locate(r.root, add.Path)
	if err != nil {
		return File{}, err
	}
	file := File{Path: path, Name: nameFrom(r.root, path), Bytes: add.Size, statistics: add.statistics()}
	if add.Size < 0 || add.Size > maxBytes {
		return File{}, fmt.Errorf("its log gives %q a size of %d bytes; %s", file.Name, add.Size, copyAgain)
	}
	file.Info, err = statFile(path)
	if err != nil {
		return File{}, fmt.Errorf("the data file %q %w", file.Name, err)
	}
	file.Values, err = partitionValues(partitions, add.Values)
	if err != nil {
		return File{}, fmt.Errorf("its log for %q: %w", file.Name, err)
	}
	if add.Vector != nil {
		file.Deleted = &Vector{root: r.root, descriptor: *add.Vector}
	}
	return file, nil
}

// The next steps that refusals offer.
const (
	copyAgain = "copy the whole table again"
	elsewhere = "open it as catalog.schema.table, use `skewscope sql`, or export it to plain Parquet"
)

// statFile admits only a regular file, since opening a pipe would wait for ever.
// Its error ends a sentence that starts with the file's name.
func statFile(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("is missing; " + copyAgain)
	case err != nil:
		return nil, fmt.Errorf("can't be opened: %w", errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return nil, errors.New("is not a regular file; " + copyAgain)
	}
	return info, nil
}
