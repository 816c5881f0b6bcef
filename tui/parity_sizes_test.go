package tui_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/tui"
)

// justOver is the size of the flights at which a key's biggest batch is a thousandth over the cap.
func justOver(t *testing.T, r answer.Request) int64 {
	p, err := fixtures.LoadDemo("flights")
	if err != nil {
		t.Fatal(err)
	}
	worst := answer.Of(r, answer.Evidence{Profile: p}).Batching.WorstBytes
	return int64(float64(p.Size.Bytes) * 1.001 * float64(4*model.GB) / worst)
}

func checkOf(t *testing.T, key string, loads, size int64) string {
	path := filepath.Join(t.TempDir(), "flows.yaml")
	file := fmt.Sprintf("flows:\n- {name: a, source: 'demo:flights', key: %s, loads: %d, size: %d}\n", key, loads, size)
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	text, _ := run("check", path)
	return text
}

func TestNoOutputShowsASizeOverTheCapAsTheCap(t *testing.T) {
	for key, loads := range map[string]int64{"time_hour": 52, "carrier": 16} {
		r := answer.Request{Keys: []string{key}, Loads: loads}
		r.Size = justOver(t, r)
		flags := []string{"demo:flights", "--key", key, "--loads", fmt.Sprint(loads), "--size", fmt.Sprint(r.Size)}
		shown := map[string]string{"check": checkOf(t, key, loads, r.Size)}
		shown["text"], _ = plan(flags)
		shown["the page"], _ = plan(flags, "--html")
		shown["diagnose"], _ = run(append([]string{"diagnose"}, flags...)...)
		shown["the screen"], _ = tui.Frame(t, tui.Start{Spec: answer.Spec{Source: "demo:flights"}, Request: r}, "")
		for output, text := range shown {
			asCap := find(`((?:is|up to|batch of) 4 GB| 4 GB at worst)`, text)
			if !strings.Contains(text, "4.01 GB") || asCap != "" {
				t.Errorf("%s of %s: want 4.01 GB, and found %q", output, key, asCap)
			}
		}
	}
}

func TestABatchOfExactlyTheCapIsCalledSo(t *testing.T) {
	text, _ := plan([]string{"demo:flights", "--key", "year", "--size", "4GB"})
	if !strings.Contains(text, "alone is exactly 4 GB") {
		t.Errorf("plan says\n%s", text)
	}
	if text := checkOf(t, "time_hour", 1, 4*model.GB); !strings.Contains(text, "exactly the 4 GB cap, and must be under it") {
		t.Errorf("check says\n%s", text)
	}
}
