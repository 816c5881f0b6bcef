package tui

import (
	"context"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse/source"
)

// Host is the world outside the screen. A [source.Opener] is the real one.
type Host interface {
	Entries(spec answer.Spec) []source.Entry
	Complete(typed string) []string
	Saved(spec answer.Spec) (source.Entry, bool)
	// Open leaves it to the host to close, on exit, any source that is still open.
	Open(ctx context.Context, spec answer.Spec) (*source.Source, error)
	Browse(ctx context.Context, spec answer.Spec, parents []string) ([]source.Entry, error)
	Save(path string, p *model.Profile, redact bool) error
	Watch(flow flows.Flow, agreed *flows.Change) (flows.Change, error)
	Status() string
}
