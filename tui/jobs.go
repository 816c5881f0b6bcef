package tui

import (
	"context"
	"fmt"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model/say"
)

// job is work off the screen's goroutine.
type job struct {
	label     string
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

// start runs work at once, so that quitting can wait for it. Its result goes to
// then, on the screen's goroutine.
func (a *app) start(label string, work func(context.Context) error, then func(error)) *job {
	ctx, cancel := context.WithCancel(a.ctx)
	j := &job{label: label, started: time.Now(), cancel: cancel, result: make(chan error, 1), then: then}
	a.running.Go(func() {
		defer cancel()
		j.result <- work(ctx)
	})
	a.jobs = append(a.jobs, j)
	a.queued = append(a.queued, j.wait)
	return j
}

func (j *job) wait() tea.Msg { return finished{j, <-j.result} }

func (j *job) stop() {
	j.cancelled = true
	j.cancel()
}

func (a *app) finish(msg finished) {
	a.jobs = slices.DeleteFunc(a.jobs, func(j *job) bool { return j == msg.job })
	if msg.job.cancelled {
		msg.err = context.Canceled
	}
	msg.job.then(msg.err)
}

func (a *app) keepTicking() {
	if len(a.jobs) > 0 && !a.ticking {
		a.ticking = true
		a.queued = append(a.queued, tea.Tick(50*time.Millisecond, func(time.Time) tea.Msg { return tick{} }))
	}
}

// progress says what a job is doing, and for how long.
func (a *app) progress(j *job, detail string) string {
	label := j.label + detail
	if j.cancelled {
		label = "Stopping"
	} else if status := a.host.Status(); status != "" {
		label = status
	}
	elapsed := time.Since(j.started)
	spinner := []rune("▖▘▝▗")[elapsed/(150*time.Millisecond)%4]
	return fmt.Sprintf("%c %s · %s", spinner, say.Safe(label), elapsed.Truncate(time.Second))
}

// waiting is the screen shown while a job that leads to another screen runs.
type waiting struct {
	app *app
	job *job
}

// await runs work behind a waiting screen, and then calls next. A failure with no screen to go back to ends the program.
func (a *app) await(label string, work func(context.Context) error, next func()) {
	w := &waiting{app: a}
	a.push(w)
	w.job = a.start(label, work, func(err error) {
		at := slices.Index(a.stack, screen(w))
		switch {
		case w.job.cancelled || at < 0:
		case err == nil:
			a.stack = a.stack[:at]
			next()
		case at == 0:
			a.fatal = err
			a.quit()
		default:
			a.stack = a.stack[:at]
			a.fail(err)
		}
	})
}

func (w *waiting) bindings() []binding {
	return []binding{bind("esc", "esc", "cancel", func() {
		w.job.stop()
		w.app.pop()
	}).hint("cancel")}
}

func (w *waiting) view(int, int) []string {
	return []string{banner(""), "", "  " + w.app.progress(w.job, "")}
}
