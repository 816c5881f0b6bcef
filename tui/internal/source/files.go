package source

import (
	"context"
	"fmt"
	"slices"

	"skewscope/model"
	spec "skewscope/model/answer"
	"skewscope/tui/internal/measure"
	"skewscope/warehouse/local"
)

func (o *Opener) openFiles(ctx context.Context, n named) (measure.Source, error) {
	engine, err := local.Open(n.name, spec.Spec{Text: o.opts.Sheet, Nulls: o.opts.Nulls, MemoryLimit: o.opts.MemoryLimit, Threads: o.opts.Threads}, o.log)
	if err != nil {
		return nil, err
	}
	l, err := o.openLive(ctx, engine)
	if err != nil {
		return nil, err
	}
	if isShuffledCapture(l.Profile()) {
		return nil, fmt.Errorf(`%s looks like a capture whose keys were reordered; "format" must come first`, n.name)
	}
	if n.likeCounts {
		l.warnings = append(l.warnings, model.Warn("counts_as_data", "This has a row_count column. If it is a table of counts, open it with --counts."))
	}
	l.warnings = append(l.warnings, o.opts.ignored(Files, engine.TextUse())...)
	return l, nil
}

// isShuffledCapture spots a capture that lost its marker, and so was read as a row of JSON.
func isShuffledCapture(p *model.Profile) bool {
	names := slices.Sorted(slices.Values(p.Names()))
	names = slices.DeleteFunc(names, func(name string) bool { return name == "packed" })
	return slices.Equal(names, []string{"format", "format_version", "profile"})
}
