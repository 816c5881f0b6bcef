package target

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"skewscope/model"
	"skewscope/model/answer"
)

const awkwardName = "a \"b\": 'c' #\n日本"

var today = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func days(n int, layout string) (values []model.Value) {
	for i := range n {
		values = append(values, model.Value{Label: today.AddDate(0, 0, i-n).Format(layout), Rows: 10})
	}
	return values
}

func labelled(name string, kind model.Kind, labels ...string) model.Column {
	var values []model.Value
	for _, label := range labels {
		values = append(values, model.Value{Label: label, Rows: 1})
	}
	return model.Tally(name, kind, values, 0)
}

func table(gb float64, columns ...model.Column) question {
	p := &model.Profile{
		Source: model.Source{Name: "main.sales.orders", Table: []string{"main", "sales", "orders"}}, Taken: today,
		Rows: columns[0].Rows, Size: model.Size{Bytes: int64(gb * float64(model.GB)), Origin: model.SizeFromDetail}, Columns: columns,
	}
	return question{profile: p}
}

// question is a table, and what is asked of it but for the choice.
type question struct {
	profile *model.Profile
	options
	Earlier    *model.Profile
	Connection string
}

type options struct {
	Segmentation Segmentation
	Values       []string
}

type choice struct {
	Keys  []string
	Loads int64
}

func judge(t rules, in question, c choice) *answer.Answer {
	r := answer.Request{
		Target: tool{t}, Keys: c.Keys, Loads: c.Loads,
		Segmentation: string(in.Segmentation), Values: in.Values, Earlier: in.Earlier, Connection: in.Connection,
	}
	return answer.Of(r, answer.Evidence{Profile: in.profile})
}

func judged(t rules, in question, c choice) answer.Setting { return judge(t, in, c).Setting }

func ranked(t rules, in question) []answer.Row { return judge(t, in, choice{}).Rows }

// passing takes a pass with a caution for a pass.
func passing(v answer.Verdict) answer.Outcome {
	if v.Passes() {
		return answer.Fits
	}
	return v.Outcome
}

func expect(t *testing.T, a answer.Setting, status answer.Outcome, texts ...string) {
	t.Helper()
	all := fmt.Sprint(a.Verdict.Reason, a.Facts)
	for _, text := range texts {
		if !strings.Contains(all, text) {
			t.Errorf("want %q in %s", text, all)
		}
	}
	if passing(a.Verdict) != status {
		t.Errorf("got %s, want %s: %s", passing(a.Verdict), status, all)
	}
}

func TestForePaaS(t *testing.T) {
	date := model.Tally(awkwardName, model.KindDate, days(730, time.DateOnly), 0)
	hours := model.Tally("at", model.KindTimestamp, append(days(730, "2006-01-02 03:00:00"), days(730, "2006-01-02 15:00:00")...), 0)
	for _, c := range []struct {
		segments options
		column   model.Column
		size     int64
		status   answer.Outcome
		text     string
		want     segmentation
	}{
		{options{}, date, 30, answer.Fits, "25 tasks", segmentation{VarName: awkwardName, Attribute: awkwardName, Object: "orders", AttributeType: "map"}},
		{options{Segmentation: ByDate}, date, 30, answer.Fits, "25 tasks", segmentation{VarName: awkwardName}},
		{options{Segmentation: ByDate}, hours, 30, answer.Fits, "25 tasks", segmentation{VarName: "at"}},
		{options{Segmentation: ByDate}, date, 39, answer.Fits, "largest safe bucket size is 39", segmentation{VarName: awkwardName}},
		{options{Segmentation: ByDate}, date, 40, answer.Fails, "Too big", segmentation{VarName: awkwardName}},
		{options{Segmentation: ByAccount}, date, 1, answer.Fits, "over the 500 tasks", segmentation{}},
		{options{Segmentation: ByLine}, date, 399, answer.Fits, "19 tasks of up to 399 rows", segmentation{}},
		{options{Segmentation: ByLine}, date, 400, answer.Fails, "Too big", segmentation{}},
		{
			options{Segmentation: BySet, Values: []string{"2025-12-31", "it's", "it's"}}, date, 1, answer.Fits, "leaves out 7,290 rows",
			segmentation{VarName: awkwardName, Values: []string{"2025-12-31", "it's"}},
		},
		{options{Segmentation: ByFile, Values: []string{"a.*"}}, date, 1, answer.Fits, "leave out 1 file", segmentation{Values: []string{"a.*"}}},
		{options{Segmentation: ByFile}, date, 2, answer.Fails, "2 tasks, up to 5 GB", segmentation{Values: []string{".*"}}},
	} {
		t.Run(fmt.Sprint(c.segments.Segmentation, c.size), func(t *testing.T) {
			in := table(73, c.column)
			in.options = c.segments
			in.profile.Layout = &model.Layout{Files: []model.File{{Name: "a1", Bytes: 3 * model.GB}, {Name: "x/a2", Bytes: 2 * model.GB}, {Name: "b", Bytes: 1}}}
			a := judged(forePaaS{}, in, choice{Keys: []string{c.column.Name}, Loads: c.size})
			expect(t, a, c.status, c.text)
			var got struct{ Segmentation segmentation }
			c.want.Active, c.want.Chunksize = true, c.size
			if c.want.Type = c.segments.Segmentation; c.want.Type == "" {
				c.want.Type = ByAttribute
			}
			if err := json.Unmarshal([]byte(a.Snippet), &got); err != nil || !reflect.DeepEqual(got.Segmentation, c.want) {
				t.Errorf("snippet %s: %v", a.Snippet, err)
			}
		})
	}
}

