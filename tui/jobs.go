package tui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model/say"
	"skewscope/tui/draw"
)

// job is work off the screen's goroutine.
type job struct {
	label     string
	status    func() string // what the warehouse is being waited for
	started   time.Time
	cancel    context.CancelFunc
	cancelled bool
	result    chan error
	then      func(error)
}

type finished struct {
	job *job
	err error
}

// tick redraws while jobs run, since a source publishes results without telling anyone.
type tick struct{}

const tickEvery = 50 * time.Millisecond

// startJob runs work at once, so that quitting can wait for it. Its result goes to
// then, on the screen's goroutine.
func (s *shell) startJob(label string, work func(context.Context) error, then func(error)) *job {
	ctx, cancel := context.WithCancel(s.ctx)
	j := &job{label: label, status: s.host.Status, started: time.Now(), cancel: cancel, result: make(chan error, 1), then: then}
	s.running.Go(func() {
		defer cancel()
		j.result <- work(ctx)
	})
	s.jobs = append(s.jobs, j)
	s.queued = append(s.queued, j.wait)
	return j
}

func (j *job) wait() tea.Msg { return finished{j, <-j.result} }

func (j *job) Stop() {
	j.cancelled = true
	j.cancel()
}

func (j *job) Progress(detail string) string {
	label := cmp.Or(j.status(), j.label+detail)
	if j.cancelled {
		label = "Stopping"
	}
	elapsed := time.Since(j.started)
	spinner := []rune("▖▘▝▗")[elapsed/(150*time.Millisecond)%4]
	return fmt.Sprintf("%c %s · %s", spinner, say.Safe(label), elapsed.Truncate(time.Second))
}

func (s *shell) finish(msg finished) {
	s.jobs = slices.DeleteFunc(s.jobs, func(j *job) bool { return j == msg.job })
	if msg.job.cancelled {
		msg.err = context.Canceled
	}
	msg.job.then(msg.err)
}

func (s *shell) keepTicking() {
	if len(s.jobs) > 0 && !s.ticking {
		s.ticking = true
		s.queued = append(s.queued, tea.Tick(tickEvery, func(time.Time) tea.Msg { return tick{} }))
	}
}

// waiting is the screen shown while a job that leads to another screen runs.
type waiting struct {
	shell *shell
	job   *job
	left  bool
}

// await ends the program on a failure that has no screen to go back to.
func (s *shell) await(label string, work func(context.Context) error, next func()) {
	w := &waiting{shell: s}
	s.push(w)
	w.job = s.startJob(label, work, func(err error) {
		at := slices.Index(s.stack, screen(w))
		switch {
		case w.left || at < 0:
		case err == nil:
			s.stack = s.stack[:at]
			next()
		case at == 0:
			s.fatal = err
			s.quit()
		default:
			s.stack = s.stack[:at]
			s.fail(err)
		}
	})
}

func (w *waiting) Bindings() []binding {
	return []binding{bindKey("esc", "cancel", w.cancel).Hint("cancel")}
}

func (w *waiting) cancel() {
	w.left = true
	w.job.Stop()
	w.shell.pop()
}

func (w *waiting) View(int, int) []string {
	return []string{draw.Banner(""), "", "  " + w.job.Progress("")}
}
