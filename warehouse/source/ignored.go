package source

import (
	"slices"

	"skewscope/fixtures/sheet"
	"skewscope/model/answer"
	"skewscope/model/doubt"
)

// ignored warns of each flag that was given, and had no effect.
func ignored(spec answer.Spec, source kind, used sheet.Use) (warnings doubt.List) {
	is := func(kinds ...kind) bool { return slices.Contains(kinds, source) }
	forOthers := isFlow(spec)
	for _, flag := range []struct {
		name         string
		given, takes bool
	}{
		{"--null", len(spec.Nulls) > 0, is(files, counts)},
		{"--dates", spec.Text.Dates != "", is(files, counts)},
		{"--encoding", spec.Text.Encoding != "", used.Encoding},
		{"--separator", spec.Text.Separator != 0, used.Delimiters},
		{"--quote", spec.Text.Quote != 0, used.Delimiters},
		{"--escape", spec.Text.Escape != 0, used.Delimiters},
		{"--no-header", spec.Text.NoHeader, used.Header},
		{"--header-line", spec.Text.HeaderLine > 0, used.Header},
		{"--last-line", spec.Text.LastLine > 0, used.Header},
		{"--memory-limit", spec.MemoryLimit > 0, is(files) || forOthers},
		{"--threads", spec.Threads > 0, is(files) || forOthers},
		{"--host", spec.Connection.Host != "", is(table) || forOthers},
		{"--http-path", spec.Connection.HTTPPath != "", is(table) || forOthers},
		{"--warehouse-id", spec.Connection.WarehouseID != "", is(table) || forOthers},
		{"--profile", spec.Connection.Profile != "", is(table) || forOthers},
		{"--debug-log", spec.DebugLog != "", is(files, table) || forOthers},
	} {
		if flag.given && !flag.takes {
			warnings = append(warnings, doubt.Warn(doubt.FlagIgnored, "%s has no effect on %s, and was ignored.", doubt.Words(flag.name), doubt.Words(string(source))))
		}
	}
	return warnings
}
