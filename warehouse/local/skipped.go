package local

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skewscope/fixtures/sheet"
	"skewscope/model/doubt"
	"skewscope/model/say"
)

// warnings says what was left out. They name no file, since a redacted capture keeps them.
func (s *fileSet) warnings() (all doubt.List) {
	if len(s.others) > 0 {
		all = append(all, doubt.Warn(doubt.FilesSkipped, "Skipped %s of another kind than Parquet, CSV, TSV or JSON.", doubt.Count(len(s.others), "file")))
	}
	if s.leftovers > 0 {
		all = append(all, doubt.Warn(doubt.UncommittedFiles,
			"Skipped %s that the writer's log leaves out, as Spark would: the remains of a failed or replaced write.", doubt.Count(s.leftovers, "file")))
	}
	if s.missing > 0 {
		all = append(all, doubt.Warn(doubt.MissingFiles,
			"The folder lacks %s that its writer's log lists, so rows are missing. Copy it again, whole.", doubt.Count(s.missing, "file")))
	}
	if slices.ContainsFunc(s.files, s.outsidePartitions) {
		all = append(all, doubt.Warn(doubt.OutsidePartitions, "Some files lie outside the partition folders; their rows are NULL in those keys."))
	}
	return all
}

var (
	otherData = regexp.MustCompile(`\.(xls|xlsb|xlsm|ods|orc|avro|arrow|feather|zip|xz|lz4|snappy|deflate)$`)
	otherText = regexp.MustCompile(`\.(txt|dat|tab|psv)$`)
)

// refuseLeftOut looks for data among the files that would be skipped, since any of them could hold the NULL.
func (e *Engine) refuseLeftOut() error {
	s := e.set
	if s.hiddenData != "" {
		return fmt.Errorf("%s holds data in %s, and Spark skips names that start with _ or a dot; rename it if its rows belong to the table, or else move it out",
			s.given, s.hiddenData)
	}
	for _, name := range s.others {
		if otherData.MatchString(plainName(name)) || e.holdsRows(filepath.Join(s.root, name)) {
			return fmt.Errorf("%s holds %s, which looks like data too; save it as the other files are if its rows belong to the table, or else name those with a glob, such as '**/*%s'",
				s.given, name, filepath.Ext(s.files[0].name))
		}
	}
	return nil
}

// holdsRows reports whether a file of no known format is JSON, a table of several columns, or starts as the first data file does.
func (e *Engine) holdsRows(path string) bool {
	name := plainName(path)
	isPaperwork := paperwork.MatchString(strings.TrimSuffix(name, filepath.Ext(name)))
	if isPaperwork || !isBarePart(path) && !otherText.MatchString(name) {
		return false
	}
	header := sheet.Glance(path, e.spec.Text)
	if len(header) == 1 && e.set.format == formatSheet {
		return slices.Equal(header, sheet.Glance(e.set.files[0].path, e.spec.Text))
	}
	return len(header) > 1 || e.formatOfText(path) == formatJSON
}

// walked reports whether everything under a folder was looked at.
func (s *fileSet) walked(folder string) bool {
	name, err := filepath.Rel(s.logs.root, folder)
	return err == nil && slices.Contains(s.folders, filepath.ToSlash(name))
}

// noData explains a source in which no file counts.
func (s *fileSet) noData() error {
	switch {
	case s.leftovers > 0:
		return fmt.Errorf("%s holds no committed data: its writer's log leaves out %s; write it again, or name one file to read it anyway",
			s.given, say.N(s.leftovers, "file"))
	case s.hiddenData != "":
		return fmt.Errorf("%s holds no data but under names that start with _ or a dot; name that file or folder itself", s.given)
	}
	return fmt.Errorf("%s holds no Parquet, CSV, TSV or JSON data", s.given)
}
