//go:build cgo

package local_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"skewscope/fixtures/sheet"
	"skewscope/model/answer"
	"skewscope/warehouse/local"
)

func TestTextFilesThatDisagree(t *testing.T) {
	csvs := func(a, b string) files { return files{"t/a.csv": a, "t/b.csv": b} }
	jsons := func(a, b string) files { return files{"t/a.json": a, "t/b.json": b} }
	cases := []fileCase{
		{name: "a column gained", files: csvs("k,v\n1,a\n", "new,K,v\n7,2,a\n"), want: "k integer: 1 2; v text: a×2; new integer: 7 ∅; !columns_differ"},
		{name: "a column lost", files: csvs("k,v,old\n1,a,7\n", "v,k\na,2\n"), want: "k integer: 1 2; v text: a×2; old integer: 7 ∅; !columns_differ"},
		{name: "a column gained, and no rows", files: csvs("k,v\n1,a\n", "k,v,new\n"), want: "k integer: 1; v text: a; new text: ∅; !columns_differ"},
		{name: "a column renamed", files: csvs("k,v\n1,a\n", "k,w\n2,a\n"), refusal: `a.csv: it has "w", and lacks "v"`},
		{name: "an unnamed column filled late", files: csvs("k,v,\n"+strings.Repeat("1,a,\n", 300)+"2,a,x\n", "k,v,\n2,a,\n"),
			want: "k integer: 1×300 2×2; v text: a×302; column_3 text: x ∅×301"},
		{name: "1 and 1.0", files: csvs("k,v\n1,a\n-2,a\n", "k,v\n1.0,a\n,a\n"), want: "k integer: -2 1×2 ∅; v text: a×4"},
		{name: "long ids with .0", files: csvs("k\n9007199254740993.0\n", "k\n9007199254740992\n9007199254740993\n"),
			want: "k integer: 9007199254740992 9007199254740993×2"},
		{name: "1.0 in every file", files: csvs("k\n1.0\n", "k\n1.0\n"), want: "k integer: 1×2"},
		{name: "1 and 1.0 in one file", files: csvs("k\n2\n", "k\n1\n1.0\n"), want: "k integer: 1×2 2"},
		{name: "01 and 1.0", files: csvs("k\n01\n", "k\n1.0\n"), want: "k integer: 01 1"},
		{name: "1 and 2.5", files: csvs("k\n1\n", "k\n2.5\n"), want: "k float: 1.0 2.5; !float_key"},
		{name: "1 and 1.0 among words", files: csvs("k\n1\nx\n", "k\n1.0\n"), want: "k text: 1 1.0 x"},
		{name: "zeros dropped", files: csvs("k\n07\n", "k\n7\n"), want: "k integer: 07 7"},
		{name: "JSON numbers", files: jsons(`{"k":1}`, `{"k":1.0}`), want: "k integer: 1×2"},
		{name: "a JSON number and string", files: jsons(`{"k":1}`, `{"k":"1"}`), want: "k integer: 1×2; !mixed_types"},
		{name: "JSON strings", files: jsons(`{"k":"1"}`, `{"k":"1.0"}`), want: "k text: 1 1.0"},
		{name: "long JSON ids", files: jsons(`{"k":9007199254740993}`, `{"k":9007199254740993.0}`),
			want: "k integer: 9007199254740992 9007199254740993; !long_decimal"},
		{name: "long JSON fractions", files: jsons(`{"k":0.12345678901234567891}`, `{"k":0.12345678901234567892}`),
			want: "k float: 0.12345678901234568×2; !long_decimal; !float_key"},
		{name: "JSON names gained", files: jsons(`{} {"a":1}`, `{"b":"2024-01-01"} {"c":[1],"a":1}`),
			want: "a integer: 1×2 ∅×2; b date: 2024-01-01 ∅×3; c nested: unsupported"},
	}
	for i := range cases {
		cases[i].source = "t"
	}
	runCases(t, cases)
}

func TestJSONStrings(t *testing.T) {
	line := func(values ...string) files {
		return files{"t.json": `{"k":"` + strings.Join(values, `"}{"k":"`) + `"}`}
	}
	runCases(t, []fileCase{
		{name: "marks", files: line(`a,b`, `a\"`, `a\r\nb`, `a\u0000b`, `a\u0000c`, `#`), want: "k text: # a\x00b a\x00c a\r\nb a\" a,b"},
		{name: "one character, two spellings", files: line(`\ud83d\ude00\ufffd`, "😀\uFFFD"), want: "k text: 😀\uFFFD×2"},
		{name: "half a character", files: line(`\ud83d`, `\ud83e`), refusal: "half of a character"},
	})
}

func TestScalarsBesideNestedJSON(t *testing.T) {
	files{"t.json": `{"o":"{\"id\":\"text\"}"} {"o":7} {"o":{"id":"object"}} {"o":"{"}`}.enter(t)
	s, err := open(t, "t.json", answer.Spec{})
	must(t, err)
	defer s.Close()
	_, err = s.Derive(t.Context(), `id=o ->> 'id'`)
	must(t, err)
	if c := s.Profile().Column("id"); strings.Join(c.Labels, " ") != "object" || c.NullRows != 3 {
		t.Errorf("got %+v", c)
	}
}

func TestTooManyColumns(t *testing.T) {
	var lines, header strings.Builder
	for i := range 10_001 {
		fmt.Fprintf(&lines, "{\"n%d\":1}\n", i)
		fmt.Fprintf(&header, "n%d,", i)
	}
	runCases(t, []fileCase{
		{name: "JSON", files: files{"t.jsonl": lines.String()}, refusal: "different names: the limit is 10,000 columns"},
		{name: "Parquet", files: files{"t.parquet": "SELECT 1 AS " + strings.ReplaceAll(header.String(), ",", ", 1 AS ") + "last"}, refusal: "10,000"},
		{name: "CSV", files: csv(header.String() + "last\n"), refusal: "10,000"},
	})
}

func TestEndlessJSONRowIsRefused(t *testing.T) {
	gigabyte := strings.Repeat(gzipped(strings.Repeat("a", 1<<20)), 1<<10)
	files{"t.json.gz": gzipped(`{"k":"a"} {"k":"`) + gigabyte}.enter(t)
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	_, err := open(t, "t.json.gz", answer.Spec{})
	if err == nil || !strings.Contains(err.Error(), "a row of its JSON is over the limit of 64 MB") {
		t.Errorf("got %v", err)
	}
	left, err := os.ReadDir(temp)
	if err != nil || len(left) > 0 {
		t.Errorf("left %v behind (%v)", left, err)
	}
}

func TestTextUse(t *testing.T) {
	files{"t.csv": "k\n1\n", "t.jsonl": `{"k":1}`, "t.parquet": "SELECT 1 AS k"}.enter(t)
	for path, want := range map[string]sheet.Use{
		"t.csv": {Encoding: true, Delimiters: true, Header: true}, "t.jsonl": {Encoding: true}, "t.parquet": {},
	} {
		engine, err := local.Open(path, answer.Spec{}, nil)
		must(t, err)
		_, err = engine.Describe(t.Context())
		must(t, err)
		if got := engine.TextUse(); got != want {
			t.Errorf("%s: got %+v", path, got)
		}
		must(t, engine.Close())
	}
}
