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
	Status() string

	List(ctx context.Context, spec answer.Spec, r answer.Request) (source.Schema, error)
	Size(ctx context.Context, spec answer.Spec, r answer.Request) (model.Size, error)
	Search(ctx context.Context, spec answer.Spec, r answer.Request) (*answer.Answer, error)

	Flows(file string) ([]flows.Flow, error)
	Check(ctx context.Context, all []flows.Flow, begin func([]flows.Flow), opened func(*source.Source)) (flows.Results, error)
	Add(file string, all []flows.Flow) ([]flows.Change, error)
	Record(place flows.Place, flow flows.Flow, agreed *flows.Change) (flows.Change, error)
}
