//go:build unix

package main

import (
	"database/sql"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

const asProgram = "SKEWSCOPE_TEST_MAIN"

// TestMain lets the test binary run as the real program.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	m.Run()
}

func program(t *testing.T, args ...string) (cmd *exec.Cmd, temp string) {
	temp = t.TempDir()
	cmd = exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = []string{asProgram + "=1", "TERM=tmux-256color", "HOME=" + t.TempDir(), "TMPDIR=" + temp}
	return cmd, temp
}

func dataFile(t *testing.T) string {
	if !slices.Contains(sql.Drivers(), "duckdb") {
		t.Skip("needs cgo")
	}
	rows := []string{"day,who"}
	for i := range 100 {
		rows = append(rows, fmt.Sprintf("%d,x", i))
	}
	path := filepath.Join(t.TempDir(), "data.csv")
	if err := os.WriteFile(path, []byte(strings.Join(rows, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func checkEmpty(t *testing.T, dir string) {
	t.Helper()
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left %v in the temporary folder (%v)", left, err)
	}
}

// terminal is the program running in a pty.
type terminal struct {
	*os.File
	t    *testing.T
	seen string
}

func startTerminal(t *testing.T, cmd *exec.Cmd) *terminal {
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	if err != nil {
		t.Fatal(err)
	}
	hung := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }) // ends the read, and so fails the test
	t.Cleanup(func() {
		hung.Stop()
		_ = file.Close()
	})
	return &terminal{File: file, t: t}
}

// expect types some keys, then reads past the next appearance of some text.
func (term *terminal) expect(keys, text string) {
	term.t.Helper()
	_, err := term.WriteString(keys)
	for buffer := make([]byte, 4096); !strings.Contains(term.seen, text); {
		if err != nil && keys != "" {
			term.t.Fatalf("want %q, got %q: %v", text, term.seen, err)
		}
		var n int
		n, err = term.Read(buffer)
		term.seen, keys = term.seen+string(buffer[:n]), text
	}
	_, term.seen, _ = strings.Cut(term.seen, text)
}

const leaveAltScreen = "\x1b[?1049l"

func TestInATerminal(t *testing.T) {
	cmd, temp := program(t, dataFile(t), "--size", "40GB")
	term := startTerminal(t, cmd)
	term.expect("", "13 batches of up to 8 values")
	term.expect("5", "OVER")
	term.expect("m", "FITS")
	term.expect("y", "\x1b]52;c;")
	term.expect("q", leaveAltScreen)
	term.expect("", "# of Loads: 12")
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
	checkEmpty(t, temp)
}

func TestASignalRestoresTheTerminal(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP, os.Interrupt} {
		cmd, temp := program(t, dataFile(t))
		term := startTerminal(t, cmd)
		term.expect("", "Candidate keys")
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		term.expect("", leaveAltScreen)
		term.expect("", "interrupted")
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 2 {
			t.Errorf("%v: %v", signal, cmd.ProcessState)
		}
		checkEmpty(t, temp)
	}
}

func TestAClosedPipeKeepsTheExitStatus(t *testing.T) {
	cmd, temp := program(t, "plan", dataFile(t), "--size", "1TB")
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	_ = reader.Close()
	cmd.Stdout = writer
	if _ = cmd.Run(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("got %v, want 1: no column fits", cmd.ProcessState)
	}
	checkEmpty(t, temp)
}

func TestAFullDiskIsNoAnswer(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("no /dev/full here")
	}
	defer full.Close()
	cmd, _ := program(t, "plan", "demo:guide")
	cmd.Stdout = full
	if _ = cmd.Run(); cmd.ProcessState.ExitCode() != 2 {
		t.Errorf("got %v, want 2", cmd.ProcessState)
	}
}

func TestImportsRunOneWay(t *testing.T) {
	layers := []string{"model", "fixtures", "warehouse", "tui"}
	layerOf := func(path string) int {
		top, _, _ := strings.Cut(path, "/")
		return slices.Index(layers, top)
	}
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || layerOf(path) < 0 || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "skewscope/")
			doesIO := layerOf(path) == 0 && (imported == "os" || strings.HasPrefix(imported, "net"))
			if doesIO || ours && layerOf(imported) > layerOf(path) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
