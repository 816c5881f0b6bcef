package cli

import (
	"errors"
	"time"

	spec "skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/internal/request"
)

// size is a flag such as 120GB.
type size int64

func (s *size) UnmarshalText(text []byte) error {
	bytes, err := request.ParseSize(string(text))
	*s = size(bytes)
	return err
}

// date is a flag such as 2028-01-31.
type date struct{ day time.Time }

func (d *date) UnmarshalText(text []byte) (err error) {
	d.day, err = request.ParseUntil(string(text))
	return err
}

// count is a flag that is a whole number above zero.
type count int64

func (c *count) UnmarshalText(text []byte) error {
	n, err := say.ParseCount(string(text))
	*c = count(n)
	if err == nil && n == 0 {
		return errors.New("it must be 1 or more")
	}
	return err
}

// filled is a flag that can't be empty, as it would be from an unset shell variable.
type filled string

func (f *filled) UnmarshalText(text []byte) error {
	*f = filled(text)
	if len(text) == 0 {
		return errors.New("it is empty")
	}
	return nil
}

type separator rune

func (s *separator) UnmarshalText(text []byte) error {
	r, err := request.ParseSeparator(string(text))
	*s = separator(r)
	return err
}

type quote rune

func (q *quote) UnmarshalText(text []byte) error {
	r, err := request.ParseQuote(string(text))
	*q = quote(r)
	return err
}

type escape rune

func (e *escape) UnmarshalText(text []byte) error {
	r, err := request.ParseEscape(string(text))
	*e = escape(r)
	return err
}

type scanFlags struct {
	Columns []string `placeholder:"A,B" help:"Scan only these columns."`
	Query   filled   `placeholder:"SQL" help:"Profile the tile's own SELECT. A local source is named source."`
	Derive  []string `placeholder:"NAME=EXPR" sep:"none" help:"Add a computed candidate; repeatable."`
	NoWeigh bool     `help:"Take rows as equally wide, as Domo's guide does."`
}

func (f scanFlags) options() spec.Spec {
	return spec.Spec{Columns: f.Columns, Query: string(f.Query), Derive: f.Derive}
}

type settingFlags struct {
	Key       filled  `placeholder:"COL" help:"The key to start at, or to judge. For informatica, several: a,b."`
	Loads     count   `placeholder:"N" aliases:"bucket-size" help:"The # of Loads to start at, or to judge. For forepaas, the bucket size."`
	Size      size    `placeholder:"SIZE" help:"The table's size, such as 120GB. A GB is 2^30 bytes."`
	TableSize size    `placeholder:"SIZE" help:"With --query: the size of the table that it reads."`
	Cap       size    `placeholder:"SIZE" help:"What each batch must stay under; 4GB by default."`
	Growth    float64 `default:"1" help:"Judge the table as if it were this many times as big."`
	Headroom  float64 `default:"20" help:"Percent of growth that a recommendation must survive."`
	Reading   *string `placeholder:"batches|values" enum:"batches,values" help:"What # of Loads counts: batches, or values in a batch."`
	Clock     filled  `placeholder:"COL" help:"The column that dates the rows, for the forecast."`
	Until     date    `placeholder:"DATE" help:"Recommend the fewest loads that hold until then, such as 2028-01-31."`
	Suggest   bool    `help:"Propose computed keys, and measure them."`
	Since     filled  `placeholder:"CAPTURE" help:"Compare with an earlier capture, and judge any setting that it records."`
}

type targetFlags struct {
	Target       string   `default:"domo" enum:"${targets}" help:"The tool to advise: ${enum}."`
	Segmentation string   `default:"dwh_attributes" enum:"dwh_attributes,workflow_dates,predefined_set,lines,accounts,files" help:"For forepaas: ${enum}."`
	Values       []string `placeholder:"A,B" help:"For forepaas: the predefined set, or patterns of file names."`
	Connection   string   `placeholder:"NAME" help:"For lakeflow: read through this connection, not a foreign catalog."`
	Backend      string   `placeholder:"NAME" help:"For keboola: judge xsmall, small, medium or large."`
}

type fileFlags struct {
	Counts      []string  `placeholder:"FILE" sep:"none" help:"In place of a source: a value-and-count table; one for each column."`
	Rows        count     `placeholder:"N" help:"With --counts: the table's true row total."`
	Null        []string  `placeholder:"TEXT" sep:"none" help:"Text that means NULL; repeatable."`
	Encoding    string    `placeholder:"NAME" help:"If not UTF-8: shift_jis, windows-1252, utf-16 and others."`
	Separator   separator `placeholder:"CHAR" help:"The field separator, if the one found is wrong."`
	Quote       quote     `placeholder:"CHAR|none" help:"What quotes a field, if not a double quote."`
	Escape      escape    `placeholder:"CHAR" help:"What escapes a quote: a backslash in Spark's CSV."`
	NoHeader    bool      `help:"The first line is a row, not column names."`
	MemoryLimit size      `placeholder:"SIZE" help:"Keep a scan within this much memory, by spilling to a temporary folder."`
	Threads     count     `placeholder:"N" help:"Scan with this many threads."`
}

func (f fileFlags) sheet() spec.TextFormat {
	return spec.TextFormat{Encoding: f.Encoding, Separator: rune(f.Separator), Quote: rune(f.Quote), Escape: rune(f.Escape), NoHeader: f.NoHeader}
}

type connectionFlags struct {
	Host        string `placeholder:"URL" help:"The workspace, as in the browser's address bar."`
	HTTPPath    string `name:"http-path" placeholder:"PATH" help:"The SQL warehouse's HTTP path."`
	WarehouseID string `name:"warehouse-id" placeholder:"ID" help:"The SQL warehouse's id, in place of --http-path."`
	Profile     string `placeholder:"NAME" help:"A profile in ~/.databrickscfg."`
	DebugLog    string `placeholder:"FILE" help:"Append each statement and its time to this file."`
}

// sourceFlags are a source and what to make of it, which explore, plan and capture share.
type sourceFlags struct {
	Source string `arg:"" optional:"" help:"demo:NAME; a data file, folder or glob; a capture; a downloaded result; or catalog.schema.table."`

	Setting    settingFlags    `embed:"" group:"The setting"`
	Scan       scanFlags       `embed:"" group:"What to scan"`
	Files      fileFlags       `embed:"" group:"Files"`
	Databricks connectionFlags `embed:"" group:"Databricks"`
	Tool       targetFlags     `embed:"" group:"Other tools"`
}
