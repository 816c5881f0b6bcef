package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/warehouse/databricks"
)

// Opener opens sources, shares what they have in common, and closes them all in the end. Its zero value is ready.
type Opener struct {
	mu      sync.Mutex
	logs    map[string]*slog.Logger // by path
	clients map[answer.Connection]*databricks.Client
	closers []func() error
}

// Open opens a source of any kind.
func (o *Opener) Open(ctx context.Context, spec answer.Spec) (*Source, error) {
	var data Data
	var err error
	switch n := classify(spec, spec.Source); n.kind {
	case files:
		data, err = o.openFiles(ctx, spec, n)
		if holdsTables(n.name, err) {
			err = fmt.Errorf("%s is %w: run `skewscope survey` on it, or name one of them. As one table, %w", say.Safe(spec.Source), ErrFolderOfTables, err)
		}
	case table:
		data, err = o.openTable(ctx, spec)
		if err != nil && spec.Continue != "" && ctx.Err() == nil { // it can still be replayed
			return o.Open(ctx, answer.Spec{Source: spec.Continue})
		}
	default:
		data, err = openReplay(spec, n)
	}
	if err != nil {
		return nil, err
	}
	return New(data, spec), nil
}

// log is where a spec's statements go, or nil.
func (o *Opener) log(spec answer.Spec) (*slog.Logger, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if spec.DebugLog == "" || o.logs[spec.DebugLog] != nil {
		return o.logs[spec.DebugLog], nil
	}
	file, err := os.OpenFile(spec.DebugLog, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("--debug-log: %w", err)
	}
	if o.logs == nil {
		o.logs = make(map[string]*slog.Logger)
	}
	o.logs[spec.DebugLog] = slog.New(slog.NewTextHandler(file, nil))
	o.closers = append(o.closers, file.Close)
	return o.logs[spec.DebugLog], nil
}

// connect finds a warehouse's settings on first use. It sends nothing.
func (o *Opener) connect(spec answer.Spec) (*databricks.Client, error) {
	log, err := o.log(spec)
	if err != nil {
		return nil, err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if client := o.clients[spec.Connection]; client != nil {
		return client, nil
	}
	client, err := databricks.Connect(spec.Connection, os.Getenv, log)
	if err != nil {
		return nil, err
	}
	if o.clients == nil {
		o.clients = make(map[answer.Connection]*databricks.Client)
	}
	o.clients[spec.Connection] = client
	o.closers = append(o.closers, client.Close)
	return client, nil
}

// Status says what a warehouse is being waited for, if anything.
func (o *Opener) Status() (status string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, client := range o.clients {
		status = cmp.Or(status, client.Status())
	}
	return status
}

func (o *Opener) closeLater(release func() error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closers = append(o.closers, release)
}

// Close releases whatever was opened, newest first.
func (o *Opener) Close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	var errs []error
	for _, release := range slices.Backward(o.closers) {
		errs = append(errs, release())
	}
	o.closers = nil
	return errors.Join(errs...)
}

// Save writes a capture, unless that would lose another.
func (*Opener) Save(path string, p *model.Profile, redact bool) error {
	path = expandHome(path)
	if err := cmp.Or(fixtures.CanSave(path), fixtures.CanReplace(path, p, redact)); err != nil {
		return err
	}
	if redact {
		return fixtures.SaveRedacted(path, p)
	}
	return fixtures.Save(path, p)
}
