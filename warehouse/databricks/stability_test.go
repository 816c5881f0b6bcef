package databricks_test

import (
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
)

func TestStabilityAndNotNullOnSpark(t *testing.T) {
	onSpark(t)
	must(t, lab.spark.Exec("CREATE OR REPLACE VIEW declared AS SELECT id, nullif(id, 3) AS holed, map(id, id) AS m, parse_json('[1]') AS v FROM range(200)"))
	client, _ := connect(t, lab.spark)
	p := scan(t, client.Table([]string{"declared"}), answer.Spec{
		Query:  "SELECT *, current_date, reflect('java.util.UUID', 'randomUUID') AS drawn FROM declared",
		Derive: []string{"seventh=id % 7"},
	}).Profile()
	for name, want := range map[string]model.Stability{"id": "", "current_date()": model.Volatile, "drawn": model.Differed, "seventh": model.Stable} {
		got := p.Column(name).Stability
		if got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	holed := p.Column("holed")
	if !p.Column("id").Guaranteed() || holed.NotNull == nil || holed.Guaranteed() {
		t.Errorf("NOT NULL is %v for id and %v for holed", p.Column("id").NotNull, holed.NotNull)
	}
}
