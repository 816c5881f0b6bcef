package cli

import (
	"fmt"
	"strings"
	"testing"

	"skewscope/tui/internal/golden"
)

func TestGoldenAnswers(t *testing.T) {
	t.Setenv("HOME", t.TempDir()) // so that no one's own settings are read
	t.Setenv("XDG_CONFIG_HOME", "")
	const few = " --columns time_hour,flight,tailnum,carrier"
	for name, args := range map[string]string{
		"best.txt":         "demo:flights",
		"best.json":        "demo:flights --json" + few,
		"best.md":          "demo:flights --markdown" + few,
		"too-few.txt":      "demo:flights --loads 40" + few,
		"too-few.json":     "demo:flights --loads 40 --json" + few,
		"nulls.txt":        "demo:flights --key tailnum" + few,
		"too-big.md":       "demo:flights --key carrier --markdown" + few,
		"no-key.txt":       "demo:flights --columns carrier,origin",
		"one-load.txt":     "demo:flights --size 1GB" + few,
		"one-load.json":    "demo:flights --size 1GB --json --columns time_hour",
		"values.txt":       "demo:flights --reading values --growth 1.5 --cap 2GB" + few,
		"suggest.txt":      "demo:orders --suggest",
		"suggest.json":     "demo:flights --suggest --json --columns carrier,dest",
		"computed-key.txt": "demo:orders --key load_key",
		"drift.txt":        "demo:flights --size 240GB --since demo:flights --key time_hour --loads 65" + few,
		"drift.json":       "demo:guide --size 9GB --since demo:guide --json",
		"forepaas.txt":     "demo:flights --target forepaas" + few,
		"forepaas.json":    "demo:guide --target forepaas --bucket-size 2 --json",
		"lakeflow.md":      "demo:flights --target lakeflow --markdown" + few,
		"informatica.txt":  "demo:flights --target informatica --key carrier" + few,
		"keboola.json":     "demo:guide --target keboola --json",
	} {
		t.Run(name, func(t *testing.T) {
			var stdout, stderr strings.Builder
			status := Run(strings.Fields("plan "+args), nil, &stdout, &stderr)
			golden.Check(t, name, fmt.Sprintf("$ skewscope plan %s\n%s%sexit %d\n", args, &stdout, &stderr, status))
		})
	}
}
