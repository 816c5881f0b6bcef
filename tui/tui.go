// Package tui is the explorer: a Bubble Tea program whose every screen is a
// function of a profile and some settings. It reaches data only through [Host].
package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model"
	"skewscope/model/target"
)

// Source is an open table or capture. Its methods are called from several goroutines.
type Source interface {
	// Profile returns what is known so far. It is the same pointer until that changes.
	Profile() *model.Profile
	// Live reports whether there is data behind the profile, to measure more from.
	Live() bool
	Pick(columns []string) error
	Prefer(column string)
	Scan(ctx context.Context) error
	Suggest(ctx context.Context, plan *model.Plan, focus string) error
	Derive(ctx context.Context, definition string) (name string, err error)
	Answer(ctx context.Context, q model.Question) error
	Close() error
}

// Entry is something that can be opened.
type Entry struct{ Source, Name, About string }

// Host is the world outside the screen.
type Host interface {
	// Entries lists saved scans and demos.
	Entries() []Entry
	// Saved returns an earlier scan of a source that costs money to scan again.
	Saved(source string) (Entry, bool)
	// Open leaves it to the host to close, on exit, any source that is still open.
	Open(ctx context.Context, source string) (Source, error)
	// Browse lists the catalogs, a catalog's schemas, or a schema's tables.
	Browse(ctx context.Context, parents []string) ([]Entry, error)
	Save(path string, p *model.Profile, redact bool) error
	// Status says what the warehouse is being waited for, if anything.
	Status() string
}

// Options are the state to start in.
type Options struct {
	Source   string // empty for the start screen
	Tour     bool
	Settings model.Settings
	Size     int64
	Keys     []string
	Loads    int64
	Picked   bool // the columns were chosen already
	Suggest  bool
	Earlier  *model.Profile
	Target   target.Target // nil for Domo
	Choices  target.Options
}

// stopWithin is how long quitting waits for statements to be cancelled on the server.
const stopWithin = 10 * time.Second

// Run shows the screen until the user quits, and returns the chosen setting as text for the shell.
func Run(ctx context.Context, host Host, opts Options, in io.Reader, out io.Writer) (string, error) {
	jobs, stop := context.WithCancel(ctx)
	defer stop()
	a := newApp(jobs, host, opts, out)
	_, err := tea.NewProgram(a, tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out), tea.WithAltScreen(), tea.WithoutSignalHandler()).Run()
	stop()
	stopped := make(chan struct{})
	go func() {
		a.running.Wait()
		close(stopped)
	}()
	slow := time.AfterFunc(time.Second, func() { fmt.Fprintln(out, "Stopping the scan…") })
	select {
	case <-stopped:
	case <-time.After(stopWithin):
	}
	slow.Stop()
	if err = errors.Join(err, a.fatal); err != nil || a.last == nil {
		return "", err
	}
	return a.last.parting(), nil
}
