package delta

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"skewscope/warehouse/commits"
)

// logged is one line of a commit, as far as it bears on the number of rows.
type logged struct {
	Add    *loggedFile `json:"add"`
	Remove *loggedFile `json:"remove"`
	Info   *commitInfo `json:"commitInfo"`
}

type loggedFile struct {
	Path       string      `json:"path"`
	DataChange *bool       `json:"dataChange"`
	Stats      string      `json:"stats"`
	Vector     *descriptor `json:"deletionVector"`
}

type commitInfo struct {
	Timestamp  int64           `json:"timestamp"`
	InCommit   int64           `json:"inCommitTimestamp"`
	Operation  string          `json:"operation"`
	Parameters json.RawMessage `json:"operationParameters"`
	Metrics    json.RawMessage `json:"operationMetrics"`
}

// History lists the commits up to a version, the oldest first. The snapshot doesn't rest
// on them, so it simply starts after the last that is missing or can't be read.
func History(ctx context.Context, root string, version int64) ([]commits.Commit, error) {
	var paths []string
	for ; version >= 0 && len(paths) < commits.Most; version-- {
		path := filepath.Join(root, LogFolder, fmt.Sprintf("%020d.json", version))
		if _, err := os.Stat(path); err != nil {
			break
		}
		paths = append(paths, path)
	}
	var all []commits.Commit
	files := make(fileRows)
	for _, path := range slices.Backward(paths) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		version++
		commit, err := files.readCommit(path)
		if err != nil {
			all = nil
			continue
		}
		commit.Version = version
		all = append(all, commit)
	}
	return all, nil
}

// fileRows holds the rows of each data file that a commit has named so far, by its path.
type fileRows map[string]int64

// readCommit goes by the files that were added and removed. Only if some have no count does it take the writer's word.
func (files fileRows) readCommit(path string) (commits.Commit, error) {
	stat, err := statFile(path)
	if err != nil {
		return commits.Commit{}, err
	}
	var info commitInfo
	change := commits.Change{Effect: commits.None}
	counted := true
	count := func(f *loggedFile, sign int64) {
		if f == nil {
			return
		}
		rows, known := files.liveRows(f)
		if isCompaction := f.DataChange != nil && !*f.DataChange; !isCompaction {
			change = commits.Change{Effect: commits.Adds, Rows: change.Rows + sign*rows}
			counted = counted && known
		}
	}
	err = eachLine(path, func(line []byte) error {
		var action logged
		if err := json.Unmarshal(line, &action); err != nil {
			return err
		}
		info = *cmp.Or(action.Info, &info)
		count(action.Add, 1)
		count(action.Remove, -1)
		return nil
	})
	if !counted {
		change = info.change()
	}
	millis := cmp.Or(info.InCommit, info.Timestamp, stat.ModTime().UnixMilli())
	return commits.Commit{Change: change, Time: time.UnixMilli(millis)}, err
}

// liveRows is a file's rows less those that its vector deletes. It notes the count, which a removal may not repeat.
func (files fileRows) liveRows(f *loggedFile) (rows int64, known bool) {
	var stats struct {
		Rows *int64 `json:"numRecords"`
	}
	if json.Unmarshal([]byte(f.Stats), &stats) == nil && stats.Rows != nil {
		files[f.Path] = *stats.Rows
	}
	rows, known = files[f.Path]
	if f.Vector != nil {
		rows -= int64(f.Vector.Cardinality)
	}
	return rows, known
}

// change is the writer's account of a commit that is known to have changed data.
func (i commitInfo) change() commits.Change {
	change := commits.Operation{Name: i.Operation, Parameters: string(i.Parameters), Metrics: string(i.Metrics)}.Change()
	if change.Effect == commits.None {
		return commits.Change{}
	}
	return change
}
