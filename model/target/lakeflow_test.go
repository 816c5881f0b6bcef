package target

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"skewscope/model"
	"skewscope/model/answer"
)

func primaryKeysOf(t *testing.T, snippet string) []string {
	t.Helper()
	var got struct {
		Resources struct{ Pipelines map[string]pipeline }
	}
	err := yaml.Unmarshal([]byte(snippet), &got)
	if err != nil {
		t.Fatal(err)
	}
	return got.Resources.Pipelines["ingest_orders"].Ingestion.Objects[0].Table.Configuration.PrimaryKeys
}

func TestLakeflowOffersAPrimaryKey(t *testing.T) {
	unique := func(name string) model.Column { return labelled(name, model.KindInteger, "1", "2") }
	stamps := func(name string) model.Column {
		return labelled(name, model.KindTimestamp, "2025-01-01 00:00:00", "2025-01-02 00:00:00")
	}
	computed := unique("id")
	computed.Expr = "a + b"
	for name, c := range map[string]struct {
		columns []model.Column
		want    string
	}{
		"the cursor alone": {nil, anyPrimaryKey},
		"the first":        {[]model.Column{unique("number"), unique("paid")}, "number"},
		"an id's name":     {[]model.Column{unique("paid"), unique("orderId")}, "orderId"},
		"an awkward name":  {[]model.Column{unique(awkwardName)}, awkwardName},
		"a repeat":         {[]model.Column{model.Tally("id", model.KindInteger, []model.Value{{Label: "1", Rows: 2}}, 0)}, anyPrimaryKey},
		"a NULL":           {[]model.Column{model.Tally("id", model.KindInteger, []model.Value{{Label: "1", Rows: 1}}, 1)}, anyPrimaryKey},
		"a float":          {[]model.Column{labelled("score", model.KindFloat, "0.1", "0.2")}, anyPrimaryKey},
		"a time of change": {[]model.Column{stamps("modified")}, anyPrimaryKey},
		"a computed key":   {[]model.Column{computed}, anyPrimaryKey},
		"a failed count":   {[]model.Column{{Name: "id", Kind: model.KindInteger, State: model.StateFailed}}, anyPrimaryKey},
	} {
		t.Run(name, func(t *testing.T) {
			in := table(1, append([]model.Column{stamps("at")}, c.columns...)...)
			cursor := choice{Keys: []string{"at"}}
			a := judged(lakeflow{}, in, cursor)
			expect(t, a, answer.Fits, "primary key")
			if !slices.Equal(primaryKeysOf(t, a.Snippet), []string{c.want}) {
				t.Errorf("want %q in %s", c.want, a.Snippet)
			}
			in.Connection = "postgres"
			a = judged(lakeflow{}, in, cursor)
			if strings.Contains(fmt.Sprint(a.Snippet, a.Facts), "primary") {
				t.Errorf("a connection needs no key: %s %v", a.Snippet, a.Facts)
			}
		})
	}
}

func TestLakeflowRereadsTiesOnlyForTimestamps(t *testing.T) {
	tied := func(kind model.Kind, label string) answer.Setting {
		column := model.Tally("at", kind, []model.Value{{Label: label, Rows: 3}}, 0)
		return judged(lakeflow{}, table(1, column), choice{})
	}
	expect(t, tied(model.KindTimestamp, "2025-01-01 00:00:00"), answer.Fits, "3 rows tie", "catches late ties")
	expect(t, tied(model.KindDate, "2025-01-01"), answer.Fits, "3 rows tie", "one more that arrives late is never ingested")
}
