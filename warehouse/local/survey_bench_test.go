//go:build cgo && unix

package local_test

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"skewscope/tui/cli"
)

// BenchmarkOrdersSurveyed is the short search of the table that BenchmarkOrders gives the recipe, and runs with it.
// SKEWSCOPE_BENCH_ROWS gives another size than 20 million rows.
func BenchmarkOrdersSurveyed(b *testing.B) {
	rows, err := strconv.Atoi(cmp.Or(os.Getenv("SKEWSCOPE_BENCH_ROWS"), "20000000"))
	must(b, err)
	path, err := filepath.Abs(orders(b, rows))
	must(b, err)
	info, err := os.Stat(path)
	must(b, err)
	folder := b.TempDir()
	must(b, os.Symlink(path, filepath.Join(folder, "orders.parquet")))
	b.Setenv("HOME", b.TempDir()) // so that no one's own settings are read
	b.Setenv("XDG_CONFIG_HOME", "")
	const divisions = 300 / 4 // a cap that divides the file as 4 GB does 300
	args := []string{"survey", folder, "--cap", fmt.Sprint(info.Size() / divisions)}

	report := startUsage(b)
	for b.Loop() {
		if status := cli.Run(args, nil, io.Discard, io.Discard); status != 0 {
			b.Fatalf("exited %d", status)
		}
	}
	report()
}