func TestWhatIsNotMeasuredIsNotGuessed(t *testing.T) {
	at := model.Tally("at", model.KindTimestamp, days(9, time.DateTime), 0)
	at.Labels, at.Heaviest, at.Least, at.Greatest = nil, nil, nil, nil
	for _, s := range []Segmentation{ByDate, BySet, ByFile} {
		in := table(1, at)
		in.options = options{Segmentation: s, Values: []string{"x"}}
		expect(t, judged(forePaaS{}, in, choice{Keys: []string{"at"}}), answer.Unknown, "measured")
	}
	expect(t, judged(lakeflow{}, table(1, at), choice{}), answer.Unknown, "not in this capture")
	expect(t, judged(informatica{}, table(1, at), choice{}), answer.Unknown, "Not measured")
	expect(t, judged(keboola{}, table(0, at), choice{}), answer.Unknown, "size")
}

func TestLakeflowRanksCursors(t *testing.T) {
	stamps := []string{"2025-01-01 00:00:00", "2025-01-02 00:00:00", "2026-01-01 23:00:00"}
	in := table(1,
		labelled("name", model.KindText, "a", "b", "c"),
		labelled("valid_to", model.KindDate, "2025-01-01", "2025-01-02", "9999-12-31"),
		labelled("code", model.KindInteger, "1", "2", "999999"),
		model.Tally("shipped_at", model.KindTimestamp, []model.Value{{Label: stamps[0], Rows: 1}}, 2),
		model.Tally("day", model.KindDate, []model.Value{{Label: "2025-01-01", Rows: 3}}, 0),
		labelled("id", model.KindInteger, "9997", "9998", "9999"),
		labelled("created_at", model.KindTimestamp, stamps...),
		labelled("updated_at", model.KindTimestamp, stamps...),
	)
	var got []string
	for _, r := range ranked(lakeflow{}, in) {
		got = append(got, r.Name+" "+string(passing(r.Verdict)))
		if a := judged(lakeflow{}, in, choice{Keys: []string{r.Name}}); passing(a.Verdict) != passing(r.Verdict) {
			t.Errorf("%s is listed as %s, but advised as %s", r.Name, passing(r.Verdict), passing(a.Verdict))
		}
	}
	if want := "updated_at fits, created_at fits, id fits, day fits, valid_to fails, code fails, shipped_at fails, name fails"; strings.Join(got, ", ") != want {
		t.Errorf("got %s", got)
	}
	expect(t, judged(lakeflow{}, in, choice{}), answer.Fits, "not checked")
	expect(t, judged(lakeflow{}, in, choice{Keys: []string{"valid_to"}}), answer.Fails, "9999-12-31, in 1 row")
	expect(t, judged(lakeflow{}, in, choice{Keys: []string{"shipped_at"}}), answer.Fails, "NULL in 2 rows")
	expect(t, judged(lakeflow{}, in, choice{Keys: []string{"day"}}), answer.Fits, "3 rows tie at the mark")
}

func TestLakeflowCatchesABackfill(t *testing.T) {
	earlier := table(1, labelled("id", model.KindInteger, "2", "10")).profile
	in := table(1, labelled("id", model.KindInteger, "2", "10", "11"))
	in.Earlier = earlier
	expect(t, judged(lakeflow{}, in, choice{}), answer.Fits, "have not grown")
	in = table(1, labelled("id", model.KindInteger, "2", "9", "10", "11"))
	in.Earlier = earlier
	expect(t, judged(lakeflow{}, in, choice{}), answer.Fails, "At least 1 row arrived at or below the old mark, 10")
	in = table(1, labelled("id", model.KindInteger, "2"))
	in.Earlier = earlier
	expect(t, judged(lakeflow{}, in, choice{}), answer.Fails, "gone back from 10 to 2", "fell by 1")
	earlier.Columns[0].Greatest = nil
	if r := ranked(lakeflow{}, in)[0]; passing(r.Verdict) != answer.Unknown {
		t.Errorf("with no old mark, got %s", passing(r.Verdict))
	}
}

