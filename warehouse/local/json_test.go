//go:build cgo

package local_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
)

func TestJSON(t *testing.T) {
	json := func(content string) files { return files{"t.json": content} }
	values := func(list ...string) files { return json(`{"k":` + strings.Join(list, "}\n"+`{"k":`) + "}\n") }
	runCases(t, []fileCase{
		{name: "lines", files: json(`{"k":10,"s":""}` + "\r\n\r\n" + `{"k":9,"s":null}` + "\n" + `{"k":9}`), want: `k integer: 9×2 10; s text: "" ∅×2`},
		{name: "array", files: json("\uFEFF[\n {\"k\": 1},\n {\"k\": 2}\n]"), want: "k integer: 1 2"},
		{name: "gzip", files: files{"t.ndjson.gz": gzipped(`{"k":1}`)}, want: "k integer: 1"},
		{name: "digits as text", files: values(`"01"`, `"1"`, `"001"`), want: "k text: 001 01 1"},
		{name: "mixed types", files: values(`2`, `"a"`, `true`, `null`), want: "k text: 2 a true ∅; !mixed_types"},
		{name: "late word", files: json(strings.Repeat(`{"k":1}`+"\n", 30_000) + `{"k":"a","late":1}`), want: "k text: 1×30000 a; late integer: 1 ∅×30000; !mixed_types"},
		{name: "only nulls", files: values(`null`), want: "k text: ∅"},
		{name: "dates", files: values(`"2024-01-02"`, `"2023-01-01"`), want: "k date: 2023-01-01 2024-01-02"},
		{name: "one date, two spellings", files: values(`"2024-01-02"`, `"2024-1-2"`), want: "k date: 2024-01-02×2"},
		{name: "moments keep theirs", files: values(`"2024-01-01T00:00:00.000000001Z"`, `"2024-01-01T00:00:00.000000002Z"`),
			want: "k timestamp: 2024-01-01T00:00:00.000000001Z 2024-01-01T00:00:00.000000002Z; !nanoseconds"},
		{name: "ids keep their case", files: values(`"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"`, `"A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11"`),
			want: "k text: A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11 a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"},
		{name: "past 64 bits", files: values(`99999999999999999999998`, `99999999999999999999999`, `5`), want: "k integer: 5 99999999999999999999998 99999999999999999999999"},
		{name: "past 53 bits among fractions", files: values(`9007199254740992`, `9007199254740993`, `0.5`), want: "k float: 0.5 9007199254740992 9007199254740993; !float_key"},
		{name: "fractions", files: values(`1.5`, `1.50`, `10.25`, `2.0`), want: "k float: 1.5×2 2.0 10.25; !float_key"},
		{name: "nested", files: json(`{"k":1,"o":{"a":1},"l":[1]}`), want: "k integer: 1; o nested: unsupported; l nested: unsupported"},
		{name: "awkward names", files: json(`{"it's \"a\"":"2024-01-01","$.b/c":2}`), want: `it's "a" date: 2024-01-01; $.b/c integer: 2`},
		{name: "names that differ in case", files: json(`{"k":"2024-01-01","K":2}`), refusal: "differ only in letter case"},
		{name: "markers", files: values(`"NA"`, `"b"`), nulls: []string{"NA"}, want: "k text: b ∅"},
		{name: "Windows-1252", files: values("\"caf\xe9\""), text: answer.TextFormat{Encoding: "windows-1252"}, want: "k text: café"},
		{name: "wrong encoding", files: values("\"\x82\xff\"", "\"\x82\xfe\""), text: answer.TextFormat{Encoding: "shift_jis"}, refusal: "--encoding"},
		{name: "cut", files: json(`{"k":1}` + "\n" + `{"k":`), refusal: "JSON"},
		{name: "unclosed array", files: json(`[{"k":1},{"k":2}`), refusal: "cut short"},
		{name: "more after the array", files: json(`[{"k":1}] [{"k":2}]`), refusal: "object"},
		{name: "a name twice", files: json(`{"k":1,"\u006b":2}`), refusal: "twice"},
		{name: "escapes and marks in text", files: json("{ \"k\" : \"a\\\"},:\\\\\" ,\n\"o\": {\n\"x\": [\"]\"]\n}, \"b\":true }{}"), want: `k text: a"},:\ ∅; o nested: unsupported; b boolean: true ∅`},
		{name: "cut array", files: json(`[{"k":1},{"k":2},`), refusal: "JSON"},
		{name: "not records", files: json(`[1, 2]`), refusal: "object"},
		{name: "no records", files: json(`[]`), refusal: "object"},
	})
}

func TestDeriveReachesIntoJSON(t *testing.T) {
	files{"t.json": `{"user":{"id":"a"}} {"user":{"id":"b"}} {"user":null}`}.enter(t)
	s, err := open(t, "t.json", answer.Spec{})
	must(t, err)
	defer s.Close()
	_, err = s.Derive(t.Context(), `id="user" ->> 'id'`)
	must(t, err)
	if c := s.Profile().Column("id"); !slices.Equal(c.Labels, []string{"a", "b"}) || c.NullRows != 1 {
		t.Errorf("got %+v", c)
	}
}

func TestManySparseNames(t *testing.T) {
	var text strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&text, `{"n%d": %d, "s%[1]d": "caf\u00e9 %[2]d", "d%[1]d": "2024-01-0%[3]d"}`+"\n", i/50, i%2, 1+i%3)
	}
	files{"t.jsonl": text.String() + `{"n59": 1.5}`}.enter(t)
	p := mustScan(t, "t.jsonl")
	last := p.Keep(func(c *model.Column) bool { return strings.HasSuffix(c.Name, "59") })
	const want = "n59 float: 0.0×25 1.0×25 1.5 ∅×2950; s59 text: café 0×25 café 1×25 ∅×2951; d59 date: 2024-01-01×16 2024-01-02×17 2024-01-03×17 ∅×2951; !float_key"
	if got := summary(last); len(p.Columns) != 180 || got != want {
		t.Errorf("of %d columns, the last are %s", len(p.Columns), got)
	}
}
