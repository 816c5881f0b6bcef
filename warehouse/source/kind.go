package source

import (
	"os"
	"path/filepath"
	"strings"

	"skewscope/fixtures"
	"skewscope/model/answer"
	"skewscope/warehouse/editor"
	"skewscope/warehouse/local"
)

// kind is what a source is. It reads as a noun in a sentence.
type kind string

// The kinds. The first four hold only statistics.
const (
	demo    kind = "a demo"
	capture kind = "a capture"
	result  kind = "a result from the SQL editor"
	counts  kind = "a table of counts"
	files   kind = "these files"
	table   kind = "a Databricks table"
)

// named is a source, and what its name and its first lines show it to be.
type named struct {
	name       string
	kind       kind
	likeCounts bool // data whose header suggests a table of counts
}

// classify finds what a name stands for. With tables of counts, the source needs no name.
func classify(spec answer.Spec, name string) named {
	n := named{name: name}
	path := pathOf(spec, name)
	switch {
	case name == "" && len(spec.Counts) > 0:
		n.kind = counts
	case strings.HasPrefix(name, fixtures.DemoPrefix):
		n.kind = demo
	case isFile(path):
		return classifyFile(path, spec)
	case local.Exists(path) || local.LooksLikePath(name):
		n = named{name: path, kind: files}
	default:
		n.kind = table
	}
	return n
}

func classifyFile(path string, spec answer.Spec) named {
	switch {
	case fixtures.IsCapture(path):
		return named{name: path, kind: capture}
	case editor.IsResult(path, spec.Text):
		return named{name: path, kind: result}
	}
	if spec.Query != "" { // the user takes its lines for rows
		return named{name: path, kind: files}
	}
	hasRowCount, isCounts := fixtures.MayBeCounts(path, spec.Text)
	if isCounts {
		return named{name: path, kind: counts}
	}
	return named{name: path, kind: files, likeCounts: hasRowCount}
}

// pathOf is where a name would be, if it is a path.
func pathOf(spec answer.Spec, name string) string {
	path := expandHome(name)
	if spec.Folder == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(spec.Folder, path)
}

// asPath spells a path so that it can't be taken for a demo, the home folder or, once it is gone, a table.
func asPath(path string) string {
	isPlain := local.LooksLikePath(path) && !strings.HasPrefix(path, fixtures.DemoPrefix) && !strings.HasPrefix(path, "~/")
	if isPlain || filepath.IsAbs(path) {
		return path
	}
	return "." + string(filepath.Separator) + path
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// expandHome is for paths typed on screen, where no shell does it.
func expandHome(path string) string {
	home, err := os.UserHomeDir()
	if err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}

// namesTable answers without reading any file.
func namesTable(spec answer.Spec) bool {
	return !isFile(expandHome(spec.Source)) && classify(spec, spec.Source).kind == table
}
