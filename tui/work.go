package tui

import (
	"context"
	"errors"
	"fmt"

	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/warehouse/source"
)

const busyNotice = "Wait for the scan, or stop it with esc."

// work runs one job at a time on a source.
type work struct {
	shell  *shell
	source *source.Source
	job    *job // nil when idle
	paused bool // the user stopped a job, so none may start unasked
	closed bool
}

func (w *work) busy() bool { return w.job != nil }
func (w *work) live() bool { return w.source.Evidence().Live }

func (w *work) stop() {
	w.paused = true
	w.job.Stop()
}

// start runs a task unless another is running, and calls then if it succeeds.
func (w *work) start(label string, task func(context.Context) error, then func()) {
	if w.busy() {
		w.shell.tell(busyNotice)
		return
	}
	w.job = w.shell.startJob(label, task, func(err error) {
		w.job = nil
		switch {
		case w.closed || errors.Is(err, context.Canceled):
		case err != nil:
			w.shell.fail(err)
		default:
			then()
		}
	})
}

// measure is scan, once the user has heard what that reads.
func (w *work) measure(label string, r answer.Request, then func()) {
	w.shell.confirm(w.source.Cost(r), func() { w.scan(label, r, then) })
}

// scan makes whatever measurements a request lacks.
func (w *work) scan(label string, r answer.Request, then func()) {
	w.paused = false
	w.start(label, func(ctx context.Context) error { return w.source.Measure(ctx, r) }, then)
}

// take makes one measurement that an answer lacks.
func (w *work) take(label string, q ask.Question, a *answer.Answer) {
	w.shell.confirm(w.source.CostOf(a.Request, q), func() {
		w.start(label, func(ctx context.Context) error { return w.source.Take(ctx, q, a) }, func() {})
	})
}

// again is measure, with some measurements made afresh.
func (w *work) again(label string, r answer.Request, questions ...ask.Question) {
	w.source.Retry(questions...)
	w.measure(label, r, func() {})
}

func (w *work) close() {
	w.closed = true
	w.paused = true
	w.shell.startJob("Closing", func(context.Context) error { return w.source.Close() }, func(error) {})
}

// costs marks in the help the keys that run a query.
func (w *work) costs() string {
	if w.live() {
		return " (scans)"
	}
	return ""
}

func (w *work) status() string {
	if !w.busy() {
		return ""
	}
	p := w.source.Evidence().Profile
	if p.Waiting() == 0 {
		return w.job.Progress("")
	}
	return w.job.Progress(fmt.Sprintf(" %d/%d", len(p.Columns)-p.Waiting(), len(p.Columns)))
}
