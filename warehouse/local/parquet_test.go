//go:build cgo

package local_test

import (
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
)

func TestParquet(t *testing.T) {
	values := func(list string) files { return files{"t.parquet": "SELECT unnest(" + list + ") AS k"} }
	runCases(t, []fileCase{
		{name: "empty text is a value", files: values("['abc', '', NULL]"), want: `k text: "" abc ∅`},
		{name: "zeros and NaNs", files: values("['-0.0', '0.0', 'NaN', '-NaN', '1.5']::DOUBLE[]"), want: "k float: 0.0×2 1.5 nan×2; !float_key"},
		{name: "the same as floats", files: values("['-0.0', '0.0', 'NaN', 'NaN', '-inf']::FLOAT[]"), want: "k float: -inf 0.0×2 nan×2; !float_key"},
		{name: "text by bytes", files: values("['é', 'Z', 'a', 'a ', '東']"), want: `k text: Z a "a " é 東`},
		{name: "binary", files: values(`['\xFF', '\x00']::BLOB[]`), want: "k binary: 00 FF"},
		{name: "booleans", files: values("[true, false, true]"), want: "k boolean: false true×2"},
		{name: "zoned time is UTC", files: values("['2024-01-01 09:00:00+09']::TIMESTAMPTZ[]"), want: "k timestamp: 2024-01-01 00:00:00+00"},
		{name: "nanoseconds", files: values("['2024-01-01 00:00:00.000000001', '2024-01-01 00:00:00.000000002']::TIMESTAMP_NS[]"),
			want: "k timestamp: 2024-01-01 00:00:00.000000001 2024-01-01 00:00:00.000000002; !nanoseconds"},
		{name: "other scalars", files: files{"t.parquet": "SELECT TIME '10:00' AS t, INTERVAL 1 DAY AS i, '00000000-0000-0000-0000-000000000001'::UUID AS u"},
			want: "t other: 10:00:00; i other: 1 day; u other: 00000000-0000-0000-0000-000000000001"},
		{name: "nested", files: files{"t.parquet": "SELECT [1] AS l, {'a': 1} AS s, MAP {1: 2} AS m, 1 AS k"},
			want: "l nested: unsupported; s nested: unsupported; m nested: unsupported; k integer: 1"},
		{name: "markers", files: values("['NA', 'b']"), nulls: []string{"NA"}, want: "k text: b ∅"},
		{name: "no rows", files: files{"t.parquet": "SELECT 1 AS k WHERE false"}, want: "k integer:"},
		{name: "cut", files: files{"t.parquet": "PAR1 and no more of it"}, refusal: "not whole Parquet"},
	})
}

func TestTimestampsInTwoUnits(t *testing.T) {
	beside := func(nanoseconds string) files {
		return files{"t/d=1/a.parquet": "SELECT TIMESTAMP_NS '" + nanoseconds + "' AS k", "t/d=2/a.parquet": "SELECT TIMESTAMP '9999-12-31' AS k FROM range(2)"}
	}
	const want = "k timestamp: 2024-01-01 00:00:00 9999-12-31 00:00:00×2; d integer: 1 2×2"
	runCases(t, []fileCase{
		{name: "past 2262", files: beside("2024-01-01"), source: "t", want: want},
		{name: "cut", files: beside("2024-01-01 00:00:00.000000001"), source: "t", want: want + "; !nanoseconds"},
	})
}

// Each column of so wide and long a table is counted by a reader of its own.
func TestWideParquetKeepsMarkersAndFolders(t *testing.T) {
	query := "SELECT ['a', 'NA'][1 + i % 2] AS k" + strings.Repeat(", 1", 100) + " FROM range(10002) t(i)"
	files{"t/d=1/a.parquet": query}.enter(t)
	p, err := scan(t, "t", answer.Spec{Nulls: []string{"NA"}})
	must(t, err)
	if got := summary(p.Keep(func(c *model.Column) bool { return c.Name == "k" || c.Name == "d" })); got != "k text: a×5001 ∅×5001; d integer: 1×10002" {
		t.Error(got)
	}
}
