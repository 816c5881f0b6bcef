package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui"
	"skewscope/warehouse"
	"skewscope/warehouse/databricks"
	"skewscope/warehouse/local"
)

// host opens sources as a request says. It implements [tui.Host].
type host struct {
	*request
	log   *slog.Logger
	cache fixtures.Cache // empty if the user has no cache folder

	mu      sync.Mutex
	offered string // the saved scan that Saved last found
	client  *databricks.Client
	closers []func() error
}

func newHost(r *request) (*host, error) {
	h := &host{request: r}
	if cache, err := fixtures.UserCache(); err == nil {
		h.cache = cache
	}
	if path := r.Databricks.DebugLog; path != "" {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return nil, fmt.Errorf("--debug-log: %w", err)
		}
		h.log, h.closers = slog.New(slog.NewTextHandler(file, nil)), append(h.closers, file.Close)
	}
	return h, nil
}

// close releases whatever was opened, newest first. A failure is worth a note, but the answer stands.
func (h *host) close(note func(string)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, release := range slices.Backward(h.closers) {
		if err := release(); err != nil {
			note(err.Error())
		}
	}
	h.closers = nil
}

// connect finds the warehouse's settings on first use. It sends nothing.
func (h *host) connect() (*databricks.Client, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.client == nil {
		f := h.Databricks
		client, err := databricks.Connect(databricks.Flags{Host: f.Host, HTTPPath: f.HTTPPath, WarehouseID: f.WarehouseID, Profile: f.Profile}, os.Getenv, h.log)
		if err != nil {
			return nil, err
		}
		h.client, h.closers = client, append(h.closers, client.Close)
	}
	return h.client, nil
}

func (h *host) Status() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.client == nil {
		return ""
	}
	return h.client.Status()
}

