package target

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/infer"
	"skewscope/model/say"
	"skewscope/model/sqltext"
)

type backend struct {
	name   string
	memory float64 // GB
	fromGB float64 // the size of table that calls for it
}

var backends = []backend{{"XSmall", 8, 0}, {"Small", 16, 0}, {"Medium", 32, 5}, {"Large", 113.6, 10}}

const parquetAboveGB = 1

// Backend turns the name of a Keboola backend into a setting. It is 0 for any other name.
func Backend(name string) int64 {
	return int64(slices.IndexFunc(backends, func(b backend) bool { return strings.EqualFold(b.name, name) }) + 1)
}

// keboola has no key to split by. Its setting is the backend, counted from 1.
type keboola struct{}

func (keboola) About(answer.Request) answer.About {
	return answer.About{
		Name: "keboola", Tool: "Keboola", Purpose: "the size of backend, for a DuckDB transformation",
		Title: "Keboola", List: "Columns", Figure: "empty or NULL", Dial: "Backend", Named: true,
		Terms: keboolaTerms,
	}
}

var keboolaTerms = []answer.Term{
	{Name: "Backend", Meaning: "The size of machine that runs a Keboola DuckDB transformation. A table bigger than its memory spills to disk."},
	{Name: "Empty", Meaning: "Text with no characters. Tables often reach Keboola with that in place of NULL."},
}

func (keboola) rate(_ input, a *model.Candidate) rating {
	switch {
	case a.EmptyRows > 0:
		return rating{Outcome: answer.Wary, Figure: say.Count(a.EmptyRows) + " empty", cost: []float64{0, -float64(a.EmptyRows)}}
	case a.NullRows > 0:
		return rating{Outcome: answer.Fits, Figure: say.Count(a.NullRows) + " NULL", OfNulls: true, cost: []float64{1, -float64(a.NullRows)}}
	}
	return rating{Outcome: answer.Fits, Figure: "none", cost: []float64{2}}
}

func (keboola) advise(in input) (a advice) {
	p := in.Plan.Profile
	if !p.Size.Known() {
		a.unknown("The table's size is needed to choose a backend; pass --size, or S on screen.")
		return a
	}
	size, gb := float64(p.Size.Bytes)*in.Plan.Settings.Growth, float64(model.GB)
	var against []string
	var calledFor int64
	for i, b := range backends {
		if size >= b.fromGB*gb {
			calledFor = int64(i + 1)
		}
		against = append(against, fmt.Sprintf("%s %s", b.name, say.Percent(size/gb/b.memory)))
	}
	a.MaxDial = int64(len(backends))
	a.Loads = min(cmp.Or(in.Loads, calledFor), a.MaxDial)
	chosen, needed := backends[a.Loads-1], backends[calledFor-1]
	a.LoadsText = chosen.name
	a.Gauge = &answer.Gauge{Label: "Memory", Value: size, Limit: chosen.memory * gb, Text: fmt.Sprintf("%s of %s GB", say.Percent(size/gb/chosen.memory), say.Number(chosen.memory))}

	switch {
	case chosen.fromGB < needed.fromGB:
		a.add(answer.Problem, "%s is too small: a table of %s calls for %s.", chosen.name, say.Bytes(size), needed.name)
	case a.Loads == 1:
		a.add(answer.Caution, "XSmall is meant for tests.")
	case size >= chosen.memory*gb:
		a.add(answer.Caution, "The table is bigger than the backend's memory, so it will spill to disk, and may fail.")
	}
	a.sumUp("A table of %s calls for the %s backend.", say.Bytes(size), needed.name)
	var hiding, unchecked []string
	for _, c := range p.Columns {
		if c.EmptyRows > 0 {
			hiding = append(hiding, c.Name)
		} else if c.Kind == model.KindText && c.State != model.StateDone {
			unchecked = append(unchecked, c.Name)
		}
	}
	if len(hiding) > 0 {
		a.add(answer.Caution, "Empty text may hide NULLs in %s; the snippet cleans them with NULLIF.", say.List(hiding))
	}
	if slices.ContainsFunc(p.Columns, func(c model.Column) bool { return c.NullRows > 0 }) {
		a.add(answer.Note, "NULLs often reach Keboola as empty text, so the snippet cleans the columns that have them.")
	}
	if unchecked = append(unchecked, p.Unscanned...); len(unchecked) > 0 {
		a.add(answer.Caution, "Not checked for empty text: %s.", say.List(unchecked))
	}
	if size > parquetAboveGB*gb {
		a.add(answer.Note, "Above %d GB, use Parquet input; the snippet does.", parquetAboveGB)
	}
	a.add(answer.Note, "The table against each backend's memory: %s.", strings.Join(against, ", "))
	a.Snippet = transformation(p, chosen, size/gb)
	return a
}

