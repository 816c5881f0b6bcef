// Package source says what a name stands for, and opens it. It is the only
// place that wires the engines and the stored files together.
package source

import (
	"os"
	"path/filepath"
	"strings"

	"skewscope/fixtures"
	"skewscope/warehouse/editor"
	"skewscope/warehouse/local"
)

// Kind is what a source is. It reads as a noun in a sentence.
type Kind string

// The kinds. The first four hold only statistics.
const (
	Demo    Kind = "a demo"
	Capture Kind = "a capture"
	Result  Kind = "a result from the SQL editor"
	Counts  Kind = "a table of counts"
	Files   Kind = "these files"
	Table   Kind = "a Databricks table"
)

// CountsName stands for the source that --counts gives.
const CountsName = "the tables of counts"

// named is a source, and what its name and its first lines show it to be.
type named struct {
	name       string
	kind       Kind
	likeCounts bool // data whose header suggests a table of counts
}

func (o Options) classify(name string) named {
	n := named{name: name}
	path := o.pathOf(name)
	switch {
	case name == CountsName && len(o.Counts) > 0:
		n.kind = Counts
	case strings.HasPrefix(name, fixtures.DemoPrefix):
		n.kind = Demo
	case isFile(path):
		return o.classifyFile(path)
	case local.Exists(path) || local.LooksLikePath(name):
		n = named{name: path, kind: Files}
	default:
		n.kind = Table
	}
	return n
}

func (o Options) classifyFile(path string) named {
	if fixtures.IsCapture(path) {
		return named{name: path, kind: Capture}
	}
	if editor.IsResult(path, o.Sheet) {
		return named{name: path, kind: Result}
	}
	return named{name: path, kind: Files, likeCounts: fixtures.LooksLikeCounts(path, o.Sheet)}
}

// pathOf is where a name would be, if it is a path.
func (o Options) pathOf(name string) string {
	path := expandHome(name)
	if o.Folder == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(o.Folder, path)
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
func (o Options) namesTable(name string) bool {
	return !isFile(expandHome(name)) && o.classify(name).kind == Table
}
