package answer

import "skewscope/model/infer"

// Spec says where a source is, and how to read it. Each kind of source has a use for only some fields.
type Spec struct {
	Source string // a demo, a path, a glob or a table
	Folder string // where a relative path starts; the current folder if empty

	Query   string   // profile this SELECT in place of the table
	Derive  []string // computed columns, each name=EXPR
	Columns []string // scan only these; all if empty

	Counts []string // tables of counts, in place of Source
	Rows   int64    // their true total; 0 if not given

	Nulls       []string // text that means NULL; with "" among it, no other word does
	Text        TextFormat
	MemoryLimit int64 // bytes; the engine's default if 0
	Threads     int   // every core if 0

	Connection Connection
	Continue   string // the path of a saved scan of this table, to go on from even if the table has changed
	DebugLog   string // a file to append each statement to
}

// Named reports whether the spec says which source it is about.
func (s Spec) Named() bool { return s.Source != "" || len(s.Counts) > 0 }

// Rules is what the spec says of the meaning of text.
func (s Spec) Rules() infer.Rules { return infer.Rules{Nulls: s.Nulls, Dates: s.Text.Dates} }

// NoQuote is the Quote of text in which no character quotes a field.
const NoQuote rune = -1

// TextFormat says how delimited files were written. The zero value suits most.
type TextFormat struct {
	Encoding  string // UTF-8 if empty
	Separator rune   // found from the first lines if 0
	Quote     rune   // a double quote if 0
	Escape    rune   // if 0, a quote inside quotes can only be doubled
	NoHeader  bool   // the first line is a row, and columns are numbered
	Dates     infer.DateOrder

	// Where the table lies, in lines of the file from 1. Each is found if it is 0.
	HeaderLine int // the rows start under it
	LastLine   int // of the last row
}

// Connection names a Databricks warehouse. What is left empty comes from the environment.
type Connection struct{ Host, HTTPPath, WarehouseID, Profile string }

// HasFileFlags reports whether the spec says how to read a file's text.
func (s Spec) HasFileFlags() bool { return s.Nulls != nil || s.Text != TextFormat{} }
