//go:build cgo && unix

package local_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"skewscope/model/answer"
	"skewscope/tui/cli"
)

// tenfold runs a command on some input and on ten times as much, which should take about ten times the CPU.
func tenfold(b *testing.B, size int, command func(b *testing.B, size int) []string) {
	for _, size := range []int{size, 10 * size} {
		b.Run(fmt.Sprint(size), func(b *testing.B) { commanded(b, command(b, size)...) })
	}
}

func commanded(b *testing.B, args ...string) {
	b.Setenv("HOME", b.TempDir()) // so that no one's own settings are read
	b.Setenv("XDG_CONFIG_HOME", "")
	report := startUsage(b)
	for b.Loop() {
		var stderr strings.Builder
		if cli.Run(args, nil, io.Discard, &stderr) == answer.ExitNoAnswer {
			b.Fatal(stderr.String())
		}
	}
	report()
}

// written is a file with a first line, and then so many more.
func written(b *testing.B, name, first string, lines int, line func(i int) string) string {
	text := []byte(first)
	for i := range lines {
		text = append(text, line(i)+"\n"...)
	}
	path := filepath.Join(b.TempDir(), name)
	must(b, os.WriteFile(path, text, 0o600))
	return path
}

// wideTable has columns whose value is an expression of the row i and the column's number.
func wideTable(b *testing.B, name string, rows, columns int, value string) string {
	list := make([]string, columns)
	for i := range list {
		list[i] = fmt.Sprintf(value+" AS c%[1]d", i)
	}
	return table(b, fmt.Sprint(name, "-", columns), fmt.Sprintf("SELECT %s FROM range(%d) t(i)", strings.Join(list, ", "), rows))
}

func BenchmarkTenfoldSparseNames(b *testing.B) {
	tenfold(b, 200, func(b *testing.B, names int) []string {
		path := written(b, "t.jsonl", "", 4000, func(i int) string { return fmt.Sprintf(`{"id": %d, "k%d": "v%[1]d"}`, i, i%names) })
		return []string{"plan", path, "--size", "90GB"}
	})
}

func BenchmarkTenfoldFlows(b *testing.B) {
	tenfold(b, 500, func(b *testing.B, flows int) []string {
		source := written(b, "t.csv", "k\n", 100, strconv.Itoa)
		return []string{"check", written(b, "t.yaml", "flows:\n", flows, func(i int) string {
			return fmt.Sprintf("  - {name: f%d, source: %q, key: k, loads: 10, clock: none}", i, source)
		})}
	})
}

func BenchmarkTenfoldColumns(b *testing.B) {
	for name, flags := range map[string][]string{"plan": {"--size", "90GB"}, "explain": {"--key", "c0", "--value", "1"}} {
		b.Run(name, func(b *testing.B) {
			tenfold(b, 100, func(b *testing.B, columns int) []string {
				return append([]string{name, wideTable(b, "long", 200_000, columns, "CAST(hash(i, %d) %% (2 + %[1]d %% 100) AS INTEGER)")}, flags...)
			})
		})
	}
}

// BenchmarkOneColumnOfMany is for its peak memory, so run it alone, with the table kept from an earlier run.
func BenchmarkOneColumnOfMany(b *testing.B) {
	commanded(b, "plan", wideTable(b, "constant", 1_000_000, 160, "CAST(%d AS BIGINT)"), "--columns", "c1", "--size", "9GB")
}
