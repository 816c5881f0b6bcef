package tui

import (
	"context"
	"fmt"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
	"skewscope/tui/report"
)

// findSplit measures two tiles, if some key calls for them. Parts that were measured before are only judged again.
func (r *suggestions) findSplit() {
	request := r.session.request
	var found *answer.Split
	find := func(ctx context.Context) (err error) {
		found, err = r.work.source.Split(ctx, request)
		return err
	}
	show := func() {
		r.split = found
		if found.Proven() && found.Key == request.Key() && !r.moved { // it is the fix for the key that the user came from
			r.cursor = len(r.session.shown.Suggestions)
		}
	}
	r.shell.confirm(r.work.source.CostOfSplitting(request), func() { r.work.start("Measuring a split", find, show) })
}

func (r *suggestions) onSplit() bool {
	return r.split != nil && r.cursor >= len(r.session.shown.Suggestions)
}

func (r *suggestions) copySplit() {
	var text string
	for i, part := range r.split.Parts {
		text += fmt.Sprintf("Tile %d\n%s\n", i+1, withMisreading(part.Snippet, part.Misread))
	}
	r.shell.copy(text, "both tiles: "+report.SplitResult(r.split))
}

// watchSplit adds both flows in one write, so that the file never has half of the table.
func (r *suggestions) watchSplit() {
	var both []flows.Flow
	for _, part := range r.split.Parts {
		standing := report.Standing{}.Searched(part, r.work.source.Spec)
		if standing.Unsaved != nil {
			r.shell.fail(fmt.Errorf("not saved: %w", standing.Unsaved))
			return
		}
		both = append(both, *standing.Flow)
	}
	changes, err := r.shell.host.Add(r.watchFile, both)
	if err != nil {
		r.shell.fail(err)
		return
	}
	r.shell.tell(report.Added(r.watchFile, changes))
	replacer{shell: r.shell, file: r.watchFile, replaced: func() {}}.offer(both, changes)
}
