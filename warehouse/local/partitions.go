package local

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"skewscope/model"
)

type partition struct{ key, value string }

var escaped = regexp.MustCompile(`(%[0-9A-Fa-f]{2})+`)

// unescape leaves a lone % as it is, as Hive does.
func unescape(s string) string {
	return strings.ToValidUTF8(escaped.ReplaceAllStringFunc(s, func(run string) string {
		decoded, _ := url.PathUnescape(run) // the pattern admits only valid escapes
		return decoded
	}), "\uFFFD")
}

func parsePartition(folder string) (partition, bool) {
	key, value, ok := strings.Cut(folder, "=")
	return partition{unescape(key), unescape(value)}, ok && key != ""
}

// isNullFolder knows where Snowflake unloads the rows whose partition is NULL.
func isNullFolder(name string) bool { return name == "__NULL__" || name == "_NULL_" }

// outsidePartitions reports whether a file's folders say nothing of some key.
func (s *fileSet) outsidePartitions(f file) bool {
	inNullFolder := slices.ContainsFunc(strings.Split(f.name, "/"), isNullFolder)
	return !inNullFolder && len(partitionsOf(f.name)) < len(s.keys)
}

// partitionsOf reads the name=value folders above a file.
func partitionsOf(name string) (found []partition) {
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if p, ok := parsePartition(folder); ok {
			found = append(found, p)
		}
	}
	return found
}

func (s *fileSet) readPartitions() {
	for i := range s.files {
		f := &s.files[i]
		f.values = make(map[string]string)
		for _, p := range partitionsOf(f.name) {
			if known := indexFold(s.keys, p.key); known >= 0 {
				p.key = s.keys[known]
			} else {
				s.keys = append(s.keys, p.key)
			}
			if p.value != model.NullFolder && !isNullFolder(p.value) {
				f.values[p.key] = p.value
			}
		}
	}
}

func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

// keysBeside lists the partition keys that the files don't hold as columns of their own.
func (s *fileSet) keysBeside(columns []string) []string {
	return slices.DeleteFunc(slices.Clone(s.keys), func(key string) bool { return indexFold(columns, key) >= 0 })
}

func (s *fileSet) layout() *model.Layout {
	l := &model.Layout{Partitions: s.keys}
	occupied := make(map[string]bool)
	entries := slices.Concat(s.folders, s.others)
	for _, m := range s.manifests {
		entries = append(entries, m.name)
	}
	for _, f := range s.files {
		l.Files = append(l.Files, model.File{Name: f.name, Bytes: f.info.Size()})
		entries = append(entries, f.name)
		for dir := path.Dir(f.name); !occupied[dir]; dir = path.Dir(dir) {
			occupied[dir] = true
		}
	}
	if len(s.keys) == 0 {
		return l
	}
	for i, name := range entries {
		_, isPartition := parsePartition(path.Base(name))
		isPartition = isPartition && i < len(s.folders)
		if isPartition && !occupied[name] {
			l.Empty = append(l.Empty, name)
		} else if !isPartition && name != "." && !strings.Contains(name, "/") {
			l.Strays = append(l.Strays, name)
		}
	}
	return l
}
