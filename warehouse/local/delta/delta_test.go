package delta

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	dt "skewscope/warehouse/local/internal/deltatest"
)

// table maps paths to contents. Its Parquet checkpoints hold JSON lines, which readLines gives back.
type table map[string]string

var (
	oneColumn = dt.Struct(dt.Field("k", "long"))
	create    = dt.Protocol() + dt.Metadata(oneColumn, "")
)

// write adds the data files a, b and c.
func (files table) write(t testing.TB) (root string) {
	t.Helper()
	root = t.TempDir()
	all := table{"a": "x", "b": "x", "c": "x"}
	maps.Copy(all, files)
	for name, content := range all {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(strings.ReplaceAll(content, "ROOT", filepath.ToSlash(root))), 0o600))
	}
	return root
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readLines(_ context.Context, path string) ([]string, error) {
	content, err := os.ReadFile(path)
	return strings.Split(strings.TrimSpace(string(content)), "\n"), err
}

// summarise gives the version, then each file with its partition values and deleted rows, then any clustering.
func summarise(ctx context.Context, root string) (string, error) {
	const rowsInFile = 100
	s, err := Read(ctx, root, readLines)
	if err != nil {
		return "", err
	}
	text := fmt.Sprint("v", s.Version)
	for _, f := range s.Files {
		text += " " + f.Name
		for _, name := range s.Partitions {
			text += fmt.Sprintf("(%s=%s)", name, f.Values[name])
		}
		if f.Deleted == nil {
			continue
		}
		if err := f.Deleted.Each(rowsInFile, func(row uint64) { text += fmt.Sprint("-", row) }); err != nil {
			return "", err
		}
	}
	for _, name := range s.Clustering {
		text += " by " + name
	}
	return text, nil
}

type logCase struct {
	files   table
	want    string
	refusal string
}

func runCases(t *testing.T, cases map[string]logCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			got, err := summarise(t.Context(), c.files.write(t))
			refusedWrongly := err != nil && (c.refusal == "" || !strings.Contains(err.Error(), c.refusal))
			if refusedWrongly || got != c.want {
				t.Errorf("got %q and the error %v, want %q", got, err, c.want+c.refusal)
			}
		})
	}
}

// commits numbers them from 0.
func commitFiles(contents ...string) table {
	files := make(table)
	for version, content := range contents {
		files[dt.Commit(version)] = content
	}
	return files
}

func (files table) with(name, content string) table {
	files[name] = content
	return files
}

func TestCommits(t *testing.T) {
	runCases(t, map[string]logCase{
		"empty":         {files: commitFiles(create), want: "v0"},
		"removed":       {files: commitFiles(create+dt.Add("a")+dt.Add("b"), dt.Remove("a")+dt.Add("c")), want: "v1 b c"},
		"restored":      {files: commitFiles(create+dt.Add("a"), dt.Remove("a"), dt.Add("a")), want: "v2 a"},
		"added twice":   {files: commitFiles(create+dt.Add("a"), dt.Add("a")), want: "v1 a"},
		"other actions": {files: commitFiles(create + `{"cdc":{"path":"b"}}` + "\r\n\n" + `{"commitInfo":{}}`), want: "v0"},
		"unfinished":    {files: commitFiles(create).with("_delta_log/.tmp/00000000000000000001.json", dt.Add("a")), want: "v0"},
		"no commit":     {files: table{"_delta_log/notes": "x"}, refusal: "holds no commit"},
		"renamed":       {files: commitFiles(create).with(strings.TrimSuffix(dt.Commit(1), ".json")+" (1).json", dt.Add("a")), refusal: dt.Commit(1) + " is missing"},
		"packed":        {files: commitFiles(create).with(dt.Commit(1)+".gz", dt.Add("a")), refusal: dt.Commit(1) + " is missing"},
		"gap":           {files: commitFiles(create).with(dt.Commit(2), dt.Add("a")), refusal: dt.Commit(1) + " is missing"},
		"no start":      {files: table{dt.Commit(1): create}, refusal: dt.Commit(0) + " is missing"},
		"no end":        {files: commitFiles(create).with("_delta_log/_last_checkpoint", `{"version":10}`), refusal: dt.Commit(1) + " is missing"},
		"only its crc":  {files: commitFiles(create).with(dt.Log(1, "crc"), "{}"), refusal: dt.Commit(1) + " is missing"},
		"cut":           {files: commitFiles(create, `{"add":{"pa`), refusal: dt.Commit(1) + `" is damaged`},
		"blank":         {files: commitFiles(create, ""), refusal: dt.Commit(1) + `" is empty`},
		"no schema":     {files: commitFiles(dt.Protocol()), refusal: "no schema"},
		"missing file":  {files: commitFiles(create + dt.Add("gone")), refusal: `"gone" is missing`},
		"vacuumed":      {files: commitFiles(create+dt.Add("gone"), dt.Remove("gone")), want: "v1"},
		"a folder":      {files: commitFiles(create + dt.Add(".")), refusal: "not a regular file"},
	})
}

