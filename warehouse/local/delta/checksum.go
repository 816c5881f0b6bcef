package delta

import (
	"encoding/json"
	"fmt"
	"path/filepath"
)

// disputed compares a snapshot with its version's checksum file, which shows up a commit
// that lost whole lines. The file is optional, so one that can't be read says nothing.
func disputed(root string, s *Snapshot) bool {
	var totals struct {
		Files *int   `json:"numFiles"`
		Bytes *int64 `json:"tableSizeBytes"`
	}
	path := filepath.Join(root, LogFolder, fmt.Sprintf("%020d.crc", s.Version))
	err := eachLine(path, func(line []byte) error { return json.Unmarshal(line, &totals) })
	if err != nil || totals.Files == nil || totals.Bytes == nil {
		return false
	}
	return *totals.Files != len(s.Files) || *totals.Bytes != s.Bytes()
}
