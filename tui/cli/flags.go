package cli

import (
	"skewscope/model/answer"
	"skewscope/model/infer"
)

type scanFlags struct {
	Columns []string      `placeholder:"A,B" help:"Scan only these columns."`
	Query   answer.Filled `group:"Most used" placeholder:"SQL" help:"Profile the tile's own SELECT. A local source is named source."`
	Derive  []string      `placeholder:"NAME=EXPR" sep:"none" help:"Add a computed candidate; repeatable."`
	NoWeigh bool          `help:"Take rows as equally wide, as Domo's guide does."`
}

type settingFlags struct {
	Key       answer.Filled `group:"Most used" placeholder:"COL" help:"The key to start at, or to judge. For informatica, several: a,b."`
	Loads     answer.Count  `group:"Most used" placeholder:"N" aliases:"bucket-size" help:"The # of Loads to start at, or to judge. For forepaas, the bucket size."`
	Size      answer.Size   `group:"Most used" placeholder:"SIZE" help:"The table's size, such as 120GB. A GB is 2^30 bytes."`
	TableSize answer.Size   `placeholder:"SIZE" help:"With --query: the size of the table that it reads."`
	judgingFlags
	Suggest bool          `group:"Most used" help:"Propose computed keys, and measure them."`
	Since   answer.Filled `placeholder:"CAPTURE" help:"Compare with an earlier capture, and judge any setting that it records."`
}

// judgingFlags make sense for every table of a schema.
type judgingFlags struct {
	Cap        answer.Size      `placeholder:"SIZE" help:"What each batch must stay under; 4GB by default."`
	Growth     answer.Growth    `placeholder:"1.5" help:"Judge the table as if it were this many times as big."`
	Headroom   *answer.Headroom `placeholder:"20" help:"Percent of growth that a recommendation must survive, in place of 20 and of lasting 90 days."`
	Reading    *string          `placeholder:"batches|values" enum:"batches,values" help:"What # of Loads counts: batches, or values in a batch."`
	Clock      answer.Filled    `placeholder:"COL|none" help:"The column that says when a row arrived, for the forecast; none for no forecast."`
	Keep       answer.Days      `placeholder:"DAYS" help:"The table keeps a rolling window of this many days."`
	SameAccess bool             `help:"You see the rows and values that Domo does, despite a row filter or a mask."`
	Until      answer.Date      `placeholder:"DATE" help:"Recommend the fewest loads that hold until then, such as 2028-01-31."`
}

type targetFlags struct {
	Target       string   `default:"domo" enum:"${targets}" help:"The tool to advise: ${enum}."`
	Segmentation *string  `placeholder:"TYPE" enum:"dwh_attributes,workflow_dates,predefined_set,lines,accounts,files" help:"For forepaas: ${enum}."`
	Values       []string `placeholder:"A,B" help:"For forepaas: the predefined set, or patterns of file names."`
	Connection   string   `placeholder:"NAME" help:"For lakeflow: read through this connection, not a foreign catalog."`
	Backend      string   `placeholder:"NAME" help:"For keboola: judge xsmall, small, medium or large."`
}

type fileFlags struct {
	Counts []string     `placeholder:"FILE" sep:"none" help:"In place of a source: a value-and-count table; one for each column."`
	Rows   answer.Count `placeholder:"N" help:"With --counts: the table's true row total."`
	readingFlags
}

type readingFlags struct {
	Null        []string         `placeholder:"TEXT" sep:"none" help:"Text that means NULL; repeatable. With --null=, no other word does."`
	Dates       infer.DateOrder  `placeholder:"dmy|mdy" help:"How to read 01/02/2026, if no date in the column shows it."`
	Encoding    string           `placeholder:"NAME" help:"If not UTF-8: shift_jis, windows-1252, utf-16 and others."`
	Separator   answer.Separator `placeholder:"CHAR" help:"The field separator, if the one found is wrong."`
	Quote       answer.Quote     `placeholder:"CHAR|none" help:"What quotes a field, if not a double quote."`
	Escape      answer.Escape    `placeholder:"CHAR" help:"What escapes a quote: a backslash in Spark's CSV."`
	NoHeader    bool             `help:"The first line is a row, not column names."`
	HeaderLine  answer.Count     `placeholder:"N" help:"The line that has the column names; the rows start under it."`
	LastLine    answer.Count     `placeholder:"N" help:"The line of the last row."`
	MemoryLimit answer.Size      `placeholder:"SIZE" help:"Keep a scan within this much memory, by spilling to a temporary folder."`
	Threads     answer.Count     `placeholder:"N" help:"Scan with this many threads."`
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
	Source string        `arg:"" optional:"" help:"demo:NAME; a data file, folder or glob; a capture; a downloaded result; or catalog.schema.table."`
	Flow   answer.Filled `group:"What to scan" placeholder:"NAME" help:"Take the source and settings from this flow of skewscope.yaml, or of the watch file given as the source."`

	Setting    settingFlags    `embed:"" group:"Size and growth"`
	Scan       scanFlags       `embed:"" group:"What to scan"`
	Files      fileFlags       `embed:"" group:"Files"`
	Databricks connectionFlags `embed:"" group:"Databricks"`
	Tool       targetFlags     `embed:"" group:"Other tools"`
}
