package tui

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
	"skewscope/warehouse/source"
)

// explorer is the main screen: the candidates, the charts and the loads.
type explorer struct {
	shell      *shell
	session    *session
	panel      panel
	work       *work
	list       listing
	ticked     []string         // the keys of a target that takes several
	part       string           // a column that is ticked, to make a key with the next
	expression string           // the last that was typed, until it has worked
	places     map[string]place // by target
}

func newExplorer(shell *shell, src *source.Source, r answer.Request) *explorer {
	s := newSession(r, func(answer.Request) answer.Evidence { return src.Evidence() })
	panel := newPanel(shell, s)
	panel.ownSize = true
	return &explorer{
		shell:   shell,
		session: s,
		panel:   panel,
		places:  make(map[string]place),
		work:    &work{shell: shell, source: src},
	}
}

// begin shows the explorer, and starts on what its request lacks.
func (e *explorer) begin() {
	s := e.session
	e.shell.push(e)
	e.shell.onExit(e.parting)
	keyMissing := s.asked.Verdict.Cause == answer.NoSuchKey
	if keyMissing && !s.request.MayNameSuggestion() {
		e.shell.tell(say.Capital(s.asked.Verdict.Reason))
		s.cursor = ""
		s.edit(func(r *answer.Request) { r.Keys = nil })
	}
	p := s.plan().Profile
	switch len(s.request.Keys) {
	case 0:
		e.ticked = p.Partitions()
	case 1:
	default:
		e.ticked = slices.Clone(s.shown.Keys)
	}
	if !p.Size.Known() && p.Source.Query == "" {
		e.panel.askSize()
	}
	if cost := e.work.source.Cost(s.request); cost.Most > 0 { // the picker has asked about a high one
		e.shell.tell("Reading " + cost.String() + ".")
	}
	e.work.scan("Scanning", s.request, func() {
		if s.request.Suggest && e.shell.top() == screen(e) {
			e.openSuggestions()
		}
	})
}

// Refresh goes on to measure every key, where that costs nothing. It takes one at a time, so the one on show comes next.
func (e *explorer) Refresh() {
	e.session.refresh()
	if !e.inFront() {
		return
	}
	e.shell.onExit(e.parting)
	if !e.session.shown.Evidence.Free || e.work.busy() || e.work.paused {
		return
	}
	a := *e.session.shown
	a.Request.Reach = answer.EveryKey
	q, lacking := e.work.source.Next(&a)
	if label := unaskedWork(q); lacking && label != "" {
		e.work.take(label, q, &a)
	}
}

// inFront reports whether the user has not gone on to other rows.
func (e *explorer) inFront() bool {
	for _, open := range slices.Backward(e.shell.stack) {
		if front, isExplorer := open.(*explorer); isExplorer {
			return front == e
		}
	}
	return false
}

// unaskedWork names a measurement that may start by itself. It is empty for any other.
func unaskedWork(q ask.Question) string {
	switch q := q.(type) {
	case ask.Share, ask.Widths, ask.Weights:
		return "Weighing"
	case ask.Clocks:
		return "Counting days"
	case ask.Trend:
		return "Checking growth"
	case ask.Hash:
		return "Trying a hash"
	case ask.Finding:
		if q.Kind == model.ByDay {
			return "Counting days"
		}
	}
	return ""
}

func (e *explorer) Typed(msg tea.KeyMsg) bool { return e.panel.dial.typed(msg) }

