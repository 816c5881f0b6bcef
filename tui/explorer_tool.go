package tui

import (
	"slices"
	"strings"

	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/model/target"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// toolBindings are for the targets other than Domo.
func (e *explorer) toolBindings() []binding {
	about := e.session.shown.About
	segmentation := target.SegmentationOf(e.session.request)
	listed := about.Segmented && (segmentation == target.BySet || segmentation == target.ByFile)
	return []binding{
		bindKey("space", "add or remove this column", e.toggleKey).Hint("choose").When(about.Ordered).For(chooseKey),
		bindKey("T", "change the segmentation type", e.nextSegmentation).Hint("type").When(about.Segmented).For(chooseKey),
		bindKey("V", "list the values, or the file patterns", e.askValues).Hint("values").When(listed).For(chooseKey),
		bindKey("enter", "read the advice and the snippet", e.showAdvice).Hint("more").For(lookCloser),
	}
}

func (e *explorer) nextSegmentation() {
	all := target.Segmentations()
	e.session.edit(func(r *answer.Request) {
		place := slices.Index(all, target.SegmentationOf(*r))
		r.Segmentation = string(all[(place+1)%len(all)])
		r.Loads = 0
	})
}

func (e *explorer) askValues() {
	e.shell.ask(prompt{Label: "Values", Example: "a,b,c", Submit: func(text string) error {
		e.session.edit(func(r *answer.Request) { r.Values = strings.Split(text, ",") })
		return nil
	}})
}

func (e *explorer) toggleKey() {
	name := e.session.current().Name
	ticked := slices.Clone(e.ticked) // a running job may hold the old list
	if i := slices.Index(ticked, name); i >= 0 {
		ticked = slices.Delete(ticked, i, i+1)
	} else {
		ticked = append(ticked, name)
	}
	e.ticked = ticked
	e.point(name)
}

func (e *explorer) showAdvice() {
	a := e.session.shown
	title := strings.Join(say.Filled(a.About.Title, report.Subject(a)), " · ")
	text := func(width int) []string {
		a := e.session.shown
		return slices.Concat(verdictLines(a, width), []string{""}, draw.WrapLines(a.Snippet, width, draw.Ink.Accent))
	}
	e.shell.push(newPager(e.shell, title, text, e.panel.copyBinding()))
}
