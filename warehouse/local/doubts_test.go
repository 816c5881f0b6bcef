//go:build cgo

package local_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse"
	"skewscope/warehouse/local"
)

// typed is a folder with a Parquet file for each value.
func typed(values ...string) files {
	fs := make(files)
	for i, value := range values {
		fs[fmt.Sprintf("t/%d.parquet", i)] = "SELECT " + value + " AS k"
	}
	return fs
}

func TestTypesThatDiffer(t *testing.T) {
	const day = "'2024-01-01'"
	cases := []fileCase{
		{name: "integer widths", files: typed("1::INT", "1::UBIGINT", "-1::BIGINT"), want: "k integer: -1 1×2"},
		{name: "decimal scales", files: typed("1::INT", "1::DECIMAL(9,1)", "1.25::DECIMAL(5,2)"), want: "k decimal: 1.00×2 1.25"},
		{name: "timestamp units", files: typed(day+"::TIMESTAMP_MS", day+"::TIMESTAMP_NS", day+"::TIMESTAMP"), want: "k timestamp: 2024-01-01 00:00:00×3"},
		{name: "no type", files: typed("NULL", "'a'"), want: "k text: a ∅"},
		{name: "decimals that round", files: typed("1::DECIMAL(38,0)", "1.25::DECIMAL(38,30)"), want: "k decimal: 1×2; !mixed_types"},
		{name: "integer and double", files: typed("9007199254740993", "9007199254740992::DOUBLE"), want: "k float: 9007199254740992.0×2; !mixed_types; !float_key"},
		{name: "double and text", files: typed("1::DOUBLE", "'1'"), want: "k text: 1 1.0; !mixed_types"},
		{name: "zoned and not", files: typed(day+"::TIMESTAMP", "'2024-01-01 00:00:00Z'::TIMESTAMPTZ"), want: "k timestamp: 2024-01-01 00:00:00+00×2; !mixed_types"},
	}
	for i := range cases {
		cases[i].source = "t"
	}
	runCases(t, cases)
}

func TestMixedTypesNameTheirFiles(t *testing.T) {
	typed("1::BIGINT", "2::BIGINT", "1::DOUBLE", "'1'").enter(t)
	message := model.Judge(mustScan(t, "t"), model.DefaultSettings()).Find("k").Quirks()[0].Message
	for _, want := range []string{"BIGINT in 0.parquet", "DOUBLE in 2.parquet", "VARCHAR in 3.parquet"} {
		if !strings.Contains(message, want) {
			t.Errorf("%q lacks %q", message, want)
		}
	}
}

func TestNanoseconds(t *testing.T) {
	const fine, coarse = "2024-01-01 00:00:00.000000001", "2024-01-01 00:00:00.000001000"
	runCases(t, []fileCase{
		{name: "zoned", files: typed("'" + fine + "Z'::TIMESTAMPTZ_NS"), want: "k timestamp: " + fine + "+00; !nanoseconds"},
		{name: "none in the data", files: typed("'" + coarse + "'::TIMESTAMP_NS"), want: "k timestamp: 2024-01-01 00:00:00.000001"},
		{name: "in text", files: files{"t.csv": "k\n" + fine + "\n"}, want: "k timestamp: " + fine + "; !nanoseconds"},
		{name: "zeros in text", files: files{"t.csv": "k\n" + coarse + "\n"}, want: "k timestamp: " + strings.TrimSuffix(coarse, "000")},
	})
}

// editFooter makes a Parquet file that DuckDB would not write. The new bytes are as many as the old.
func editFooter(t *testing.T, path string, old, edited []byte) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	end := len(data) - 8 // the footer's length and the marker follow it
	footer := data[end-int(binary.LittleEndian.Uint32(data[end:])) : end]
	if !bytes.Contains(footer, old) {
		t.Fatalf("the footer lacks %x", old)
	}
	copy(footer, bytes.ReplaceAll(footer, old, edited))
	must(t, os.WriteFile(path, data, 0o600))
}

func TestLongDecimal(t *testing.T) {
	typed("1::DECIMAL(38,0)").enter(t)
	const integerField = 0x15 // in Thrift, which stores a number doubled
	editFooter(t, "t/0.parquet", []byte{integerField, 2 * 38}, []byte{integerField, 2 * 39})
	if got, want := summary(mustScan(t, "t")), "k float: 1.0; !long_decimal; !float_key"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWrongStatistics(t *testing.T) {
	const base = 1_000_000
	files{"t.parquet": fmt.Sprintf("SELECT %d + unnest([0, 256, 512]) AS k", base)}.enter(t)
	stored := func(n uint32) []byte { return binary.LittleEndian.AppendUint32(nil, n) }
	editFooter(t, "t.parquet", stored(base+512), stored(base+1)) // a range of one byte, in which all three are alike
	if got, want := summary(mustScan(t, "t.parquet")), "k integer: 1000000 1000256 1000512"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyNestedColumnsHaveRows(t *testing.T) {
	files{"all.parquet": "SELECT [1] AS l FROM range(3)", "some.parquet": "SELECT [1] AS l, 1 AS k FROM range(3)"}.enter(t)
	for _, path := range []string{"all.parquet", "some.parquet"} {
		engine, err := local.Open(path, answer.Spec{}, nil)
		must(t, err)
		s, err := warehouse.Open(t.Context(), engine, answer.Spec{})
		must(t, err)
		must(t, s.Pick([]string{"l"}))
		must(t, s.Scan(t.Context()))
		if rows := s.Profile().Rows; rows != 3 {
			t.Errorf("%s: got %d rows", path, rows)
		}
		must(t, s.Close())
	}
}

func TestWordsForNull(t *testing.T) {
	var cases []fileCase
	for _, word := range []string{"nan", "NaN", "None", "<nil>", "#N/A", "<NA>", "NaT"} {
		cases = append(cases, fileCase{name: word, files: typed("'" + word + "'"), want: "k text: " + word + "; !text_like_null"})
	}
	runCases(t, append(cases,
		fileCase{name: "among numbers", files: files{"t.csv": "k\n1\nNaN\n"}, want: "k integer: 1 ∅; !null_words"},
		fileCase{name: "as a marker", files: files{"t.csv": "k\n1\nNaN\n"}, nulls: []string{"NaN"}, want: "k integer: 1 ∅"},
	))
}
