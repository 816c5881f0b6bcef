package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skewscope/fixtures"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/warehouse/local"
)

// nearby lists the newest data files and captures in the current folder.
func nearby(spec answer.Spec) (entries []Entry) {
	const most = 8
	found, _ := os.ReadDir(".") // a folder that can't be read has nothing to offer
	var listed []fs.FileInfo
	for _, entry := range found {
		info, err := os.Stat(entry.Name())
		if err == nil && info.Mode().IsRegular() && !isHidden(entry.Name()) && looksLikeData(entry.Name()) {
			listed = append(listed, info)
		}
	}
	slices.SortStableFunc(listed, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range listed[:min(most, len(listed))] {
		about := "data, " + say.Bytes(float64(info.Size()))
		if fixtures.IsCapture(info.Name()) {
			about = "a capture"
		}
		entries = append(entries, entryOf(spec, "."+string(filepath.Separator)+info.Name(), info.Name(), about))
	}
	return entries
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// looksLikeData goes by the name alone. Plain text is more often notes than a table.
func looksLikeData(name string) bool {
	return local.LooksLikePath(name) && !strings.EqualFold(filepath.Ext(name), ".txt")
}

// Complete lists the paths that start with what was typed. A folder's ends in a separator.
func (*Opener) Complete(typed string) (paths []string) {
	folder, start := filepath.Split(typed)
	found, _ := os.ReadDir(filepath.Clean(expandHome(folder))) // what can't be read completes to nothing
	for _, entry := range found {
		name := entry.Name()
		if !strings.HasPrefix(name, start) || isHidden(name) && start == "" {
			continue
		}
		info, err := os.Stat(expandHome(folder + name))
		if err == nil && info.IsDir() {
			name += string(filepath.Separator)
		}
		paths = append(paths, folder+name)
	}
	return paths
}
