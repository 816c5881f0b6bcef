package cli

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"skewscope/fixtures"
	"skewscope/fixtures/sheet"
	"skewscope/model"
	"skewscope/model/target"
	"skewscope/tui"
	"skewscope/warehouse"
)

// size is a flag such as 120GB.
type size int64

func (s *size) UnmarshalText(text []byte) error {
	bytes, err := tui.ParseSize(string(text))
	*s = size(bytes)
	return err
}

// count is a flag that is a whole number above zero.
type count int64

func (c *count) UnmarshalText(text []byte) error {
	n, err := fixtures.ParseCount(string(text))
	if *c = count(n); err == nil && n == 0 {
		return errors.New("it must be 1 or more")
	}
	return err
}

// filled is a flag that can't be empty, as it would be from an unset shell variable.
type filled string

func (f *filled) UnmarshalText(text []byte) error {
	if *f = filled(text); len(text) == 0 {
		return errors.New("it is empty")
	}
	return nil
}

type separator rune

func (s *separator) UnmarshalText(text []byte) error {
	r, width := utf8.DecodeRuneInString(strings.NewReplacer("tab", "\t", `\t`, "\t").Replace(string(text)))
	if *s = separator(r); r != '\t' && width != len(text) || strings.ContainsRune("\"\r\n\x00\uFFFD", r) {
		return errors.New("it must be one character, or the word tab")
	}
	return nil
}

type scanFlags struct {
	Columns []string `placeholder:"A,B" help:"Scan only these columns."`
	Query   filled   `placeholder:"SQL" help:"Profile the tile's own SELECT. A local source is named source."`
	Derive  []string `placeholder:"NAME=EXPR" sep:"none" help:"Add a computed candidate; repeatable."`
}

func (f scanFlags) options() warehouse.Options {
	return warehouse.Options{Columns: f.Columns, Query: string(f.Query), Derive: f.Derive}
}

type settingFlags struct {
	Key      filled  `placeholder:"COL" help:"The key to start at, or to judge. For informatica, several: a,b."`
	Loads    count   `placeholder:"N" aliases:"bucket-size" help:"The # of Loads to start at, or to judge. For forepaas, the bucket size."`
	Size     size    `placeholder:"SIZE" help:"The table's size, such as 120GB. A GB is 2^30 bytes."`
	Cap      size    `default:"4GB" help:"What each batch must stay under."`
	Growth   float64 `default:"1" help:"Judge the table as if it were this many times as big."`
	Headroom float64 `default:"20" help:"Percent of growth that a recommendation must survive."`
	Reading  string  `default:"batches" enum:"batches,values" help:"What # of Loads counts: batches, or values in a batch."`
	Suggest  bool    `help:"Propose computed keys, and measure them."`
	Since    filled  `placeholder:"CAPTURE" help:"Compare with an earlier capture."`
}

type targetFlags struct {
	Target       string   `default:"domo" enum:"domo,forepaas,lakeflow,informatica,keboola" help:"The tool to advise: ${enum}."`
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
	MemoryLimit size      `placeholder:"SIZE" help:"Keep a scan within this much memory, by spilling to a temporary folder."`
	Threads     count     `placeholder:"N" help:"Scan with this many threads."`
}

func (f fileFlags) sheet() sheet.Options {
	return sheet.Options{Encoding: f.Encoding, Separator: rune(f.Separator)}
}

type connectionFlags struct {
	Host        string `placeholder:"URL" help:"The workspace, as in the browser's address bar."`
	HTTPPath    string `name:"http-path" placeholder:"PATH" help:"The SQL warehouse's HTTP path."`
	WarehouseID string `name:"warehouse-id" placeholder:"ID" help:"The SQL warehouse's id, in place of --http-path."`
	Profile     string `placeholder:"NAME" help:"A profile in ~/.databrickscfg."`
	DebugLog    string `placeholder:"FILE" help:"Append each statement and its time to this file."`
}

// request is a source and what to make of it: the flags that explore, plan and capture share.
type request struct {
	Source string `arg:"" optional:"" help:"demo:NAME; a data file, folder or glob; a capture; a downloaded result; or catalog.schema.table."`

	Setting    settingFlags    `embed:"" group:"The setting"`
	Scan       scanFlags       `embed:"" group:"What to scan"`
	Files      fileFlags       `embed:"" group:"Files"`
	Databricks connectionFlags `embed:"" group:"Databricks"`
	Tool       targetFlags     `embed:"" group:"Other tools"`
}

// countsSource names the source that --counts gives.
const countsSource = "the tables of counts"

// options checks the flags against each other, and turns them into a starting state.
func (r *request) options() (tui.Options, error) {
	s, t := r.Setting, r.Tool
	o := tui.Options{
		Source: r.Source, Size: int64(s.Size), Loads: int64(s.Loads), Suggest: s.Suggest, Picked: len(r.Scan.Columns) > 0,
		Settings: model.Settings{Cap: int64(s.Cap), Growth: s.Growth, Headroom: s.Headroom, Reading: model.Reading(s.Reading)},
		Target:   target.Find(t.Target),
		Choices:  target.Options{Segmentation: target.Segmentation(t.Segmentation), Values: t.Values, Connection: t.Connection},
	}
	if o.Keys = strings.Split(string(s.Key), ","); s.Key == "" {
		o.Keys = nil
	} else if o.Target == nil || !o.Target.About(o.Choices).Ordered {
		o.Keys = []string{string(s.Key)}
	}
	if len(r.Files.Counts) > 0 {
		o.Source = countsSource
	}
	if t.Backend != "" {
		o.Loads = target.Backend(t.Backend)
	}
	for _, rule := range []struct {
		broken  bool
		message string
	}{
		{r.Source != "" && len(r.Files.Counts) > 0, "--counts takes the place of a source; give one or the other, with --counts before each file"},
		{r.Files.Rows > 0 && len(r.Files.Counts) == 0, "--rows goes with --counts"},
		{t.Target != "forepaas" && (len(t.Values) > 0 || o.Choices.Segmentation != target.ByAttribute), "--segmentation and --values go with --target forepaas"},
		{t.Target != "lakeflow" && t.Connection != "", "--connection goes with --target lakeflow"},
		{t.Target != "keboola" && t.Backend != "", "--backend goes with --target keboola"},
		{t.Backend != "" && o.Loads == 0, "--backend takes xsmall, small, medium or large"},
		{s.Loads > 0 && o.Target != nil && t.Target != "forepaas", fmt.Sprintf("%s has no use for --loads", t.Target)},
		{s.Suggest && o.Target != nil, "--suggest finds keys for Domo's tile; leave out --target"},
	} {
		if rule.broken {
			return o, errors.New(rule.message)
		}
	}
	err := errors.Join(o.Settings.Validate(), r.Files.sheet().Validate())
	if err == nil && s.Since != "" {
		o.Earlier, err = r.loadEarlier()
	}
	return o, err
}

func (r *request) loadEarlier() (*model.Profile, error) {
	p, err := r.replayed(string(r.Setting.Since))
	if p == nil && err == nil {
		p, err = fixtures.Load(string(r.Setting.Since)) // for its explanation
	}
	if err != nil {
		return nil, fmt.Errorf("--since: %w", err)
	}
	if len(r.Scan.Columns) > 0 { // a column left out today has not gone away
		picked := make(map[*model.Column]bool)
		for _, column := range r.Scan.Columns {
			picked[p.Column(strings.TrimSpace(column))] = true
		}
		p = p.Keep(func(c *model.Column) bool { return picked[c] || c.Expr != "" })
	}
	return p, nil
}
