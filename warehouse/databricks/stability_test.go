package databricks_test

import (
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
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

func TestTiesOnSpark(t *testing.T) {
	onSpark(t)
	table, engine := view(t, "paired", "SELECT id, id DIV 2 AS pair FROM range(200)")
	spec := answer.Spec{
		Query: "SELECT *, ntile(9) OVER (ORDER BY pair) AS tied FROM " +
			"(SELECT *, row_number() OVER (PARTITION BY pair ORDER BY pair) AS n FROM global_temp.paired) WHERE n < 9",
		Columns: []string{"id", "tied"},
		Derive:  []string{"unique=concat('r', count(*) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING))"},
	}
	for route, p := range map[string]*model.Profile{
		"scan":       weighed(t, engine, spec).Profile(),
		"editor":     download(t, engine, table, spec, true),
		"--no-weigh": download(t, engine, table, spec, false),
	} {
		for name, tied := range map[string]bool{"id": false, "tied": true, "unique": false} {
			if c := p.Column(name); !c.Measured() || c.Stability.Changes() != tied {
				t.Errorf("%s: %s is %s and %q", route, name, c.State, c.Stability)
			}
		}
		if !p.Warnings.Has(doubt.TiedOrder) {
			t.Errorf("%s: the rows are not in doubt: %v", route, p.Warnings)
		}
	}
}
