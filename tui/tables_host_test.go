package tui

import (
	"context"
	"errors"
	"strings"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse/source"
)

// path keeps the default watch file out of the current folder.
func (h *fakeHost) path(file string) string {
	if file == flows.DefaultFile {
		return h.watchFile
	}
	return file
}

func (h *fakeHost) Record(place flows.Place, flow flows.Flow, agreed *flows.Change) (flows.Change, error) {
	place.File = h.path(place.File)
	change, err := place.Record(flow, agreed)
	if change.Made {
		h.watched = change.Flow
	}
	return change, err
}

func (h *fakeHost) Add(file string, all []flows.Flow) ([]flows.Change, error) {
	return flows.Add(h.path(file), all)
}

func (h *fakeHost) Flows(file string) ([]flows.Flow, error) { return flows.Load(h.path(file)) }

// List takes every fake source for a table of the schema.
func (h *fakeHost) List(_ context.Context, spec answer.Spec, _ answer.Request) (source.Schema, error) {
	schema := source.Schema{Name: spec.Source}
	for name := range h.sources {
		table := entry(name)
		if strings.HasPrefix(name, "part_") {
			table.Doubt = errors.New("it may be a part")
		}
		schema.Tables = append(schema.Tables, table)
	}
	return schema, nil
}

// aside opens a source from any goroutine.
func (h *fakeHost) aside(ctx context.Context, spec answer.Spec) (*source.Source, error) {
	return (&fakeHost{sources: h.sources}).Open(ctx, spec)
}

func (h *fakeHost) Size(ctx context.Context, spec answer.Spec, _ answer.Request) (model.Size, error) {
	src, err := h.aside(ctx, spec)
	if err != nil {
		return model.Size{}, err
	}
	return src.Evidence().Profile.Size, nil
}

func (h *fakeHost) Search(ctx context.Context, spec answer.Spec, r answer.Request) (*answer.Answer, error) {
	src, err := h.aside(ctx, spec)
	if err != nil {
		return nil, err
	}
	return src.Search(ctx, r)
}

func (*fakeHost) Check(ctx context.Context, all []flows.Flow, begin func([]flows.Flow), opened func(*source.Source)) (flows.Results, error) {
	return new(source.Opener).Check(ctx, all, begin, opened)
}
