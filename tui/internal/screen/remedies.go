package screen

import (
	"errors"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/draw"
	"skewscope/tui/internal/keys"
	"skewscope/tui/internal/measure"
	"skewscope/tui/internal/pane"
	"skewscope/tui/internal/request"
	"skewscope/tui/internal/wording"
)

// remedies lists computed keys beside the best plain column.
type remedies struct {
	shell   Shell
	session *session
	work    *work
	explore func(key string)
	scroll  draw.Scroll
	cursor  int
}

func (e *explorer) openRemedies() {
	if e.work.busy() {
		e.shell.Tell(busyNotice)
		return
	}
	if !e.session.plan().Profile.Size.Known() {
		e.shell.Fail(errors.New("a computed key is built for a size; press S to give one"))
		return
	}
	e.session.edit(func(r *request.Request) { r.Suggest = true })
	e.shell.Push(&remedies{shell: e.shell, session: e.session, work: e.work, explore: e.exploreRemedy})
	if !e.work.live() { // from a capture this only proposes, which is free
		e.work.runner.Retry(measure.Suggest)
	}
	e.work.measure("Measuring", e.session.request, func() {})
}

func (e *explorer) exploreRemedy(name string) {
	e.list.remedies = true
	e.list.filter = ""
	e.session.request.Loads = 0
	e.session.choose(name)
}

// all lists the useful remedies, then those that were measured and found wanting.
func (r *remedies) all() []*model.Suggestion {
	plan := r.session.plan()
	all := answer.Useful(plan)
	for i := range plan.Suggestions {
		if s := &plan.Suggestions[i]; !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	return all
}

func (r *remedies) selected() *model.Suggestion {
	all := r.all()
	if len(all) == 0 {
		return nil
	}
	return all[min(r.cursor, len(all)-1)]
}

func (r *remedies) move(by int) {
	r.cursor = draw.Clamp(r.cursor+by, 0, len(r.all())-1)
	r.scroll.Offset = 0
}

func (r *remedies) Bindings() []keys.Binding {
	s := r.selected()
	usable := s != nil && s.Fitness == model.Usable
	proposed := s != nil && s.Fitness == model.Pending && !r.work.busy()
	measuring := r.work.busy() && r.work.live()
	return []keys.Binding{
		keys.Bind("up k", "↑↓ j k", "choose a key", func() { r.move(-1) }).Hint("key"),
		keys.Also("down j", func() { r.move(1) }),
		keys.Bind("pgup", "pgup pgdn", "scroll", func() { r.scroll.By(-r.scroll.Page) }),
		keys.Also("pgdown", func() { r.scroll.By(r.scroll.Page) }),
		keys.One("y", "copy the SELECT for the tile", func() {
			r.shell.Copy(s.Remedy.TileSelect, fmt.Sprintf("the SELECT. The key is %s: %s", s.Name, wording.RemedyResult(s)))
		}).Hint("copy SELECT").When(usable || proposed),
		keys.One("enter", "explore this key", func() {
			r.explore(s.Name)
			r.shell.Pop()
		}).Hint("explore").When(usable),
		keys.One("R", "measure again, for the current size and cap (scans)", func() {
			r.work.again(measure.Suggest, "Measuring", r.session.request)
		}).Hint("measure again").When(r.work.live() && !measuring),
		keys.One("esc", "stop measuring", r.work.stop).Hint("stop").When(measuring),
		keys.One("esc", "go back", r.shell.Pop).Hint("back").When(!measuring),
	}
}

func (r *remedies) View(width, height int) []string {
	list := pane.Remedies{Plan: r.session.plan(), All: r.all(), Chosen: r.selected(), Measuring: r.work.busy()}
	if r.worthAnotherTry() {
		list.Hint = "Press R to measure again, trying " + r.session.current().Name + " first."
	}
	lines := list.Lines()
	box := draw.Box{Title: "Computed keys", Caption: draw.Ink.Accent.Paint(r.work.status()), Lines: lines}
	out := append([]string{pane.Header(r.session.shown, width)}, box.Draw(width, min(len(lines)+2, height-1))...)
	if list.Chosen == nil {
		return out
	}
	height -= len(out)
	return append(out, r.scroll.Box("For the tile", list.Recipe(width-draw.Padding), height).Draw(width, height)...)
}

// worthAnotherTry reports whether the key under the cursor could have a stand-in, and has none.
func (r *remedies) worthAnotherTry() bool {
	key := r.session.current()
	fills := func(m model.Remedy) bool {
		return m.Kind == model.RemedyCoalesce && slices.Contains(m.Inputs, key.Name)
	}
	canMeasure := r.work.live() && !r.work.busy()
	return canMeasure && answer.FillWouldHelp(key) && !slices.ContainsFunc(r.session.plan().Profile.Remedies, fills)
}
