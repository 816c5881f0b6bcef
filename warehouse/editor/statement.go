// Package editor profiles a table for someone with no token: it writes one statement for the
// Databricks SQL editor, and reads the downloaded result. layout.go describes that result.
package editor

import (
	"cmp"
	"embed"
	"fmt"
	"strings"
	"text/template"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
)

const dialect = sqltext.Databricks

// What the SQL editor and Excel let through, with some to spare.
const (
	cellChars     = 32_000
	downloadBytes = 9_000_000
	maxCells      = 8
	separators    = 11 // between the parts that are measured apart
)

// A column of [model.MaxOrdered] values has 98 in each shard, so to overfill one takes ten standard deviations.
// Even that would only lose the key order.
const (
	shards        = 1024
	listedInShard = 200
)

//go:embed sql
var sqlFiles embed.FS

var statement = template.Must(template.New("statement.sql").Funcs(template.FuncMap{
	"text":         dialect.Text,
	"utcTime":      sqltext.UTCTime,
	"weightBin":    warehouse.WeightBinSQL,
	"nestedType":   func() string { return dialect.Text(nestedType) },
	"spatialType":  func() string { return dialect.Text(warehouse.SpatialType) },
	"fixedWidths":  func() []fixedWidth { return fixedWidths },
	"typeRewrites": typeRewrites,
}).ParseFS(sqlFiles, "sql/*.sql"))

// Options are what a statement measures beyond counts.
type Options struct {
	Weigh bool
	Clock string // by which to find the rising values; empty for none
}

// Statement returns one statement, with instructions, whose result holds
// the whole profile of the spec's table in one row for each column.
func Statement(spec answer.Spec, options Options) (string, error) {
	s, err := subjectOf(spec, options.Clock)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.WriteString(instructions(s))
	err = statement.Execute(&text, fieldsOf(s, options.Weigh))
	return text.String(), err
}

// fields fill in the statement.
type fields struct {
	From   string
	Source string // the table under a query; empty without one
	Weigh  bool
	Keys   []line
	Lines  []line       // the keys, and then the clock's days
	Clock  *clockFields // nil without one
	Cells  []cell
	Room   int // for the packed text of one line

	MaxLabel, MaxHeaviest, MaxOrdered, MaxLabelled int
	Shards, ListedInShard                          int
	NullWords                                      []string
	trendFields
}

// line is one row of the result. All but its name is SQL.
type line struct {
	Place             int // from 1
	Name              string
	Expr, Value       string // in the source's rows, and in the statement's own
	Computed          bool
	Type, About, Ties string
}

// cell is a part of the packed text.
type cell struct {
	Number, Start int
	Length        int // 0 for the last, which takes whatever is left
}

func fieldsOf(s subject, weigh bool) fields {
	f := fields{
		From: s.from(), Weigh: weigh, Shards: shards, ListedInShard: listedInShard, NullWords: model.NullWords(),
		MaxLabel: model.MaxLabel, MaxHeaviest: model.MaxHeaviest, MaxOrdered: model.MaxOrdered, MaxLabelled: model.MaxLabelled,
	}
	if s.query.Text != "" {
		f.Source = dialect.Name(s.table...)
	}
	ties := dialect.TiesIn(s.query.Text, nil)
	for i, c := range s.columns {
		value := fmt.Sprint("key_", i+1)
		f.Keys = append(f.Keys, line{
			Place: i + 1, Name: c.Name, Expr: sqlOf(c), Value: value, Computed: c.Expr != "",
			Type: "typeof(" + value + ")", About: s.about(i+1, c), Ties: s.tiesSQL(ties, &c),
		})
	}
	f.Lines = f.Keys
	if len(s.clock) > 0 {
		f.addClock(s)
	}
	cells := max(1, min(maxCells, downloadBytes/cellChars/len(f.Lines)))
	for i := range cells {
		f.Cells = append(f.Cells, cell{Number: i + 1, Start: 1 + i*cellChars, Length: cellChars})
	}
	f.Cells[cells-1].Length = 0
	f.Room = cells*cellChars - separators
	return f
}

func sqlOf(c model.Column) string { return cmp.Or(c.Expr, dialect.Name(c.Name)) }

func instructions(s subject) string {
	rows := "one row for each column"
	if len(s.clock) > 0 {
		rows += " and one for the clock"
	}
	lines := []string{
		"1. Run this in the Databricks SQL editor. It only reads, and returns " + rows + ".",
		"2. Download the result as CSV, TSV or Excel.",
		"3. Find the table's size, the sizeInBytes of:  DESCRIBE DETAIL " + say.Safe(dialect.Name(s.table...)),
	}
	sizeFlag := "--size"
	if s.query.Text != "" {
		sizeFlag = "--table-size"
	}
	lines = append(lines, "4. Open the download:  skewscope result.csv "+sizeFlag+" BYTES")
	for _, w := range s.query.Warnings() {
		lines = append(lines, "Warning: "+w.Message)
	}
	return "-- " + strings.Join(lines, "\n-- ") + "\n"
}
