package local

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skewscope/fixtures/sheet"
	"skewscope/model"
	"skewscope/model/answer"
)

// Parts are tables of a folder that may really be one, and would then need more than one load.
type Parts struct {
	Names []string
	Bytes int64
}

// FindParts looks among a folder's tables for those whose names differ only by a number or a month, and whose columns
// are alike. It opens no file of a series that fits in one load, since each of those then does too.
func FindParts(ctx context.Context, folder string, names []string, spec answer.Spec, r answer.Request) (found []Parts) {
	needSplitting := func(all []sibling) bool {
		size := model.Size{Bytes: partsOf(all).Bytes, Origin: model.SizeFromFiles}
		return len(all) > 1 && r.BySize(size).Cause != answer.OneLoad
	}
	for _, series := range namedAlike(names) {
		all := findSiblings(folder, series)
		if !needSplitting(all) {
			continue
		}
		readColumns(ctx, all, spec)
		for _, alike := range byColumns(all) {
			if needSplitting(alike) {
				found = append(found, partsOf(alike))
			}
		}
	}
	return found
}

var (
	wordOrNumber  = regexp.MustCompile(`[a-z]+|\d+`)
	numberOrMonth = regexp.MustCompile(`^(\d+|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)$`)
)

// namedAlike lists each series of two or more names.
func namedAlike(names []string) [][]string {
	byStem := make(map[string][]string)
	for _, name := range names {
		stem := wordOrNumber.ReplaceAllStringFunc(plainName(name), func(word string) string {
			return numberOrMonth.ReplaceAllString(word, "0")
		})
		byStem[stem] = append(byStem[stem], name)
	}
	return slices.DeleteFunc(slices.Collect(maps.Values(byStem)), func(series []string) bool { return len(series) == 1 })
}

// sibling is one table of a series.
type sibling struct {
	name    string
	set     *fileSet
	columns map[string]bool // of its first file, in lower case; empty if they can't be read
}

// findSiblings leaves out a Delta table, which its log shows to be whole, and any that sizing will refuse.
func findSiblings(folder string, names []string) (all []sibling) {
	for _, name := range names {
		if set, err := findFiles(filepath.Join(folder, name)); err == nil && set.format != formatDelta {
			all = append(all, sibling{name: name, set: set, columns: make(map[string]bool)})
		}
	}
	return all
}

func partsOf(all []sibling) (p Parts) {
	for _, s := range all {
		p.Names = append(p.Names, s.name)
		p.Bytes += s.set.bytes()
	}
	return p
}

// byColumns puts each table with the first that it is like.
func byColumns(all []sibling) (groups [][]sibling) {
	for _, s := range all {
		i := slices.IndexFunc(groups, func(group []sibling) bool { return s.isLike(group[0]) })
		if i < 0 {
			i = len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], s)
	}
	return groups
}

// isLike is true unless the columns show otherwise.
func (s sibling) isLike(other sibling) bool {
	shared := 0
	for name := range s.columns {
		if other.columns[name] {
			shared++
		}
	}
	fewer := min(len(s.columns), len(other.columns))
	return fewer == 0 || sharesMost(shared, fewer)
}

func readColumns(ctx context.Context, all []sibling, spec answer.Spec) {
	names := parquetColumns(ctx, all, spec)
	for _, s := range all {
		path := s.set.files[0].path
		switch {
		case ctx.Err() != nil:
			return
		case s.set.format == formatSheet:
			names[path] = sheet.Glance(path, spec.Text)
		case s.set.format == formatJSON:
			names[path] = firstKeys(path, spec.Text)
		}
		for _, name := range names[path] {
			s.columns[strings.ToLower(name)] = true
		}
	}
}

// parquetColumns takes one statement for any number of tables. It gives the names by path, and none if a file is damaged.
func parquetColumns(ctx context.Context, all []sibling, spec answer.Spec) map[string][]string {
	names := make(map[string][]string)
	var paths []string
	for _, s := range all {
		if s.set.format == formatParquet {
			paths = append(paths, s.set.files[0].path)
		}
	}
	if len(paths) == 0 {
		return names
	}
	e, err := Open(paths[0], spec, nil)
	if err != nil {
		return names
	}
	defer e.Close()
	listed, _ := e.Query(ctx, fmt.Sprintf("SELECT file_name, name FROM parquet_schema(%s) WHERE column_id > 0", pathList(paths...)))
	for _, row := range listed.Rows {
		path := listed.Get(row, "file_name")
		names[path] = append(names[path], listed.Get(row, "name"))
	}
	return names
}

// firstKeys is the names in a JSON file's first object, or nil.
func firstKeys(path string, format answer.TextFormat) []string {
	text, err := sheet.Text(path, format)
	if err != nil {
		return nil
	}
	defer text.Close()
	rows := bufio.NewReader(io.LimitReader(text, sheet.MaxRowBytes))
	if _, err := rows.ReadSlice('{'); err != nil { // past any [
		return nil
	}
	var first map[string]json.RawMessage
	if json.NewDecoder(io.MultiReader(strings.NewReader("{"), rows)).Decode(&first) != nil {
		return nil
	}
	return slices.Collect(maps.Keys(first))
}