type (
	mapping struct {
		Source      string `json:"source"`
		Destination string `json:"destination"`
		FileType    string `json:"file_type,omitempty"` // of an input; CSV when absent
	}
	tables struct {
		Tables []mapping `json:"tables"`
	}
	code struct {
		Name   string   `json:"name"`
		Script []string `json:"script"`
	}
	block struct {
		Name  string `json:"name"`
		Codes []code `json:"codes"`
	}
	transformationConfig struct {
		Parameters struct {
			InferTypes bool    `json:"dtypes_infer"`
			Blocks     []block `json:"blocks"`
		} `json:"parameters"`
		Storage struct {
			Input  tables `json:"input"`
			Output tables `json:"output"`
		} `json:"storage"`
		Runtime struct {
			Backend struct {
				Type string `json:"type"`
			} `json:"backend"`
		} `json:"runtime"`
	}
)

// transformation names the backend, and sets no memory, threads or temporary folder.
// The component finds those itself, and would obey a limit that its backend can't meet.
func transformation(p *model.Profile, b backend, gb float64) string {
	_, _, table := tableName(p)
	clean := table + "_clean"
	var config transformationConfig
	params := &config.Parameters
	config.Runtime.Backend.Type = strings.ToLower(b.name)
	source := mapping{Source: "in.c-your-bucket." + table, Destination: table}
	if gb > parquetAboveGB {
		source.FileType = "parquet"
	}
	var cleaned []string
	for i := range p.Columns {
		if c := &p.Columns[i]; c.Expr == "" && c.EmptyRows+c.NullRows > 0 && c.Kind != model.KindBinary {
			cleaned = append(cleaned, cleaning(c)+" AS "+sqltext.DuckDB.Name(c.Name))
		}
	}
	list := "*"
	if len(cleaned) > 0 {
		list += " REPLACE (" + strings.Join(cleaned, ", ") + ")"
	}
	script := []string{fmt.Sprintf("CREATE TABLE %s AS SELECT %s FROM %s;", sqltext.DuckDB.Name(clean), list, sqltext.DuckDB.Name(table))}
	params.Blocks = []block{{Name: "Clean", Codes: []code{{Name: "Empty text to NULL", Script: script}}}}
	config.Storage.Input.Tables = []mapping{source}
	config.Storage.Output.Tables = []mapping{{Source: clean, Destination: "out.c-your-bucket." + clean}}
	return toJSON(config)
}

// castable are the types that Databricks and DuckDB spell alike, and that lose nothing through text.
var castable = regexp.MustCompile(`^(U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|FLOAT|DOUBLE|DECIMAL\(\d+, ?\d+\)|DATE|TIMESTAMP|BOOLEAN)$`)

// cleaning turns empty text into NULL, whether the column arrives typed or as text.
// Text is cast only if every value is known to survive it.
func cleaning(c *model.Column) string {
	value, as := sqltext.DuckDB.Name(c.Name), strings.ToUpper(c.Type)
	if model.KindOf(c.Type) != model.KindText {
		value = "CAST(" + value + " AS VARCHAR)"
	} else if c.Labelled() {
		as = infer.Exact(c.Labels)
	}
	if value = "NULLIF(" + value + ", '')"; castable.MatchString(as) {
		return "TRY_CAST(" + value + " AS " + as + ")"
	}
	return value
}
