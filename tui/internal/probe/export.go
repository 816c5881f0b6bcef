package probe

import (
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"skewscope/fixtures"
	"skewscope/fixtures/sheet"
	spec "skewscope/model/answer"
	"skewscope/model/say"
)

// maxRows leaves room for a DataSet that many runs have appended to.
const maxRows = 100 * keyCount

// Read examines the export of the tile's output.
func Read(path string, options spec.TextFormat) (Finding, error) {
	export, err := sheet.Open(path, options)
	if err != nil {
		return Finding{}, fmt.Errorf("can't read %s: %w", path, fixtures.Cause(err))
	}
	defer export.Close()
	rows, err := readRows(export)
	if err != nil {
		return Finding{}, fmt.Errorf("can't read %s: %w", path, fixtures.Cause(err))
	}
	f := examine(rows)
	for _, w := range export.Warnings() {
		if w.Code != sheet.WarnBlankRows { // here they are skipped, not counted
			f.Warnings = append(f.Warnings, w)
		}
	}
	return f, nil
}

func readRows(export *sheet.Sheet) ([]row, error) {
	keyAt, err := findColumn(export.Header(), keyColumn)
	if err != nil {
		return nil, err
	}
	timeAt, err := findColumn(export.Header(), timeColumn)
	if err != nil {
		return nil, err
	}
	var rows []row
	for len(rows) <= maxRows {
		cells, err := export.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, err
		}
		r := row{key: strings.TrimSpace(cells[keyAt]), loadedAt: strings.TrimSpace(cells[timeAt])}
		if r != (row{}) {
			rows = append(rows, r)
		}
	}
	return nil, fmt.Errorf("it has over %s, and the probe makes %d; export the probe's own DataSet", say.N(maxRows, "row"), keyCount)
}

var wordBreaks = strings.NewReplacer("_", "", " ", "", "-", "")

func findColumn(header []string, name string) (int, error) {
	at := slices.IndexFunc(header, func(cell string) bool {
		return strings.EqualFold(wordBreaks.Replace(cell), wordBreaks.Replace(name))
	})
	if at < 0 {
		return 0, fmt.Errorf("it has no %s column, only %s; export the probe's DataSet with its column names, or pass --separator",
			name, say.List(header))
	}
	return at, nil
}

// parseNumber takes a decimal comma too. No key is big enough for a thousands separator.
func parseNumber(text string) (float64, bool) {
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return number, err == nil
}

// parseKey reads a key that a spreadsheet may have written as 1.0.
func parseKey(text string) (int, bool) {
	number, isNumber := parseNumber(text)
	inRange := isNumber && number >= 0 && number < keyCount
	if !inRange || number != math.Trunc(number) {
		return 0, false
	}
	return int(number), true
}

// isTime tells a time in any spelling from an empty cell, NULL or ####.
// Times are only compared with each other, so they are never parsed.
func isTime(text string) bool { return strings.ContainsAny(text, "0123456789") }

var (
	hundredths = regexp.MustCompile(`:\d\d[.,]\d+[1-9]`)
	serialDay  = regexp.MustCompile(`^\d{5}[.,]\d{8,}$`) // how Excel stores a time
)

// isPrecise reports whether a time shows anything finer than a tenth of a second.
func isPrecise(text string) bool {
	if !serialDay.MatchString(text) {
		return hundredths.MatchString(text)
	}
	const millisecondsPerDay = 24 * 60 * 60 * 1000
	days, _ := parseNumber(text) // the pattern admits only numbers
	return int64(math.Round(days*millisecondsPerDay))%100 != 0
}
