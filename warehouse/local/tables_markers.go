package local

import (
	"archive/zip"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skewscope/fixtures/sheet"
	"skewscope/model/answer"
)

const (
	parquetMarker = "PAR1"
	zipMarker     = "PK\x03\x04"
)

var (
	compressionMarker = regexp.MustCompile(`^(1f8b|28b52ffd|5.2a4d18|425a68)`) // of gzip, zstd and bzip2, in hex
	startsAsWebPage   = regexp.MustCompile(`(?i)^\s*<(!doctype html|html[\s>]|\?xml\s)`)
)

// checkMarkers refuses a file whose first or last bytes show that it is not what it is taken for.
// A table that fits in one load is never loaded, so nothing else would notice.
func (f file) checkMarkers(taken format, text answer.TextFormat) error {
	opened, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer opened.Close()
	size := f.info.Size()
	first := markerAt(opened, 0)
	namedCompressed := slices.Contains(compressions, strings.ToLower(filepath.Ext(f.name)))
	isWorkbook := first == zipMarker || filepath.Ext(plainName(f.name)) == ".xlsx"
	switch {
	case taken == formatParquet:
		const leastParquet = 12 // both markers, and the footer's length
		if size < leastParquet || first != parquetMarker || markerAt(opened, size-markerBytes) != parquetMarker {
			return errors.New("it is not whole Parquet; fetch it again")
		}
		return nil
	case isWorkbook:
		if _, err := zip.NewReader(opened, size); err != nil {
			return errors.New("it is not a whole Excel workbook; fetch it again, or name it for what it is")
		}
		return nil
	case namedCompressed && !isCompressed([]byte(first)):
		return errors.New("it is not compressed as its name says; fetch it again, or name it for what it is")
	}
	return checkStartOfText(f.path, text)
}

const markerBytes = 4

func isCompressed(start []byte) bool {
	return compressionMarker.MatchString(hex.EncodeToString(start[:min(len(start), markerBytes)]))
}

func markerAt(opened io.ReaderAt, offset int64) string {
	var marker [markerBytes]byte
	n, _ := opened.ReadAt(marker[:], offset) // one that is cut short matches nothing
	return string(marker[:n])
}

func checkStartOfText(path string, format answer.TextFormat) error {
	const enough = 4096
	text, err := sheet.Text(path, format)
	if err != nil {
		return err
	}
	defer text.Close()
	start, err := io.ReadAll(io.LimitReader(text, enough))
	if startsAsWebPage.Match(start) {
		return errors.New("it is HTML or XML, as a failed download may be; fetch it again")
	}
	return err
}
