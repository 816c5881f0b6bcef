package databricks_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"skewscope/model/sqltext"
	"skewscope/tui/cli"
	"skewscope/warehouse/databricks/internal/standin"
)

// asUser points the command line at a stand-in warehouse, and away from anyone's own settings.
func asUser(t testing.TB, table string) (name string) {
	_, proxy := sparkTable(t, table)
	useProxy(t, proxy)
	return sqltext.FormatTable(standin.Table(table))
}

func useProxy(t testing.TB, proxy *standin.Proxy) {
	for _, folder := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(folder, t.TempDir())
	}
	for name, value := range proxy.Env() {
		t.Setenv(name, value)
	}
}

func TestCheckingTwentyFlows(t *testing.T) {
	needSpark(t)
	table := asUser(t, "events")
	const sized = "size: 300GB, size_rows: 14600"
	file := "flows:\n"
	want := make(map[string]string)
	add := func(status, source, setting string) {
		name := fmt.Sprint("flow_", len(want))
		want[name] = status
		file += fmt.Sprintf("  - {name: %s, source: %q, %s}\n", name, source, setting)
	}
	for _, source := range []string{table, parquetPath("events")} {
		add("broken", source, "key: event_date, loads: 112, "+sized) // by weight alone
		add("broken", source, "key: event_id, loads: 91, "+sized)
		add("broken", source, "key: kind, loads: 3, "+sized)
		add("broken", source, "key: event_id, loads: 5000, reading: values, "+sized)
		add("unknown", source, "key: event_id, loads: 1000, "+sized) // the table is old, and its forecast has run out
		add("unknown", source, "key: event_date, loads: 735, size: 200GB, size_rows: 14600")
		add("ok", source, "key: event_id, loads: 2500, clock: none, "+sized)
		add("ok", source, "key: tenant_id, loads: 1")
		add("unknown", source, "key: nope, loads: 1")
	}
	add("unknown", "default.no_such_table", "key: id, loads: 1")
	add("unknown", table, "key: event_id, loads: 1, profile: unreachable")
	path := filepath.Join(t.TempDir(), "flows.yaml")
	must(t, os.WriteFile(path, []byte(file), 0o600))

	var stdout, stderr strings.Builder
	status := cli.Run([]string{"check", path, "--json"}, nil, &stdout, &stderr)
	var report struct {
		Flows []struct{ Name, Status, Reason string }
	}
	must(t, json.Unmarshal([]byte(stdout.String()), &report))
	if status != 1 || len(report.Flows) != 20 {
		t.Fatalf("exited %d with %d flows: %s", status, len(report.Flows), &stderr)
	}
	for _, flow := range report.Flows {
		if flow.Status != want[flow.Name] {
			t.Errorf("%s is %s, want %s: %s", flow.Name, flow.Status, want[flow.Name], flow.Reason)
		}
	}
}
