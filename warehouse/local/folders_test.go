//go:build cgo

package local_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// keyed is a CSV file of one row.
func keyed(k int) string { return fmt.Sprintf("k\n%d\n", k) }

func (fs files) with(more files) files {
	all := maps.Clone(fs)
	maps.Copy(all, more)
	return all
}

func TestHiddenNames(t *testing.T) {
	table := files{"t/d=1/a.csv": keyed(1)}
	const alone = "k integer: 1; d integer: 1"
	var cases []fileCase
	for path, want := range map[string]string{
		"__NULL__/b.csv":            "k integer: 1 2; d integer: 1 ∅",
		"_NULL_/b.csv":              "k integer: 1 2; d integer: 1 ∅",
		"d=__NULL__/b.csv":          "k integer: 1 2; d integer: 1 ∅",
		"_old/_temporary/b.csv":     alone,
		"_temporary/0/b.csv":        alone,
		".spark-staging-1a2b/b.csv": alone,
		"d=1/._a.csv":               alone,
		"_notes/b.md":               alone,
	} {
		for _, source := range []string{"t", "t/**/*.csv"} {
			cases = append(cases, fileCase{name: path + " in " + source, files: table.with(files{"t/" + path: keyed(2)}), source: source, want: want})
		}
	}
	runCases(t, append(cases,
		fileCase{name: "hidden parts", files: table.with(files{"t/_old/000": keyed(2)}), source: "t", refusal: "holds data in _old"},
		fileCase{name: "a hidden file", files: table.with(files{"t/d=1/_b.csv": keyed(2)}), source: "t/**/*.csv", refusal: "holds data in d=1/_b.csv"},
		fileCase{name: "Parquet's summary", files: table.with(files{"t/_metadata": "PAR1"}), source: "t", want: alone},
		fileCase{name: "nothing else", files: files{"t/_old/a.csv": keyed(1)}, source: "t", refusal: "name that file or folder"},
		fileCase{name: "named", files: files{"t/_old/a.csv": keyed(1)}, source: "t/_old", want: "k integer: 1"},
	))
}

func TestPartsWithNoExtension(t *testing.T) {
	packed := func(text string) string {
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		_, err := w.Write([]byte(text))
		must(t, err)
		must(t, w.Close())
		return out.String()
	}
	runCases(t, []fileCase{
		{name: "plain", files: files{"t/000000_0": keyed(1), "t/000001_0": keyed(2)}, source: "t", want: "k integer: 1 2"},
		{name: "packed", files: files{"t/00.gz": packed(keyed(1)), "t/01.gz": packed(keyed(2))}, source: "t/*", want: "k integer: 1 2"},
		{name: "numbered last", files: files{"t/a.csv0000_part_00": keyed(1), "t/a.csv0001_part_00": keyed(2)}, source: "t", want: "k integer: 1 2"},
		{name: "JSON", files: files{"t/00.gz": packed(`{"k":1,"v":2}`), "t/01": `{"k":2}`}, source: "t", want: "k integer: 1 2; v integer: 2 ∅"},
		{name: "paperwork", files: files{"t/00": keyed(1), "t/manifest": `{"entries":[]}`, "t/README": "Hello"}, source: "t", want: "k integer: 1; !files_skipped"},
		{name: "beside named data", files: files{"t/a.csv": keyed(1), "t/notes": "Hello"}, source: "t", want: "k integer: 1; !files_skipped"},
	})
}

func TestCommitMarkers(t *testing.T) {
	table := files{
		"t/_started_1": "", "t/_committed_1": `{"added":["p0-tid-1-a.csv"],"removed":[]}`, "t/p0-tid-1-a.csv": keyed(1),
	}
	failed := table.with(files{"t/_started_2": "", "t/p0-tid-2-a.csv": keyed(2)})
	overwrite := files{"t/_committed_2": `{"added":["p0-tid-2-a.csv"],"removed":["p0-tid-1-a.csv"]}`}
	runCases(t, []fileCase{
		{name: "whole", files: table, source: "t", want: "k integer: 1"},
		{name: "failed write", files: failed, source: "t", want: "k integer: 1; !uncommitted_files"},
		{name: "through a glob", files: failed, source: "t/*.csv", want: "k integer: 1; !uncommitted_files"},
		{name: "named alone", files: failed, source: "t/p0-tid-2-a.csv", want: "k integer: 2"},
		{name: "retried task", files: table.with(files{"t/p0-tid-1-b.csv": keyed(1)}), source: "t", want: "k integer: 1; !uncommitted_files"},
		{name: "of another format", files: table.with(files{"t/p0-tid-1-b.parquet": "PAR1"}), source: "t", want: "k integer: 1; !uncommitted_files"},
		{name: "overwritten", files: failed.with(overwrite), source: "t", want: "k integer: 2; !uncommitted_files"},
		{name: "markers vacuumed", files: table.with(files{"t/p0-tid-3-a.csv": keyed(3), "t/b.csv": keyed(4)}), source: "t", want: "k integer: 1 3 4"},
		{name: "files vacuumed", files: table.with(files{"t/_committed_0": `{"added":["p0-tid-0-a.csv"]}`}), source: "t", want: "k integer: 1"},
		{name: "file missing", files: table.with(files{"t/_committed_1": `{"added":["p0-tid-1-a.csv","p1-tid-1-a.csv"]}`}), source: "t", want: "k integer: 1; !missing_files"},
		{name: "each folder has its own", files: files{"t/d=1/_started_1": "", "t/d=1/p-tid-1-a.csv": keyed(1), "t/d=2/p-tid-1-a.csv": keyed(2)},
			source: "t", want: "k integer: 2; d integer: 2; !uncommitted_files"},
		{name: "nothing committed", files: files{"t/_started_1": "", "t/p-tid-1-a.csv": keyed(1)}, source: "t", refusal: "no committed data"},
		{name: "damaged", files: table.with(files{"t/_committed_1": `{"added":["p0`}), source: "t", refusal: "_committed_1 is not a list"},
	})
}

