package tui

import (
	"errors"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// suggestions lists computed keys beside the best plain column, and then any split in two.
type suggestions struct {
	shell     *shell
	session   *session
	work      *work
	explore   func(key string)
	watch     func() // records the setting that is explored
	watchFile string
	split     *answer.Split // nil if there is none
	scroll    draw.Scroll
	cursor    int
	moved     bool // the user has chosen a line
}

func (e *explorer) openSuggestions() {
	if e.work.busy() {
		e.shell.tell(busyNotice)
		return
	}
	if !e.session.plan().Profile.Size.Known() {
		e.shell.fail(errors.New("a computed key is built for a size; press a to give one"))
		return
	}
	e.session.edit(func(r *answer.Request) { r.Suggest = true })
	list := &suggestions{shell: e.shell, session: e.session, work: e.work, explore: e.exploreSuggestion, watch: e.watch, watchFile: e.shell.watchPlace(e).File}
	list.scroll.Keys = "pgup pgdn" // the arrows choose a key
	e.shell.push(list)
	if !e.work.live() { // from a capture this only proposes, which is free
		e.work.source.Retry(ask.Fixes{})
	}
	e.work.measure("Measuring", e.session.request, list.findSplit)
}

func (e *explorer) exploreSuggestion(name string) {
	e.list.suggestions = true
	e.list.filter = ""
	e.session.request.Loads = 0
	e.session.choose(name)
}

// selected is nil if there are none, or the cursor is on the split.
func (r *suggestions) selected() *answer.Row {
	all := r.session.shown.Suggestions
	if len(all) == 0 || r.onSplit() {
		return nil
	}
	return &all[min(r.cursor, len(all)-1)]
}

func (r *suggestions) move(by int) {
	last := len(r.session.shown.Suggestions) - 1
	if r.split != nil {
		last++
	}
	r.cursor = draw.Clamp(r.cursor+by, 0, last)
	r.moved = true
	r.scroll.Offset = 0
}

func (r *suggestions) Bindings() []binding {
	s := r.selected()
	usable := s != nil && s.Fitness == model.Usable
	proposed := s != nil && s.Fitness == model.Pending && !r.work.busy()
	measuring := r.work.busy() && r.work.live()
	return []binding{
		bind("up k", "↑↓ j k", "choose a key", func() { r.move(-1) }).Hint("key"),
		bindAlso("down j", func() { r.move(1) }),
		bind("pgup", "pgup pgdn", "scroll", func() { r.scroll.By(-r.scroll.Page) }),
		bindAlso("pgdown", func() { r.scroll.By(r.scroll.Page) }),
		bindKey("y", "copy the SELECT for the tile", func() {
			r.shell.copy(s.Suggestion.TileSelect, fmt.Sprintf("the SELECT. The key is %s: %s", s.Name, report.SuggestionResult(*s)))
		}).Hint("copy SELECT").When(usable && s.Verdict.Outcome != answer.Fails || proposed),
		bindKey("y", "copy both tiles' settings", r.copySplit).Hint("copy both").When(r.onSplit() && r.split.Proven()),
		bindKey("A", "add both to "+r.watchFile, r.watchSplit).Hint("watch both").When(r.onSplit() && r.split.Proven()),
		bindKey("A", "add it to "+r.watchFile, func() {
			r.explore(s.Name)
			r.watch()
		}).Hint("watch").When(usable),
		bindKey("enter", "explore this key", func() {
			r.explore(s.Name)
			r.shell.pop()
		}).Hint("explore").When(usable),
		bindKey("R", "measure again, for the current size and cap (scans)", func() {
			r.work.source.Retry(ask.Fixes{})
			r.work.measure("Measuring", r.session.request, r.findSplit)
		}).Hint("measure again").When(r.work.live() && !measuring),
		bindKey("esc", "stop measuring", r.work.stop).Hint("stop").When(measuring),
		bindKey("esc", "go back", r.shell.pop).Hint("back").When(!measuring),
	}
}

func (r *suggestions) View(width, height int) []string {
	list := suggestionList{Study: r.session.shown.Study, Chosen: r.selected(), Split: r.split, Measuring: r.work.busy()}
	if r.worthAnotherTry() {
		list.Hint = "Press R to measure again, trying " + r.session.current().Name + " first."
	}
	lines := list.Lines()
	box := draw.Box{Title: "Computed keys", Caption: draw.Ink.Accent.Paint(r.work.status()), Lines: lines}
	out := append([]string{header(r.session.shown, width)}, box.Draw(width, min(len(lines)+2, height-1))...)
	height -= len(out)
	switch {
	case r.onSplit():
		return append(out, r.scroll.Box("For two tiles", splitLines(r.split, width-draw.Padding), height).Draw(width, height)...)
	case list.Chosen != nil:
		return append(out, r.scroll.Box("For the tile", list.Recipe(width-draw.Padding), height).Draw(width, height)...)
	}
	return out
}

// worthAnotherTry reports whether the key under the cursor could have its NULLs filled in, and that has not been tried.
func (r *suggestions) worthAnotherTry() bool {
	key := r.session.current()
	fills := func(m model.Suggestion) bool {
		return m.Kind == model.Coalesce && slices.Contains(m.Inputs, key.Name)
	}
	canMeasure := r.work.live() && !r.work.busy()
	return canMeasure && key.FillWouldHelp() && !slices.ContainsFunc(r.session.plan().Profile.Suggestions, fills)
}
