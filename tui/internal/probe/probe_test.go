package probe

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"skewscope/model"
	spec "skewscope/model/answer"
)

const sparkLayout = "2006-01-02 15:04:05.999999"

func startOf(load int) time.Time {
	first := time.Date(2026, 3, 14, 9, 0, 0, 123_456_000, time.UTC)
	return first.Add(time.Duration(load) * 7_310 * time.Millisecond)
}

func chunks(size int) func(int) int { return func(key int) int { return key / size } }
func turns(count int) func(int) int { return func(key int) int { return key % count } }

// deal is a synthetic export, with its rows shuffled.
func deal(loadOf func(key int) int, layout string) []row {
	var rows []row
	for _, key := range rand.New(rand.NewPCG(1, 2)).Perm(keyCount) {
		rows = append(rows, row{key: strconv.Itoa(key), loadedAt: startOf(loadOf(key)).Format(layout)})
	}
	return rows
}

func check(t *testing.T, f Finding, want model.Reading, phrase string) {
	t.Helper()
	if f.Reading != want || !strings.Contains(f.Report(), phrase) {
		t.Errorf("got %q, want %q and the words %q:\n%s", f.Reading, want, phrase, f.Report())
	}
}

func TestDeals(t *testing.T) {
	shuffled := rand.New(rand.NewPCG(3, 4)).Perm(keyCount)
	asText := keysAsText()
	for _, test := range []struct {
		name   string
		loadOf func(int) int
		want   model.Reading
		phrase string
	}{
		{"batches in order", chunks(11), model.ReadBatches, "were dealt in sorted order."},
		{"batches spread evenly", func(key int) int { return key * 30 / keyCount }, model.ReadBatches, "30 groups of 10 to 11 keys"},
		{"batches in turn", turns(30), model.ReadBatches, "in turn"},
		{"batches at random", func(key int) int { return shuffled[key] / 11 }, model.ReadBatches, "not dealt in sorted order"},
		{"values in order", chunks(30), model.ReadValues, "were dealt in sorted order."},
		{"values in turn", turns(11), model.ReadValues, "in turn"},
		{"values as text", func(key int) int { return slices.Index(asText, key) / 30 }, model.ReadValues, "as text"},
		{"one statement", chunks(keyCount), "", "single statement"},
		{"a load for each key", chunks(1), "", "317 groups of 1 key."},
		{"31 groups", turns(31), "", "neither"},
		{"12 groups", turns(12), "", "neither"},
		{"11 groups, too big", chunks(31), "", "neither"},
		{"30 groups, one too big", func(key int) int { return min(key/10, 29) }, "", "30 groups of 10 to 27 keys"},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := examine(deal(test.loadOf, sparkLayout))
			check(t, f, test.want, test.phrase)
			if f.rounded {
				t.Error("the times were taken as rounded")
			}
		})
	}
}

func TestFaultsSettleNothing(t *testing.T) {
	good := deal(chunks(11), sparkLayout)
	first := good[0]
	with := func(extra ...row) []row { return slices.Concat(good[1:], extra) }
	for phrase, rows := range map[string][]row{
		"Missing: 1 key (" + first.key:        with(),
		"Doubled: 1 key (" + first.key:        with(first, first),
		"Without a time: 1 key (" + first.key: with(row{first.key, "NULL"}),
		"Doubled: 317 keys":                   slices.Concat(good, good),
		"Missing: 317 keys":                   nil,
		`("317")`:                             with(first, row{"317", first.loadedAt}),
		`("1.5")`:                             with(first, row{"1.5", first.loadedAt}),
		`("NaN")`:                             with(first, row{"NaN", first.loadedAt}),
		`("-1")`:                              with(first, row{"-1", first.loadedAt}),
	} {
		check(t, examine(rows), "", phrase)
	}
}

func TestKeysAsSpreadsheetsSpellThem(t *testing.T) {
	for _, spelling := range []string{"%s.0", "%s,00", "00%s"} {
		rows := deal(chunks(30), sparkLayout)
		for i := range rows {
			rows[i].key = fmt.Sprintf(spelling, rows[i].key)
		}
		check(t, examine(rows), model.ReadValues, "11 groups of 17 to 30 keys")
	}
}

func TestRoundedTimes(t *testing.T) {
	check(t, examine(deal(chunks(11), time.DateTime)), model.ReadBatches, "look rounded")
	check(t, examine(deal(chunks(11), "04:05.0")), model.ReadBatches, "look rounded")
	check(t, examine(deal(chunks(11), "1/2/2006 15:04")), "", "can merge groups. Export")
}

func TestMergedGroupsNeverGiveTheOtherReading(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 100 {
		for _, loadOf := range []func(int) int{chunks(11), turns(30)} {
			merged := random.Perm(loads)
			f := examine(deal(func(key int) int { return merged[loadOf(key)] % 11 }, time.DateTime))
			check(t, f, "", "look rounded")
		}
	}
}

func TestWorkbook(t *testing.T) {
	for _, precision := range []time.Duration{time.Millisecond, time.Second} {
		book := excelize.NewFile()
		must(t, book.SetSheetRow("Sheet1", "A1", &[]string{"_BATCH_ID_", "Loaded At", "PROBE_KEY"}))
		for key := range keyCount {
			line := strconv.Itoa(key + 2)
			must(t, book.SetCellValue("Sheet1", "A"+line, 1))
			must(t, book.SetCellValue("Sheet1", "B"+line, startOf(key%30).Round(precision)))
			must(t, book.SetCellValue("Sheet1", "C"+line, key))
		}
		path := filepath.Join(t.TempDir(), "export.xlsx")
		must(t, book.SaveAs(path))
		f, err := Read(path, spec.TextFormat{})
		must(t, err)
		check(t, f, model.ReadBatches, "in turn")
		if f.rounded != (precision == time.Second) {
			t.Errorf("to the nearest %s, rounded is %t", precision, f.rounded)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
