package local

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/warehouse"
	"skewscope/warehouse/local/delta"
)

// Contents is what a folder holds, by name. Hidden names are left out.
type Contents struct {
	OneTable string // why the folder is itself one table, as a clause; empty if it is not
	Tables   []string
	Strays   []string
}

// List sorts a folder's files and subfolders into tables and strays. What can't be looked at may be a table, and is listed as one.
func List(folder string) (c Contents, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return c, err
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case isHidden(name):
		case mayBeTable(filepath.Join(folder, name)):
			c.Tables = append(c.Tables, name)
		default:
			c.Strays = append(c.Strays, name)
		}
	}
	c.OneTable = whyOneTable(folder, entries, c.Tables)
	return c, nil
}

func mayBeTable(path string) bool {
	name := plainName(path)
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return true
	case info.IsDir():
		inside := path + string(filepath.Separator) // which follows a link
		return versionedError(path) != nil || hidesData(inside, "") || namesData(inside)
	case !info.Mode().IsRegular():
		return false
	case formatByName(path) != "":
		return true
	case otherText.MatchString(name):
		return filepath.Ext(name) != ".txt" // which is more often notes
	}
	found, _ := formatOf(path) // with such a name, a file that can't be read is no table
	return found != ""
}

// namesData reports whether a folder holds a file that is named as data, even an empty one.
func namesData(folder string) (found bool) {
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error { // the walk returns no error of its own
		switch {
		case err != nil || path == folder:
		case entry.IsDir() && isHidden(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && !isHidden(entry.Name()) && formatByName(path) != "":
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found
}

var (
	// writersPart matches the files of Spark, Hive, Trino, Snowflake, Redshift, BigQuery, DuckDB and Dask.
	writersPart = regexp.MustCompile(`^(part[-_.](\w-)?\d|\d{6}_\d|data(_\d{1,3})+\.|\d{12}(\.|$))|\d{4}_part_\d\d`)
	onlyNumbers = regexp.MustCompile(`^\d[\d_-]*(\.|$)`)
)

func whyOneTable(folder string, entries []fs.DirEntry, tables []string) string {
	if versionedError(folder) != nil {
		return "a table's log lists its files"
	}
	var parts []string
	for _, entry := range entries {
		name := entry.Name()
		_, isPartition := parsePartition(name)
		switch {
		case name == "_spark_metadata":
			return "a stream's log lists its files"
		case isHidden(name):
		case isPartition && entry.IsDir():
			return name + " is a partition"
		case !entry.IsDir() && writersPart.MatchString(name):
			parts = append(parts, name)
		}
	}
	if others := slices.DeleteFunc(slices.Clone(tables), writersPart.MatchString); len(parts) > len(others) {
		return parts[0] + " is named as a part is"
	}
	isNamed := func(name string) bool { return !onlyNumbers.MatchString(name) }
	if len(tables) > 1 && !slices.ContainsFunc(tables, isNamed) {
		return "what it holds is named by numbers alone"
	}
	return ""
}

// Size is the size that [Engine.Describe] would give, from the file system or a Delta log alone.
// It fails where a scan would doubt that these files are the whole table, and where one is plainly broken.
func Size(ctx context.Context, path string, spec answer.Spec) (model.Size, error) {
	if _, err := os.Stat(path); err != nil {
		return model.Size{}, fmt.Errorf("%s can't be opened (%w); mend it, or move it out", path, errors.Unwrap(err))
	}
	t := warehouse.Table{Size: model.Size{Origin: model.SizeFromFiles}, Hints: make(map[string]warehouse.Hint)}
	describe := describeFiles
	if isDeltaTable(path) {
		describe = describeLog
	}
	if err := describe(ctx, path, spec, &t); err != nil {
		return model.Size{}, err
	}
	if w := t.Warnings.First(doubt.Withholds); w != nil {
		return model.Size{}, errors.New(w.Message)
	}
	return t.Size, nil
}

func describeFiles(_ context.Context, path string, spec answer.Spec, t *warehouse.Table) error {
	set, err := findFiles(path)
	if err != nil {
		return err
	}
	for _, f := range set.files {
		if err := f.checkMarkers(set.format, spec.Text); err != nil {
			return fmt.Errorf("can't read %s: %w", f.name, err)
		}
	}
	t.Size.Bytes = set.bytes()
	t.Warnings = set.warnings()
	return (&Engine{spec: spec, set: set}).refuseLeftOut()
}

// describeLog starts DuckDB, since a checkpoint is Parquet.
func describeLog(ctx context.Context, path string, spec answer.Spec, t *warehouse.Table) error {
	e, err := Open(path, spec, nil)
	if err != nil {
		return err
	}
	defer e.Close()
	snapshot, err := delta.Read(ctx, path, e.readCheckpoint)
	if err != nil {
		return fmt.Errorf("can't read %s: %w", path, err)
	}
	e.describeDelta(t, snapshot, nil)
	return nil
}