func TestLakeflowBundleParsesBack(t *testing.T) {
	for _, connection := range []string{"", "my: connection"} {
		in := table(1, labelled(awkwardName, model.KindInteger, "1"))
		in.Connection = connection
		var got struct {
			Resources struct{ Pipelines map[string]pipeline }
		}
		if err := yaml.Unmarshal([]byte(judged(lakeflow{}, in, choice{}).Snippet), &got); err != nil {
			t.Fatal(err)
		}
		ingestion := got.Resources.Pipelines["ingest_orders"].Ingestion
		table := ingestion.Objects[0].Table
		if ingestion.Connection != connection || ingestion.ForeignCatalog != (connection == "") ||
			table.SourceSchema != "sales" || !reflect.DeepEqual(table.Configuration.QueryBased.CursorColumns, []string{awkwardName}) {
			t.Errorf("got %+v", ingestion)
		}
	}
}

func TestInformaticaLimits(t *testing.T) {
	text := func(name string, labels ...string) model.Column { return labelled(name, model.KindText, labels...) }
	x := func(n int) string { return strings.Repeat("語", n) }
	for name, c := range map[string]struct {
		column model.Column
		status answer.Outcome
		text   string
	}{
		"encoding":      {text("t", `03:26:01#"`), answer.Fits, "t=03%3A26%3A01%23%22"},
		"value of 255":  {text("k", x(255)), answer.Fits, "1 folder"},
		"value of 256":  {text("k", x(255)+"a", x(255)+"b"), answer.Fails, "1 folder would merge"},
		"name of 74":    {text(x(74), "a"), answer.Fits, "1 folder"},
		"name of 75":    {text(x(75), "a"), answer.Fails, "cut at 74"},
		"FileNames":     {text("FileNames", "a"), answer.Fits, "1 folder"},
		"FileName":      {text("filename", "a"), answer.Fails, "may be called FileName"},
		"a date":        {labelled("k", model.KindDate, "2024-01-01"), answer.Fits, "k=2024-01-01"},
		"a boolean":     {labelled("k", model.KindBoolean, "true"), answer.Fits, typeSetting},
		"a nested type": {model.Column{Name: "k", Kind: model.KindNested, State: model.StateUnsupported}, answer.Fails, "nested"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, judged(informatica{}, table(1, c.column), choice{}), c.status, c.text) })
	}

	keys := []string{"b", awkwardName}
	names := int64(len([]rune("b=/" + model.EncodeFolder(awkwardName) + "=")))
	for length, status := range map[int64]answer.Outcome{1024: answer.Fits, 1025: answer.Fails} {
		in := table(1, text(awkwardName, "a"), text("b", "a"))
		in.profile.Findings = []model.Finding{{
			Topic:   model.Topic{Kind: model.ByFolder, Columns: keys},
			Folders: &model.Folders{Histogram: model.Histogram{{Rows: 1, Values: 1}}, ValueChars: []int64{200, 200}, PathChars: length - names},
		}}
		a := judged(informatica{}, in, choice{Keys: keys})
		expect(t, a, status, fmt.Sprintf("longest path has 1,%03d", length-1000))
		var got partitionConfig
		if err := json.Unmarshal([]byte(a.Snippet), &got); err != nil || !reflect.DeepEqual(got.Columns, []partitionColumn{{"b", 1}, {awkwardName, 2}}) {
			t.Errorf("snippet %s: %v", a.Snippet, err)
		}
	}
}

func TestInformaticaReadsAPartitionedFolder(t *testing.T) {
	in := table(1, labelled("id", model.KindInteger, "1"), labelled("year", model.KindInteger, "2002"))
	in.profile.Layout = &model.Layout{Partitions: []string{"year"}}
	expect(t, judged(informatica{}, in, choice{}), answer.Fits, "partition order is year", "year=2002")
	in.profile.Layout = &model.Layout{Partitions: []string{"year"}, Empty: []string{"year=2003"}, Strays: []string{"notes.txt"}}
	expect(t, judged(informatica{}, in, choice{}), answer.Fails, "year=2003", "notes.txt")
}

func TestKeboola(t *testing.T) {
	column := labelled("day", model.KindText, "", "2024-01-01")
	column.Type, column.EmptyRows = "string", 1
	for _, c := range []struct {
		gb                float64
		backend, fileType string
	}{{1, "Small", ""}, {4.9, "Small", "parquet"}, {5, "Medium", "parquet"}, {10, "Large", "parquet"}, {10.1, "Large", "parquet"}} {
		a := judged(keboola{}, table(c.gb, column), choice{})
		expect(t, a, answer.Fits, "calls for the "+c.backend, "hide NULLs in day")
		var got transformationConfig
		if err := json.Unmarshal([]byte(a.Snippet), &got); err != nil {
			t.Fatal(err)
		}
		script := got.Parameters.Blocks[0].Codes[0].Script
		if got.Storage.Input.Tables[0].FileType != c.fileType || len(script) != 1 || !strings.Contains(script[0], `TRY_CAST(NULLIF("day", '') AS DATE)`) {
			t.Errorf("at %v GB: %s", c.gb, a.Snippet)
		}
	}
	expect(t, judged(keboola{}, table(5, column), choice{Loads: Backend("small")}), answer.Fails, "Small is too small")
}
