//go:build cgo

package source_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"skewscope/model/answer"
)

func manyRows() []byte {
	rows := []byte("id,square\n")
	for i := range 50_000 {
		rows = fmt.Appendf(rows, "%d,%d\n", i, i*i)
	}
	return rows
}

func gzipped(t *testing.T, text []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(text)
	must(t, err)
	must(t, w.Close())
	return packed.Bytes()
}

func TestAFileThatIsCutShortIsNotOneLoad(t *testing.T) {
	packer, err := zstd.NewWriter(nil)
	must(t, err)
	for name, whole := range map[string][]byte{
		"a.csv.gz":  gzipped(t, manyRows()),
		"a.csv":     gzipped(t, manyRows()),
		"a.csv.zst": packer.EncodeAll(manyRows(), nil),
		"a.json":    []byte(`[{"id": 1}, {"id": 2}]`),
		"a.jsonl":   []byte(`{"id": 1}` + "\n" + `{"id": 2}`),
	} {
		spec := answer.Spec{Source: filepath.Join(t.TempDir(), name)}
		must(t, os.WriteFile(spec.Source, whole, 0o600))
		if size, err := opener(t).Size(t.Context(), spec, answer.Request{}); err != nil || size.Bytes != int64(len(whole)) {
			t.Errorf("%s, whole: got %+v, %v", name, size, err)
		}
		must(t, os.WriteFile(spec.Source, whole[:len(whole)-1], 0o600))
		if _, err := opener(t).Size(t.Context(), spec, answer.Request{}); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%s, cut: got %v", name, err)
		}
		if _, err := opener(t).Size(t.Context(), spec, answer.Request{Cap: 1}); err != nil {
			t.Errorf("%s was read through, though it is to be scanned: %v", name, err)
		}
	}
}

func TestAFileThatWasReplacedIsSizedAgain(t *testing.T) {
	spec := answer.Spec{Source: filepath.Join(t.TempDir(), "a.csv.gz")}
	must(t, os.WriteFile(spec.Source, gzipped(t, []byte("id\n1\n")), 0o600))
	was, err := opener(t).Size(t.Context(), spec, answer.Request{})
	must(t, err)
	bigger := gzipped(t, manyRows())
	must(t, os.WriteFile(spec.Source, bigger, 0o600))
	if size, err := opener(t).Resize(t.Context(), spec, answer.Request{}, was); err != nil || size.Bytes != int64(len(bigger)) {
		t.Errorf("got %+v, %v", size, err)
	}
	must(t, os.WriteFile(spec.Source, bigger[:len(bigger)/2], 0o600))
	if _, err := opener(t).Resize(t.Context(), spec, answer.Request{}, was); err == nil {
		t.Error("half of a file got a size")
	}
}
