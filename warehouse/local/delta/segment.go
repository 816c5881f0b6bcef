package delta

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

// segment is the files of a log that make its latest version: a checkpoint, if any, and every commit after it.
type segment struct {
	version    int64
	checkpoint []string // its parts
	commits    []string // oldest first
}

var (
	versioned        = regexp.MustCompile(`^(\d{20})\.?(.+)$`)
	renamedCommit    = regexp.MustCompile(`^([ (].*\.json|json\.(gz|zst|bz2|zip|txt))$`) // by a download or a copy
	singleCheckpoint = regexp.MustCompile(`^checkpoint\.(parquet|[0-9A-Fa-f-]{36}\.(json|parquet))$`)
	checkpointPart   = regexp.MustCompile(`^checkpoint\.(\d{10})\.(\d{10})\.parquet$`)
)

// listing is what a log's folder holds.
type listing struct {
	latest     int64 // the newest version of which there is any sign, or -1
	commits    map[int64]bool
	parts      map[partSet][]string
	checkpoint []string // the newest that is complete
	covered    int64    // its version, or -1
}

// partSet names one multi-part checkpoint. Writers that race can leave several at a version.
type partSet struct {
	version int64
	parts   int
}

func findSegment(folder string) (segment, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return segment{}, err
	}
	l := listing{latest: -1, covered: -1, commits: make(map[int64]bool), parts: make(map[partSet][]string)}
	for _, entry := range entries {
		l.add(entry.Name())
	}
	if l.latest < 0 {
		return segment{}, errors.New("its " + LogFolder + " holds no commit; " + copyAgain)
	}
	s := segment{version: max(l.latest, lastCheckpoint(folder)), checkpoint: l.checkpoint}
	for version := l.covered; version < s.version; version++ {
		name := fmt.Sprintf("%020d.json", version+1)
		if !l.commits[version+1] {
			return segment{}, fmt.Errorf("its log has a gap: %s/%s is missing, and no complete checkpoint covers it; %s", LogFolder, name, copyAgain)
		}
		s.commits = append(s.commits, name)
	}
	return s, nil
}

// add takes names in ascending order. It passes over compacted logs, which only repeat commits.
func (l *listing) add(name string) {
	match := versioned.FindStringSubmatch(name)
	if match == nil {
		return
	}
	version, err := strconv.ParseInt(match[1], 10, 64)
	if err != nil {
		return
	}
	kind := match[2]
	switch {
	case kind == "json":
		l.commits[version] = true
	case singleCheckpoint.MatchString(kind):
		l.useCheckpoint(version, name)
	case checkpointPart.MatchString(kind):
		l.addPart(version, kind, name)
	case kind == "crc", renamedCommit.MatchString(kind): // signs that the commit was made
	default:
		return
	}
	l.latest = version
}

func (l *listing) addPart(version int64, kind, name string) {
	match := checkpointPart.FindStringSubmatch(kind)
	part, _ := strconv.Atoi(match[1]) // the pattern admits only digits
	parts, _ := strconv.Atoi(match[2])
	if part < 1 || part > parts {
		return
	}
	set := partSet{version: version, parts: parts}
	l.parts[set] = append(l.parts[set], name)
	if len(l.parts[set]) == parts {
		l.useCheckpoint(version, l.parts[set]...)
	}
}

func (l *listing) useCheckpoint(version int64, names ...string) {
	l.covered = version
	l.checkpoint = names
}

// lastCheckpoint is a version that the table is known to have reached, which shows up a copy that
// lacks the newest commits. The file is only a hint, so one that can't be read says nothing.
func lastCheckpoint(folder string) int64 {
	var hint struct {
		Version int64 `json:"version"`
	}
	err := eachLine(filepath.Join(folder, "_last_checkpoint"), func(line []byte) error { return json.Unmarshal(line, &hint) })
	if err != nil {
		return 0
	}
	return hint.Version
}