func TestCheckpoints(t *testing.T) {
	const v2 = "checkpoint.0a1b2c3d-0000-4000-8000-000000000000."
	part := func(n, of int) string { return dt.Log(1, fmt.Sprintf("checkpoint.%010d.%010d.parquet", n, of)) }
	sidecar := func(path string) string { return fmt.Sprintf(`{"sidecar":{"path":%q}}`+"\n", path) }
	withSidecars := func(kind string) table {
		return table{
			dt.Log(5, kind): create + sidecar("1.parquet") + sidecar("file://ROOT/_delta_log/_sidecars/2.parquet"),

			"_delta_log/_sidecars/1.parquet": dt.Add("a"), "_delta_log/_sidecars/2.parquet": dt.Add("b"),
		}
	}
	classic := dt.Log(1, "checkpoint.parquet")
	runCases(t, map[string]logCase{
		"classic":          {files: table{classic: create + dt.Add("a") + dt.Add("b"), dt.Commit(2): dt.Remove("a")}, want: "v2 b"},
		"the newest":       {files: table{classic: "damaged", dt.Log(3, "checkpoint.parquet"): create + dt.Add("c")}, want: "v3 c"},
		"tombstones":       {files: table{classic: create + dt.Add("a") + dt.Remove("a")}, want: "v1 a"},
		"gap after":        {files: table{classic: create, dt.Commit(3): dt.Add("a")}, refusal: dt.Commit(2) + " is missing"},
		"parts":            {files: table{part(1, 2): dt.Add("a"), part(2, 2): create + dt.Add("b")}, want: "v1 a b"},
		"a part is absent": {files: commitFiles(create, dt.Add("c")).with(part(1, 2), create+dt.Add("a")), want: "v1 c"},
		"parts of two":     {files: table{part(1, 2): create, part(2, 3): dt.Add("a")}, refusal: "no complete checkpoint"},
		"V2 in JSON":       {files: withSidecars(v2 + "json"), want: "v5 a b"},
		"V2 in Parquet":    {files: withSidecars(v2 + "parquet"), want: "v5 a b"},
		"V2, classic name": {files: withSidecars("checkpoint.parquet"), want: "v5 a b"},
		"missing sidecar":  {files: table{classic: create + sidecar("1.parquet")}, refusal: `_sidecars/1.parquet" is missing`},
		"remote sidecar":   {files: table{classic: create + sidecar("s3://bucket/1.parquet")}, refusal: "not on this machine"},
	})
}

func TestProtocolAndSchema(t *testing.T) {
	mapped := dt.Struct(dt.Mapped("k", "long", "col-1", 1), dt.Mapped("Day", "string", "col-2", 2))
	values := dt.Add("a", `"partitionValues":{"col-2":"physical","day":"logical"}`)
	cluster := func(columns string, removed bool) string {
		return fmt.Sprintf(`{"domainMetadata":{"domain":"delta.clustering","configuration":%q,"removed":%t}}`, `{"clusteringColumns":`+columns+`}`, removed)
	}
	byName := dt.Protocol("columnMapping") + dt.Metadata(mapped, "name")
	deep := oneColumn
	for range maxDepth {
		deep = dt.Struct(dt.Field("k", deep))
	}
	runCases(t, map[string]logCase{
		"feature":         {files: commitFiles(create, dt.Protocol("deletionVectors", "catalogManaged")), refusal: `feature "catalogManaged"`},
		"feature dropped": {files: commitFiles(create, dt.Protocol("catalogManaged"), dt.Protocol()), want: "v2"},
		"version":         {files: commitFiles(create, `{"protocol":{"minReaderVersion":4}}`), refusal: "reader version 4"},
		"mapped":          {files: commitFiles(dt.Protocol("columnMapping") + dt.Metadata(mapped, "name", "Day") + values), want: "v0 a(Day=physical)"},
		"may not map":     {files: commitFiles(dt.Protocol() + dt.Metadata(mapped, "name", "Day") + values), want: "v0 a(Day=logical)"},
		"unknown mode":    {files: commitFiles(byName, dt.Metadata(mapped, "hash")), refusal: `mode "hash"`},
		"unmapped field":  {files: commitFiles(byName, dt.Metadata(oneColumn, "name")), refusal: "physical name"},
		"clustered":       {files: commitFiles(byName, cluster(`[["col-2"],["col-1","inner"]]`, false)), want: "v1 by Day"},
		"by bare names":   {files: commitFiles(byName, cluster(`["col-1"]`, false)), want: "v1 by k"},
		"no longer":       {files: commitFiles(byName, cluster(`["col-1"]`, false), cluster(`["col-1"]`, true)), want: "v2"},
		"not a column":    {files: commitFiles(create, dt.Metadata(oneColumn, "", "p")), refusal: `column "p" is not in its schema`},
		"not an integer":  {files: commitFiles(create, dt.Metadata(oneColumn, "", "k")+dt.Add("a", `"partitionValues":{"k":"1.5"}`)), refusal: `"1.5" is not one`},
		"twins":           {files: commitFiles(create, dt.Metadata(dt.Struct(dt.Field("k", "long"), dt.Field("K", "long")), "")), refusal: "shares its name"},
		"deep":            {files: commitFiles(create, dt.Metadata(deep, "")), refusal: "limit of 50 levels"},
	})
}

