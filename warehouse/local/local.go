// Package local is the engine for files: Parquet, CSV, TSV and JSON, alone or
// in folders, counted by an embedded DuckDB. SQL sees them as one table, "source".
package local

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"skewscope/fixtures/sheet"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
)

const dialect = sqltext.DuckDB

// Engine implements [warehouse.Engine] over local files.
type Engine struct {
	spec    answer.Spec
	log     *slog.Logger // for each statement; may be nil
	set     *fileSet
	db      *sql.DB
	scratch string   // for spills and working copies; removed on Close
	lock    *os.File // tells other runs that scratch is in use
	textUse sheet.Use
}

// Open finds the files that a path or glob names. Nothing is read until Describe.
func Open(path string, spec answer.Spec, log *slog.Logger) (*Engine, error) {
	if errNoDriver != nil {
		return nil, errNoDriver
	}
	set, err := findFiles(path)
	if err != nil {
		return nil, err
	}
	e := &Engine{spec: spec, log: log, set: set}
	if set.format == formatSheet && isBarePart(set.files[0].path) {
		set.format = e.formatOfText(set.files[0].path)
	}
	if err := e.refuseLeftOut(); err != nil {
		return nil, err
	}
	if e.scratch, e.lock, err = newScratch(); err != nil {
		return nil, err
	}
	if e.db, err = sql.Open("duckdb", "?autoinstall_known_extensions=false&autoload_known_extensions=false"); err != nil {
		return nil, errors.Join(err, e.removeScratch())
	}
	return e, nil
}

// Describe makes the files into the table "source".
func (e *Engine) Describe(ctx context.Context) (warehouse.Table, error) {
	t := warehouse.Table{
		Source:   model.Source{Name: e.set.name(), Engine: model.DuckDB, Path: e.set.given, From: "source"},
		Size:     model.Size{Bytes: e.set.bytes(), Origin: model.SizeFromFiles},
		Hints:    make(map[string]warehouse.Hint),
		Layout:   e.set.layout(),
		Warnings: e.set.warnings(),
		Text:     e.set.format != formatParquet,
		InFlight: 1, // one statement already uses every core
	}
	if err := e.configure(ctx); err != nil {
		return t, err
	}
	load := map[format]func(context.Context, *warehouse.Table) error{
		formatParquet: e.loadParquet, formatSheet: e.loadSheets, formatJSON: e.loadJSON, formatDelta: e.loadDelta,
	}[e.set.format]
	if err := load(ctx, &t); err != nil {
		return t, fmt.Errorf("can't read %s: %w", e.set.given, err)
	}
	for _, key := range e.set.keys {
		hint := t.Hints[key]
		hint.Role = model.RolePartition
		t.Hints[key] = hint
	}
	err := e.noteNanoseconds(ctx, &t)
	return t, err
}

func (e *Engine) configure(ctx context.Context) error {
	settings := []string{
		"temp_directory = " + dialect.Text(filepath.Join(e.scratch, "spill")),
		"preserve_insertion_order = false",
		"parquet_metadata_cache = true",
		"TimeZone = 'UTC'",
	}
	if e.set.format == formatParquet || e.set.format == formatDelta {
		// DuckDB packs keys into the range that a footer gives, so a wrong min or max would merge them.
		settings = append(settings, "disabled_optimizers = 'statistics_propagation'")
	}
	if e.spec.MemoryLimit > 0 {
		// DuckDB's limit covers its buffers only; the rest of the process needs a share.
		settings = append(settings, fmt.Sprintf("memory_limit = '%dB'", e.spec.MemoryLimit/10*6))
	}
	if e.spec.Threads > 0 {
		settings = append(settings, fmt.Sprintf("threads = %d", e.spec.Threads))
	}
	for _, setting := range settings {
		if _, err := e.Query(ctx, "SET GLOBAL "+setting); err != nil {
			return err
		}
	}
	return nil
}

// Query runs a statement, and refuses its result if a file changed under it.
func (e *Engine) Query(ctx context.Context, statement string) (warehouse.Result, error) {
	if changed := e.set.changed(); changed != nil { // spares a scan that would be thrown away
		return warehouse.Result{}, &warehouse.SourceError{Err: changed}
	}
	start := time.Now()
	result, err := warehouse.Collect(e.db.QueryContext(ctx, statement)) //nolint:rowserrcheck // Collect does
	warehouse.LogStatement(e.log, statement, start, result, err)
	if ctx.Err() != nil {
		return warehouse.Result{}, ctx.Err()
	}
	if changed := e.set.changed(); changed != nil {
		return warehouse.Result{}, &warehouse.SourceError{Err: changed}
	}
	if err != nil {
		return warehouse.Result{}, e.explain(err)
	}
	return result, nil
}

var errorKind = regexp.MustCompile(`^[A-Za-z ]+ Error: `)

// explain keeps the first line of DuckDB's error; the rest quotes our SQL.
func (e *Engine) explain(err error) error {
	message, _, _ := strings.Cut(err.Error(), "\n")
	switch {
	case strings.HasPrefix(message, "Out of Memory"):
		return errors.New("the count ran out of memory; raise --memory-limit, or lower --threads")
	case strings.Contains(message, "No space left"):
		return errors.New("the temporary folder is full; free some space, or set TMPDIR to another")
	}
	message = strings.ReplaceAll(errorKind.ReplaceAllString(message, ""), e.scratch+string(filepath.Separator), "")
	return &statementError{message: message, whole: err.Error()}
}

// statementError is DuckDB's refusal of a statement.
type statementError struct{ message, whole string }

func (e *statementError) Error() string { return e.message }

// Close stops DuckDB and removes its temporary folder.
func (e *Engine) Close() error { return errors.Join(e.db.Close(), e.removeScratch()) }
