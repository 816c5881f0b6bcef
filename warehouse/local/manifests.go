package local

import (
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"skewscope/fixtures/sheet"
	"skewscope/model/say"
)

// manifestName is how Redshift, DynamoDB, S3 and AWS's billing reports name the list of what they wrote.
var manifestName = regexp.MustCompile(`manifest$|(^|[-_.])manifest(-files|-summary)?\.json$`)

// settleManifests sets the manifests aside, unless they are all that there is. Where any lists data files, one must list them all:
// the rest may be older versions of the same rows.
func (s *fileSet) settleManifests() error {
	if len(s.files)+len(s.parts) == 0 {
		for _, m := range s.manifests {
			if err := s.addData(m, false); err != nil {
				return err
			}
		}
		s.manifests = nil
	}
	s.settleParts()
	slices.SortStableFunc(s.manifests, func(a, b file) int { return strings.Count(a.name, "/") - strings.Count(b.name, "/") })
	byBase := make(map[string][]string)
	for _, f := range s.files {
		byBase[path.Base(f.name)] = append(byBase[path.Base(f.name)], f.name)
	}
	var refusal error
	for _, m := range s.manifests {
		listed, missing, err := m.lists(byBase)
		switch {
		case err != nil:
			return err
		case len(listed) == len(s.files):
			s.missing += missing
			return nil
		case len(listed) > 0 && refusal == nil:
			refusal = fmt.Errorf("in %s, %s is a manifest of only %d of the %s, and the others may be older versions; open just those that it lists, such as %s",
				s.given, m.name, len(listed), say.N(len(s.files), "data file"), listed[0])
		}
	}
	return refusal
}

// lists gives the data files that a manifest names, and counts those that it names beside them and that are not there.
// Its paths are from its own folder, or from anywhere above the root, as a bucket's are.
func (m file) lists(byBase map[string][]string) (listed []string, missing int, err error) {
	in, err := os.Open(m.path)
	if err != nil {
		return nil, 0, err
	}
	defer in.Close()
	text, err := io.ReadAll(io.LimitReader(in, sheet.MaxRowBytes))
	entries := strings.FieldsFunc(strings.ReplaceAll(string(text), `\/`, "/"), func(r rune) bool { return r == '"' || r == '\n' || r == '\r' })
	type kind struct{ folder, extension string }
	found := make(map[kind]bool)
	var absent []kind
	for _, entry := range slices.Compact(slices.Sorted(slices.Values(entries))) {
		names := byBase[path.Base(entry)]
		i := slices.IndexFunc(names, func(name string) bool {
			return strings.HasSuffix("/"+entry, "/"+name) || path.Join(path.Dir(m.name), entry) == name
		})
		k := kind{path.Dir(entry), path.Ext(entry)}
		if i >= 0 {
			listed = append(listed, names[i])
			found[k] = true
		} else if k != (kind{folder: "."}) && !manifestName.MatchString(plainName(entry)) {
			absent = append(absent, k)
		}
	}
	missing = len(slices.DeleteFunc(absent, func(k kind) bool { return !found[k] }))
	return slices.Compact(slices.Sorted(slices.Values(listed))), missing, err
}