func TestPaths(t *testing.T) {
	cases := map[string]logCase{
		"encoded":       {files: commitFiles(create+dt.Add("p=a%252Fb%20c+d/e")).with("p=a%2Fb c+d/e", "x"), want: "v0 p=a%2Fb c+d/e"},
		"absolute":      {files: commitFiles(create + dt.Add("file://ROOT/a") + dt.Add("file:ROOT/b") + dt.Add("ROOT/c")), want: "v0 a b c"},
		"two spellings": {files: commitFiles(create+dt.Add("%61"), dt.Remove("file:ROOT/a")), want: "v1"},
		"once remote":   {files: commitFiles(create+dt.Add("s3://bucket/a"), dt.Remove("s3://bucket/a")), want: "v1"},
	}
	for _, uri := range []string{"s3://bucket/a", "dbfs:/a", "https://host.invalid/a", "file://host.invalid/a", "file:////host.invalid/a", "//host.invalid/a", "%5C%5Chost.invalid/a"} {
		cases[uri] = logCase{files: commitFiles(create + dt.Add(uri+"?token=1")), refusal: uri + `", which is not on this machine`}
	}
	runCases(t, cases)
}

func TestDeletionVectors(t *testing.T) {
	// Z85 for the bytes 86 4f d2 6f b5 59 f7 5b is HelloWorld.
	const where, name = "xyHelloWorldHelloWorld", "xy/deletion_vector_864fd26f-b559-f75b-864f-d26fb559f75b.bin"
	stored := "\x01" + dt.Framed(1) + dt.Framed(2, 99)
	second := 1 + len(dt.Framed(1))
	onDisk := func(content string) table {
		return commitFiles(create+dt.Add("a", dt.Stored("u", where, second, 2, 99))).with(name, content)
	}
	first := create + dt.Add("a", dt.Inline(1))
	runCases(t, map[string]logCase{
		"inline":       {files: commitFiles(create + dt.Add("a", dt.Inline(0, 5, 64))), want: "v0 a-0-5-64"},
		"remove first": {files: commitFiles(first, dt.Remove("a", dt.Inline(1))+dt.Add("a", dt.Inline(1, 2))), want: "v1 a-1-2"},
		"add first":    {files: commitFiles(first, dt.Add("a", dt.Inline(1, 2))+dt.Remove("a", dt.Inline(1))), want: "v1 a-1-2"},
		"purged":       {files: commitFiles(first, dt.Remove("a", dt.Inline(1))), want: "v1"},
		"on disk":      {files: onDisk(stored), want: "v0 a-2-99"},
		"by its path":  {files: commitFiles(create+dt.Add("a", dt.Stored("p", "file://ROOT/v", 1, 1))).with("v", stored), want: "v0 a-1"},
		"remote":       {files: commitFiles(create + dt.Add("a", dt.Stored("p", "s3://bucket/v", 1, 1))), refusal: "not on this machine"},
		"missing":      {files: commitFiles(create + dt.Add("a", dt.Stored("u", where, 1, 1))), refusal: name + `" is missing`},
		"cut":          {files: onDisk(stored[:len(stored)-1]), refusal: "cut short"},
		"altered":      {files: onDisk(strings.Replace(stored, "c\x00", "b\x00", 1)), refusal: "checksum"},
		"newer":        {files: onDisk("\x02" + stored[1:]), refusal: "format version 2"},
		"past the end": {files: commitFiles(create + dt.Add("a", dt.Inline(1<<32))), refusal: "row 4294967296 of a file with 100"},
		"miscounted":   {files: commitFiles(create + dt.Add("a", dt.Inline(1, 1))), refusal: "1 rows where the log says 2"},
	})
}
