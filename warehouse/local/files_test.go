//go:build cgo

package local_test

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse"
	"skewscope/warehouse/local"
)

func TestPartitionFolders(t *testing.T) {
	for extension, content := range map[string]string{"parquet": "SELECT 7 AS v", "csv": "v\n7\n", "json": `{"v":7}`} {
		in := func(folders ...string) files {
			fs := make(files)
			for _, folder := range folders {
				fs["t/"+folder+"/part."+extension] = content
			}
			return fs
		}
		nullCode := "text_like_null"
		if extension == "csv" { // where it may mean NULL
			nullCode = "null_text"
		}
		t.Run(extension, func(t *testing.T) {
			runCases(t, []fileCase{
				{name: "default partition", files: in("year=2002", "year=__HIVE_DEFAULT_PARTITION__"), source: "t", want: "v integer: 7×2; year integer: 2002 ∅"},
				{name: "escapes", files: in("ts=2023-01-01 00%3A00%3A00"), source: "t/", want: "v integer: 7; ts timestamp: 2023-01-01 00:00:00"},
				{name: "spelling", files: in("m=01", "m=1", "m=10", "m=9"), source: "t", want: "v integer: 7×4; m integer: 01 1 9 10"},
				{name: "text", files: in("c=a+b", "c=50%", "c=it's%2F%00", "c=NULL", "c=[x]"), source: "t", want: "v integer: 7×5; c text: 50% NULL [x] a+b it's/\x00; !" + nullCode},
				{name: "two levels", files: in("y=1/m=2", "y=1/m=3", "Y=2/m=2"), source: "t", want: "v integer: 7×3; Y integer: 1×2 2; m integer: 2×2 3"},
				{name: "glob", files: in("y=1", "y=2", "y=3"), source: "t/y=[12]/*." + extension, want: "v integer: 7×2; y integer: 1 2"},
				{name: "outside", files: in("y=1", "."), source: "t", want: "v integer: 7×2; y integer: 1 ∅; !outside_partitions"},
				{name: "also a column", files: in("v=7"), source: "t", want: "v integer: 7"},
			})
		})
	}
}

func TestFoldersAndGlobs(t *testing.T) {
	delta := files{"t/_delta_log/0.json": "{}", "t/y=1/a.parquet": "SELECT 1 AS k"}
	runCases(t, []fileCase{
		{name: "columns in any order", files: files{"t/a.csv": "k,v\n1,x\n", "t/b.tsv": "V\tK\ny\t1\n"}, source: "t", want: "k integer: 1×2; v text: x y"},
		{name: "a column added later", files: files{"t/a.parquet": "SELECT 1 AS k", "t/b.parquet": "SELECT 2 AS v, 1 AS k"}, source: "t", want: "k integer: 1×2; v integer: 2 ∅"},
		{name: "a type changed later", files: files{"t/a.parquet": "SELECT 1 AS k", "t/b.parquet": "SELECT '01' AS k"}, source: "t", want: "k text: 01 1; !mixed_types"},
		{name: "rows follow their folder", files: files{"t/y=1/a.parquet": "SELECT 1 AS k WHERE false", "t/y=2/a.parquet": "SELECT 1 AS k FROM range(3)", "t/y=10/a.parquet": "SELECT 1 AS k"},
			source: "t", want: "k integer: 1×4; y integer: 2×3 10"},
		{name: "JSON rows follow theirs", files: files{"t/y=1/a.json": "\n", "t/y=2/a.json": `{"k":1}{"k":1}`, "t/y=10/a.json": `[{"k":1}]`},
			source: "t", want: "k integer: 1×3; y integer: 2×2 10"},
		{name: "no extension", files: files{"t/000000_0": "SELECT 1 AS k", "t/README.md": "hello"}, source: "t", want: "k integer: 1; !files_skipped"},
		{name: "each file once", files: files{"t/a/b/c.csv": "k\n1\n"}, source: "t/**", want: "k integer: 1"},
		{name: "two tables", files: files{"t/a.csv": "k\n1\n", "t/b.csv": "v\n1\n"}, source: "t", refusal: "the columns of b.csv differ"},
		{name: "parts with no header", files: files{"t/a.csv": "x\n1\n", "t/b.csv": "y\n1\n"}, source: "t", refusal: "--no-header"},
		{name: "an empty compressed part", files: files{"t/a.csv.gz": gzipped(""), "t/b.csv.gz": gzipped("k\n1\n")}, source: "t", want: "k integer: 1"},
		{name: "only empty parts", files: files{"t/a.csv.gz": gzipped(""), "t/b.csv.gz": gzipped("")}, source: "t", refusal: "it is empty"},
		{name: "a cut part", files: files{"t/a.csv.gz": gzipped("k\n1\n")[:10], "t/b.csv.gz": gzipped("k\n1\n")}, source: "t", refusal: "a.csv.gz"},
		{name: "a long extension", files: files{"t/a.csv": "k\n1\n", "t/b.csv.gzip": gzipped("k\n1\n")}, source: "t", want: "k integer: 1×2"},
		{name: "Delta without its log", files: files{"t/a.parquet": "SELECT 1 AS k", "t/deletion_vector_00000000-0000-0000-0000-000000000000.bin": "x"},
			source: "t", refusal: "without its _delta_log"},
		{name: "two formats", files: files{"t/a.csv": "k\n1\n", "t/b.json": "{}"}, source: "t", refusal: "mixes CSV and JSON"},
		{name: "no data", files: files{"t/_SUCCESS": ""}, source: "t", refusal: "holds no"},
		{name: "no match", files: files{"a.csv": "k\n1\n"}, source: "*.parquet", refusal: "no such file"},
		{name: "Delta", files: delta, source: "t", refusal: "holds no commit"},
		{name: "above Delta", files: delta, source: ".", refusal: "Delta table"},
		{name: "inside Delta", files: delta, source: "t/y=1", refusal: "Delta table"},
		{name: "glob over Delta", files: delta, source: "t/**/*.parquet", refusal: "Delta table"},
		{name: "Hudi", files: files{"t/.hoodie/hoodie.properties": "x", "t/a.parquet": "SELECT 1 AS k"}, source: "t", refusal: "Hudi table"},
		{name: "Iceberg", files: files{"t/metadata/v1.metadata.json": "{}", "t/data/a.parquet": "SELECT 1 AS k"}, source: "t/data", refusal: "Iceberg table"},
	})
}

