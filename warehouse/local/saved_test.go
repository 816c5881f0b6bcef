//go:build cgo

package local_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/model/infer"
)

func TestDatesInAnySpelling(t *testing.T) {
	spellings := [][3]string{
		{"10/29/2026", "1/2/2027", "date"}, {"29/10/2026", "02/01/2027", "date"}, {"29.10.26", "02.01.27", "date"},
		{"29-OCT-26", "2-Jan-27", "date"}, {"October 29, 2026", "January 2, 2027", "date"}, {"2026/10/29", "2027-01-02", "date"},
		{"10/29/2026 12:00 AM", "1/2/2027 0:00:00", "timestamp"}, {"2026-10-29 00:00:00 UTC", "2027-01-02 00:00:00.000 UTC", "timestamp"},
		{"2026-10-29T09:00+09:00", "2027-01-01 19:00:00 -0500", "timestamp"},
		{"10.29.2026", "01.02.2027", "date"}, {"Oct. 29, 2026", "Jan.\u00A02, 2027", "date"},
		{"10/29/2026 12:00\u202FAM", "1/2/2027, 12:00:00\u00A0a.m.", "timestamp"},
	}
	var lines [3][]string
	var want []string
	for i, s := range spellings {
		name := string(rune('a' + i))
		lines = [3][]string{append(lines[0], name), append(lines[1], s[0]), append(lines[2], s[1])}
		clock := map[string]string{"timestamp": " 00:00:00"}[s[2]]
		want = append(want, fmt.Sprintf("%s %s: 2026-10-29%s 2027-01-02%[3]s", name, s[2], clock))
	}
	table := strings.Join(lines[0], "\t") + "\n" + strings.Join(lines[1], "\t") + "\n" + strings.Join(lines[2], "\t") + "\n"
	const unclear = "k\n01/02/2026\n"
	runCases(t, []fileCase{
		{name: "spellings", files: csv(table), want: strings.Join(want, "; ")},
		{name: "unclear", files: csv(unclear), refusal: "--dates dmy"},
		{name: "day first", files: csv(unclear), text: answer.TextFormat{Dates: infer.DayFirst}, want: "k date: 2026-02-01"},
		{name: "month first", files: csv(unclear), text: answer.TextFormat{Dates: infer.MonthFirst}, want: "k date: 2026-01-02"},
		{name: "Sept", files: csv("k\n3 Sept 2026\n3 Sep 2026\n4 Oct 2026\n"), want: "k date: 2026-09-03×2 2026-10-04"},
		{name: "dots", files: csv("k\n01.02.2026\n"), want: "k date: 2026-02-01"},
		{name: "dots, month first", files: csv("k\n01.02.2026\n"), text: answer.TextFormat{Dates: infer.MonthFirst}, want: "k date: 2026-01-02"},
		{name: "zeros in US order", files: csv("k\n00/00/0000\n10/29/2026\n1/2/2027\n"), want: "k text: 0000-00-00 2026-10-29 2027-01-02"},
		{name: "MySQL's zeros", files: csv("k\n0000-00-00\n2026-10-29\n\\N\n"), want: "k text: 0000-00-00 2026-10-29 ∅; !null_words"},
	})
}

func TestGapsAmongFiguresThatStayText(t *testing.T) {
	cases := []fileCase{
		{name: "among words", files: csv("k\nA1\n-\n"), want: "k text: - A1; !null_text"},
		{name: "in JSON", files: files{"t.jsonl": `{"k":"$3"}` + "\n" + `{"k":"-"}`}, want: "k text: $3 -; !text_like_null"},
		{name: "only empty is NULL", files: csv("k\n$3\n-\n"), nulls: []string{""}, want: "k text: $3 -; !text_like_null"},
	}
	for _, figure := range []string{"1,50", "1,234.50", "$3", "($3.00)", "1 234,50 €", "USD 3", "12%", "12 kg", "9:05", "9:05 PM"} {
		content := "k\tn\n" + figure + "\t1\n-\t1\n#DIV/0!\t1\n#N/A\t1\n"
		cases = append(cases, fileCase{name: figure, files: csv(content), want: "k text: " + figure + " ∅×3; n integer: 1×4; !null_words"})
	}
	runCases(t, cases)
}

