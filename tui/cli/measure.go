package cli

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"skewscope/model"
	"skewscope/model/target"
	"skewscope/tui"
	"skewscope/tui/report"
)

// measure opens a source, makes every measurement that the request calls for, and
// closes it. If the source fails part of the way, the answer holds what had finished.
func (p *process) measure(r *request) (*report.Answer, error) {
	opts, err := r.options()
	if err != nil {
		return nil, err
	}
	if opts.Source == "" {
		return nil, errors.New("name a source: a file, catalog.schema.table, or a demo such as demo:flights; see skewscope --help")
	}
	h, err := newHost(r)
	if err != nil {
		return nil, err
	}
	defer h.close(p.note)
	var opened atomic.Pointer[tui.Source]
	defer p.showProgress(h, &opened)()

	source, err := h.Open(p.ctx, opts.Source)
	if err != nil {
		return nil, err
	}
	opened.Store(&source)
	m := measurement{opts: opts, source: source}
	if !opts.Suggest { // or else the key may be a remedy that is yet to come
		if err := m.checkKeys(); err != nil {
			return nil, err
		}
	}
	if len(opts.Keys) > 0 {
		source.Prefer(opts.Keys[0])
	}

	err = source.Scan(p.ctx)
	a := m.answer()
	if err == nil && opts.Suggest && a.Plan.Profile.Size.Known() {
		err = source.Suggest(p.ctx, a.Plan, a.Key)
		a = m.answer()
	}
	for err == nil && source.Live() && a.Target.Needs() != nil {
		err = source.Answer(p.ctx, *a.Target.Needs())
		a = m.answer()
	}
	if p.ctx.Err() != nil {
		return nil, p.ctx.Err()
	}
	return a, err
}

type measurement struct {
	opts   tui.Options
	source tui.Source
}

// checkKeys spares a scan that could only end in an error.
func (m measurement) checkKeys() error {
	plan := model.Judge(m.source.Profile(), m.opts.Settings)
	var found []*model.Candidate
	for _, name := range m.opts.Keys {
		c := plan.Find(name)
		if c == nil || m.opts.Target != nil && plan.Profile.Column(name) == nil {
			return report.NoSuchKey(plan.Profile, name)
		} else if slices.Contains(found, c) {
			return fmt.Errorf("--key names %s twice", c.Name)
		}
		found = append(found, c)
	}
	return nil
}

func (m measurement) answer() *report.Answer {
	o := m.opts
	a := &report.Answer{Plan: model.Judge(m.source.Profile().WithSize(o.Size), o.Settings), Loads: o.Loads, Suggest: o.Suggest}
	if len(o.Keys) > 0 {
		a.Key = o.Keys[0]
	}
	if o.Earlier != nil {
		a.Drift = model.Compare(o.Earlier, a.Plan)
	}
	if o.Target != nil {
		in := target.Input{Plan: a.Plan, Earlier: o.Earlier, Now: time.Now(), Options: o.Choices}
		a.Target, a.Loads = report.Target(o.Target, in, target.Choice{Keys: o.Keys, Setting: o.Loads}), 0
	}
	return a
}

// showProgress keeps one line up to date on a terminal. A log is told only of a waiting warehouse.
func (p *process) showProgress(h *host, source *atomic.Pointer[tui.Source]) (stop func()) {
	const erase = "\r\x1b[K"
	start, terminal, done := time.Now(), isTerminal(p.stderr), make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() {
		ticker, shown := time.NewTicker(250*time.Millisecond), ""
		defer ticker.Stop()
		for {
			select {
			case <-done:
				if terminal && shown != "" {
					fmt.Fprint(p.stderr, erase)
				}
				return
			case <-ticker.C:
			}
			status := h.Status()
			if !terminal && status != "" && status != shown {
				p.note(fmt.Sprintf("%s (%s so far)", status, time.Since(start).Truncate(time.Second)))
			}
			if shown = status; terminal {
				if shown == "" {
					shown = stage(source.Load())
				}
				fmt.Fprintf(p.stderr, "%s%s · %s", erase, shown, time.Since(start).Truncate(time.Second))
			}
		}
	})
	return func() {
		close(done)
		showing.Wait()
	}
}

func stage(source *tui.Source) string {
	if source == nil {
		return "Opening"
	}
	p := (*source).Profile()
	if left := p.Waiting(); left > 0 {
		return fmt.Sprintf("Scanning %d/%d", len(p.Columns)-left, len(p.Columns))
	}
	return "Measuring"
}
