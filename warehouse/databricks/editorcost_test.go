package databricks_test

import (
	"math"
	"testing"

	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/warehouse/databricks/internal/standin"
	"skewscope/warehouse/editor"
)

// Most of its bytes are one uneven column of text, as is usual for events.
const tickets = `SELECT i AS ticket_id, DATE '2024-01-01' + CAST(i // 50 AS INTEGER) AS opened, hash(i, 1) % 300 AS account_id,
  ['mail', 'chat', 'phone'][1 + i % 3] AS channel,
  array_to_string(list_transform(range(4 + i * 7 % 18), lambda n: md5(CAST(i * 32 + n AS VARCHAR))), '') AS body
FROM range(8000) t(i)`

func TestEditorReadsTheTableOnce(t *testing.T) {
	onSpark(t)
	addTable(t, "tickets", tickets)
	engine, _ := sparkTable(t, "tickets")
	size := open(t, engine, answer.Spec{}).Profile().Size.Bytes
	spec := answer.Spec{
		Source:  sqltext.FormatTable(standin.Table("tickets")),
		Columns: []string{"ticket_id", "opened", "account_id", "channel"}, Derive: []string{"length=length(body)"},
	}
	for _, options := range []editor.Options{{Weigh: true}, {Weigh: true, Clock: "opened"}, {Clock: "opened"}} {
		statement, err := editor.Statement(spec, options)
		must(t, err)
		before, err := lab.spark.BytesRead(statement)
		must(t, err)
		saveResult(t, engine, statement)
		after, err := lab.spark.BytesRead(statement)
		must(t, err)
		passes := float64(after-before) / float64(size)
		t.Logf("with %+v, it takes %.2f passes", options, passes)
		if math.Abs(passes-1) > 0.1 {
			t.Error("want one")
		}
	}
}

// Spark gives up after 100 rounds, and the user's own query takes a few for each level of nesting.
func TestEditorLeavesRoundsOfAnalysisForTheQuery(t *testing.T) {
	onSpark(t)
	spec := answer.Spec{Source: "shop", Query: "SELECT * FROM shop", Columns: []string{"store"}, Derive: []string{"k=id % 7"}}
	statement, err := editor.Statement(spec, editor.Options{Weigh: true, Clock: "created"})
	must(t, err)
	engine, _ := sparkTable(t, "shop") // one session, so that the setting holds
	for _, statement := range []string{"SET spark.sql.analyzer.maxIterations = 70", "DESCRIBE QUERY " + statement} {
		_, err = engine.Query(t.Context(), statement)
		must(t, err)
	}
}
