package editor_test

import (
	"testing"

	"skewscope/model/answer"
	"skewscope/warehouse/editor"
)

func TestStatementRefusesVolatileColumns(t *testing.T) {
	const query = "SELECT *, k + 1 AS next, now() FROM (SELECT *, current_date AS k FROM t) WHERE d < current_date"
	statement := func(spec answer.Spec) error {
		spec.Source = "t"
		spec.Query = query
		_, err := editor.Statement(spec, editor.Options{})
		return err
	}
	for _, name := range []string{"k", "NEXT", "now()"} {
		wantError(t, statement(answer.Spec{Columns: []string{name}}), "from one load to the next")
	}
	wantError(t, statement(answer.Spec{Derive: []string{"x=year(k)"}}), "from one load to the next")
	must(t, statement(answer.Spec{Columns: []string{"d", "uuid", "localtime"}, Derive: []string{"x=year(d)"}}))
}

func TestStatementRefusesAClockThatCantBeOne(t *testing.T) {
	spec := answer.Spec{Source: "t", Query: "SELECT *, current_date AS today FROM t", Columns: []string{"k"}}
	for clock, want := range map[string]string{"today": "from one load to the next", "year,,day": "neither a column nor three", "year,month": "neither a column nor three"} {
		_, err := editor.Statement(spec, editor.Options{Clock: clock})
		wantError(t, err, want)
	}
}
