// Package tui is the terminal program. A shell keeps a stack of screens, the footer, the prompt and the
// running jobs. Each screen has a file, keeps a request, and draws its answer with the files named pane.
package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// stopWithin is how long quitting waits for statements to be cancelled on the server.
const stopWithin = 10 * time.Second

// Run shows the screen until the user quits, and returns the chosen setting as text to print.
func Run(ctx context.Context, host Host, start Start, in io.Reader, out io.Writer) (string, error) {
	jobs, stop := context.WithCancel(ctx)
	defer stop()
	s := &shell{ctx: jobs, host: host, start: start, terminal: out}
	program := tea.NewProgram(s, tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out), tea.WithAltScreen(), tea.WithoutSignalHandler())
	_, err := program.Run()
	stop()
	s.awaitJobs()
	err = errors.Join(err, s.fatal)
	if err != nil || s.parting == nil {
		return "", err
	}
	return s.parting(), nil
}

func (s *shell) awaitJobs() {
	stopped := make(chan struct{})
	go func() {
		s.running.Wait()
		close(stopped)
	}()
	slow := time.AfterFunc(time.Second, func() { fmt.Fprintln(s.terminal, "Stopping the scan…") })
	defer slow.Stop()
	select {
	case <-stopped:
	case <-time.After(stopWithin):
	}
}