func TestStreamingLog(t *testing.T) {
	batch := func(names ...string) string {
		lines := []string{"v1"}
		for _, name := range names {
			lines = append(lines, `{"path":"s3://bucket/first/home/`+name+`","size":4,"isDir":false,"action":"add"}`)
		}
		return strings.Join(lines, "\n")
	}
	const log = "t/_spark_metadata/"
	data := files{"t/d=1/a.csv": keyed(1), "t/d=1/b.csv": keyed(2), "t/d=2/a.csv": keyed(3)}
	table := data.with(files{log + "0": batch("d=1/a.csv"), log + ".0.crc": "crc", log + "1": batch()})
	const first = "k integer: 1; d integer: 1; !uncommitted_files"
	runCases(t, []fileCase{
		{name: "leftovers", files: table, source: "t", want: first},
		{name: "from above", files: table, source: ".", want: first},
		{name: "through a glob", files: table, source: "t/*/*.csv", want: first},
		{name: "one partition", files: table.with(files{log + "2": batch("d=2/a.csv")}), source: "t/d=1", want: "k integer: 1; !uncommitted_files"},
		{name: "compacted", files: data.with(files{log + "8": batch("d=1/b.csv"), log + "9.compact": batch("d=1/a.csv"), log + "10": batch("d=2/a.csv")}),
			source: "t", want: "k integer: 1 3; d integer: 1 2; !uncommitted_files"},
		{name: "deleted", files: table.with(files{log + "2": batch("d=1/b.csv"), log + "3": strings.Replace(batch("d=1/b.csv"), "add", "delete", 1)}), source: "t", want: first},
		{name: "escapes", files: files{"t/d=a b%3A/a.csv": keyed(1), log + "0": batch("d=a%20b%253A/a.csv")}, source: "t", want: "k integer: 1; d text: a b:"},
		{name: "file missing", files: table.with(files{log + "2": batch("d=3/a.csv")}), source: "t", want: first + "; !missing_files"},
		{name: "batch missing", files: table.with(files{log + "3": batch()}), source: "t", refusal: "lacks batch 2"},
		{name: "newer", files: table.with(files{log + "2": "v2\n"}), source: "t", refusal: "not version 1"},
		{name: "cut", files: table.with(files{log + "2": "v1\n{\"pa"}), source: "t", refusal: "not a list of files"},
	})
}

func TestManifests(t *testing.T) {
	lists := func(names ...string) string {
		return `{"files": ["s3://b/t/` + strings.Join(names, `", "s3://b/t/`) + `"]}`
	}
	versions := files{
		"t/v1/r.csv": keyed(1), "t/v1/r-Manifest.json": lists("v1/r.csv"),
		"t/v2/r.csv": keyed(2), "t/v2/r-Manifest.json": lists("v2/r.csv"),
	}
	const row = `{"k": 1}`
	runCases(t, []fileCase{
		{name: "beside JSON", files: files{"t/data/a.json": row, "t/manifest-files.json": lists("data/a.json"), "t/manifest-summary.json": `{"n": 1}`},
			source: "t", want: "k integer: 1; !files_skipped"},
		{name: "a file is missing", files: files{"t/a.csv": keyed(1), "t/manifest": lists("a.csv", "b.csv")}, source: "t", want: "k integer: 1; !files_skipped; !missing_files"},
		{name: "versions", files: versions.with(files{"t/r-Manifest.json": lists("v2/r.csv")}), source: "t", refusal: "only 1 of the 2 data files, and the others may be older versions; open just those that it lists, such as v2/r.csv"},
		{name: "versions alone", files: versions, source: "t", refusal: "is a manifest"},
		{name: "one version", files: versions, source: "t/v2", want: "k integer: 2; !files_skipped"},
		{name: "nothing else", files: files{"t/ship_manifest.json": row}, source: "t", want: "k integer: 1"},
	})
}

func TestNamesThatAreNotUTF8(t *testing.T) {
	if err := os.WriteFile(filepath.Join(t.TempDir(), "caf\xe9"), nil, 0o600); err != nil {
		t.Skip("this file system allows none")
	}
	var cases []fileCase
	for extension, content := range map[string]string{"csv": keyed(1), "json": `{"k": 1}`, "parquet": "SELECT 1 AS k"} {
		cases = append(cases, fileCase{name: extension, files: files{"t/caf\xe9." + extension: content}, source: "t", want: "k integer: 1"})
	}
	runCases(t, cases)
}

func TestAWatchFileIsNoTable(t *testing.T) {
	runCases(t, []fileCase{{name: "alone", files: files{"t.yaml": "flows:\n  - name: a\n"}, refusal: "skewscope check"}})
}
