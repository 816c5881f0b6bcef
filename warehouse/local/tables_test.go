//go:build cgo

package local_test

import (
	"os"
	"strings"
	"testing"

	"skewscope/model/answer"
	"skewscope/warehouse/local"
	dt "skewscope/warehouse/local/internal/deltatest"
)

func TestADeltaTablesSizeIsThatOfItsLiveFiles(t *testing.T) {
	enterDelta(t, plainTable(dt.Field("k", "long"))+dt.Add("live"), files{"live": "SELECT 1 AS k", "removed": "SELECT 2 AS k"})
	live, err := os.Stat("t/live")
	must(t, err)
	size, err := local.Size(t.Context(), "t", answer.Spec{})
	must(t, err)
	if size.Bytes != live.Size() || size != mustScan(t, "t").Size {
		t.Errorf("got %+v, want %d bytes", size, live.Size())
	}

	must(t, os.WriteFile("t/live", []byte("rewritten"), 0o600))
	if _, err := local.Size(t.Context(), "t", answer.Spec{}); err == nil || !strings.Contains(err.Error(), "another size") {
		t.Errorf("a file that the log doesn't describe gives %v", err)
	}
}