func TestMarkersAreNotData(t *testing.T) {
	const data = "k\n1\n"
	files{"t/y=1/a.csv": data, "t/y=1/.a.csv.crc": "crc", "t/_SUCCESS": "{}", "t/_temporary/b.csv": data, "t/y=2/empty.csv": ""}.enter(t)
	for _, source := range []string{"t", "t/**/*"} {
		p := mustScan(t, source)
		want := &model.Layout{Files: []model.File{{Name: "y=1/a.csv", Bytes: int64(len(data))}}, Partitions: []string{"y"}, Empty: []string{"y=2"}}
		if p.Rows != 1 || p.Size.Bytes != int64(len(data)) || !reflect.DeepEqual(p.Layout, want) || p.Column("y").Role != model.RolePartition {
			t.Errorf("%s: got %d rows in %d bytes, laid out as %+v", source, p.Rows, p.Size.Bytes, p.Layout)
		}
	}
}

func TestFileChangingMidScan(t *testing.T) {
	changes := map[string]func() error{
		"replaced": func() error { return os.Rename("new.parquet", "t.parquet") },
		"cut":      func() error { return os.Truncate("t.parquet", 20) },
		"removed":  func() error { return os.Remove("t.parquet") },
	}
	for name, change := range changes {
		t.Run(name, func(t *testing.T) {
			files{"t.parquet": "SELECT 1 AS k", "new.parquet": "SELECT 2 AS k"}.enter(t)
			s, err := open(t, "t.parquet", answer.Spec{})
			must(t, err)
			defer s.Close()
			must(t, change())
			err = s.Scan(t.Context())
			if _, ok := errors.AsType[*warehouse.SourceError](err); !ok || !strings.Contains(err.Error(), "t.parquet changed") {
				t.Errorf("got %v", err)
			}
			if c := s.Profile().Columns[0]; c.State == model.StateDone {
				t.Errorf("measured %+v", c)
			}
		})
	}
}

func TestNothingIsLeftBehind(t *testing.T) {
	files{"good.csv": "k\n1\n", "good.json": `{"k":1}`, "bad.csv": "k,v\n1\n"}.enter(t)
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	for _, source := range []string{"good.csv", "good.json", "bad.csv"} {
		if _, err := scan(t, source, answer.Spec{}); (err != nil) != (source == "bad.csv") {
			t.Errorf("%s: %v", source, err)
		}
	}
	for dir, want := range map[string]int{temp: 0, ".": 3} {
		if entries, err := os.ReadDir(dir); err != nil || len(entries) != want {
			t.Errorf("%s holds %v (%v)", dir, entries, err)
		}
	}
}

func TestLooksLikePath(t *testing.T) {
	for source, want := range map[string]bool{
		"a.csv": true, "A.PARQUET": true, "a.json.gz": true, "a.csv.zst": true, "part.bz2": true, "data/x": true, "*.x": true, `C:\data`: true,
		"main.sales.orders": false, "orders": false, "main.`a/b`.t": false,
	} {
		if got := local.LooksLikePath(source); got != want {
			t.Errorf("LooksLikePath(%q) = %t", source, got)
		}
	}
}
