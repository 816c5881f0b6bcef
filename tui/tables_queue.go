package tui

import (
	"context"
	"errors"
	"slices"
	"time"
)

// activity is what is being done about a row, in a word. It is empty if nothing is.
type activity string

const (
	queued   activity = "queued"
	underWay activity = "scanning"
)

// errand is work for some rows of a board.
type errand struct {
	rows []*tableRow // to mark while it waits and runs
	work func(context.Context) error
	done func(error) // on the screen's goroutine, unless it is stopped
}

func (e errand) mark(now activity) {
	for _, row := range e.rows {
		row.activity = now
	}
}

// queue runs errands in turn, a few at a time.
type queue struct {
	shell  *shell
	label  string
	atOnce int

	waiting []errand
	running []*job
	started time.Time // when it last became busy
}

func (q *queue) busy() bool { return q.left() > 0 }
func (q *queue) left() int  { return len(q.waiting) + len(q.running) }

func (q *queue) add(e errand) {
	if !q.busy() {
		q.started = time.Now()
	}
	e.mark(queued)
	q.waiting = append(q.waiting, e)
	q.advance()
}

func (q *queue) advance() {
	for len(q.waiting) > 0 && len(q.running) < q.atOnce {
		next := q.waiting[0]
		q.waiting = q.waiting[1:]
		q.run(next)
	}
}

func (q *queue) run(e errand) {
	e.mark(underWay)
	var started *job
	started = q.shell.startJob(q.label, e.work, func(err error) {
		q.running = slices.DeleteFunc(q.running, func(j *job) bool { return j == started })
		e.mark("")
		if !errors.Is(err, context.Canceled) {
			e.done(err)
		}
		q.advance()
		q.shell.keepsFrame = q.busy() // a frame goes through every row, so one for each would cost their square
	})
	q.running = append(q.running, started)
}

func (q *queue) stop() {
	for _, e := range q.waiting {
		e.mark("")
	}
	q.waiting = nil
	for _, j := range q.running {
		j.Stop()
	}
}
