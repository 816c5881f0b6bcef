package source

import (
	"context"
	"errors"
	"fmt"
	"os"

	"skewscope/fixtures/sheet"
	"skewscope/model"
	"skewscope/model/sqltext"
	"skewscope/tui/internal/measure"
	"skewscope/warehouse/databricks"
)

func (o *Opener) openTable(ctx context.Context, n named) (measure.Source, error) {
	parts, err := sqltext.ParseTable(n.name)
	if err != nil {
		return nil, err
	}
	if len(o.opts.Nulls) > 0 {
		return nil, errors.New("--null is for files; on a table, use --derive with NULLIF")
	}
	client, err := o.connect()
	if err != nil && len(parts) == 1 {
		return nil, fmt.Errorf("there is no file or command %q, and as a table it can't be reached: %w", n.name, err)
	}
	if err != nil {
		return nil, err
	}
	l, err := o.openLive(ctx, client.Table(parts))
	if err != nil {
		return nil, err
	}
	l.warnings = o.opts.ignored(Table, sheet.Use{})
	l.keep = o.keeper(sqltext.FormatTable(parts), o.identity(client))
	return l, nil
}

// keeper saves a table's scans for next time. A part of a scan must not replace a whole one.
func (o *Opener) keeper(name, identity string) func(p *model.Profile, whole bool) {
	return func(p *model.Profile, whole bool) {
		_, exists := o.cache.Find(name, identity)
		if o.cache != "" && o.opts.Folder == "" && (whole || !exists) {
			_ = o.cache.Put(name, identity, p.WithSize(o.opts.Size)) // the answer doesn't depend on it
		}
	}
}

// identity tells apart the scans of one table's name. Saved scans are found by it, so its spelling is fixed.
func (o *Opener) identity(client *databricks.Client) string {
	scan := o.opts.Scan
	return fmt.Sprintf("%q {%q %q %q}", client.Host(), scan.Columns, scan.Query, scan.Derive)
}

// connect finds the warehouse's settings on first use. It sends nothing.
func (o *Opener) connect() (*databricks.Client, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.client != nil {
		return o.client, nil
	}
	client, err := databricks.Connect(o.opts.Databricks, os.Getenv, o.log)
	if err != nil {
		return nil, err
	}
	o.client = client
	o.closers = append(o.closers, client.Close)
	return client, nil
}

// Status says what the warehouse is being waited for, if anything.
func (o *Opener) Status() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.client == nil {
		return ""
	}
	return o.client.Status()
}