// Types are guessed from the first rows, so each of these must overturn a guess.
func TestLateValues(t *testing.T) {
	const rows = 21_000
	late := func(first, last string) files { return csv("k\n" + strings.Repeat(first+"\n", rows) + last + "\n") }
	lateJSON := func(first, last string) files { return files{"t.jsonl": strings.Repeat(first+"\n", rows) + last} }
	runCases(t, []fileCase{
		{name: "a zero in front", files: late("1", "01"), want: "k integer: 01 1×21000"},
		{name: "a fraction", files: late("1", "1.4"), want: "k float: 1.0×21000 1.4; !float_key"},
		{name: "a third place", files: late("1.50", "1.501"), want: "k float: 1.5×21000 1.501; !float_key"},
		{name: "a word for NULL", files: late("1.5", "nan"), want: "k float: 1.5×21000 ∅; !null_words; !float_key"},
		{name: "a dash among amounts", files: late("$3", "-"), want: "k text: $3×21000 ∅; !null_words"},
		{name: "a word after a dash", files: late("$3", "-\nfree"), want: "k text: $3×21000 - free; !null_text"},
		{name: "a time", files: late("2026-10-29", "2026-10-29 10:00:00"), want: "k timestamp: 2026-10-29 00:00:00×21000 2026-10-29 10:00:00"},
		{name: "Sept", files: late("3 Aug 2026", "3 Sept 2026"), want: "k date: 2026-08-03×21000 2026-09-03"},
		{name: "zeros", files: late("10/29/2026", "00/00/0000"), want: "k text: 0000-00-00 2026-10-29×21000"},
		{name: "a day past 12", files: late("01/01/2026", "13/01/2026"), want: "k date: 2026-01-01×21000 2026-01-13"},
		{name: "a new name", files: lateJSON(`{"k":1}`, `{"j":2}`), want: "k integer: 1×21000 ∅; j integer: 2 ∅×21000"},
		{name: "a new name in an array", files: files{"t.json": "[" + strings.Repeat(`{"k":1},`, rows) + `{"k":1,"j":2}]`}, want: "k integer: 1×21001; j integer: 2 ∅×21000"},
		{
			name: "a new name in a later file", source: "t", want: "k integer: 1×42001; j integer: 2 ∅×42000",
			files: files{"t/a.jsonl": strings.Repeat(`{"k":1}`+"\n", rows), "t/b.jsonl": strings.Repeat(`{"k":1}`+"\n", rows) + `{"k":1,"j":2}`},
		},
		{name: "an object", files: lateJSON(`{"k":"a"}`, `{"k":{}}`), want: "k nested: unsupported"},
		{name: "nothing new", files: lateJSON(`{"k":"a\nb","n":1}`, `{"k":"é"}`), want: "k text: a\nb×21000 é; n integer: 1×21000 ∅"},
	})
}

