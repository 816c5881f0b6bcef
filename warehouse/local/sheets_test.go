//go:build cgo

package local_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
)

func csv(content string) files { return files{"t.csv": content} }

func gzipped(content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(content)) // a buffer can't fail
	_ = w.Close()
	return out.String()
}

func TestWhatIsOneKey(t *testing.T) {
	runCases(t, []fileCase{
		{name: "leading zeros", files: csv("k\n01\n1\n001\n"), want: "k integer: 001 01 1"},
		{name: "still sorted as numbers", files: csv("n\n10\n09\n+8\n-1\n 7\n"), want: `n integer: -1 7 +8 09 10`},
		{name: "plain numbers", files: csv("k\n10\n9\n-2\n9\n"), want: "k integer: -2 9×2 10"},
		{name: "past 64 bits", files: csv("k\n99999999999999999999998\n99999999999999999999999\n5\n"), want: "k integer: 5 99999999999999999999998 99999999999999999999999"},
		{name: "trailing zeros", files: csv("k\n1.0\n1.00\n1\n1e0\n.5\n"), want: "k float: 0.5 1.0×4; !float_key"},
		{
			name: "exponents beside a long number", files: csv("k\n1e3\n1000\n1.0E+03\n-25e-3\n-0.0250\n.5\n5e-1\n-0e2\n0\ninf\n123456789012345678901\n"),
			want: "k float: -0.025×2 0×2 0.5×2 1000×3 123456789012345678901 inf; !float_key",
		},
		{name: "money", files: csv("k\n10.50\n9.00\n-0.25\n"), want: "k decimal: -0.25 9.00 10.50"},
		{name: "booleans", files: csv("k\ntrue\nTRUE\nt\n"), want: "k text: TRUE t true"},
		{name: "dates", files: csv("k\n2024-02-01\n2023-12-31\n"), want: "k date: 2023-12-31 2024-02-01"},
		{name: "no such date", files: csv("k\n2024-02-01\n2024-02-30\n"), want: "k text: 2024-02-01 2024-02-30"},
		{
			name: "one moment, three spellings", files: csv("k\n2024-01-01T00:00:00Z\n2024-01-01 00:00:00\n2024-01-01\n2023-05-05T10:30\n"),
			want: "k timestamp: 2023-05-05 10:30:00 2024-01-01 00:00:00×3",
		},
		{
			name: "offsets sort as moments", files: csv("k\n2024-01-01T09:00:00+09:00\n2024-01-01T01:00:00Z\n"),
			want: "k timestamp: 2024-01-01 00:00:00 2024-01-01 01:00:00",
		},
		{name: "spaces and case", files: csv("k,v\na,1\nA,1\na ,1\n"), want: `k text: A a "a "; v integer: 1×3`},
		{name: "quotes and breaks", files: csv("k\n\"a,\"\"b\"\"\nc\"\n\\\n#x\n\"d\re\"\n"), want: "k text: #x \\ a,\"b\"\nc d\re"},
	})
}

func TestNullsInSheets(t *testing.T) {
	runCases(t, []fileCase{
		{name: "quoted sparingly", files: csv("k,v\n,1\n\"\",1\na,1\n"), want: `k text: "" a ∅; v integer: 1×3`},
		{name: "all text quoted", files: csv("k,v\n\"\",1\n\"a\",1\n"), want: "k text: a ∅; v integer: 1×2"},
		{name: "only empty", files: csv("k\n1\nNA\n"), nulls: []string{""}, want: "k text: 1 NA; !text_like_null"},
		{name: "blank lines last", files: csv("k\n1\n\n\n"), refusal: "2 blank lines"},
		{name: "blank lines last are NULLs", files: csv("k\n1\n\n\n"), nulls: []string{""}, want: "k integer: 1 ∅×2"},
		{name: "one column", files: csv("k\n1\n\n\"\"\n2\n"), want: "k integer: 1 2 ∅×2"},
		{name: "nothing else", files: csv("k,v\n,1\n"), want: "k text: ∅; v integer: 1"},
		{name: "words among numbers", files: csv("k\n1\nNA\nnull\nNULL\n\\N\n"), want: "k integer: 1 ∅×4; !null_words"},
		{name: "markers", files: csv("k\n10\nNA\n-\n9\n"), nulls: []string{"NA", "-"}, want: "k integer: 9 10 ∅×2"},
		{name: "no rows", files: csv("k,v\n"), want: "k text:; v text:"},
	})
}

