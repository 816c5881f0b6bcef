package target

import (
	"testing"

	"skewscope/model"
)

func TestTableName(t *testing.T) {
	for want, source := range map[[3]string]model.Source{
		{"a", "b", "c"}:                        {Name: "a.b.c", Engine: model.Databricks},
		{"your_catalog", "b", "c.d"}:           {Name: "b.`c.d`", Engine: model.Databricks},
		{"your_catalog", "your_schema", "big"}: {Name: "big.csv.gz", Engine: model.DuckDB},
	} {
		catalog, schema, table := tableName(&model.Profile{Source: source})
		if got := [3]string{catalog, schema, table}; got != want {
			t.Errorf("%s is %q, want %q", source.Name, got, want)
		}
	}
}