// replayed opens a source that holds statistics and no data. It returns nil for any other.
func (r *request) replayed(source string) (*model.Profile, error) {
	if source == countsSource && len(r.Files.Counts) > 0 {
		return fixtures.LoadCounts(r.Files.Counts, fixtures.CountsOptions{Sheet: r.Files.sheet(), Nulls: r.Files.Null, Rows: int64(r.Files.Rows)})
	}
	switch {
	case strings.HasPrefix(source, fixtures.DemoPrefix):
		return fixtures.LoadDemo(source)
	case !isFile(source):
		return nil, nil
	case fixtures.IsCapture(source):
		return fixtures.Load(source)
	case fixtures.ShapeOf(source, r.Files.sheet()) == fixtures.ShapeResult:
		return fixtures.LoadResult(source, r.Files.sheet())
	}
	return nil, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isTable(source string) bool {
	return source != countsSource && !strings.HasPrefix(source, fixtures.DemoPrefix) && !local.Exists(source) && !local.LooksLikePath(source)
}

func (h *host) Open(ctx context.Context, source string) (tui.Source, error) {
	source = expandHome(source)
	if p, err := h.replayed(source); err != nil {
		return nil, err
	} else if p != nil {
		return h.openReplay(source, p)
	}
	var engine warehouse.Engine
	var err error
	l := &live{}
	if isTable(source) {
		engine, l.keep, err = h.tableEngine(source)
	} else {
		engine, err = h.fileEngine(source)
	}
	if err != nil {
		return nil, err
	}
	if l.Scanner, err = warehouse.Open(ctx, engine, h.Scan.options()); err != nil {
		return nil, err
	}
	l.close = sync.OnceValue(l.Scanner.Close)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closers = append(h.closers, l.close)
	if p := l.Profile(); p.Source.Engine == model.DuckDB && p.Column("format_version") != nil && p.Column("profile") != nil && len(p.Columns) == 3 {
		return nil, fmt.Errorf(`%s looks like a capture whose keys were reordered; "format" must come first`, source)
	}
	return l, nil
}

func (h *host) openReplay(source string, p *model.Profile) (tui.Source, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if source == h.offered { // it was scanned with these very flags
		return newReplay(p), nil
	}
	if h.Scan.Query != "" || len(h.Scan.Derive) > 0 {
		return nil, errors.New("--query and --derive need the data, and this source holds only statistics; open the table or its files")
	}
	r := newReplay(p)
	if len(h.Scan.Columns) > 0 {
		return r, r.Pick(h.Scan.Columns)
	}
	return r, nil
}

func (h *host) fileEngine(source string) (warehouse.Engine, error) {
	sheets := h.Files.sheet()
	engine, err := local.Open(source, local.Options{
		OpenSheet: func(path string) (local.Sheet, error) { return sheets.Open(path) }, OpenText: sheets.Text,
		Nulls: h.Files.Null, MemoryLimit: int64(h.Files.MemoryLimit), Threads: int(h.Files.Threads), Log: h.log,
	})
	if err != nil {
		return nil, err
	}
	if isFile(source) && fixtures.ShapeOf(source, sheets) == fixtures.ShapeCounts {
		return countsAsData{engine}, nil
	}
	return engine, nil
}

// countsAsData is a file that looks like a table of counts, but was opened as data.
type countsAsData struct{ warehouse.Engine }

func (e countsAsData) Describe(ctx context.Context) (warehouse.Table, error) {
	t, err := e.Engine.Describe(ctx)
	t.Warnings = slices.Insert(t.Warnings, 0, model.Warn("counts_as_data", "This has a row_count column. If it is a table of counts, open it with --counts."))
	return t, err
}

func (h *host) tableEngine(source string) (warehouse.Engine, keeper, error) {
	parts, err := warehouse.ParseTable(source)
	if err != nil {
		return nil, nil, err
	}
	if len(h.Files.Null) > 0 {
		return nil, nil, errors.New("--null is for files; on a table, use --derive with NULLIF")
	}
	client, err := h.connect()
	if err != nil {
		if len(parts) == 1 {
			return nil, nil, fmt.Errorf("there is no file or command %q, and as a table it can't be reached: %w", source, err)
		}
		return nil, nil, err
	}
	name, identity := warehouse.FormatTable(parts), h.identity(client)
	return client.Table(parts), func(p *model.Profile, whole bool) {
		if _, exists := h.cache.Find(name, identity); h.cache != "" && (whole || !exists) {
			_ = h.cache.Put(name, identity, p.WithSize(int64(h.Setting.Size))) // the answer doesn't depend on it
		}
	}, nil
}

// identity tells apart the scans of one table's name.
func (h *host) identity(client *databricks.Client) string {
	return fmt.Sprintf("%q %q", client.Host(), h.Scan)
}

func savedEntry(s fixtures.Saved) tui.Entry {
	return tui.Entry{Source: s.Path, Name: s.Name, About: "scanned " + say.Age(time.Since(s.Taken))}
}

func (h *host) Saved(source string) (tui.Entry, bool) {
	parts, err := warehouse.ParseTable(source)
	if err != nil || h.cache == "" || !isTable(source) {
		return tui.Entry{}, false
	}
	client, err := h.connect()
	if err != nil {
		return tui.Entry{}, false
	}
	saved, ok := h.cache.Find(warehouse.FormatTable(parts), h.identity(client))
	h.mu.Lock()
	defer h.mu.Unlock()
	h.offered = saved.Path
	return savedEntry(saved), ok
}

func (h *host) Entries() (entries []tui.Entry) {
	const recent = 8
	if h.Scan.Query == "" && len(h.Scan.Derive)+len(h.Scan.Columns) == 0 {
		saved := h.cache.List()
		for _, s := range saved[:min(recent, len(saved))] {
			entries = append(entries, savedEntry(s))
		}
	}
	for _, demo := range fixtures.Demos() {
		entries = append(entries, tui.Entry{Source: demo.Name, Name: demo.Name, About: demo.About})
	}
	return entries
}

func (h *host) Browse(ctx context.Context, parents []string) ([]tui.Entry, error) {
	client, err := h.connect()
	if err != nil {
		return nil, err
	}
	names, err := client.List(ctx, parents)
	entries := make([]tui.Entry, len(names))
	for i, name := range names {
		if entries[i].Name = name; len(parents) == 2 {
			// In backticks, so that a table called csv is not taken for a file.
			entries[i].Source = warehouse.FormatTable(parents) + ".`" + strings.ReplaceAll(name, "`", "``") + "`"
		}
	}
	return entries, err
}

func (h *host) Save(path string, p *model.Profile, redact bool) error {
	return save(expandHome(path), p, redact)
}

func save(path string, p *model.Profile, redact bool) error {
	if redact {
		p = fixtures.Redact(p)
	}
	return fixtures.Save(path, p)
}

// expandHome is for paths typed on screen, where no shell does it.
func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}
