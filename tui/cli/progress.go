package cli

import (
	"cmp"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"skewscope/warehouse/source"
)

const eraseLine = "\r\x1b[K"

// progress keeps one line up to date on a terminal. A log is told only of a waiting warehouse.
type progress struct {
	process *process
	source  atomic.Pointer[source.Source]
	step    atomic.Pointer[string] // of work on many sources
	started time.Time
	shown   string
	done    chan struct{}
	showing sync.WaitGroup
	writing sync.Mutex
}

func (p *process) showProgress() *progress {
	g := &progress{process: p, started: time.Now(), done: make(chan struct{})}
	g.showing.Go(g.run)
	return g
}

// follow shows how far a source's scan has come, and says first what it will read.
func (g *progress) follow(src *source.Source) {
	src.OnCost = func(cost source.Cost) error {
		g.note(fmt.Sprintf("reading %s of %s", cost, src.Evidence().Profile.Source.Name))
		return nil
	}
	g.source.Store(src)
}

// begin names the step that has started, in place of how far any one source has come.
func (g *progress) begin(step string) { g.step.Store(&step) }

// note writes a line that stays.
func (g *progress) note(text string) {
	g.writing.Lock()
	defer g.writing.Unlock()
	if isTerminal(g.process.stderr) {
		fmt.Fprint(g.process.stderr, eraseLine)
	}
	g.process.note(text)
}

func (g *progress) stop() {
	close(g.done)
	g.showing.Wait()
	if isTerminal(g.process.stderr) && g.shown != "" {
		fmt.Fprint(g.process.stderr, eraseLine)
	}
}

func (g *progress) run() {
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-g.done:
			return
		case <-ticker.C:
			g.show()
		}
	}
}

func (g *progress) show() {
	g.writing.Lock()
	defer g.writing.Unlock()
	status := g.process.sources.Status()
	elapsed := time.Since(g.started).Truncate(time.Second)
	if isTerminal(g.process.stderr) {
		g.shown = cmp.Or(status, g.stage())
		fmt.Fprintf(g.process.stderr, "%s%s · %s", eraseLine, g.shown, elapsed)
		return
	}
	if status != "" && status != g.shown {
		g.process.note(fmt.Sprintf("%s (%s so far)", status, elapsed))
	}
	g.shown = status
}

func (g *progress) stage() string {
	if step := g.step.Load(); step != nil {
		return *step
	}
	src := g.source.Load()
	if src == nil {
		return "Opening"
	}
	p := src.Evidence().Profile
	if p.Waiting() == 0 {
		return "Measuring"
	}
	return fmt.Sprintf("Scanning %d/%d", len(p.Columns)-p.Waiting(), len(p.Columns))
}
