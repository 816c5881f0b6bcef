package source

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skewscope/fixtures"
	"skewscope/fixtures/flows"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/model/sqltext"
	"skewscope/warehouse/local"
)

// WatchFile is the path of the watch file that a spec names. It is empty for any other source, such as a table called yaml.
func WatchFile(spec answer.Spec) string {
	path := expandHome(spec.Source)
	parts, err := sqltext.ParseTable(spec.Source)
	isTable := err == nil && len(parts) > 2 && !isFile(path)
	if !flows.IsFile(path) || isTable {
		return ""
	}
	return path
}

// Flows reads a watch file.
func (*Opener) Flows(file string) ([]flows.Flow, error) { return flows.Load(file) }

// Record records a flow in a watch file. It changes one that is there only as was agreed.
func (*Opener) Record(place flows.Place, flow flows.Flow, agreed *flows.Change) (flows.Change, error) {
	keepsSource := place.Name != ""
	if n := classify(flow.Spec, flow.Spec.Source); !keepsSource && n.kind == files && !local.Exists(n.name) {
		return flows.Change{}, fmt.Errorf("not saved: this capture's data is not at %s; open the data itself", say.Safe(n.name))
	}
	return place.Record(seenFrom(place.File, flow), agreed)
}

// Add adds to a watch file the flows that it lacks, as [flows.Add] does.
func (*Opener) Add(file string, all []flows.Flow) ([]flows.Change, error) {
	all = slices.Clone(all)
	for i := range all {
		all[i] = seenFrom(file, all[i])
	}
	return flows.Add(file, all)
}

// seenFrom spells a flow's source so that check, which starts at the watch file, reads it as what it is.
func seenFrom(file string, flow flows.Flow) flows.Flow {
	folder := absolute(filepath.Dir(file))
	source := flow.Spec.Source
	switch {
	case filepath.IsAbs(source) || strings.HasPrefix(source, fixtures.DemoPrefix):
	case strings.HasPrefix(source, flows.Here):
		flow.Spec.Source = filepath.ToSlash(asPath(pathFrom(folder, absolute(source))))
	case local.LooksLikePath(source) || local.Exists(filepath.Join(folder, source)):
		if parts, err := sqltext.ParseTable(source); err == nil {
			flow.Spec.Source = backticked(parts)
		}
	}
	return flow
}

// pathFrom makes an absolute path relative to a folder, where that is safe.
func pathFrom(folder, path string) string {
	relative, err := filepath.Rel(folder, path)
	linked, _ := filepath.EvalSymlinks(folder) // if it is missing, saving says so
	isHere := folder == absolute(".")
	mayMislead := !isHere && linked != folder && !filepath.IsLocal(relative) // .. leads elsewhere from inside a link
	if err != nil || mayMislead {
		return path
	}
	return relative
}

// absolute leaves a path as it is if the current folder is gone.
func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// Where spells a source in one way, however its spec does, so that a table can be matched with its flows.
func Where(spec answer.Spec) string {
	if strings.HasPrefix(spec.Source, fixtures.DemoPrefix) {
		return spec.Source
	}
	path := pathOf(spec, spec.Source)
	parts, err := sqltext.ParseTable(spec.Source)
	if err != nil || local.Exists(path) {
		path = absolute(path)
		target, _ := filepath.EvalSymlinks(path) // a glob has none
		return cmp.Or(target, path)
	}
	return strings.ToLower(sqltext.FormatTable(parts))
}
