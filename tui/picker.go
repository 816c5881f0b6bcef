package tui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/warehouse/source"
)

// pickAbove is the number of columns past which a scan starts with only the likeliest.
const pickAbove = 40

// picker lets the user narrow a scan that is wide, or costs a lot.
type picker struct {
	shell   *shell
	source  *source.Source
	request answer.Request
	menu    *menu
}

// explore starts on a source, but asks first if its scan is wide or costs a lot.
func (s *shell) explore(src *source.Source, r answer.Request) {
	begin := func() { newExplorer(s, src, r).begin() }
	cost := src.Cost(r)
	switch isFresh := src.Evidence().Profile.Waiting() > 0; {
	case isFresh && (tooWide(src) || cost.High()):
		s.push(newPicker(s, src, r))
	case cost.High():
		s.confirm(cost, begin)
	default:
		begin()
	}
}

func tooWide(src *source.Source) bool {
	evidence := src.Evidence()
	return evidence.Live && len(src.Spec.Columns) == 0 && len(evidence.Trail) == 0 && evidence.Profile.Waiting() > pickAbove
}

func newPicker(shell *shell, src *source.Source, r answer.Request) *menu {
	profile := src.Evidence().Profile
	var items []item
	for _, c := range profile.Columns {
		if c.Pending() {
			ticked := !tooWide(src) || likely(&c, r.Keys)
			items = append(items, item{name: c.Name, about: strings.TrimSpace(c.Type + " " + string(c.Role)), ticked: &ticked})
		}
	}
	p := &picker{shell: shell, source: src, request: r}
	p.menu = newMenu(shell, profile.Source.Name, "", items)
	p.menu.intro = p.intro
	p.menu.status = func() string { return fmt.Sprintf("%d of %d ticked", len(p.ticked()), len(items)) }
	p.menu.extra = []binding{
		bindKey("space", "tick", p.tick).Hint("tick"),
		bindKey("tab", "tick all", p.tickAll).Hint("all/none"),
		bindKey("ctrl+t", "weigh the rows, or don't", func() { p.request.NoWeigh = !p.request.NoWeigh }).Hint("weighing"),
		bindKey("enter", "scan", p.scan).Hint("scan"),
	}
	return p.menu
}

func likely(c *model.Column, asked []string) bool {
	isAsked := slices.ContainsFunc(asked, func(name string) bool { return strings.EqualFold(name, c.Name) })
	return isAsked || c.Role != "" || c.Kind.Temporal() || c.Expr != ""
}

func (p *picker) intro() string {
	if tooWide(p.source) && !p.source.Cost(p.request).High() {
		return fmt.Sprintf("There are %s, and each takes a scan. Tick those worth trying.", say.N(len(p.menu.items), "column"))
	}
	weighing := "Weighing the rows reads all of their text, and again for a hash if no column will do."
	if p.request.NoWeigh {
		weighing = "Rows will not be weighed."
	}
	return fmt.Sprintf("Nothing has been read yet. This reads %s. %s", p.source.Cost(p.request, p.kept()...), weighing)
}

// kept is the ticked columns, and those that need no scan.
func (p *picker) kept() []string {
	counted := p.source.Evidence().Profile.Keep(func(c *model.Column) bool { return c.Measured() })
	return append(counted.Names(), p.ticked()...)
}

func (p *picker) scan() {
	shell := p.shell
	if len(p.kept()) == 0 {
		shell.fail(errors.New("tick at least one column with the space bar"))
		return
	}
	if len(p.ticked()) < len(p.menu.items) {
		if err := p.source.Pick(p.kept()); err != nil {
			shell.fail(err)
			return
		}
	}
	shell.dismiss()
	newExplorer(shell, p.source, p.request).begin()
}

func (p *picker) ticked() (names []string) {
	for _, it := range p.menu.items {
		if *it.ticked {
			names = append(names, it.name)
		}
	}
	return names
}

func (p *picker) tick() {
	if it, ok := p.menu.selected(); ok {
		*it.ticked = !*it.ticked
	}
}

// tickAll ticks what is shown, or clears it if it is all ticked.
func (p *picker) tickAll() {
	shown := p.menu.shown()
	some := slices.ContainsFunc(shown, func(it item) bool { return !*it.ticked })
	for _, it := range shown {
		*it.ticked = some
	}
}