func TestRowsAccountForTheFile(t *testing.T) {
	const inches = "id\titem\troom\n1\t\"Deluxe\tA\n2\tdesk\t\n3\t27\"\tB\n"
	const sums = "k,n,m\na,1,1\nb,2,1\nc,4,1\n"
	runCases(t, []fileCase{
		{name: "paired inch marks", files: csv(inches), refusal: "--quote none"},
		{name: "no quotes", files: csv(inches), text: answer.TextFormat{Quote: answer.NoQuote}, want: `id integer: 1 2 3; item text: "Deluxe 27" desk; room text: A B ∅`},
		{name: "a value of two lines", files: csv("k,v\n1,\"a\n\nb\"\n2,5\" pipe\n"), want: "k integer: 1 2; v text: 5\" pipe a\n\nb"},
		{
			name: "a value whose lines look like no rows", files: csv("k,v\n1,5\" pipe\n,\n2,\"a\"\"\n,\n \n\"\"\nk,v\nb\"\n,\n"),
			want: "k integer: 1 2; v text: 5\" pipe a\"\n,\n \n\"\nk,v\nb; !empty_rows",
		},
		{name: "Spark's quotes", files: csv("k,v\n1,\"27\\\" a,\\b\"\n2,C:\\\n"), want: `k integer: 1 2; v text: 27" a,\b C:\`},
		{name: "escapes alone", files: csv("k,v\n1,a\\,b\n2,c\\\nd\n"), text: answer.TextFormat{Quote: answer.NoQuote, Escape: '\\'}, want: "k integer: 1 2; v text: a,b c\nd"},
		{name: "an open quote", files: csv("Title\nk,v\n1,a\n1,a\n2,\"b\n3,c\n"), refusal: "line 5 has a stray"},
		{name: "a total with no label", files: csv(sums + ",7,3\n"), want: "k text: a b c; n integer: 1 2 4; m integer: 1×3; !total_skipped"},
		{name: "a named row that is a sum by chance", files: csv(sums + "d,,3\n"), want: "k text: a b c d; n integer: 1 2 4 ∅; m integer: 1×3 3"},
		{name: "a company called Total", files: csv(sums + "Total,3,9\n"), want: "k text: Total a b c; n integer: 1 2 3 4; m integer: 1×3 9"},
		{name: "a total with a gap", files: csv(sums + "Total,,3\n"), want: "k text: a b c; n integer: 1 2 4; m integer: 1×3; !total_skipped"},
		{name: "a value that starts as a note", files: csv("k,n\na,1\nNote: b,\n"), want: "k text: Note: b a; n integer: 1 ∅"},
		{name: "a first row that is not units", files: csv("k,n\n,unknown\na,1\nb,2\nc,3\n"), want: "k text: a b c ∅; n text: 1 2 3 unknown"},
		{name: "every string quoted", files: csv("n,k\n1,\"a@b\"\n2,\"\"\n"), want: "n integer: 1 2; k text: a@b ∅"},
		{name: "codes with an E", files: csv("k,n\n1E5,1\n20E4,1\n2E5,1\n"), want: "k float: 1E5 20E4 2E5; n integer: 1×3; !float_key"},
		{name: "long dates", files: csv("k;t\nThursday, October 01, 2026;10/13/2026, 9:05:00 PM\n"), want: "k date: 2026-10-01; t timestamp: 2026-10-13 21:05:00"},
		{name: "a space among figures that stay text", files: csv("k;n\n1,50;1\n ;2\n"), want: "k text: 1,50 ∅; n integer: 1 2; !null_words"},
		{name: "a last row that is no total", files: csv(sums + ",8,1\n"), want: "k text: a b c ∅; n integer: 1 2 4 8; m integer: 1×4"},
		{name: "a count that disagrees", files: csv(sums + "(4 rows)\n"), refusal: "its last lines say 4"},
	})
}

func TestSummariesUnderTheRows(t *testing.T) {
	const rows = "id;k;n\n1;a;1000\n1;a;1000\n1;a;1000\n1;a;1000\n1;b;234\n"
	const clean = "id integer: 1×5; k text: a×4 b; n integer: 234 1000×4"
	var cases []fileCase
	for foot, want := range map[string]string{
		";Total;4,234":                        clean + "; !total_skipped",
		";Total sales;$4,234.00":              clean + "; !total_skipped",
		";;4.234,00 €":                        clean + "; !total_skipped",
		"5;Total;4234":                        clean + "; !total_skipped",
		";Total;4234\n;Average;846.8\n;Max;9": clean + "; !total_skipped",
		";Average;847\n;Total;4234":           clean + "; !total_skipped",
		"Total;;4234\nAverage;;846.8":         clean + "; !foot_skipped",
		";;Total":                             clean + "; !foot_skipped",
		"1;Average;847":                       "id integer: 1×6; k text: Average a×4 b; n integer: 234 847 1000×4",
		";Total;5000":                         "id integer: 1×5 ∅; k text: Total a×4 b; n integer: 234 1000×4 5000; !total_doubtful",
	} {
		cases = append(cases, fileCase{name: foot, files: csv(rows + foot + "\n"), want: want})
	}
	runCases(t, append(cases, fileCase{
		name: "formatted rows", files: csv("k;n\na;$1,000.50\nb;($0.50)\nTotal;$1,000.00\n"), want: "k text: a b; n text: $1,000.50 ($0.50); !total_skipped",
	}))
}

func TestWhichLinesAreRows(t *testing.T) {
	const head, rows = "id,k,n\n", "1,a,1\n2,a,2\n3,b,4\n"
	const clean = "id integer: 1 2 3; k text: a×2 b; n integer: 1 2 4"
	const unsummed = "id integer: 1 2 3 ∅; k text: Total a×2 b; n integer: 1 2 4 9"
	runCases(t, []fileCase{
		{name: "a total on top", files: csv(head + "Total,,7\n" + rows), want: clean + "; !lead_skipped"},
		{name: "a total on top, among text", files: csv(head + ",Total,7\n" + rows), want: clean + "; !lead_skipped"},
		{name: "a total at both ends", files: csv(head + ",Total,7\n" + rows + ",Total,7\n"), want: clean + "; !lead_skipped"},
		{name: "no sum on top", files: csv(head + ",Total,9\n" + rows), want: unsummed + "; !total_doubtful"},
		{name: "--null= is not about it", files: csv(head + rows + ",Total,9\n"), nulls: []string{""}, want: unsummed + "; !total_doubtful"},
		{name: "another word for NULL", files: csv(head + rows + ",Total,9\n"), nulls: []string{"NA"}, want: unsummed + "; !total_doubtful"},
		{name: "filters", files: csv(head + rows + ",Total,7\n\n\"Applied filters:\n\nk is set\",,\n"), want: clean + "; !foot_skipped; !total_skipped"},
		{name: "three header lines", files: csv(head + "Its id,Kind,How many?\n{i},{k},{n}\n" + rows), want: clean + "; !units_skipped"},
		{name: "a word under ids", files: csv(head + rows + "Fin,,\n"), want: "id text: 1 2 3 Fin; k text: a×2 b ∅; n integer: 1 2 4 ∅; !total_doubtful"},
		{name: "its own id", files: csv(head + rows + "4,Total,\n"), want: "id integer: 1 2 3 4; k text: Total a×2 b; n integer: 1 2 4 ∅"},
		{name: "more than a total", files: csv("k,y,n\na,2001,1\nTotal Recall,1990,\n"), want: "k text: Total Recall a; y integer: 1990 2001; n integer: 1 ∅"},
		{
			name: "a label that recurs", files: csv("k,n,m\na,1,1\nTotal,1,\na,2,1\nTotal,2,\n"),
			want: "k text: Total×2 a×2; n integer: 1×2 2×2; m integer: 1×2 ∅×2; !total_doubtful",
		},
	})
}

// Each doubt is settled by any of the flags that its own message names, and by no other.
func TestADoubtNamesTheFlagsThatSettleIt(t *testing.T) {
	const head, rows = "id,k,n\n", "1,a,1\n2,a,2\n3,b,4\n"
	steps := regexp.MustCompile(`--(no-header|header-line \d+|last-line \d+)`)
	for content, want := range map[string]string{
		"host,50,90,99\na,45,96,119\nb,47,92,211\n":            "--no-header: 3; --header-line 1: 2",
		"name,,\nann,oslo,red\nbob,bern,tan\n":                 "--no-header: 3; --header-line 1: 2",
		"\nid,k\nnew,b\n" + strings.Repeat("1,a\n", 5):         "--header-line 3: 5; --header-line 2: 6",
		"Our cities\n\"\"\ncity\nOslo\n":                       "--header-line 1: 3",
		head + ",Total,9\n" + rows:                             "--header-line 1: 4",
		head + rows + ",Total,9\n":                             "--last-line 5: 4; --last-line 4: 3",
		"Sales\n" + head + rows + "\n,Total,9\n\nSource: us\n": "--last-line 7: 4; --last-line 6: 3",
	} {
		csv(content).enter(t)
		doubtUnder := func(spec answer.Spec) (message string, rows int64) {
			p, err := scan(t, "t.csv", spec)
			must(t, err)
			if w := p.Warnings.First(doubt.Withholds); w != nil {
				return w.Message, p.Rows
			}
			return "", p.Rows
		}
		message, _ := doubtUnder(answer.Spec{Nulls: []string{""}, Columns: mustScan(t, "t.csv").Names()[:1]})
		var got []string
		for _, step := range steps.FindAllString(message, -1) {
			format := answer.TextFormat{NoHeader: step == "--no-header"}
			_, _ = fmt.Sscanf(step, "--header-line %d", &format.HeaderLine) // at most one of them matches
			_, _ = fmt.Sscanf(step, "--last-line %d", &format.LastLine)
			left, rows := doubtUnder(answer.Spec{Text: format})
			got = append(got, fmt.Sprintf("%s: %d%s", step, rows, left))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got the rows %q, want %q", content, got, want)
		}
		otherEnd := answer.TextFormat{LastLine: strings.Count(content, "\n")}
		if strings.HasPrefix(want, "--last-line") {
			otherEnd = answer.TextFormat{HeaderLine: 1 + strings.Count(content, "Sales")}
		}
		if left, _ := doubtUnder(answer.Spec{Text: otherEnd}); left == "" {
			t.Errorf("%q: %+v settled a doubt about the table's other end", content, otherEnd)
		}
	}
}

func TestASkippedFileMayBeData(t *testing.T) {
	var cases []fileCase
	for name, content := range map[string]string{
		"feb.csv (1)": "k\n\n2\n", "feb.csv.bak": "2\n", "ship_manifest.csv~": "2\n", "feb.export": "k\n2\n", "feb.out": "a,b\n1,2\n", "feb.7z": "7z\xbc\xaf\x27\x1c\x00\x04",
	} {
		cases = append(cases, fileCase{name: name, files: files{"t/jan.csv": "k\n1\n", "t/" + name: content}, source: "t", refusal: name + ", which may be data"},
			fileCase{name: name + " left out", files: files{"t/jan.csv": "k\n1\n", "t/" + name: content}, source: "t/**/*.csv", want: "k integer: 1"})
	}
	for name, content := range map[string]string{"about.md": "a, b\n", "jan.csv.md5": "ab12\n", "chart.png": "\x89PNG\x00", "todo.txt": "Hello\n"} {
		cases = append(cases, fileCase{name: name, files: files{"t/jan.csv": "k\n1\n", "t/" + name: content}, source: "t", want: "k integer: 1; !files_skipped"})
	}
	runCases(t, cases)
}

func TestFolderHoldsOneTable(t *testing.T) {
	many := strings.Repeat(`{"k":1}`+"\n", 3000)
	cases := []fileCase{
		{name: "Parquet", files: files{"t/a.parquet": "SELECT 1 AS id, 2 AS k", "t/b.parquet": "SELECT 1 AS id, 2 AS v"}, refusal: "one table at a time"},
		{name: "JSON", files: files{"t/a.json": `{"k":1}`, "t/b.json": `{"v":1}`}, refusal: "one table at a time"},
		{name: "long JSON", files: files{"t/a.json": many, "t/b.json": `{"v":1}`}, refusal: "one table at a time"},
		{name: "a part of another kind", files: files{"t/a.csv": "k,v\n1,2\n", "t/b.txt": "k,v\n,2\n"}, refusal: "b.txt"},
	}
	for i := range cases {
		cases[i].source = "t"
	}
	runCases(t, cases)
}

func TestWordForNullAmongTextWithholdsTheVerdict(t *testing.T) {
	files{"t.csv": "k\nNA\nNO\n", "t.json": `{"k":"NA"}`, "t.parquet": "SELECT 'NA' AS k"}.enter(t)
	for _, c := range []struct {
		path    string
		nulls   []string
		doubted bool
	}{{"t.csv", nil, true}, {"t.csv", []string{""}, false}, {"t.csv", []string{"NA"}, false}, {"t.json", nil, false}, {"t.parquet", nil, false}} {
		p, err := scan(t, c.path, answer.Spec{Nulls: c.nulls})
		must(t, err)
		key := model.Judge(p.WithSize(model.GB), model.DefaultSettings()).Candidates[0]
		if (key.Doubt() != nil) != c.doubted {
			t.Errorf("%s with %q: got the doubt %v", c.path, c.nulls, key.Doubt())
		}
	}
}

func TestAKilledRunsCopyIsRemoved(t *testing.T) {
	files{"t.csv": "k\n1\n", "temp/skewscope-work-1/lock": "held\n", "temp/skewscope-work-1/copy-1": "1\n"}.enter(t)
	temp, err := filepath.Abs("temp")
	must(t, err)
	t.Setenv("TMPDIR", temp)
	running, err := open(t, "t.csv", answer.Spec{})
	must(t, err)
	defer running.Close()
	mustScan(t, "t.csv")
	left, err := os.ReadDir(temp)
	if err != nil || len(left) != 1 || left[0].Name() == "skewscope-work-1" {
		t.Errorf("want only the running one's folder, got %v (%v)", left, err)
	}
}

func TestAWideTableIsCountedAsANarrowOne(t *testing.T) {
	values := []string{"i % 7", "nullif(i % 3, 0) * -0.5::DOUBLE", "['NA', '', 'é', NULL][1 + i % 4]", "DATE '2026-01-01' + i::INTEGER", "NULL::INTEGER"}
	var list []string
	for i := range 60 {
		list = append(list, fmt.Sprintf("%s AS c%d", values[i%len(values)], i))
	}
	query := func(list []string) string { return "SELECT " + strings.Join(list, ", ") + " FROM range(300) t(i)" }
	files{"wide.parquet": query(list), "narrow.parquet": query(list[:len(values)])}.enter(t)
	wide := mustScan(t, "wide.parquet")
	for i, want := range mustScan(t, "narrow.parquet").Columns {
		if got := wide.Columns[i]; !reflect.DeepEqual(got, want) {
			t.Errorf("\n got %+v\nwant %+v", got, want)
		}
	}
}