// Package sheet tests the many shapes of a file; these prove that they reach the counts.
func TestOrdinaryFiles(t *testing.T) {
	const clean, want = "id,city\n2,東京\n10,Oslo\n2,Oslo\n", "id integer: 2×2 10; city text: Oslo×2 東京"
	cases := []fileCase{
		{name: "clean", files: csv(clean), want: want},
		{name: "as Excel saves it", files: csv("\uFEFF" + strings.NewReplacer(",", ";", "\n", "\r\n").Replace(clean)), want: want},
		{name: "title", files: csv("Sales by city\n\n" + clean + "\n\n"), want: want + "; !title_skipped"},
		{name: "gzip", files: files{"t.TSV.gz": gzipped(strings.ReplaceAll(clean, ",", "\t"))}, want: want},
		{name: "Shift_JIS", files: csv(strings.Replace(clean, "東京", "\x93\x8c\x8b\x9e", 1)), text: answer.TextFormat{Encoding: "Shift_JIS"}, want: want},
		{name: "Shift_JIS unannounced", files: csv(strings.Replace(clean, "東京", "\x93\x8c\x8b\x9e", 1)), refusal: "--encoding"},
		{name: "cut line", files: csv(clean + "7"), refusal: "line 5 has 1 field"},
		{name: "empty", files: csv(""), refusal: "is empty"},
		{name: "missing", source: "t.csv", refusal: "no such file"},
		{name: "brackets", files: files{"a[1].csv": clean, "a1.csv": "x\n1\n"}, source: "a[1].csv", want: want},
		{name: "awkward header", files: csv("a.b,\"q\"\"'`\",${x},日付,,A.B\n1,1,1,1,1,1\n"),
			want: "a.b integer: 1; q\"'` integer: 1; ${x} integer: 1; 日付 integer: 1; column_5 integer: 1; A.B_2 integer: 1"},
		{name: "names that the SQL uses", files: csv("c1,c0,source,file_index,rowid,n\n1,2,3,4,5,06\n"),
			want: "c1 integer: 1; c0 integer: 2; source integer: 3; file_index integer: 4; rowid integer: 5; n integer: 06"},
	}
	names := []string{"it's a (copy) #1 100%.csv", "売上.CSV", "data", "_hidden.csv", "{a,b}.csv", "~x.csv", "k=v.csv"}
	if runtime.GOOS != "windows" {
		names = append(names, "*.csv", "a?.csv", `a\b.csv`, `a\[b].csv`, `"q".csv`, "s3:/x.csv")
	}
	for _, name := range names {
		cases = append(cases, fileCase{name: name, files: files{name: clean, "ab.csv": "x\n1\n"}, source: name, want: want})
		name = strings.Replace(name, ".csv", ".parquet", 1)
		cases = append(cases, fileCase{name: name, files: files{name: "SELECT 1 AS k", "ab.parquet": "SELECT 2 AS k", "a/b.parquet": "SELECT 3 AS k"}, source: name, want: "k integer: 1"})
	}
	runCases(t, cases)
}

func TestWordAfterManyNumbers(t *testing.T) {
	var content strings.Builder
	content.WriteString("k\n")
	for i := range 100_000 {
		fmt.Fprintln(&content, i)
	}
	csv(content.String() + "word\n").enter(t)
	c := mustScan(t, "t.csv").Columns[0]
	if c.Histogram.Distinct() != 100_001 || c.Greatest.Label != "word" || c.Ordered != nil {
		t.Errorf("got %d values up to %v, %d in order", c.Histogram.Distinct(), c.Greatest, len(c.Ordered))
	}
}

func TestLongLine(t *testing.T) {
	long := strings.Repeat("é", 2<<20)
	csv("k\n" + long + "a\n" + long + "b\n").enter(t)
	if c := mustScan(t, "t.csv").Columns[0]; c.Histogram.Distinct() != 2 || c.Labels[0] != model.Cut(long, model.MaxLabel) {
		t.Errorf("got %d values, labelled in %d bytes", c.Histogram.Distinct(), len(c.Labels[0]))
	}
}

func TestSentinelDateIsNamed(t *testing.T) {
	csv("d\n2024-01-01\n2024-01-02\n2024-01-03\n2024-01-04\n2024-01-05\n" + strings.Repeat("9999-12-31\n", 95)).enter(t)
	a := model.Judge(mustScan(t, "t.csv").WithSize(8*model.GB), model.DefaultSettings()).Candidates[0]
	if a.Fitness != model.ValueOverCap || a.HeavyName(0) != "9999-12-31" {
		t.Errorf("got %s, with %s the heaviest", a.Fitness, a.HeavyName(0))
	}
}

// Whatever type a column is stored as, DuckDB must write back the text that was read.
func TestTypesWriteBackTheirText(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	makers := []func() string{
		func() string { return strconv.FormatInt(r.Int64N(1e18)>>r.IntN(60)-50, 10) },
		func() string { return strconv.FormatUint(r.Uint64(), 10) },
		func() string { return strconv.FormatFloat(r.Float64()+0.001, 'f', -1, 64) },
		func() string { return strconv.FormatFloat(1+r.Float64()*9e14, 'f', 1, 64) },
		func() string { return fmt.Sprintf("%d.%04d", r.IntN(9)-4, r.IntN(10000)) },
		func() string { return fmt.Sprintf("0.%017d", r.Int64N(1e17)) },
		func() string { return fmt.Sprintf("%04d-%02d-%02d", 1+r.IntN(9999), 1+r.IntN(12), 1+r.IntN(28)) },
		func() string { return fmt.Sprintf("%04d-01-01 %02d:00:%02d", 1+r.IntN(9999), r.IntN(24), r.IntN(60)) },
	}
	written := make([][]string, len(makers))
	lines := []string{"a,b,c,d,e,f,g,h"}
	for range 500 {
		var row []string
		for i, next := range makers {
			row = append(row, next())
			written[i] = append(written[i], row[i])
		}
		lines = append(lines, strings.Join(row, ","))
	}
	csv(strings.Join(lines, "\n")).enter(t)
	for i, c := range mustScan(t, "t.csv").Columns {
		slices.SortFunc(written[i], c.Kind.Compare)
		if want := slices.Compact(written[i]); c.Kind == model.KindText || !slices.Equal(c.Labels, want) {
			t.Errorf("%s, as %s: got %q..., want %q...", c.Name, c.Type, c.Labels[:3], want[:3])
		}
	}
}
