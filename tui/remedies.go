package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/report"
)

// remedies lists computed keys beside the best plain column.
type remedies struct {
	*explorer
	scroll scroll
	chosen int
}

func (e *explorer) openRemedies() {
	switch {
	case e.job != nil:
		e.app.tell(busyNotice)
	case !e.plan.Profile.Size.Known():
		e.app.fail(errors.New("a computed key is built for a size; press S to give one"))
	default:
		e.app.push(&remedies{explorer: e})
		// From a capture this only proposes, which is free.
		if !e.source.Live() || len(e.profile.Remedies) == 0 {
			e.suggest()
		}
	}
}

func (e *explorer) suggest() {
	plan, focus := e.plan, e.current().Name
	e.use("Measuring", func(ctx context.Context) error { return e.source.Suggest(ctx, plan, focus) }, func() {})
}

// all lists the useful remedies, then those that were measured and found wanting.
func (r *remedies) all() []*model.Suggestion {
	all := report.Useful(r.plan)
	for i := range r.plan.Suggestions {
		if s := &r.plan.Suggestions[i]; !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	return all
}

func (r *remedies) selected() *model.Suggestion {
	if all := r.all(); len(all) > 0 {
		return all[min(r.chosen, len(all)-1)]
	}
	return nil
}

// typed keeps digits from moving loads that are not on this screen.
func (r *remedies) typed(tea.KeyMsg) bool { return false }

func (r *remedies) bindings() []binding {
	s := r.selected()
	usable := s != nil && s.Verdict == model.OK
	choose := func(by int) { r.chosen, r.scroll.offset = clamp(r.chosen+by, 0, len(r.all())-1), 0 }
	return []binding{
		bind("up k", "↑↓ j k", "choose a key", func() { choose(-1) }).hint("key"),
		also("down j", func() { choose(1) }),
		bind("pgup", "pgup pgdn", "scroll", func() { r.scroll.offset -= r.scroll.page }),
		also("pgdown", func() { r.scroll.offset += r.scroll.page }),
		bind("y", "y", "copy the SELECT for the tile", func() {
			r.app.copy(s.Remedy.TileSelect, fmt.Sprintf("the SELECT. The key is %s: %s", s.Name, report.RemedyResult(s)))
		}).hint("copy SELECT").when(usable || s != nil && s.Verdict == model.Pending && r.job == nil),
		bind("enter", "enter", "explore this key", func() {
			r.listRemedies, r.filter, r.key, r.loads = true, "", s.Name, 0
			r.list()
			r.app.pop()
		}).hint("explore").when(usable),
		bind("R", "R", "measure again, for the current size and cap (scans)", r.suggest).hint("measure again").when(r.source.Live() && r.job == nil),
		bind("esc", "esc", "stop measuring", func() { r.job.stop() }).hint("stop").when(r.job != nil && r.source.Live()),
		bind("esc", "esc", "go back", r.app.pop).hint("back").when(r.job == nil || !r.source.Live()),
	}
}

func (r *remedies) view(width, height int) []string {
	all, chosen := r.all(), r.selected()
	var rows [][]string
	for _, s := range all {
		pointer, result := " ", report.RemedyResult(s)
		if s == chosen {
			pointer = "▸"
		}
		if s.Verdict == model.Pending && r.job != nil {
			result = "measuring"
		}
		rows = append(rows, []string{pointer + report.Mark(s.Verdict), s.Name, result})
	}
	lines := report.Table("lll", rows)
	if i := slices.Index(all, chosen); i >= 0 {
		lines[i] = ink.accent.Paint(ink.strong.Paint(lines[i]))
	}
	if len(lines) == 0 && r.job == nil {
		lines = []string{"There is nothing to build a key from, or a single row is over the cap."}
	}
	plain := "No plain column works."
	if best := r.plan.Best(); best != nil {
		plain = fmt.Sprintf("The best plain column, %s, takes %s.", best.Name, say.N(best.Recommended, "load"))
	}
	lines = append(lines, "", ink.faint.Paint(say.Safe(fmt.Sprintf("%s Even data needs %s.", plain, say.Count(r.plan.Floor())))))
	if c := r.current(); r.source.Live() && r.job == nil && report.FillWouldHelp(c) &&
		!slices.ContainsFunc(r.profile.Remedies, func(m model.Remedy) bool { return m.Kind == model.RemedyCoalesce && slices.Contains(m.Inputs, c.Name) }) {
		lines = append(lines, ink.faint.Paint(say.Safe("Press R to measure again, trying "+c.Name+" first.")))
	}
	listHeight := min(len(lines)+2, height-1)
	out := append([]string{r.header(width)}, pane{title: "Computed keys", caption: ink.accent.Paint(r.status()), lines: lines}.draw(width, listHeight)...)
	if chosen == nil {
		return out
	}
	height -= len(out)
	return append(out, r.scroll.pane("For the tile", r.recipe(chosen, width-padding), height).draw(width, height)...)
}

func (r *remedies) recipe(s *model.Suggestion, width int) []string {
	about := report.Remedy(s) + "."
	if s.Remedy.Kind == model.RemedyHash { // the others start with a column's name
		about = sentence(about)
	}
	lines := slices.Concat(wrap(about, width, ""), []string{""}, wrap(s.Remedy.TileSelect, width, ink.accent), []string{""})
	if s.Verdict == model.OK {
		lines = append(lines, wrap(fmt.Sprintf("Query partition key: %s    # of Loads: %d", s.Name, s.Recommended), width, ink.strong)...)
	}
	if r.job == nil {
		for _, cost := range report.RemedyCosts(r.plan, s) {
			lines = append(lines, bullet(ink.faint.Paint("·"), cost, width, "")...)
		}
	}
	return lines
}
