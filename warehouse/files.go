package warehouse

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"

	"skewscope/model"
	"skewscope/model/sqltext"
)

// Files says how to learn the range of each column in each of a table's files.
// An engine gives Footers or else the SQL. With neither, there is no figure for what the loads read.
type Files struct {
	Footers func(ctx context.Context) (FileSample, error)

	NameSQL  string // names a row's file
	BytesSQL string // an aggregate of a file's rows that gives its size
	Count    int64  // of files, if that is known before they are listed

	Unranged  map[string]bool // see [LogProperties.Unranged]; without a log, each file says so for itself
	TextChars int             // how much of a text value the log keeps; 0 if the ranges come as they are kept
}

// Range is what a file's statistics say of one column. The zero value is a file of NULLs alone.
type Range struct {
	Least, Greatest string
	HasValues       bool
	Unbounded       bool // there are no statistics, so every batch reads the file
}

// SampledFile is one file of a [FileSample].
type SampledFile struct {
	Bytes    float64
	Priority float64          // see [PrioritySQL]
	Ranges   map[string]Range // by column
}

// FileSample is a table's files, or the [SampleLimit] of them that have the highest priority.
type FileSample struct {
	Files   []SampledFile
	Total   int64           // files in the table
	Columns map[string]bool // those whose ranges are known
}

// listings is the samples of a table's files that a scan has fetched.
type listings struct {
	files    int64                  // in the table
	byColumn map[string]*FileSample // that has its ranges
}

// of is nil if a column's ranges have not been fetched. So may the listings be.
func (l *listings) of(c *model.Column) *FileSample {
	if l == nil {
		return nil
	}
	return l.byColumn[c.Name]
}

// with adds a sample to listings that may be nil, and leaves those as they are.
func (l *listings) with(sample *FileSample) *listings {
	more := &listings{files: sample.Total, byColumn: make(map[string]*FileSample)}
	if l != nil {
		maps.Copy(more.byColumn, l.byColumn)
	}
	for name, isKnown := range sample.Columns {
		if isKnown {
			more.byColumn[name] = sample
		}
	}
	return more
}

// SampleLimit bounds a result, however many files there are.
const SampleLimit = 1000

// PrioritySQL is a file's bytes over a draw from (0, 1]. The draw is a hash, so that a scan can be repeated.
func PrioritySQL(d sqltext.Dialect, bytes string, nameColumns ...string) string {
	engine := dialect{d}
	return "CAST(" + bytes + " AS DOUBLE) * 1000000 / (1 + " + engine.bucket(engine.hash(nameColumns), "1000000") + ")"
}

// Priority is [PrioritySQL] for a file that is listed already.
func Priority(bytes int64, name string) float64 {
	hash := sha256.Sum256([]byte(name))
	return float64(bytes) * 1e6 / float64(1+binary.BigEndian.Uint64(hash[:])%1e6)
}

// standingForAll makes the small files of a sample stand for those that were left out. This is priority
// sampling: the last file only sets the threshold, and every sum of bytes is then unbiased.
func (f *FileSample) standingForAll() FileSample {
	if f.Total <= int64(len(f.Files)) {
		return *f
	}
	files := slices.SortedFunc(slices.Values(f.Files), func(a, b SampledFile) int { return cmp.Compare(b.Priority, a.Priority) })
	last := len(files) - 1
	for i := range files {
		files[i].Bytes = max(files[i].Bytes, files[last].Priority)
	}
	return FileSample{Files: files[:last], Total: f.Total, Columns: f.Columns}
}
