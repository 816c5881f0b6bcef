package local

import (
	"fmt"
	"io"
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
	if skipped := len(s.others) + len(s.manifests); skipped > 0 {
		all = append(all, doubt.Warn(doubt.FilesSkipped, "Skipped %s with no rows of the table, such as a manifest or a document.", doubt.Count(skipped, "file")))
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
	// documents are the only kinds of file that are taken by their names to hold no rows.
	documents = regexp.MustCompile(`\.(md|rst|pdf|docx?|pptx?|html?|png|jpe?g|gif|svg|sql|py|r|sh|ipynb|ya?ml|toml|ini|cfg|log|crc|checksum|md5|sha\d+)$`)
	// dataNames have a format's extension, even with more after it, as a second download or a backup has.
	dataNames = regexp.MustCompile(`\.(csv|tsv|parquet|pq|(nd)?jsonl?|xls[xbm]?|ods|orc|avro|arrow|feather|zip|xz|lz4|snappy|deflate)($|\PL)`)
)

// refuseLeftOut looks for data among the files that would be skipped, since any of them could hold the NULL.
func (e *Engine) refuseLeftOut() error {
	s := e.set
	if s.hiddenData != "" {
		return fmt.Errorf("%s holds data in %s, and Spark skips names that start with _ or a dot; rename it if its rows belong to the table, or else move it out",
			s.given, s.hiddenData)
	}
	for _, name := range s.others {
		if e.mayHoldRows(filepath.Join(s.root, name)) {
			return fmt.Errorf("%s holds %s, which may be data too; save it as the other files are if its rows belong to the table, or else name those with a glob, such as '**/*%s'",
				s.given, name, filepath.Ext(s.files[0].name))
		}
	}
	return nil
}

// mayHoldRows is false only of a document, or of plain lines of text that don't start as the first data file does.
func (e *Engine) mayHoldRows(path string) bool {
	name := plainName(path)
	switch {
	case documents.MatchString(name):
		return false
	case dataNames.MatchString(name):
		return true
	case paperwork.MatchString(strings.TrimSuffix(name, filepath.Ext(name))):
		return false
	case !e.startsAsText(path):
		return true
	}
	header := sheet.Glance(path, e.spec.Text)
	if len(header) == 1 && e.set.format == formatSheet && slices.Equal(header, sheet.Glance(e.set.files[0].path, e.spec.Text)) {
		return true
	}
	return len(header) != 1 || e.formatOfText(path) == formatJSON
}

func (e *Engine) startsAsText(path string) bool {
	const enough = 4096
	text, err := e.openText(path)
	if err != nil {
		return false
	}
	defer text.Close()
	_, err = io.ReadAll(io.LimitReader(text, enough))
	return err == nil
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
