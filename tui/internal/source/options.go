package source

import (
	"slices"

	"skewscope/fixtures/sheet"
	"skewscope/model"
	spec "skewscope/model/answer"
)

// Options say how to read a source. Each kind has a use for only some.
type Options struct {
	Scan             spec.Spec
	Weigh, FindShare bool

	Counts      []string // tables of counts, in place of a source
	Rows        int64    // their true total
	Nulls       []string
	Sheet       spec.TextFormat
	MemoryLimit int64
	Threads     int

	Databricks spec.Connection
	DebugLog   string

	// Folder is set for the flows of a watch file, and is where their paths start. They share one
	// set of flags, and read too little of a table for the scan to be worth keeping.
	Folder string

	Size int64 // the user's, which a saved scan keeps
}

// ignored warns of each option that was given, and had no effect.
func (o Options) ignored(kind Kind, used sheet.Use) (warnings []model.Warning) {
	is := func(kinds ...Kind) bool { return slices.Contains(kinds, kind) }
	forOthers := o.Folder != ""
	for _, flag := range []struct {
		name         string
		given, takes bool
	}{
		{"--null", len(o.Nulls) > 0, is(Files, Counts)},
		{"--encoding", o.Sheet.Encoding != "", used.Encoding},
		{"--separator", o.Sheet.Separator != 0, used.Delimiters},
		{"--quote", o.Sheet.Quote != 0, used.Delimiters},
		{"--escape", o.Sheet.Escape != 0, used.Delimiters},
		{"--no-header", o.Sheet.NoHeader, used.Header},
		{"--memory-limit", o.MemoryLimit > 0, is(Files) || forOthers},
		{"--threads", o.Threads > 0, is(Files) || forOthers},
		{"--host", o.Databricks.Host != "", is(Table) || forOthers},
		{"--http-path", o.Databricks.HTTPPath != "", is(Table) || forOthers},
		{"--warehouse-id", o.Databricks.WarehouseID != "", is(Table) || forOthers},
		{"--profile", o.Databricks.Profile != "", is(Table) || forOthers},
		{"--debug-log", o.DebugLog != "", is(Files, Table) || forOthers},
	} {
		if flag.given && !flag.takes {
			warnings = append(warnings, model.Warn("flag_ignored", "%s has no effect on %s, and was ignored.", flag.name, kind))
		}
	}
	return warnings
}