func (e *explorer) Bindings() []binding {
	busy := e.work.busy()
	filtered := e.list.filter != ""
	changed := len(e.session.shown.Evidence.Trail) > 0
	backLabel := ""
	if changed {
		backLabel = "esc"
	}
	unfinished := e.work.live() && e.session.plan().Profile.Unfinished()
	return slices.Concat(
		group(chooseKey,
			bindKey("esc", "clear the filter", func() { e.setFilter("") }).Hint("all columns").When(filtered),
			bindKey("esc", "stop the scan", e.work.stop).Hint("stop").When(busy && !filtered),
			bind("esc", backLabel, "back to the rows as they were", e.leave).HintIf(changed && !busy && !filtered, "back").When(e.shell.depth() > 1),
			bindKey("R", "scan what failed or was left", e.rescan).Hint("scan the rest").When(unfinished && !busy),
		),
		group(chooseKey, letterMoves.Bind("key", e.list.scroll.Page, e.move)...),
		group(chooseKey,
			bind("/", "/ s", "filter, sort", e.askFilter),
			bindAlso("s", e.list.nextOrder),
		),
		e.targetBindings(),
		group(chooseKey,
			bindKey("e", "add an expression"+e.work.costs(), e.askExpression).When(e.work.live()),
			bindKey("E", "edit the tile's SELECT", e.editSelect),
			bindKey("t", "for another tool", e.openTargets),
		),
		e.panel.chartBindings(),
		[]binding{e.panel.pinBinding(), e.panel.warningsBinding()},
		e.panel.assumptionBindings(),
		group(takeAway,
			bindKey("A", "add it to "+e.shell.watchPlace(e).File, e.watch).Hint("watch").When(e.session.shown.About.Batches),
			e.saveBinding(),
			bindKey("ctrl+w", "save one without values", func() { e.askSave(true) }),
		),
	)
}

// targetBindings are those that depend on what the target can be asked.
func (e *explorer) targetBindings() []binding {
	a := e.session.shown
	unusable := a.Key != nil && a.Key.Fitness != model.Usable
	lacking := !e.work.busy() && len(a.Lacking()) > 0
	shared := append(e.panel.dial.bindings(),
		bindKey("M", "measure what is missing (scans)", e.measureMore).Hint("measure").When(lacking).For(chooseKey),
		e.panel.copyBinding().HintIf(a.About.Batches && unusable, ""),
	)
	if !a.About.Batches {
		return append(e.toolBindings(), shared...)
	}
	return append(shared,
		e.panel.edgeBinding(),
		bindKey("f", "find a computed key"+e.work.costs(), e.openSuggestions).HintIf(unusable && !e.work.busy(), "fix"+e.work.costs()).For(chooseKey),
		bindKey("space", "tick two, for a key of both", e.tickPart).For(chooseKey),
		bindKey("enter", "its values, and more", func() { e.shell.push(newDetails(e)) }).Hint("more").HintIf(unusable, "see why").For(lookCloser),
		bindKey("d", "what changed since", e.showDrift).Hint("drift").When(a.Drift != nil).For(lookCloser),
	)
}

func (e *explorer) measureMore() {
	a := e.session.shown
	e.work.again("Measuring", a.Request, a.Lacking()...)
}

func (e *explorer) rescan() {
	e.work.again("Scanning", e.session.request, ask.Columns{})
}

// leave goes back to where the source was chosen.
func (e *explorer) leave() {
	e.shell.pop()
	e.work.close()
}

func (e *explorer) move(by int) {
	rows := e.list.rows(e.session.shown)
	if len(rows) > 0 {
		place := draw.Clamp(placeOf(e.session.current(), rows)+by, 0, len(rows)-1)
		e.point(rows[place].Name)
	}
}

// point moves the cursor. That chooses the key, unless several are ticked for the target.
func (e *explorer) point(name string) {
	e.work.source.Prefer(name)
	if len(e.ticks()) == 0 {
		e.session.choose(name)
		return
	}
	e.session.cursor = name
	e.session.edit(func(r *answer.Request) { r.Keys = e.ticked })
}

// ticks is the ordered choice, if the target takes one.
func (e *explorer) ticks() []string {
	if !e.session.shown.About.Ordered {
		return nil
	}
	return e.ticked
}

func (e *explorer) setFilter(text string) {
	e.list.filter = text
	rows := e.list.rows(e.session.shown)
	if len(rows) > 0 && placeOf(e.session.current(), rows) < 0 {
		e.point(rows[0].Name)
	}
}

// parting is what stays in the shell, since copying can fail.
func (e *explorer) parting() string {
	e.session.refresh()
	if e.session.current().Pending() {
		return ""
	}
	text := report.Brief(e.session.shown)
	if n := e.session.plan().Profile.Waiting(); n > 0 {
		text += fmt.Sprintf("\nThe scan stopped with %s to go.\n", say.N(n, "column"))
	}
	return text
}
